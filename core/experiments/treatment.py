"""How a paper treats a work that it cites: compares with it, uses, discusses or mentions it."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from graphmind.core.experiments.appearances import appearing
from graphmind.core.experiments.cited import TREATMENTS, CitedWorks
from graphmind.core.experiments.names import read_names
from graphmind.core.experiments.network import Matrix, load_network, softmax
from graphmind.core.experiments.summary import is_survey, read_experiments
from graphmind.core.experiments.wording import scores, span_probabilities, title_features
from graphmind.core.models.citations import function_chances
from graphmind.core.models.linear import load
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.records.experiments import Experiments
from graphmind.core.records.neighbours import Treatment, Work
from graphmind.core.records.paper import Paper

# Denying a true comparison costs a reviewer more than the reverse. Chosen by cross-validation.
LIKELY_COMPARED = 0.3
_TOLD_OF = 0.38  # Likewise, authors will contest a wrong "only mentioned".


def treatments(paper: Paper, works: Mapping[str, Work]) -> dict[str, Treatment]:
    """How the paper treats each reference, by id. `works` has the records that were found."""
    cited = CitedWorks(read_names(paper, WEIGHTS), works)
    return decide(cited, _probabilities(cited, WEIGHTS), read_experiments(paper))


def decide(cited: CitedWorks, chances: Matrix, experiments: Experiments) -> dict[str, Treatment]:
    """The model's choice, under two rules.

    The work behind a baseline is compared with, and that behind another entry is at least used.
    A work whose name is in a table, a caption or an experiment is never said to be only discussed
    or mentioned, since a reviewer would repeat that to the authors. A survey only tells of others.
    """
    baselines = {entry.reference_id for entry in experiments.baselines}
    equipment = (*experiments.datasets, *experiments.metrics, *experiments.backbones)
    used = {entry.reference_id for entry in equipment}
    appear, surveys = appearing(cited.names, cited.works), is_survey(cited.names.evidence.paper)
    rows = {r.id: row for r, row in zip(cited.references, chances.tolist(), strict=True)}
    found: dict[str, Treatment] = {}
    for id in (reference.id for reference in cited.names.evidence.paper.references):
        chance = dict(zip(TREATMENTS, rows.get(id, (1, 0, 0, 0)), strict=True))
        passing = chance["discussed"] + chance["mentioned"]
        told: Treatment = "discussed" if chance["discussed"] > _TOLD_OF * passing else "mentioned"
        if surveys:
            found[id] = told
        elif id in baselines or chance["compared"] > LIKELY_COMPARED:
            found[id] = "compared"
        elif id in used or chance["uses"] > passing:
            found[id] = "uses"
        elif id in appear:
            found[id] = "uses" if chance["uses"] > chance["compared"] else "compared"
        else:
            found[id] = told
    return found


def _probabilities(cited: CitedWorks, weights: Path) -> Matrix:
    if not cited.references:
        return np.zeros((0, len(TREATMENTS)), dtype=np.float32)
    titles = (title_features(reference.title) for reference in cited.references)
    by_span = span_probabilities(load("experiments_citing", weights), cited.spans)
    by_title = softmax(scores(load("experiments_title", weights), titles))
    return load_network("experiments_treatment", weights).probabilities(
        cited.features(by_span, by_title, lambda citation: function_chances(citation, weights))
    )
