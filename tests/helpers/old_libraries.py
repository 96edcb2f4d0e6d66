"""Libraries in the formats of earlier releases."""

import sqlite3
from contextlib import closing

TO_FORMAT_2 = """
CREATE TABLE imported (row INTEGER, import INTEGER, PRIMARY KEY (row, import)) WITHOUT ROWID;
CREATE INDEX by_import ON imported (import);
INSERT INTO imported SELECT DISTINCT row, import FROM listings;
DROP TABLE listings;
DROP INDEX full_texts_with_origins;
ALTER TABLE full_texts DROP origins;
"""
TO_FORMAT_1 = """
DROP VIEW latest; DROP TABLE imports; DROP TABLE imported;
DROP TABLE full_texts; DROP TABLE removed;
"""


def downgrade(folder, number):
    """Leave in a library only what format 1 or 2 recorded."""
    with closing(sqlite3.connect(folder / "works.db")) as db:
        db.executescript(TO_FORMAT_2 + (TO_FORMAT_1 if number == 1 else ""))
        db.execute(f"PRAGMA user_version = {number}")
