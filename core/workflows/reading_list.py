"""More works to read: while a run is under way, and like the works that the reviewer chose."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from pathlib import Path

from graphmind.core import example
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.reading_list import READ_FIRST, closest
from graphmind.core.engines.reasons import own_words, why_listed
from graphmind.core.library import Library
from graphmind.core.records.assessment import Suggestion
from graphmind.core.records.neighbours import Work
from graphmind.core.records.query import Query
from graphmind.core.works.identity import distinct
from graphmind.core.works.similarity import similarities

ALIKE = 3  # Works offered at a time.
_SEARCHED = 40
_SAME_SUBJECT = 0.55  # The topic cosine with a chosen work from which another is like it.


def closest_cited(dossier: Dossier) -> list[Suggestion]:
    """The first list, which is known as soon as the references have been looked up."""
    found = dossier.neighbourhood.candidates if dossier.neighbourhood else ()
    best = closest((c for c in found if c.cited and c.close), READ_FIRST // 2)
    return [Suggestion(candidate=c, reason=why_listed(c, dossier.paper)) for c in best]


def more_like(dossier: Dossier, liked: Sequence[Work], shown: Collection[str]) -> list[Suggestion]:
    """Library works like these and unlike the dismissed ones, but for those whose ids are shown."""
    if not liked:
        return []
    edits = dossier.choices.neighbour_edits.now
    query = dossier.screen.query.but(
        references=dossier.paper.references, liked=liked, dismissed=edits.excluded
    )
    libraries = [Library.default(), *([example.library()] if dossier.example else [])]
    found = (work for one in libraries for work in _search(one.folder, one.version(), query))
    hidden, suggestions = {*shown, *(work.id for work in liked)}, list[Suggestion]()
    for candidate in distinct(map(dossier.works.of, found)):
        work = candidate.work
        if work.id in hidden or candidate.timing == "later" or edits.excludes(work):
            continue
        alike = similarities(_text(work), list(map(_text, liked)))
        if max(alike) >= _SAME_SUBJECT and not dossier.works.is_version(work):
            reason = own_words(work, _text(liked[alike.index(max(alike))]))
            suggestions.append(Suggestion(candidate=candidate, reason=reason))
        if len(suggestions) == ALIKE:
            break
    return suggestions


@lru_cache(maxsize=16)
def _search(folder: Path, _version: str, query: Query) -> list[Work]:
    """Kept, so that a click elsewhere on the page does not search again."""
    return Library(folder).similar(query, _SEARCHED)


def _text(work: Work) -> str:
    return f"{work.title}. {work.abstract}"
