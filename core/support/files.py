"""Reading files as people save them, and writing them whole or not at all."""

import csv
import gzip
import io
import json
import logging
import lzma
import os
import re
import uuid
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from graphmind.core.support.errors import BadInput, StorageFailed
from graphmind.core.support.storage import write_failure
from graphmind.core.support.text import encodable, inert

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def decode(data: bytes, name: str) -> str:
    """Text in UTF-8, UTF-16, UTF-32 or Windows-1252, with its line ends made "\\n"."""
    from bs4 import UnicodeDammit  # Slow to import.

    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)
    # Named in order, because detectors that go by statistics misread short files.
    encodings = [json.detect_encoding(data), "windows-1252"]
    decoded = UnicodeDammit(data, user_encodings=encodings)
    text = decoded.unicode_markup or ""
    if "\0" in text or (decoded.contains_replacement_characters and b"\0" in data):
        raise BadInput(f"{name} is not a text file. Save it as UTF-8 and try again.")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes] | io.BufferedIOBase]:
    """Open a plain, gzip or xz file, whatever its name."""
    try:
        with path.open("rb") as file:
            magic = file.peek(6)
            if magic.startswith(b"\x1f\x8b"):
                yield gzip.GzipFile(fileobj=file)
            elif magic.startswith(b"\xfd7zXZ"):
                with lzma.open(file) as unpacked:
                    yield unpacked
            else:
                yield file
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or "the file is damaged or cut short"
        raise BadInput(f"Cannot read {path}: {cause}.") from error


def read_text(path: Path) -> str:
    with open_bytes(path) as file:
        return decode(file.read(), path.name)


def read_jsonl(path: Path) -> Iterator[dict[str, Any]]:
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            if _ESCAPED_SURROGATE.search(line):
                row = json.loads(encodable(json.dumps(row, ensure_ascii=False)))
        except (ValueError, RecursionError):
            row = None
        if not isinstance(row, dict):
            raise BadInput(f"{path.name}, line {number}: expected one JSON object on the line.")
        yield row


def to_csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    """A CSV that spreadsheets open as UTF-8, and in which no cell can become a formula."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(map(_guard, columns))
    writer.writerows([_guard(row.get(column)) for column in columns] for row in rows)
    return inert(encodable(out.getvalue())).encode("utf-8-sig")


def write_atomically(path: Path, data: bytes, mode: int = 0o666) -> None:
    try:
        if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data, mode)
    except OSError as error:
        raise StorageFailed(f"Cannot write {path}: {write_failure(error, path.parent)}.") from error


def _replace(path: Path, data: bytes, mode: int) -> None:
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with open(partial, "wb", opener=lambda p, flags: os.open(p, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _guard(cell: object) -> object:
    risky = isinstance(cell, str) and cell.lstrip(" \n").startswith(FORMULA_STARTS)
    return f"'{cell}" if risky else cell
