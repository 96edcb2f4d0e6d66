"""Puts together what a paper's experiments hold."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from graphmind.core.experiments.names import Names, read_names
from graphmind.core.experiments.passages import Passage
from graphmind.core.experiments.reports import find_reports
from graphmind.core.language.cues import cue
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.records.experiments import KINDS, Experiments
from graphmind.core.records.paper import Paper

_SURVEY = cue(
    r"(^|(?<=: ))an? (\w+ )?(survey|review|overview|tutorial)",
    r"(this|our) (\w+ )?(survey|review|tutorial)",
    r"we (survey|(present|provide|give) an? (\w+ )?(survey|review))",
)
_TESTS = cue(r"experiment\w*|empirical\w*|we evaluate")


@lru_cache(maxsize=4)
def read_experiments(paper: Paper, weights: Path = WEIGHTS) -> Experiments:
    """The paper's baselines, data sets, metrics, backbones and own methods, and what it reports."""
    return summarise(read_names(paper, weights), weights)


def summarise(names: Names, weights: Path) -> Experiments:
    paper = names.evidence.paper
    passages = names.evidence.passages
    entries = {kind: names.entries(kind) for kind in KINDS}
    named = sum(len(found) for kind, found in entries.items() if kind != "own")
    enough = 2 if paper.sections else 1  # An abstract names little.
    if is_survey(paper) or max(named, _tables_of_numbers(passages)) < enough:
        return Experiments(own=entries["own"])
    return Experiments(empirical=True, reports=find_reports(passages, weights), **entries)


def is_survey(paper: Paper) -> bool:
    """Whether it calls itself a survey, and its abstract tells of no experiments of its own."""
    is_called_one = any(map(_SURVEY.search, (paper.title, paper.abstract)))
    return is_called_one and not _TESTS.search(paper.abstract)


def _tables_of_numbers(passages: Sequence[Passage]) -> int:
    return len({p.grid for p in passages if p.grid and p.grid.numeric > 0.4})
