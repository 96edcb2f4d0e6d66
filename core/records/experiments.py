"""What a paper's experiments hold, each with the places that show it."""

import re
from typing import Literal, get_args

from graphmind.core.support.record import Record

Kind = Literal["baselines", "datasets", "metrics", "backbones", "own"]
Topic = Literal["ablation", "variance", "cost"]

KINDS: tuple[Kind, ...] = get_args(Kind)
TOPICS: tuple[Topic, ...] = get_args(Topic)


class Mention(Record):
    """A sentence, heading or cell of the paper, and where it stands."""

    text: str
    section: str = ""
    page: int | None = None
    table: str | None = None  # "1" for a cell or the caption of Table 1.


class Entry(Record):
    """One baseline, data set, metric, backbone or own method, however many spellings it has."""

    name: str  # As the paper prints it.
    spellings: tuple[str, ...] = ()  # The others.
    places: tuple[Mention, ...] = ()  # The most telling first. Every table that names it is here.
    reference_id: str | None = None
    doubtful: bool = False  # Worth showing with its places, but not worth stating as a fact.

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.spellings)

    def is_named_in(self, text: str) -> bool:
        """Whether the text has one of its spellings, other than as part of a longer word."""
        present = (re.escape(name) for name in self.names if name in text)
        return any(re.search(rf"(?<![\w-]){name}(?![\w+-])", text) for name in present)


class Reports(Record):
    """The place that shows each of these, or None where none was found."""

    ablation: Mention | None = None
    variance: Mention | None = None  # Error bars, intervals or a significance test.
    cost: Mention | None = None  # A measured time, memory or FLOPs.


class Experiments(Record):
    """The entries of each kind are in order of confidence."""

    empirical: bool = False  # False for a theory paper or a survey, which has only `own`.
    baselines: tuple[Entry, ...] = ()  # Other methods that the paper measures against.
    datasets: tuple[Entry, ...] = ()
    metrics: tuple[Entry, ...] = ()
    backbones: tuple[Entry, ...] = ()  # Models that a method is applied to, or a study evaluates.
    own: tuple[Entry, ...] = ()  # The paper's own methods.
    reports: Reports = Reports()

    def entries(self, kind: Kind) -> tuple[Entry, ...]:
        found: tuple[Entry, ...] = getattr(self, kind)
        return found
