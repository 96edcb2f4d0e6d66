"""What a source of earlier work is asked about a paper."""

import datetime as dt

from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Reference
from graphmind.core.support.record import Record


class Query(Record):
    title: str
    abstract: str = ""
    before: dt.date  # Work that is certainly from this day or later is left out.
    arxiv_id: str | None = None
    # These three are for the library. No service is sent them.
    references: tuple[Reference, ...] = ()
    liked: tuple[Work, ...] = ()
    dismissed: tuple[Work, ...] = ()
