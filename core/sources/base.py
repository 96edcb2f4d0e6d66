"""What the pipeline asks of a source of earlier work."""

import datetime as dt
from collections.abc import Iterable, Sequence
from typing import Protocol

from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper, Reference
from graphmind.core.records.query import Query
from graphmind.core.support.errors import ServiceUnavailable


class Incomplete(ServiceUnavailable):
    """An outage part of the way. `works` is the answer so far, and None there means "not known"."""

    def __init__(self, message: str, works: Sequence[Work | None] = ()) -> None:
        super().__init__(message)
        self.works = works


def answered_before(outage: ServiceUnavailable) -> Sequence[Work | None]:
    return outage.works if isinstance(outage, Incomplete) else ()


class Source(Protocol):
    """An outage raises ServiceUnavailable. An empty answer always means "nothing found"."""

    @property
    def name(self) -> str: ...

    def version(self) -> str:
        """Changes whenever an answer might, so that stored results are not reused."""

    def skip_reason(self) -> str | None:
        """Why this source cannot be asked, as a sentence; None when it can."""

    def find(self, references: Sequence[Reference]) -> list[Work | None]:
        """The work behind each reference, or None where the source does not have it."""

    def records(self, references: Sequence[Reference]) -> list[list[Work]]:
        """For each reference, every record to check it against: namesakes and versions too."""
        return [[work] if work else [] for work in self.find(references)]

    def held_in_full(self, editions: Iterable[tuple[str, int]]) -> set[tuple[str, int]]:
        """Those of some conference editions, such as ("ICLR", 2024), whose every paper it has."""
        return set()

    def similar(self, query: Query, limit: int) -> list[Work]:
        """The works that a reviewer would most likely name, best first."""

    def about(self, statement: str, query: Query, limit: int) -> list[Work]:
        """The works closest to one claim of the paper. A rate-limited service may give none."""

    def search_words(self, text: str, paper: Query, limit: int) -> list[Work]:
        """The works for what a reviewer typed. A service gets only the words and a date."""
        return self.similar(Query(title=text, before=paper.before), limit)

    def works_before(self, day: dt.date) -> int | None:
        """How many works a search for earlier work covers, where the source can tell."""
        return None

    def age_warning(self, submitted: dt.date) -> str:
        """A sentence if the source lacks work as recent as the submission, else nothing."""
        return ""

    def full_texts(self, works: Iterable[Work]) -> dict[str, Paper]:
        """The full texts that it holds of these works, by their ids."""
        return {}
