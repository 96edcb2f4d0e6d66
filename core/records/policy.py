"""The conditions under which one paper is assessed."""

import datetime as dt
from collections.abc import Collection
from itertools import compress
from typing import Literal, get_args

from pydantic import Field

from graphmind.core.records.venues import parse_edition
from graphmind.core.support.record import Record

SearchService = Literal["Semantic Scholar", "OpenAlex"]
SEARCH_SERVICES: tuple[SearchService, ...] = get_args(SearchService)


class Sharing(Record):
    """What the user has agreed to. The default is nothing."""

    queries: bool = False  # To Semantic Scholar, the only search service of the first release.
    openalex: bool = False  # Queries to OpenAlex.
    llm_endpoint: str | None = None  # Consent names its endpoint, so a new one needs new consent.

    @property
    def services(self) -> list[SearchService]:
        allowed = self.queries, self.openalex
        return list(compress(SEARCH_SERVICES, allowed))

    def searching(self, services: Collection[SearchService]) -> "Sharing":
        """With queries allowed to these services, and to no other."""
        return self.but(queries="Semantic Scholar" in services, openalex="OpenAlex" in services)

    def why_not(self, service: SearchService) -> str | None:
        if service in self.services:
            return None
        return (
            "This paper does not allow queries to it."
            if self.services
            else "This paper is offline."
        )


DateSource = Literal["given", "banner", "paper", "workshop", "references", "today"]
_DATE_SOURCES: dict[DateSource, str] = {
    "given": "as given",
    "banner": "the deadline of {venue}, which the paper's banner names",
    "paper": "the paper's own date",
    "workshop": "its banner names a workshop, and this is the main conference's deadline",
    "references": "no date could be read, and this is the earliest that its references allow",
    "today": "the day of the assessment, as no submission date is known",
}


class SubmissionDate(Record):
    """The day that other work is dated against, and where that day came from."""

    day: dt.date
    source: DateSource = "given"
    venue: str = ""
    window_months: int = 3

    @property
    def known(self) -> bool:
        return not (self.is_earliest or self.source == "today")

    @property
    def is_earliest(self) -> bool:
        """Whether the paper is only known to be no older than this."""
        return self.source in ("workshop", "references")

    @property
    def explanation(self) -> str:
        source = _DATE_SOURCES[self.source].format(venue=self.venue)
        return f"Work from after {self.day} is left out: {source}."


class Policy(Record):
    date: dt.date | None = None
    venue: str = ""  # The edition that the paper was submitted to, as in "ICLR 2026".
    window_months: int = Field(default=3, ge=0, le=24)  # Work this recent is concurrent.
    evidence_only: bool = False
    show_published_twin: bool = False  # Name a published paper that has the paper's abstract.
    sharing: Sharing = Sharing()

    def submitted_to(self, venue: str) -> "Policy":
        """With that edition's deadline, and its window where one is known."""
        edition = parse_edition(venue)
        window = edition.window_months or self.window_months
        return self.but(venue=edition.name, date=edition.deadline, window_months=window)

    def redated(self, venue: str, date: dt.date | None) -> "Policy":
        """After a form with both fields. A new venue sets the date, unless that is new too."""
        if venue and venue != self.venue:
            policy = self.submitted_to(venue)
            return policy.but(date=date) if date and date != self.date else policy
        return self.but(venue=venue if date else "", date=date)
