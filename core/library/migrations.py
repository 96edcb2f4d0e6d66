"""The catalogue's schema, as the steps from each released format to the next."""

import json
import re
import sqlite3
from contextlib import suppress

from pydantic import ValidationError

from graphmind.core.library import keys, listings, origins, versions
from graphmind.core.library.erasing import OWN_IMPORT, erasable, flush
from graphmind.core.library.keys import Keys
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper

UNRECORDED = "Added by an earlier release"  # The import that holds the works of format 1.

_FORMAT_1 = """
CREATE TABLE identity (token TEXT NOT NULL);
CREATE TABLE works (
    row INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL UNIQUE,  -- Counts changes across the table, for the index to follow.
    id TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,  -- Folded.
    title_reversed TEXT NOT NULL,
    doi TEXT,
    arxiv_id TEXT,
    venue TEXT NOT NULL,
    year INTEGER,
    json TEXT NOT NULL
);
CREATE INDEX by_title ON works (title);
CREATE INDEX by_title_reversed ON works (title_reversed);
CREATE INDEX by_doi ON works (doi) WHERE doi IS NOT NULL;
CREATE INDEX by_arxiv_id ON works (arxiv_id) WHERE arxiv_id IS NOT NULL;
CREATE INDEX by_venue ON works (venue, year);
"""
_FORMAT_2 = f"""
CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    day TEXT,  -- On which it last ran.
    bookmark TEXT NOT NULL DEFAULT ''  -- Where a download goes on.
);
CREATE TABLE imported (row INTEGER, import INTEGER, PRIMARY KEY (row, import)) WITHOUT ROWID;
CREATE INDEX by_import ON imported (import);
CREATE TABLE full_texts (row INTEGER PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE removed (revision INTEGER PRIMARY KEY, row INTEGER NOT NULL);
CREATE VIEW latest AS SELECT max(
    (SELECT coalesce(max(revision), 0) FROM works), (SELECT coalesce(max(revision), 0) FROM removed)
) AS revision;
INSERT INTO imports (name) SELECT '{UNRECORDED}' FROM works LIMIT 1;
INSERT INTO imported SELECT row, 1 FROM works;
"""
# Format 2 kept only the merged work, so that stands for what each of its imports said.
_FORMAT_3 = """
CREATE TABLE listings (
    sequence INTEGER PRIMARY KEY,  -- The order in which the records were merged.
    row INTEGER NOT NULL,
    import INTEGER NOT NULL,
    differences TEXT NOT NULL DEFAULT '{}',  -- The fields in which it differs from works.json.
    origins TEXT NOT NULL DEFAULT ''  -- See origins.py.
);
INSERT INTO listings (row, import) SELECT row, import FROM imported ORDER BY row, import;
DROP TABLE imported;
CREATE INDEX listings_by_row ON listings (row);
CREATE INDEX listings_by_import ON listings (import, row);
CREATE INDEX listings_with_origins ON listings (origins) WHERE origins != '';
ALTER TABLE full_texts ADD origins TEXT NOT NULL DEFAULT '';
CREATE INDEX full_texts_with_origins ON full_texts (origins) WHERE origins != '';
"""
_TALLIES = """
SELECT venue, coalesce(year, 0) AS year, substr(day, 1, 7) AS month, max(day) AS latest,
    count(*) AS works
FROM (
    SELECT venue, year,
        coalesce(CASE WHEN json_valid(json) THEN json_extract(json, '$.date') END, '') AS day
    FROM works
) GROUP BY 1, 2, 3
"""
_IMPORT_SIZE = "(SELECT count(DISTINCT row) FROM listings WHERE import = imports.id)"
_KEY_TABLE = "TABLE {} (key TEXT, row INTEGER, PRIMARY KEY (key, row)) WITHOUT ROWID"
_FORMAT_4 = f"""
ALTER TABLE works ADD own INTEGER NOT NULL DEFAULT 0;  -- See erasing.py.
ALTER TABLE listings ADD own INTEGER NOT NULL DEFAULT 0;
CREATE {_KEY_TABLE.format("keys")};  -- See keys.py.
CREATE {_KEY_TABLE.format("own_keys")};
CREATE INDEX keys_by_row ON keys (row);
CREATE INDEX own_keys_by_row ON own_keys (row);

DROP INDEX by_venue;
CREATE TABLE tallies (
    venue TEXT, year INTEGER, month TEXT,  -- Empty or 0 where it is not known.
    latest TEXT NOT NULL,  -- The latest date seen in that month.
    works INTEGER NOT NULL,
    PRIMARY KEY (venue, year, month)
) WITHOUT ROWID;
INSERT INTO tallies {_TALLIES};

ALTER TABLE imports ADD works INTEGER NOT NULL DEFAULT 0;
UPDATE imports SET works = {_IMPORT_SIZE};

UPDATE listings SET own = 1 WHERE origins != '' OR import IN (
    SELECT id FROM imports WHERE bookmark = '' AND works <= {OWN_IMPORT}
);
"""
_SCRIPTS = (_FORMAT_1, _FORMAT_2, _FORMAT_3, _FORMAT_4)
FORMAT = len(_SCRIPTS)

# Works without authors or venue, from the workspace, from a file of one paper, or from format 1.
_PROBABLY_FROM_PAPERS = f"""
SELECT row, json FROM works WHERE venue = '' AND json NOT LIKE '%"authors":%' AND row IN (
    SELECT row FROM listings JOIN imports ON import = imports.id
    WHERE name IN ('Papers from the workspace', '{UNRECORDED}')
    OR import IN (SELECT import FROM listings GROUP BY import HAVING count(*) = 1)
)
"""
_ADDED_FOR_FULL_TEXT = "import = (SELECT id FROM imports WHERE name = 'Added with their full text')"


def format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection) -> None:
    """Bring an empty or older database to the current format, in one transaction."""
    moved = False
    with db:
        db.execute("BEGIN IMMEDIATE")  # Then ask again: another process may have been first.
        for script in _SCRIPTS[format_of(db) :]:
            for statement in script.split(";"):
                db.execute(statement)
            if script is _FORMAT_3:
                _infer_origins(db)
            if script is _FORMAT_4:
                _add_keys(db)
                moved = _make_erasable(db)
        db.execute(f"PRAGMA user_version = {FORMAT}")
    if moved:  # Once, for the stale copies that their old places may hold.
        flush(db, compact=True)


def adapt_read_only(db: sqlite3.Connection) -> None:
    """Make an older format readable where it cannot be migrated, with temporary tables."""
    db.execute("PRAGMA temp_store = MEMORY")
    if (found := format_of(db)) >= 4:
        return
    if found < 2:
        for statement in re.findall(r"CREATE ((?:TABLE|VIEW) [^;]+)", _FORMAT_2):
            db.execute(f"CREATE TEMP {statement}")
    else:
        sized = f"SELECT *, {_IMPORT_SIZE} AS works FROM main.imports AS imports"
        db.execute(f"CREATE TEMP VIEW imports AS {sized}")
    listed = "SELECT *, 0 AS own FROM main.listings"
    if found < 3:
        plain = f"'{listings.SAME}' AS differences, '' AS origins, 0 AS own"
        listed = f"SELECT row AS sequence, row, import, {plain} FROM imported"
    db.execute(f"CREATE TEMP VIEW listings AS {listed}")
    db.execute(f"CREATE TEMP VIEW tallies AS {_TALLIES}")
    for table in keys.TABLES:
        db.execute(f"CREATE TEMP {_KEY_TABLE.format(table)}")
    if found < 2:
        db.execute("ALTER TABLE temp.imports ADD works INTEGER")


def _add_keys(db: sqlite3.Connection) -> None:
    """Record the keys of every listing. A garbled one is skipped, and reported when it is used."""
    select = (
        "SELECT row, json, differences, listings.own, id, title, title_reversed, doi, arxiv_id "
        "FROM listings JOIN works USING (row)"
    )
    for row, text, differences, own, *columns in db.execute(select):
        with suppress(ValueError):
            work = Work.model_validate(json.loads(text) | json.loads(differences))
            others = set() if differences == listings.SAME else Keys.of(work).entries()
            others = versions.marks(work) | (others - Keys(*columns).entries())
            keys.add(db, [(row, others, own)])


def _make_erasable(db: sqlite3.Connection) -> bool:
    """Store the user's own records as erasing.py requires. Returns whether there were any."""
    before, spaces = db.total_changes, erasable("")
    own = "row IN (SELECT row FROM listings WHERE own)"
    select = f"SELECT row, id, title, title_reversed, doi, arxiv_id FROM works WHERE {own}"
    keys.add(db, [(row, Keys(*columns).entries(), True) for row, *columns in db.execute(select)])
    db.execute(
        "UPDATE works SET own = 1, json = ? || json, id = hex(randomblob(16)), title = '', "
        f"title_reversed = '', doi = NULL, arxiv_id = NULL WHERE {own}",
        (spaces,),
    )
    differing = "UPDATE listings SET differences = ? || differences WHERE own AND differences != ?"
    db.execute(differing, (spaces, listings.SAME))
    db.execute("UPDATE full_texts SET json = ? || json", (spaces,))
    return db.total_changes > before


def _infer_origins(db: sqlite3.Connection) -> None:
    """Mark the copies of users' papers, whose origin formats 1 and 2 did not record.

    A garbled record is skipped here, and reported when it is used.
    """
    mark = "UPDATE listings SET origins = trim(origins || ' ' || ?) WHERE row = ?"
    for row, text in db.execute(_PROBABLY_FROM_PAPERS).fetchall():
        with suppress(ValidationError):
            work = Work.model_validate_json(text)
            db.execute(mark, (origins.by_wording(work.title, work.abstract), row))
    select = f"SELECT row, json FROM listings JOIN works USING (row) WHERE {_ADDED_FOR_FULL_TEXT}"
    for row, text in db.execute(select).fetchall():  # Its full text may have been removed since.
        with suppress(ValidationError):
            found = origins.by_wording("", Work.model_validate_json(text).abstract)
            db.execute(f"{mark} AND {_ADDED_FOR_FULL_TEXT}", (found, row))
    for (row,) in db.execute("SELECT row FROM full_texts").fetchall():
        [(text,)] = db.execute("SELECT json FROM full_texts WHERE row = ?", (row,))
        with suppress(ValidationError):
            found = origins.of_text(Paper.model_validate_json(text))
            db.execute("UPDATE full_texts SET origins = ? WHERE row = ?", (found, row))
            db.execute(f"{mark} AND {_ADDED_FOR_FULL_TEXT}", (found, row))
