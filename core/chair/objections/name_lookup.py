"""Finding the work behind a method's name, such as "DivideMix" or "SimCLR"."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from graphmind.core.chair.objections import name_patterns
from graphmind.core.library import Library
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.reading.names import surname
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper, Reference
from graphmind.core.support.text import fold
from graphmind.core.works.names import cited_name, is_coined, title_name

HITS = 60
COMMON_SURNAME = 4  # Works.
ON_TOPIC = 0.4  # The cosine that an acronym's work needs, since "SAM" is many things.


def by_first_author(name: str, year: int | None, works: Sequence[Work]) -> list[Work]:
    """The works by this first author in this year, or else a year off, as a preprint is.

    With a surname that many of their authors have, the year must be exact.
    """
    surnames = [[fold(surname(author)) for author in work.authors] for work in works]
    first = [w for w, names in zip(works, surnames, strict=True) if names[:1] == [fold(name)]]
    is_common = sum(fold(name) in names for names in surnames) >= COMMON_SURNAME
    for slack in (0,) if is_common else (0, 1):
        fitting = (w for w in first if not year or abs((w.year or year) - year) <= slack)
        if found := {fold(work.title): work for work in fitting}:
            return list(found.values())
    return []


def by_initials(references: Iterable[Reference]) -> dict[str, Reference]:
    """As "awr" for "Advantage-Weighted Regression: Simple and Scalable Off-Policy Learning"."""
    heads = ((re.findall(r"\w+", r.title.partition(":")[0]), r) for r in references)
    return {fold("".join(w[0] for w in words)): r for words, r in heads if 3 <= len(words) <= 5}


def cited_by_name(paper: Paper) -> dict[str, Reference]:
    """The references by their titles, their short names, and the name that the paper gives each."""
    by_title = {fold(r.title): r for r in paper.references}  # A list may have one work twice.
    called: dict[str, Counter[str]] = defaultdict(Counter)
    for reference in paper.references:
        for name in filter(None, map(cited_name, reference.citations)):
            called[fold(name)][fold(reference.title)] += 1
    usual = {
        name: by_title[title]
        for name, times in called.items()
        for title in times
        if 2 * times[title] > times.total()
    }
    titles = ((t, r) for r in paper.references for t in (r.title, r.title.partition(":")[0]))
    return usual | {fold(title): reference for title, reference in titles}


def find_by_name(name: str, topic: str, libraries: Sequence[Library]) -> Work | None:
    """The work whose title or abstract introduces the name. Of several, the one on the topic."""
    works = [work for library in libraries for work in _introducing(name, library)]
    if len(works) == 1 and len(name) > 5 and is_coined(name) and not name.isupper():
        return works[0]
    vectors = topic_vectors([topic, *(f"{work.title}. {work.abstract}" for work in works)])
    ranked = zip(vectors[1:] @ vectors[0], works, strict=True)
    closeness, work = max(ranked, key=lambda pair: pair[0], default=(0, None))
    return work if closeness >= ON_TOPIC else None


def _introducing(name: str, library: Library) -> list[Work]:
    titled = [w for w in library.search_title(name, HITS) if name in (title_name(w.title), w.title)]
    if titled or not (index := library.index()):
        return titled
    hits = index.like(name, dt.date.max, index.current, HITS)
    return [w for w in library.works_at(index, [*hits]) if name_patterns.coins(name, w.abstract)]
