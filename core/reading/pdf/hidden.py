"""Text that is in the file, but that a reader of the page cannot see."""

import re
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise
from statistics import median_low
from typing import NamedTuple

from graphmind.core.reading.pdf.layout import Page, Word, spaced
from graphmind.core.records.paper import HiddenText
from graphmind.core.support.text import fold

_TINY, _TINY_IN_FIGURE = 3.0, 1.5  # Points. Scaled-down plots have small labels.
_LONGEST_CELL = 7  # Words in a line of a table's cell.
_CONTRAST = 20  # Grey levels of 255 that an eye tells apart.
_INVISIBLE, _SMALL, _UNSEEN = "invisible mode", "tiny", "covered or coloured like its background"
_OFF_PAGE = "off the page"
_IMPRINT = re.compile(r"(?i)copies bear this notice|permission to make digital|copyright held by")
_WORD = re.compile(r"(?<!\S)\W?[^\W\d_]{2,}\W{0,2}(?!\S)")


class Picture(NamedTuple):
    """A page as it is drawn, one grey byte a pixel."""

    pixels: bytes
    width: int  # Bytes a row.
    scale: float

    def row(self, left: float, right: float, y: float) -> bytes:
        start, end = max(int(left * self.scale), 0), min(int(right * self.scale) + 1, self.width)
        offset = int(y * self.scale) * self.width
        return self.pixels[offset + start : offset + end] if offset >= 0 and end > 0 else b""

    def patch(self, left: float, top: float, right: float, bottom: float) -> bytes:
        start, end = max(int(left * self.scale), 0), min(int(right * self.scale) + 1, self.width)
        height = len(self.pixels) // self.width
        rows = range(max(int(top * self.scale), 0), min(int(bottom * self.scale) + 1, height))
        return b"".join(
            [self.pixels[row * self.width + start : row * self.width + end] for row in rows]
        )


def set_hidden_aside(page: Page, picture: Picture) -> None:
    """Move hidden words out of `page.words`."""
    reasons: list[str] = []
    for word in page.words:
        reason = _by_style(word, page)
        if not reason and any(map(str.isalnum, word.text)):
            reason = _by_sight(word, picture)
        elif not reason and reasons and word.style == page.words[len(reasons) - 1].style:
            reason = reasons[-1]  # Punctuation has too little ink to judge.
        reasons.append(reason)
    if page.scanned and reasons.count(_INVISIBLE) > 0.9 * len(reasons):
        return  # The words of a scan, as recognised by OCR.
    page.scanned = page.scanned and len(reasons) < 20
    judged = list(zip(reasons, page.words, strict=True))
    # White text may lie across ordinary text, whose ink then passes for a dark background.
    white = {(word.y, word.style) for reason, word in judged if reason == "white"}
    judged = [("white" if (w.y, w.style) in white else reason, w) for reason, w in judged]
    _close_gaps(judged)
    page.words = [word for reason, word in judged if not reason]
    page.hidden = _passages(judged)


def _passages(judged: list[tuple[str, Word]]) -> list[tuple[str, list[Word]]]:
    """Runs of hidden words. One that lies across visible words is still one run."""
    passages: list[tuple[str, list[Word]]] = []
    for reason, run in groupby(judged, key=lambda pair: pair[0]):
        words = [word for _, word in run]
        if passages and reason == passages[-1][0] and _touches(passages[-1][1][-1], words[0]):
            passages[-1][1].extend(words)
        elif reason:
            passages.append((reason, words))
    return passages


def _touches(word: Word, following: Word) -> bool:
    return abs(word.y - following.y) < 1 and abs(following.left - word.right) < word.style.size


def _close_gaps(judged: list[tuple[str, Word]]) -> None:
    """Stretch a word over the hidden ones before it, so that its line is not taken for a table."""
    for (reason, hidden), (own, word) in pairwise(judged):
        word.glued = word.glued and reason == own
        if (
            reason
            and abs(word.y - hidden.y) < 1
            and 0 <= word.left - hidden.right < word.style.size
        ):
            word.left = hidden.left


def hidden_passages(pages: list[Page]) -> Iterator[HiddenText]:
    """What the user should know about: not spacers, nor the leftovers of ordinary figures."""
    for page in pages:
        for reason, words in page.hidden:
            text = spaced(words)
            if _is_message(text, reason, words) and not _is_accident(reason, words, page):
                yield HiddenText(text=text, page=page.number, reason=reason)


def _is_message(text: str, reason: str, words: list[Word]) -> bool:
    if len(set(filter(str.isalpha, text))) < 2:
        return False  # Letters that serve as a drawing: "AAAA AAAA".
    if not words[0].style.in_figure:
        return len(_WORD.findall(text)) >= 2 or sum(map(str.isalpha, text)) >= 12
    if reason == _UNSEEN or (reason == _SMALL and words[0].style.size >= _TINY_IN_FIGURE):
        return False  # Cropping and layering hide parts of many honest figures.
    rows = groupby(words, key=lambda word: round(word.y))
    return any(len(_WORD.findall(spaced(row))) >= 5 for _, row in rows)


def _is_accident(reason: str, words: list[Word], page: Page) -> bool:
    """Whether a template or the layout hid it, and not someone with a message."""
    first = words[0]
    if reason == _UNSEEN:  # acmart's drafts print the copyright block in pale grey.
        imprints = (own[0] for _, own in page.hidden if _IMPRINT.search(spaced(own)))
        return any(
            page.number == 1
            and first.style.lightness == imprint.style.lightness < 0.95
            and abs(first.y - imprint.y) < 8 * first.style.size
            for imprint in imprints
        )
    if reason != _OFF_PAGE:
        return page.number == 1 and _is_typesetters_tag(spaced(words), page)
    if first.style.in_figure:  # A cropped figure is clipped on the page, and runs on beyond it.
        return any(why == _UNSEEN and own[0].style.in_figure for why, own in page.hidden)
    gaps = (b.left - a.right > 1.3 * b.style.size or b.left < a.left for a, b in pairwise(words))
    cells = groupby(zip(accumulate(gaps, initial=0), words, strict=True), key=lambda pair: pair[0])
    phrases = [spaced(word for _, word in cell) for _, cell in cells]
    if _overruns(first, page):
        return all(len(_WORD.findall(phrase)) <= _LONGEST_CELL for phrase in phrases)
    # A paper id makes no phrase, even if it is set in several short lines.
    in_lines = [spaced(words)] if not any(_wide_gaps(words)) else phrases
    return not any(map(_is_phrase, in_lines))


def _is_typesetters_tag(text: str, page: Page) -> bool:
    """Whether it holds a DOI, and no word that the page does not show."""
    shown = fold(spaced(page.words))
    rest, dois = re.subn(r"[A-Z]{0,6}10\.\d{4}/", " ", text)  # With the journal's code.
    words = re.findall(r"[A-Z]?[a-z]{3,}|[A-Z]{4,}", rest)
    return dois == 1 and len(words) < 15 and all(word.lower() in shown for word in words)


def _overruns(hidden: Word, page: Page) -> bool:
    """Whether it goes on with a table that can be seen up to the page's edge."""
    size = hidden.style.size
    alike = [word for word in page.words if word.style.size == size]
    rows = [list(row) for _, row in groupby(alike, key=lambda word: round(word.y))]
    table = [row for row in rows if any(_wide_gaps(row))]
    if hidden.y > page.height:
        return len(table) > 1 and any(word.y > page.height - 4 * size for word in alike)
    return len(table) > 1 and any(abs(row[0].y - hidden.y) < 4 * size for row in table)


def _wide_gaps(words: list[Word]) -> Iterator[bool]:
    return (b.left - a.right > 1.3 * b.style.size for a, b in pairwise(words))


def _is_phrase(text: str) -> bool:
    unspaced = not text.isascii() and sum(map(str.isalpha, text)) >= 12  # As Chinese is.
    return unspaced or len(set(_WORD.findall(text))) >= 3


def _by_style(word: Word, page: Page) -> str:
    style = word.style
    if style.invisible:
        return _INVISIBLE
    if style.opacity < 0.08:
        return "transparent"
    if style.size < _TINY:
        return _SMALL
    across = word.right > 0 and word.left < page.width
    return "" if across and 0 < word.y < page.height + style.size / 2 else _OFF_PAGE


def _by_sight(word: Word, picture: Picture) -> str:
    style = word.style
    left, right, top, bottom = word.left, word.right, word.y - 0.6 * style.size, word.y
    if not style.upright:
        left, right, bottom = left - style.size, left + style.size, bottom + style.size
    is_white, middle = style.lightness > 1 - _CONTRAST / 255, (top + bottom) / 2
    if not is_white and _has_contrast(picture.row(left, right, middle)):
        return ""  # One row of pixels settles nearly every word.
    greys = picture.patch(left, top, right, bottom)
    if not greys:
        return ""
    if is_white:
        return "white" if median_low(greys) > 255 - _CONTRAST else ""
    return "" if _has_contrast(greys) else _UNSEEN


def _has_contrast(greys: bytes) -> bool:
    return bool(greys) and max(greys) - min(greys) >= _CONTRAST
