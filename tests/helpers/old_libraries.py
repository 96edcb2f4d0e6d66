"""Libraries in the formats of earlier releases."""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing

from graphmind.core.library import Library
from graphmind.core.library.bm25 import bm25_writer, stems
from graphmind.core.library.keys import Keys
from graphmind.core.records.neighbours import Work

TO_FORMAT_3 = """
DROP TABLE keys; DROP TABLE own_keys; DROP TABLE tallies;
ALTER TABLE works DROP own; ALTER TABLE listings DROP own; ALTER TABLE imports DROP works;
UPDATE works SET json = json_remove(json, '$.other_titles');
UPDATE listings SET differences = json_remove(differences, '$.other_titles');
UPDATE full_texts SET json = trim(json);
CREATE INDEX by_venue ON works (venue, year);
"""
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
    """Leave in a library only what format 1, 2 or 3 recorded."""
    downgrade_index(Library(folder), with_checksums=number > 1)
    with closing(sqlite3.connect(folder / "works.db")) as db:
        keyed = "id = ?, title = ?, title_reversed = ?, doi = ?, arxiv_id = ?"
        for row, text in db.execute("SELECT row, json FROM works").fetchall():
            keys = Keys.of(Work.model_validate_json(text))
            db.execute(f"UPDATE works SET {keyed} WHERE row = ?", (*keys, row))
        db.executescript("".join([TO_FORMAT_3, TO_FORMAT_2, TO_FORMAT_1][: 4 - number]))
        db.execute(f"PRAGMA user_version = {number}")


def downgrade_index(library, with_checksums):
    """Its vectors were floats, and it had one text index."""
    index = library.index()
    folder, state = index.folder, index.state.model_dump(include={"revision", "works", "terms"})
    shutil.rmtree(folder / "text")
    with bm25_writer(folder, 0) as writer:
        for at, day in enumerate(index.facts["day"].tolist()):
            for work in library.works_at(index, [at]):
                writer.add(at, day, work, False, (stems(work.title), stems(work.abstract)))
    shutil.rmtree(folder / "own-text")
    index.vectors[:].tofile(folder / "vectors")
    (folder / "topics").unlink()
    if with_checksums:
        files = [folder / name for name in ("facts", "vectors", "terms")]
        state["checksums"] = [zlib.crc32(file.read_bytes()) for file in files]
    (folder / "state.json").write_text(json.dumps(state))
