"""The classifier of review sentences that miss a baseline, a data set, an ablation and so on."""

from pathlib import Path

import numpy as np

from graphmind.core.chair.objections.kinds import MODEL, OMISSIONS, features
from graphmind.core.lab.measure._review_sentences import COMPLAINTS, marked
from graphmind.core.lab.training._linear import fit_scaled, in_columns, vectorise
from graphmind.core.lab.training._requests import written_requests
from graphmind.core.support.text import squeeze

C, FLOOR = 2, 0.6
KEEP = 20_000
THRESHOLDS = {  # In log-odds. Chosen on dev.
    "baseline": -0.25,
    "dataset": -1.25,
    "citation": -1.25,
    "ablation": -0.75,
    "variance": -1.0,
    "cost": -0.5,
}


def train(data: Path, out: Path) -> None:
    labelled = [([m.label for m in s.marks], s) for s in marked(COMPLAINTS, data, "train")]
    labelled += written_requests(data)
    matrix, names = vectorise([features(squeeze(s.text)) for _, s in labelled], min_count=2)
    fitted = {}
    for kind in OMISSIONS:
        wanted = np.array([kind in kinds for kinds, _ in labelled])
        weights, bias = fit_scaled(matrix, wanted, None, C, FLOOR)
        fitted[str(kind)] = weights, bias - THRESHOLDS[kind]
    in_columns(fitted, names, KEEP).save(out / f"{MODEL}.npz")
