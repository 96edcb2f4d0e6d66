"""Splitting the lines of a reference list into entries."""

import re
from collections.abc import Iterator

from graphmind.core.reading.citations import RAISED_DIGITS
from graphmind.core.reading.markdown.blocks import BULLET, CAPTION
from graphmind.core.reading.names import opens_with_people
from graphmind.core.reading.reference_list import (
    BRACKETED,
    COUNTED,
    DATED,
    SAME_AUTHORS,
    find_labels,
    is_entry,
    is_numbered_list,
)
from graphmind.core.reading.spelling import Spelling
from graphmind.core.reading.years import YEAR

_NATBIB_LABEL = re.compile(rf"^\[[^\]]{{2,80}}{YEAR}[^\]]{{0,400}}\] ")
_FIRST_ENTRY = re.compile(r"(?:- )?(?:\[1\]|1\.) [A-Z]")
_RUN_ON_LABEL = re.compile(r"(?<=\.) (?=\[\d{1,3}\] [A-Z])")
_CONTINUATION = re.compile(
    r"(?!(?:van|von|de|der|di|du|el|al)\b)[^A-ZÀ-Þ\u0100-\uffff]|In |URL|Proceedings"
    r"|IS[BS]N|PMLR|Springer|IEEE|ACM|Association for|Curran"
)

Line = tuple[str, bool]  # The text, and whether a blank line or a bullet sets it apart.


def read_entries(lines: list[str], spelling: Spelling) -> list[tuple[str, str]]:
    """Each entry's label and text."""
    rows = list(_rows(lines))
    for style in (BRACKETED, COUNTED):
        labelled = _labelled(rows, style)
        if labelled and len(labelled) >= sum(apart for _, apart in rows) / 4:
            return [(id_, spelling.join(entry)) for id_, entry in labelled]
    entries = (_NATBIB_LABEL.sub("", spelling.join(entry)) for entry in _unlabelled(rows))
    return [("", entry) for entry in entries if is_entry(entry)]


def unheaded_list_start(lines: list[str], spelling: Spelling) -> int | None:
    """Where a numbered list begins whose heading the converter lost."""
    openings = [place for place, line in enumerate(lines) if _FIRST_ENTRY.match(line)]
    for place in openings[:-9:-1]:
        if is_numbered_list(read_entries(lines[place : place + 60], spelling)):
            return place
    return None


def _rows(lines: list[str]) -> Iterator[Line]:
    apart, in_caption = True, False
    for line in lines:
        if line.startswith("|"):  # Converters mistake a list with hanging labels for a table.
            line = " ".join(dict.fromkeys(line.replace("|", " ").split("  "))).strip()
        line = re.sub("^[⁰¹²³⁴-⁹]+ ?", lambda n: f"{n[0].strip().translate(RAISED_DIGITS)} ", line)
        bullet = BULLET.match(line)
        line = line[bullet.end() :] if bullet else line
        in_caption = bool(line) and not bullet and (in_caption or bool(CAPTION.match(line)))
        if in_caption or not re.search(r"\w", line):
            apart = True
        elif not re.fullmatch(r"\d{1,3}", line):
            yield line, apart or bool(bullet)
            apart = False


def _labelled(rows: list[Line], style: re.Pattern[str]) -> list[tuple[str, list[str]]]:
    pieces = [(piece, apart) for line, apart in rows for piece in _RUN_ON_LABEL.split(line)]
    # Converters mix up columns, so numbers in brackets may come in any order.
    labels = find_labels([piece for piece, _ in pieces], style, in_order=style is COUNTED)
    if style is COUNTED and min(labels, default=0) > len(pieces) / 2:
        return []  # The steps of an algorithm after the list.
    entries: list[tuple[str, list[str]]] = []
    entry: list[str] = []
    seen: set[str] = set()
    for index, (piece, apart) in enumerate(pieces):
        label = labels.get(index)
        if label and label.id == "1" and "1" in seen and piece[label.length :][:1].isupper():
            seen.clear()  # A supplement's own list.
        if label and label.id not in seen:
            seen.add(label.id)
            entries.append((label.id, entry := [piece[label.length :]]))
        elif apart and _is_complete(entry) and not _CONTINUATION.match(piece):
            entry = []  # Text that strayed into the list.
        else:
            entry.append(piece)
    return [(id_, entry) for id_, entry in entries if any(entry)]


def _unlabelled(rows: list[Line]) -> Iterator[list[str]]:
    entry: list[str] = []
    spaced = sum(apart for _, apart in rows) > len(rows) / 7
    for place, (line, apart) in enumerate(rows):
        ahead = " ".join(text for text, _ in rows[place : place + 3])
        if entry and _starts_entry(entry, _NATBIB_LABEL.sub("", ahead), apart, spaced):
            yield entry
            entry = []
        entry.append(line)
    yield entry


def _starts_entry(entry: list[str], ahead: str, apart: bool, spaced: bool) -> bool:
    if SAME_AUTHORS.match(ahead) and _is_complete(entry):
        return True
    if _CONTINUATION.match(ahead) or re.search(r"(?:[,-]|\band|\bIn)$", entry[-1]):
        return False
    if apart and spaced:
        return _is_complete(entry) or (opens_with_people(ahead) and len(" ".join(entry[:40])) > 40)
    return _is_complete(entry) and opens_with_people(ahead)


def _is_complete(entry: list[str]) -> bool:
    ends = bool(entry) and re.search(r"[.\d)/]$|(?:http|www)\S+$|\S/\S+$", entry[-1][-200:])
    return bool(ends) and any(DATED.search(line) for line in entry[-12:])
