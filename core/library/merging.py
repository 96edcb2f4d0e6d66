"""Adding records to the catalogue, each merged into its work if that is there already.

The caller wraps each function in a transaction.
"""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice, repeat
from typing import Literal

from graphmind.core.library import keys, listings, versions
from graphmind.core.library.catalogue import Added, Catalogue
from graphmind.core.library.erasing import OWN_IMPORT
from graphmind.core.library.keys import Keys
from graphmind.core.library.listings import Listing
from graphmind.core.records.neighbours import Work
from graphmind.core.support.record import fingerprint

Outcome = Literal["new", "updated", "known", "untitled"]
_BATCH = 1_000


def add(
    catalogue: Catalogue,
    works: Iterable[Work],
    name: str,
    bookmark: str = "",
    origins: Iterable[str] = (),
) -> Added:
    """Merge works into the catalogue as the import `name`. `origins` has each one's marks.

    They are the user's own unless they are a download, which has a bookmark, or a long list.
    """
    [(import_id, size)] = catalogue.db.execute(
        "INSERT INTO imports (name, day, bookmark) VALUES (?1, ?2, ?3) "
        "ON CONFLICT (name) DO UPDATE SET day = ?2, bookmark = ?3 RETURNING id, works",
        (name, dt.date.today().isoformat(), bookmark),
    )
    first = list(islice(rest := iter(works), OWN_IMPORT + 1))
    own = not bookmark and max(size, len(first)) <= OWN_IMPORT
    listed = (
        Listing(work, import_id, marks, own or bool(marks))
        for work, marks in zip(chain(first, rest), chain(origins, repeat("")), strict=False)
    )
    outcomes = Counter[str]()
    while batch := list(islice(listed, _BATCH)):
        outcomes.update(_add_batch(catalogue, batch))
    catalogue.drop_empty_imports()
    return Added(**outcomes)


def add_listing(catalogue: Catalogue, listing: Listing) -> tuple[Outcome, int]:
    """Merge one record into its work, or start a work with it. Returns which, and the row."""
    work, marks = listing.work, versions.marks(listing.work)
    entries = Keys.of(work).entries() | marks
    alike = catalogue.alike(work)
    marked = catalogue.oldest_first(keys.rows_marked(catalogue.db, marks), work)
    same = (pair for pair in (*alike, *marked) if versions.is_same(pair[1], work))
    retitled = (pair for pair in marked if versions.is_retitled(pair[1], work))
    for row, known in chain(same, retitled):
        return _merge(catalogue, row, known, listing, entries), row
    if not work.id or any(known.id == work.id for _, known in alike):
        work = work.but(id=f"{work.id or 'work'}-{fingerprint(work)[:10]}")
    found_by = Keys.of(work)
    [row] = _start(catalogue, [(work, found_by, entries - found_by.entries(), listing)])
    return "new", row


def _add_batch(catalogue: Catalogue, batch: Sequence[Listing]) -> list[Outcome]:
    """As `add_listing` for each in turn. Most share no key at all, and are written together."""
    keyed = [(Keys.of(listing.work), versions.marks(listing.work)) for listing in batch]
    taken = keys.taken(catalogue.db, keyed)
    outcomes: list[Outcome] = []
    new: list[tuple[Work, Keys, set[str], Listing]] = []
    for at, (listing, (found_by, marks)) in enumerate(zip(batch, keyed, strict=True)):
        if not found_by.title:
            outcomes.append("untitled")
        elif found_by.id and at not in taken:
            new.append((listing.work, found_by, marks, listing))
            outcomes.append("new")
        else:
            _start(catalogue, new)
            new.clear()
            outcomes.append(add_listing(catalogue, listing)[0])
    _start(catalogue, new)
    return outcomes


def _start(catalogue: Catalogue, new: Sequence[tuple[Work, Keys, set[str], Listing]]) -> range:
    """Write new works, each with its keys, its other keys and its one listing. Returns the rows."""
    if not new:
        return range(0)
    rows = catalogue.insert([(work, found_by, each.own) for work, found_by, _, each in new])
    placed = list(zip(rows, new, strict=True))
    listings.write(catalogue.db, [(row, work, each) for row, (work, _, _, each) in placed])
    keys.add(catalogue.db, [(row, others, each.own) for row, (_, _, others, each) in placed])
    listings.count(catalogue.db, rows, +1)
    return rows


def _merge(
    catalogue: Catalogue, row: int, known: Work, listing: Listing, entries: set[str]
) -> Outcome:
    db, merged, own = catalogue.db, versions.joined(known, listing.work), listing.own
    written = [listing]
    if merged != known:  # The earlier listings' differences are now from the merged work.
        written = [*(each for _, each in listings.read(db, [row])), listing]
        catalogue.rewrite(row, merged, own := own or catalogue.is_own(row))
        entries |= Keys.of(known).entries()
    keys.add(db, [(row, entries - Keys.of(merged).entries(), own)])
    listings.count(db, [row], -1)
    listings.write(db, [(row, merged, each) for each in written])
    listings.count(db, [row], +1)
    if merged != known:
        return "updated"
    listings.drop_repeat(db, row)
    return "known"
