"""Growing a library to a benchmark's size with copies of its works, faster than importing them."""

import numpy as np

from graphmind.core.library import Library, listings, tallies
from graphmind.core.library.bm25 import bm25_writer, stems
from graphmind.core.library.catalogue import Catalogue, open_catalogue
from graphmind.core.library.columns import quantised
from graphmind.core.library.index import Index
from graphmind.core.records.neighbours import Work

_COPY_ROWS = (
    """INSERT INTO works SELECT row + :shift, :revision + row, id || :tag,
        title || :tag, :reverse_tag || title_reversed, doi || :tag, arxiv_id || :tag, venue, year,
        json_set(json, '$.id', id || :tag, '$.title', json_extract(json, '$.title') || :tag), 0
    FROM works WHERE row <= :rows""",
    """INSERT INTO listings (row, import)
    SELECT DISTINCT row + :shift, import FROM listings WHERE row <= :rows""",
    "INSERT INTO keys SELECT key || :tag, row + :shift FROM keys WHERE row <= :rows",
)


def enlarge(library: Library, index: Index, size: int) -> None:
    """Repeat the public works under new titles and ids, until there are `size`.

    So that no search finds a crowd of equals, a copy's vector is rotated, and the second half of
    its indexed abstract is another work's.
    """
    positions = np.flatnonzero(index.current)
    positions = positions[np.argsort(index.facts["row"][positions])]
    works, state = library.works_at(index, positions.tolist()), index.state
    assert index.facts["row"].max() == len(works), "Nothing has been removed from it."
    analysed = [(stems(work.title), stems(work.abstract)) for work in works]
    for copy, shift in enumerate(range(len(works), size, len(works)), 1):
        copied = positions[: size - shift]
        with open_catalogue(library.folder / "works.db") as catalogue, catalogue.db:
            _copy_rows(catalogue, works[: len(copied)], shift, f"copy{copy}")
            revision = catalogue.state()[1]
        facts = index.facts[copied]
        facts["row"] += shift
        facts["title"] ^= np.uint64(copy)
        facts["authors"] *= np.uint32(2 * copy + 1)
        for offset in ("start", "middle", "end"):
            facts[offset] += state.terms
        vectors = quantised(np.roll(index.vectors[copied], copy, axis=1))
        for name, column in {"facts": facts, "topics": vectors, "terms": index.terms}.items():
            with (index.folder / name).open("ab") as file:
                column.tofile(file)
        with bm25_writer(index.folder, state.works) as writer:
            for at, day in enumerate(facts["day"].tolist()):
                (title, first), (_, second) = analysed[at], analysed[at - copy]
                abstract = first[: first.find(" ", len(first) // 2)]
                abstract += second[second.find(" ", len(second) // 2) :]
                writer.add(state.works + at, day, works[at], False, (title, abstract))
        terms = state.terms + index.state.terms
        state = state.but(revision=revision, works=state.works + len(copied), terms=terms)
    state.but(sums=state.sums_on_disk(index.folder)).save(index.folder)


def _copy_rows(catalogue: Catalogue, works: list[Work], shift: int, tag: str) -> None:
    values = {"shift": shift, "rows": len(works), "tag": tag, "reverse_tag": tag[::-1]}
    for statement in _COPY_ROWS:
        catalogue.db.execute(statement, values | {"revision": catalogue.state()[1]})
    tallies.count(catalogue.db, works, +1)
    listings.count(catalogue.db, range(shift + 1, shift + 1 + len(works)), +1)
