"""A printed reference list, split into entries by its labels or else by its layout."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise

from graphmind.core.reading.pdf.blocks import follows, is_caption
from graphmind.core.reading.pdf.layout import (
    MARK_CLOSE,
    MARK_OPEN,
    Body,
    Line,
    commonest,
    opens_row,
)
from graphmind.core.reading.pdf.outline import Part
from graphmind.core.reading.reference_list import (
    BRACKETED,
    COUNTED,
    Label,
    find_labels,
    is_entry,
    is_numbered_list,
)
from graphmind.core.reading.references import MAX_REFERENCES
from graphmind.core.reading.spelling import Spelling
from graphmind.core.reading.years import YEAR

_LINK = re.compile(r"https?:|www\.|doi:|10\.\d{4,9}/|^\S+$")
_FIRST_LABEL = re.compile(r"(?:\[1\]|\(?1[.)]?) (?=\D)")
_LABEL_ALONE = re.compile(r"[\[(]?\d{1,3}[\]).]?")
_NO_MARKS = str.maketrans({MARK_OPEN: "", MARK_CLOSE: " "})


def read_entries(
    lines: list[Line], body: Body, spelling: Spelling
) -> tuple[list[tuple[str, str]], list[Line]]:
    """Each entry's label and text, and the other lines: floats and notes among the references."""
    listed = _listed(_with_labels(lines), body)
    labels = _labels(listed)
    entries = []
    used: list[Line] = []
    for entry in _entries(listed, set(labels) or _starts_by_layout(listed, body), body):
        label = labels.get(entry[0], Label("", 0))
        text = spelling.join([_text(entry[0])[label.length :], *map(_text, entry[1:])])
        if text and (labels or is_entry(text)):
            entries.append((label.id, text))
            used += entry
    if sum(map(_is_row, used)) > len(used) / 2:
        return [], lines
    words = {id(word) for line in used for word in line.words}
    return entries, [line for line in lines if id(line.words[0]) not in words]


def take_unheaded_list(parts: list[Part], body: Body, spelling: Spelling) -> list[tuple[str, str]]:
    """Many journals print no heading. Take from `parts` the last list that counts from 1."""
    lines = [line for part in parts for line in part.lines]
    openings = [index for index, line in enumerate(lines) if _FIRST_LABEL.match(_text(line))]
    for index in openings[:-9:-1]:
        entries, others = read_entries(lines[index:], body, spelling)
        if is_numbered_list(entries):
            taken = set(lines[index:]).difference(others)
            for part in parts:
                part.lines = [line for line in part.lines if line not in taken]
            return entries
    return []


def _with_labels(lines: list[Line]) -> list[Line]:
    """Join each label that was drawn apart to the line beside it."""
    labels = [line for line in lines if _LABEL_ALONE.fullmatch(_text(line))][:MAX_REFERENCES]
    rows = defaultdict(list)
    for line in lines:
        rows[line.page, round(line.y / 10)].append(line)
    joined: dict[Line, Line | None] = {}
    for label in labels:
        near = (n for step in (0, 1, -1) for n in rows[label.page, round(label.y / 10) + step])
        if row := next((line for line in near if opens_row(label, line)), None):
            words, text = [*label.words, *row.words], f"{_text(label)} {row.text}"
            joined[label] = None
            joined[row] = replace(row, words=words, text=text, left=label.left)
    return [kept for line in lines if (kept := joined.get(line, line))]


def _is_row(line: Line) -> bool:
    """Whether it has a table's gaps. A label and a stretched link make narrower ones."""
    gaps = [b.left - a.right for a, b in pairwise(line.words)]
    return (
        any(gap > 2.5 * line.size for gap in gaps[1:])
        and line.gaps > 1
        and not _LINK.search(line.text)
    )


def _entries(lines: list[Line], starts: set[Line], body: Body) -> list[list[Line]]:
    entries: list[list[Line]] = []
    is_open = False
    for index, line in enumerate(lines):
        if line in starts:
            entries.append([line])
            is_open = True
        elif is_open := is_open and not _far_below(lines[index - 1], line, body):
            entries[-1].append(line)
    return entries


def _text(line: Line) -> str:
    return " ".join(line.text.translate(_NO_MARKS).split())


def _listed(lines: list[Line], body: Body) -> list[Line]:
    plain = [line for line in lines if not line.in_figure and not line.ruled]
    size = commonest(((line.size, len(line.text)) for line in plain[:25]), body.size)
    listed: list[Line] = []
    in_float = False
    for index, line in enumerate(plain):
        opens = is_caption(line) or (line.text[0] == MARK_OPEN and line.size < size - 0.3)
        in_float = opens or (in_float and follows(plain[index - 1], line, body))
        justified = line.right > line.column[1] - line.size
        in_list = justified or not (line.gaps > 2 or _is_row(line))
        in_size = -1.1 < line.size - size < 0.5
        if not in_float and in_list and (in_size or _is_link(line, listed, size, body)):
            listed.append(line)
    return listed


def _is_link(line: Line, listed: list[Line], size: float, body: Body) -> bool:
    """Whether a line of the list only seems of another size, because a DOI fills it."""
    if not listed or not _LINK.search(line.text):
        return False
    partly = any(abs(word.style.size - size) < 0.5 and len(word.text) > 1 for word in line.words)
    return partly or (line.size < size + 1.5 and follows(listed[-1], line, body, 1.5))


def _labels(lines: list[Line]) -> dict[Line, Label]:
    """By the line that each opens. Empty for a list without labels."""
    texts = [_text(line) for line in lines]
    for style in (BRACKETED, COUNTED):
        labels = find_labels(texts, style)
        if labels and min(labels) < 3 and len(labels) >= len(lines[:60]) / 12:
            return {lines[index]: label for index, label in labels.items()}
    return {}


def _starts_by_layout(lines: list[Line], body: Body) -> set[Line]:
    pairs = [(a, b) for a, b in pairwise(lines) if follows(a, b, body)]
    hanging = [a for a, b in pairs if 0.5 < (b.left - a.left) / a.size < 4.5 and a.fill > 0.7]
    if len(hanging) > min(len(lines) / 12, 4) and any(
        abs(a.left - lines[0].left) < 2 for a in hanging
    ):
        # A line that opens with a raised or wide letter can make an indent look like a margin.
        lefts = Counter(round(line.left) for line in hanging)
        indents = Counter(round(b.left) for a, b in pairs if a.left < b.left - 0.5 * a.size)
        margins = {left for left in lefts if lefts[left] > indents[left]}
        near = {margin + shift for margin in margins for shift in range(-2, 3)}
        return {line for line in lines if round(line.left) in near}
    steps = sorted(b.y - a.y for a, b in pairwise(lines) if b.y > a.y + 2)
    tight = steps[len(steps) // 5] if steps else 0
    spaced_out = sum(step > 1.15 * tight for step in steps) > len(steps) / 12
    starts = {
        b
        for a, b in pairwise(lines)
        if (b.y - a.y > 1.15 * tight if spaced_out and b.y > a.y else _ends_entry(a, b))
    }
    return starts.union(lines[:1])


def _ends_entry(line: Line, following: Line) -> bool:
    room = line.column[1] - line.right > following.words[0].right - following.left + line.size
    return following.text[0].isupper() and (room or bool(re.search(rf"{YEAR}\w?\.$", line.text)))


def _far_below(above: Line, line: Line, body: Body) -> bool:
    """Whether `line` is too far from the entry above to be its next line."""
    if above.page == line.page and above.column == line.column:
        return line.y - above.y > 2 * body.leading
    flush = line.left - line.column[0] < 0.4 * line.size
    return above.text.endswith(".") and flush and above.left - above.column[0] > 0.4 * line.size
