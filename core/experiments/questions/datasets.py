"""The question about a data set that the nearest works use and the paper does not."""

import re
from collections import defaultdict

import numpy as np

from graphmind.core.experiments.lexicon import load_lexicons
from graphmind.core.experiments.names import CLASSES
from graphmind.core.experiments.passages import key_of
from graphmind.core.experiments.questions.submission import Submission
from graphmind.core.language.cues import cue
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.records.neighbours import Candidate
from graphmind.core.records.questions import Question
from graphmind.core.support.text import fold, sentences
from graphmind.core.works.names import is_generic_name

NEAREST = 30
RELATED = 0.45  # The least similarity of two abstracts.
MAX_AGE = 2  # In years. Older works name data sets that the field has left behind.
MIN_WORKS = 2  # Whose abstracts report results on the data set.
MIN_SHARE = 0.5  # Of the papers that have the name, in which it is a data set.
_NAME = re.compile(r"(?<![\w-])[A-Z]\w+(?:-[A-Z\d]\w*)*")
_REPORTS = cue(r"experiment\w*|evaluat\w+|results?|outperform\w*|achiev\w+|benchmarks?|data ?sets?")


def unused_dataset(submission: Submission) -> Question | None:
    """Asked only of works that share a data set with the paper, and so work on its task."""
    if not submission.proposes_method:
        return None
    own = {key_of(name) for entry in submission.experiments.datasets for name in entry.names}
    users: dict[str, list[Candidate]] = defaultdict(list)
    spelt: dict[str, str] = {}
    for candidate in submission.earlier[:NEAREST]:
        age = submission.submitted.day.year - (candidate.work.year or 0)
        counts = candidate.similarity >= RELATED and age <= MAX_AGE
        names = _datasets(candidate.work.abstract) if counts else {}
        if own.intersection(names):
            spelt = names | spelt
            for name in names:
                users[name].append(candidate)
    common = sorted((k for k in users if len(users[k]) >= MIN_WORKS), key=lambda k: -len(users[k]))
    text = fold(submission.text) if common else ""
    if not (key := next((key for key in common if _family(spelt[key]) not in text), None)):
        return None
    return Question(
        kind="unused_dataset",
        subject=key,
        opening=f"Related works report results on {spelt[key]}, among them",
        works=users[key][:MIN_WORKS],
        ending=f". I did not find it in the text, tables or captions{submission.scope}. Could the "
        "authors evaluate on it, or say why it does not suit the method?",
        places=[p for entry in submission.experiments.datasets[:1] for p in entry.places[:1]],
    )


def _datasets(abstract: str) -> dict[str, str]:
    """By key, the names in an abstract's results that earlier papers mostly use for a data set."""
    reports = " ".join(filter(_REPORTS.search, sentences(abstract)))
    names = {key_of(name): name for name in _NAME.findall(reports) if not is_generic_name(name)}
    counts = np.expm1(load_lexicons(WEIGHTS)[1].log_counts(list(names)))
    is_dataset = counts[:, CLASSES.index("datasets")] > MIN_SHARE * counts[:, 0]
    return {key: name for (key, name), kept in zip(names.items(), is_dataset, strict=True) if kept}


def _family(name: str) -> str:
    """The name without its version, so that ImageNet-1K counts as found where ImageNet is."""
    return fold(re.split(r"(?<=\w{3})(?:-?v?\d|-)", name)[0])
