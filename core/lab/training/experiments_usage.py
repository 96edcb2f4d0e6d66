"""Counts the unlabelled papers in which each name is a baseline, a data set and so on.

This is self-training: the papers are read by models that are fitted without these counts.
"""

import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from graphmind.core.experiments.lexicon import IN_ABSTRACTS, IN_EXPERIMENTS, save_lexicon
from graphmind.core.experiments.names import CLASSES, read_names
from graphmind.core.experiments.network import Matrix
from graphmind.core.lab.measure._experiments import LABELS, SOURCES, submissions
from graphmind.core.lab.training.experiments import fit_names
from graphmind.core.reading import read_markdown
from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import read_jsonl
from graphmind.core.support.text import fold

FILES = (
    *(f"reviews/{name}" for name in SOURCES),
    "benchmark/neurips2025-reviewed",
    "prior-art/bodies",
)
MAX_PAPERS = 850  # About four minutes of reading.
MAX_CHARACTERS = 70_000  # Of each text. Later pages are mostly proofs and prompts.
MIN_PAPERS, MIN_EVIDENCE = 4, 0.4  # A name is kept if it has either.
_SCALE = 4  # So that a fraction of one paper survives the rounding.


def train(data: Path, out: Path) -> None:
    with TemporaryDirectory() as name:
        scratch = Path(name)
        shutil.copy(out / IN_ABSTRACTS, scratch)
        save_lexicon(scratch / IN_EXPERIMENTS, [""], np.zeros((1, len(CLASSES))))
        fit_names(list(submissions(data)), scratch)
        save_usage(judge(islice(unlabelled(data), MAX_PAPERS), scratch), out)


def unlabelled(data: Path) -> Iterator[str]:
    """Full texts, each once, without the labelled submissions and any test split."""
    labelled = {row["id"] for row in read_jsonl(LABELS)}
    seen = set()
    for file in FILES:
        for row in read_jsonl(data / f"{file}.jsonl.xz"):
            is_new = fold(row["title"]) not in seen
            seen.add(fold(row["title"]))
            if is_new and row["id"] not in labelled and row.get("split") != "test":
                yield row["text"][:MAX_CHARACTERS]


def judge(texts: Iterable[str], weights: Path) -> Iterator[tuple[list[str], Matrix]]:
    """Each paper's candidates, and their probabilities."""
    for text in texts:
        with suppress(BadInput):
            names = read_names(read_markdown(text), weights)
            yield [candidate.key for candidate in names.evidence.candidates], names.probabilities


def save_usage(papers: Iterable[tuple[list[str], Matrix]], out: Path) -> None:
    """For each name, the papers that have it, and then its summed probability of each kind."""
    sums: dict[str, Matrix] = defaultdict(lambda: np.zeros(len(CLASSES), dtype=np.float32))
    for keys, probabilities in papers:
        for key, row in zip(keys, probabilities, strict=True):
            sums[key] += [1, *row[1:]]
    kept = sorted(k for k, s in sums.items() if s[0] >= MIN_PAPERS or s[1:-1].sum() > MIN_EVIDENCE)
    save_lexicon(out / IN_EXPERIMENTS, kept, [_SCALE * sums[key] for key in kept])
