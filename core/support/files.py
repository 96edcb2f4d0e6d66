"""Reading files as people save them, and writing them whole or not at all."""

import csv
import gzip
import io
import json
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
MAX_UNPACKED_BYTES = 200 * 2**20  # Or more for a large file, as far as text can be compressed:
MAX_UNPACKED_RATIO = 20
_NONBLANK_LINE = re.compile(r"\S.*")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_CODE_PAGES = ("cp1252", "cp1251", "gb18030", "cp932")  # Western, Cyrillic, GBK and Shift-JIS.
_LONG_ASCII = re.compile(rb"([\0-\x7f]{9})[\0-\x7f]+([\0-\x7f]{9})")
# UTF-8 that other encodings seldom spell by chance, as Windows-1252 does with É” or é”—.
_COMMON_IN_UTF8 = re.compile(
    rb"[\xc2-\xc5\xc8\xcc\xce-\xd1][\x80-\xbf]"  # Accented Latin, Greek and Cyrillic.
    rb"|[\xe1\xe2\xef\xf0][\x80-\xbf]{2}"  # Punctuation and symbols.
    rb"|[\xe0-\xed][\x80-\xbf]{2}(?=[\xe0-\xef])"  # Two Asian characters in a row.
)
_NOT_A_LONE_ACCENT = re.compile(rb"[\x80-\xff]{2}|\x81")  # 0x81 opens Shift-JIS punctuation.
_STRAY_BYTES = re.compile("[\udc80-\udcff]+")  # As "surrogateescape" leaves them.


def decode(data: bytes, name: str) -> str:
    """Turn a file's bytes into text, with "\\n" as its line end.

    It may be in UTF-8, UTF-16, UTF-32 or one of `_CODE_PAGES`. Valid Unicode is never guessed at.
    """
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = "\0" if b"\0" in data else _decode_invalid_utf8(data)
    if "\0" in text:
        raise BadInput(f"{name} is not a text file. Save it as UTF-8 and try again.")
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if b"\r" in data else text


def _decode_invalid_utf8(data: bytes) -> str:
    """Read UTF-8 with stray Windows-1252 bytes in it, or else the code page that chardet finds.

    chardet rules out UTF-8 at the first stray byte, and overlooks a few names in a long list.
    """
    import chardet  # Slow to import, and seldom needed.

    sample = _LONG_ASCII.sub(rb"\1\2", data)[: chardet.DEFAULT_MAX_BYTES]
    in_utf8 = len(_COMMON_IN_UTF8.findall(sample))
    invalid = len(sample) - len(sample.decode(errors="ignore").encode())
    if in_utf8 < invalid and _NOT_A_LONE_ACCENT.search(sample):
        found = chardet.detect(sample, include_encodings=_CODE_PAGES, compat_names=False)
        if (code_page := found["encoding"] or "cp1252") != "cp1252" or not in_utf8:
            return data.decode(code_page, "replace")
    return _STRAY_BYTES.sub(
        lambda stray: stray[0].encode(errors="surrogateescape").decode("cp1252", "replace"),
        data.decode(errors="surrogateescape"),
    )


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


def read_bytes(path: Path) -> bytes:
    """A whole file, unpacked. One that would fill the memory is refused before it does."""
    with open_bytes(path) as file:
        limit, content = (
            max(MAX_UNPACKED_BYTES, MAX_UNPACKED_RATIO * path.stat().st_size),
            io.BytesIO(),
        )
        while content.write(file.read(2**22)):
            if content.tell() > limit:
                raise BadInput(
                    f"{path.name} unpacks to over {limit // 2**20} MB, which is the limit for a "
                    "file of its size. Split it up, or unpack it yourself."
                )
    return content.getvalue()


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path.name)


def read_jsonl(path: Path) -> Iterator[dict[str, Any]]:
    text = read_text(path)
    for found in _NONBLANK_LINE.finditer(text):
        line = found[0]
        try:
            row = json.loads(line)
            if _ESCAPED_SURROGATE.search(line):
                row = json.loads(encodable(json.dumps(row, ensure_ascii=False)))
        except (ValueError, RecursionError):
            row = None
        if not isinstance(row, dict):
            number = text.count("\n", 0, found.start()) + 1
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
