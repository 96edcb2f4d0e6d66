"""Words gathered into lines."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import pairwise

from graphmind.core.reading.pdf.layout import MARK_CLOSE, MARK_OPEN, Body, Line, Word, commonest

_MARK = re.compile(r"[\d,–−*∗†‡§¶⋆?-]+|[a-z]\)")
_TAKES_A_MARK = re.compile(r"(?:[^\W\d_]{3}\)?|[.,;:?!”’\"])$")
_WIDE_GAP = 1.3  # In ems. Justified prose stays below it.


def to_lines(words: Iterable[Word], page: int) -> list[Line]:
    rows: list[list[Word]] = []
    anchor = None  # The row's largest word, whose baseline is not that of a subscript.
    for word in words:
        if anchor and len(rows[-1]) == 1 and _is_drop_capital(anchor, word):
            anchor = replace(word, text=anchor.text + word.text.lower(), left=anchor.left)
            rows[-1] = [anchor]
        elif anchor and _continues(word, rows[-1][-1], anchor):
            rows[-1].append(word)
            if word.style is not anchor.style:
                anchor = max(anchor, word, key=lambda w: (w.style.size, not w.style.maths))
        else:
            rows.append([word])
            anchor = word
    return [line for row in rows if (line := make_line(row, page)).text]


def make_line(words: list[Word], page: int) -> Line:
    size, y = words[0].style.size, words[0].y
    if len({(word.style.size, word.y) for word in words}) > 1:
        size = commonest(((word.style.size, _weight(word)) for word in words), 0.0)
        y = commonest(((w.y, len(w.text)) for w in words if w.style.size == size), 0.0)
    # Imitated small capitals are smaller than their font.
    level = [w.style.size for w in words if abs(w.y - y) < 0.5 and not w.style.maths]
    if all(w.text == w.text.upper() for w in words if w.style.size == size):
        size = max((other for other in level if size <= other < 1.45 * size), default=size)
    return Line(
        words=words,
        page=page,
        text=_text(words, size, y),
        left=min(word.left for word in words),
        right=max(word.right for word in words),
        y=y,
        size=size,
        bold=_mostly(words, lambda word: word.style.bold),
        italic=_mostly(words, lambda word: word.style.italic),
        in_figure=all(word.style.in_figure for word in words),
        gaps=_wide_gaps(words, size),
    )


def cased_text(line: Line) -> str:
    """The line's text, with imitated small capitals back in lower case."""
    if not any(word.style.size == line.size for word in line.words):
        return line.text
    words = [
        Word(w.text.lower(), w.left, w.right, w.y, w.style, w.glued)
        if w.style.size < 0.9 * line.size and abs(w.y - line.y) < 0.5
        else w
        for w in line.words
    ]
    return _text(words, line.size, line.y)


def cells(line: Line) -> list[Line]:
    """The line's parts between wide gaps."""
    parts = [[line.words[0]]]
    for before, word in pairwise(line.words):
        if word.left - before.right > 0.8 * line.size:
            parts.append([])
        parts[-1].append(word)
    return [make_line(words, line.page) for words in parts]


def body_of(lines: list[Line]) -> Body:
    """How the running text is set on the first pages. Later ones may be set smaller."""
    prose = [line for line in lines if not line.in_figure and not line.gaps] or lines
    early = prose[: max(len(prose) // 2, 40)][:600]
    size = commonest(((line.size, len(line.text)) for line in early), 10.0)
    steps = (round(b.y - a.y, 1) for a, b in pairwise(early) if a.size == b.size == size)
    leading = commonest(((s, 1) for s in steps if size * 0.9 < s < size * 3), 1.2 * size)
    font = commonest(((w.style.font, len(w.text)) for line in early for w in line.words), "")
    return Body(size, leading, font)


def _is_drop_capital(letter: Word, word: Word) -> bool:
    size = word.style.size
    beside = abs(word.left - letter.right) < size and 0.5 * size < letter.y - word.y < 3 * size
    return (
        beside and len(letter.text) == 1 and letter.text.isupper() and letter.style.size > 2 * size
    )


def _continues(word: Word, last: Word, anchor: Word) -> bool:
    size = max(word.style.size, anchor.style.size)
    gap, rise = word.left - last.right, abs(word.y - anchor.y)
    if word.style.in_figure != last.style.in_figure or gap < -3 * size:
        return False
    if gap > size:
        # A heading's small capitals differ in size from its number. So does a margin note.
        return rise < 0.2 * size and (
            (gap < 1.5 * size and word.text.isupper())
            or abs(word.style.size - anchor.style.size) < 0.12 * size
        )
    if word.style.size > 2 * anchor.style.size or anchor.style.size > 2.2 * word.style.size:
        return rise < 0.6 * size or word.glued
    return rise < (0.95 if word.style.maths or anchor.style.maths else 0.62) * size


def _wide_gaps(words: list[Word], size: float) -> int:
    gaps = [(b.left - a.right) / size for a, b in pairwise(words) if not b.glued]
    wide = [gap for gap in gaps if gap > _WIDE_GAP]
    if len(wide) < 2 or len(wide) < len(gaps) - 1:
        return len(wide)
    # A narrow justified column stretches every space of a line alike.
    lower = sum(word.text[0].islower() for word in words) > len(words) / 2
    return 0 if lower and max(wide) < min(1.3 * min(wide), 4) else len(wide)


def _weight(word: Word) -> float:
    """How much a word counts towards its line's size. The parts of a formula count little."""
    prose = not (word.glued or word.style.maths) and word.text[:2].isalpha()
    return len(word.text) * (1 if prose else 0.25)


def _mostly(words: list[Word], test: Callable[[Word], bool]) -> bool:
    if not any(map(test, words)):
        return False
    plain = [word for word in words if not word.style.maths and not word.text[0].isdigit()] or words
    return sum(len(w.text) for w in plain if test(w)) > 0.8 * sum(len(w.text) for w in plain)


def _text(words: list[Word], size: float, y: float) -> str:
    text, was_raised = "", False
    for word, after in zip(words, [*words[1:], None], strict=True):
        raised = y - word.y > 0.2 * size and word.style.size < 0.9 * size
        space = "" if word.glued else " "
        if after and after.glued and after.text[0].isupper() and text[-1:].isalpha() and space:
            text += space + word.text  # It belongs to the next word, as an isotope's mass does.
        elif raised and _MARK.fullmatch(word.text) and text.endswith(MARK_CLOSE):
            text = text[:-1] + word.text + MARK_CLOSE
        elif (
            raised and _MARK.fullmatch(word.text) and (not text or _TAKES_A_MARK.search(text[-4:]))
        ):
            text += MARK_OPEN + word.text + MARK_CLOSE
        else:
            power = raised and not was_raised and word.glued and text[-1:].isdigit()
            text += ("^" if power and _MARK.fullmatch(word.text) else space) + word.text
        was_raised = raised
    return " ".join(text.replace("\ufffd", "").split())
