"""Taking listings out of the catalogue, so that it is as if they had never been added.

The caller wraps each function in a transaction.
"""

from collections.abc import Collection

from graphmind.core.library import keys, listings, merging
from graphmind.core.library.catalogue import Catalogue, Copies
from graphmind.core.library.database import in_memory
from graphmind.core.library.keys import Keys
from graphmind.core.library.listings import AMONG, SAME, as_json
from graphmind.core.records.neighbours import Work


def undo_import(catalogue: Catalogue, import_id: int) -> int:
    """Remove an import, and return the number of works that no other import listed."""
    rows = catalogue.db.execute("SELECT sequence FROM listings WHERE import = ?", (import_id,))
    removed = _withdraw(catalogue, [sequence for (sequence,) in rows])
    catalogue.db.execute("DELETE FROM imports WHERE id = ?", (import_id,))
    return removed


def undo_copies(catalogue: Catalogue, copies: Copies) -> list[Work]:
    """Remove a paper's listings and full texts. Returns the works that lost by it, as they were."""
    rows = sorted({*copies.listings.values(), *copies.full_texts})
    before = {row: work for row in rows for work in catalogue.where("row", row)}
    for row in copies.full_texts:
        catalogue.set_full_text(row, None)
    _withdraw(catalogue, copies.listings)
    return [
        work
        for row, work in before.items()
        if row in copies.full_texts or catalogue.where("id", work.id) != [work]
    ]


def _withdraw(catalogue: Catalogue, sequences: Collection[int]) -> int:
    """Delete these listings, and merge again all others that they may have influenced.

    That can also split or join works, and free an id. Returns how many works have no listing left.
    """
    db, delete = catalogue.db, f"FROM listings WHERE sequence {AMONG}"
    withdrawn = db.execute(f"SELECT row, differences {delete}", (as_json(sequences),)).fetchall()
    linked = keys.linked_rows(db, {row for row, _ in withdrawn})
    listings.count(db, linked, -1)
    db.execute(f"DELETE {delete}", (as_json(sequences),))
    with in_memory() as scratch:
        replayed, successors = Catalogue(scratch), dict[int, int]()
        for row, listing in listings.read(db, linked):
            successors.setdefault(row, merging.add_listing(replayed, listing)[1])
        # The index may hold words of a listing that a later one replaced. A new row erases them.
        stale = {row for row, differences in withdrawn if differences != SAME}
        unchanged = {
            new: old
            for old, new in successors.items()
            if old not in stale
            and catalogue.where("row", old) == replayed.where("row", new)
            and catalogue.is_own(old) == replayed.is_own(new)
        }
        for old in successors.keys() - unchanged.values():
            for text in db.execute("SELECT json, origins FROM full_texts WHERE row = ?", (old,)):
                insert = "INSERT OR IGNORE INTO full_texts VALUES (?, ?, ?)"
                scratch.execute(insert, (successors[old], *text))
        db.execute(f"DELETE FROM listings WHERE row {AMONG}", (as_json(linked),))
        catalogue.remove(linked - set(unchanged.values()))
        _copy(replayed, catalogue, unchanged)
    catalogue.drop_empty_imports()
    return len(linked - successors.keys())


def _copy(source: Catalogue, target: Catalogue, present: dict[int, int]) -> None:
    """Copy works, keys, listings and full texts. `present` maps rows to those the target has."""
    rows = dict(present)
    for (row,) in source.db.execute("SELECT row FROM works ORDER BY row"):
        if row not in rows:
            [work] = source.where("row", row)
            [rows[row]] = target.insert([(work, Keys.of(work), source.is_own(row))])
        keys.drop(target.db, rows[row])
    for table in keys.TABLES:
        for key, row in source.db.execute(f"SELECT * FROM {table}"):
            target.db.execute(f"INSERT INTO {table} VALUES (?, ?)", (key, rows[row]))
    for sequence, row, *rest in source.db.execute("SELECT * FROM listings"):
        values = (sequence, rows[row], *rest)
        target.db.execute("INSERT INTO listings VALUES (?, ?, ?, ?, ?, ?)", values)
    listings.count(target.db, rows.values(), +1)
    for row, *rest in source.db.execute("SELECT * FROM full_texts"):
        target.db.execute("INSERT OR IGNORE INTO full_texts VALUES (?, ?, ?)", (rows[row], *rest))
