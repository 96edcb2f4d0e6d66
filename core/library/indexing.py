"""Keeping the search index in step with the catalogue. The caller holds the library's lock.

The index's files only grow, and state.json says how much of them is complete. So a reader needs no
lock, and a crash costs only the unfinished step. A changed work is appended again, and hides its
older position. A removed work is overwritten with zeros.
"""

import os
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path
from typing import IO

import numpy as np

from graphmind.core.library import old_index
from graphmind.core.library.bm25 import Bm25Writer, bm25_writer, stems
from graphmind.core.library.catalogue import Catalogue, Change
from graphmind.core.library.columns import quantised
from graphmind.core.library.erasing import OWN_IMPORT
from graphmind.core.library.facts import FACTS, describe
from graphmind.core.library.index import Index, discard, open_index
from graphmind.core.library.index_state import State, checksum
from graphmind.core.library.soundness import text_is_sound
from graphmind.core.models.topics import DIMENSIONS, topic_model

_BATCH, _BATCHES_A_STEP = 5_000, 10
_word_stems = lru_cache(maxsize=2**17)(stems)


def catch_up(folder: Path, catalogue: Catalogue) -> None:
    """Index what has changed in the catalogue. An index that cannot be opened is built anew."""
    index = open_index(folder)
    if index and index.state.has_floats:
        index = _converted(index, catalogue)
    if not index:
        discard(folder)
    old_index.drop_floats(folder)
    state = index.state if index else State()
    if index and (rows := catalogue.removed_since(state.revision)):
        (state := _erase(index, rows, catalogue)).save(folder)
    while state.revision < (latest := catalogue.state()[1]):
        if not catalogue.changed_since(state.revision, 1):  # The last changes were removals.
            state.but(revision=latest).save(folder)
            return
        with bm25_writer(folder, state.works) as writer:
            for _ in range(_BATCHES_A_STEP):
                if changes := catalogue.changed_since(state.revision, _BATCH):
                    state = _append(folder, state, changes, writer)
        state.save(folder)


def is_sound(index: Index) -> bool:
    """Whether every file matches its checksum. This reads the whole index."""
    folder, state = index.folder, index.state
    if state.has_floats:
        return old_index.is_sound(folder, state)
    return state.sums == state.sums_on_disk(folder) and text_is_sound(folder)


def _converted(index: Index, catalogue: Catalogue) -> Index | None:
    """Convert an index of format 3 or before, which kept own works in the public text index."""
    if not is_sound(index):
        return None
    removed = catalogue.removed_since(index.state.revision)
    moved = np.isin(index.facts["row"], [*catalogue.own_rows(), *removed])
    with bm25_writer(index.folder, index.state.works) as writer:
        if moved.any():
            _rewrite(index, index.text.public.segment_mates(moved), removed, catalogue, writer)
    erased = int((index.facts["row"] == 0).sum())
    old_index.quantise(index.folder, index.state.but(erased=erased))
    return open_index(index.folder)


def _erase(index: Index, rows: list[int], catalogue: Catalogue) -> State:
    """Erase these catalogue rows from every index file."""
    gone = np.isin(index.facts["row"], rows)
    positions = np.flatnonzero(gone).tolist()
    with bm25_writer(index.folder, index.state.works) as writer:
        # A deleted document's words stay in its segment. For a few public records that will do.
        mates = index.text.own.segment_mates(gone)
        if len(rows) > OWN_IMPORT:
            mates += index.text.public.segment_mates(gone)
        _rewrite(index, {*positions, *mates}, rows, catalogue, writer)
    spans = {
        "terms": (4, index.facts[["start", "end"]][positions].tolist()),
        "topics": (DIMENSIONS, [(at, at + 1) for at in positions]),
        "facts": (FACTS.itemsize, [(at, at + 1) for at in positions]),  # Last: it locates the rest.
    }
    sums = dict(zip(index.state.sizes(), index.state.sums, strict=True))
    for name, (width, ranges) in spans.items():
        with (index.folder / name).open("r+b") as file:
            for start, end in ranges:
                file.seek(start * width)
                sums[name] -= checksum(file.read((end - start) * width))
                file.seek(start * width)
                file.write(bytes((end - start) * width))
            _sync(file)
    return index.state.but(sums=tuple(sums.values()), erased=index.state.erased + len(positions))


def _rewrite(
    index: Index,
    positions: Collection[int],
    removed: list[int],
    catalogue: Catalogue,
    writer: Bm25Writer,
) -> None:
    """Delete these positions from the text index, and add again those of the works that stay."""
    writer.delete(positions)
    gone = set(removed)
    for at in sorted(at for at in positions if at < index.state.works):
        row, day = index.facts[["row", "day"]][at].item()
        for work in () if row in gone else catalogue.where("row", row):
            analysed = stems(work.title), stems(work.abstract)
            writer.add(at, day, work, catalogue.is_own(row), analysed)


def _append(folder: Path, state: State, changes: list[Change], writer: Bm25Writer) -> State:
    from graphmind.core.language.batches import Batch  # Slow to import.

    model = topic_model()
    texts = Batch([text for each in changes for text in (each.work.title, each.work.abstract)])
    terms, analysed = model.vocabulary.terms_of_many(texts), texts.rewritten(_word_stems)
    papers = list(zip(terms[::2], terms[1::2], strict=True))
    described, end = [], state.terms
    for change, (title, abstract) in zip(changes, papers, strict=True):
        start, end = end, end + len(title) + len(abstract)
        described.append(describe(change.work, change.row, (start, start + len(title), end)))
    facts = np.array(described, FACTS)
    for at, (change, day) in enumerate(zip(changes, facts["day"].tolist(), strict=True)):
        writer.add(state.works + at, day, change.work, change.own, analysed[2 * at : 2 * at + 2])
    vectors = quantised(model.embed_many(papers))
    columns = {"facts": facts, "topics": vectors, "terms": np.concatenate(terms)}
    sums = []
    for (name, size), before in zip(state.sizes().items(), state.sums or (0, 0, 0), strict=True):
        with (folder / name).open("ab") as file:
            if file.tell() > size:
                file.truncate(size)
            file.write(data := columns[name].tobytes())
            sums.append(before + checksum(data))
            _sync(file)
    works = state.works + len(changes)
    return state.but(revision=changes[-1].revision, works=works, terms=end, sums=sums)


def _sync(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())
