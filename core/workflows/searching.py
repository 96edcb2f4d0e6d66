"""Searching earlier work in the reviewer's own words."""

from collections.abc import MutableMapping
from itertools import zip_longest
from typing import NamedTuple

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.library.library import BY_TITLE, EMPTY
from graphmind.core.library.lookup import is_named_by
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.records.query import Query
from graphmind.core.sources.base import Source
from graphmind.core.support.errors import BadInput, ServiceUnavailable
from graphmind.core.support.record import fingerprint
from graphmind.core.support.settings import load_settings
from graphmind.core.support.text import squeeze
from graphmind.core.workflows import gates
from graphmind.core.workflows.setup import make_sources
from graphmind.core.works.identity import distinct

RESULTS = 8
LONGEST_QUERY = 1000


class Answer(NamedTuple):
    """What one source gave for one search."""

    works: list[Work]
    outage: str = ""


class Results(NamedTuple):
    candidates: tuple[Candidate, ...]
    problems: tuple[str, ...]  # Why a search did not run, so that it is not read as "none found".
    failed: bool = False  # A source was asked and did not answer.


def search(dossier: Dossier, text: str, memo: MutableMapping[str, Answer] | None = None) -> Results:
    """Find earlier works, described as they stand today. Titles that hold the words come first.

    Later work, dismissed work and the paper's own versions are left out. A source whose answer is
    in `memo` is not asked again, so a page can repeat a search each time that it is drawn.
    """
    if len(text := squeeze(text)) > LONGEST_QUERY:
        raise BadInput(f"A search takes at most {LONGEST_QUERY:,} characters.")
    sources = make_sources(load_settings(), gates.for_paper(dossier.id), dossier.example)
    answers = [
        _answer(source, text, dossier.screen.query, {} if memo is None else memo)
        for source in sources
        if source.skip_reason() is None
    ]
    known = dossier.neighbourhood.candidates if dossier.neighbourhood else ()
    titled = [c.work for c in known if is_named_by(c.work, text)][:BY_TITLE]
    in_turns = (work for row in zip_longest(*(a.works for a in answers)) for work in row if work)
    found = _counting(dossier, [*titled, *in_turns])
    if not answers:
        return Results(found, (f"Only the paper's references were searched. {EMPTY}",))
    outages = tuple(answer.outage for answer in answers if answer.outage)
    return Results(found, outages, failed=bool(outages))


def _answer(source: Source, text: str, paper: Query, memo: MutableMapping[str, Answer]) -> Answer:
    key = fingerprint(source.name, source.version(), text, paper)
    if key not in memo:
        try:
            memo[key] = Answer(source.search_words(text, paper, 2 * RESULTS))
        except ServiceUnavailable as error:
            memo[key] = Answer([], str(error))
    return memo[key]


def _counting(dossier: Dossier, works: list[Work]) -> tuple[Candidate, ...]:
    dismissed = dossier.choices.neighbour_edits.now.excludes
    described = (dossier.works.of(work) for work in works if not dossier.works.is_version(work))
    earlier = (c for c in described if c.timing != "later" and not dismissed(c.work))
    return tuple(distinct(earlier)[:RESULTS])
