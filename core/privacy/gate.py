"""The one place that decides whether something about a paper may leave the machine."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from graphmind.core.privacy.consent import allows_text, destination
from graphmind.core.records.policy import SearchService, Sharing
from graphmind.core.support.errors import NotPermitted
from graphmind.core.support.record import Record
from graphmind.core.support.settings import LlmSettings

Kind = Literal["query", "text"]


class SentRequest(Record):
    time: dt.datetime
    kind: Kind | None  # None once its paper is deleted.
    destination: str
    content: str
    paper: str = ""  # The name of what it was about.
    imported: bool = False  # It came in a bundle, and left a colleague's machine.

    def forgotten(self) -> "SentRequest":
        """All that stays when its paper is deleted."""
        return SentRequest(
            time=self.time,
            kind=None,
            destination=self.destination,
            content="",
            paper="A deleted paper",
        )


@dataclass(frozen=True)
class Gate:
    """A client calls this before every request. It refuses, or logs what is about to leave."""

    sharing: Sharing = Sharing()
    log: Callable[[SentRequest], None] = lambda _: None
    owner: str = ""  # Of the replies, in the caches.

    def send_query(
        self, destination: str, content: str, service: SearchService | None = None
    ) -> None:
        """A search service needs its own consent. Any other site needs the paper to be online."""
        if not self.sharing.services:
            raise NotPermitted("This paper is offline. Allow search queries for it to look online.")
        if service and service not in self.sharing.services:
            raise NotPermitted(f"This paper does not allow queries to {service}.")
        self._record("query", destination, content)

    def send_text(self, llm: LlmSettings, content: str) -> None:
        self.check_text(llm)
        self._record("text", destination(llm), content)

    def check_text(self, llm: LlmSettings) -> None:
        if not allows_text(self.sharing, llm):
            raise NotPermitted(
                f"This paper's text may not be sent to {destination(llm)}. "
                "Allow that for the paper, or use the local engine."
            )

    def _record(self, kind: Kind, destination: str, content: str) -> None:
        now = dt.datetime.now(dt.UTC)
        self.log(SentRequest(time=now, kind=kind, destination=destination, content=content))
