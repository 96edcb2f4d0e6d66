"""The title: the largest words high on the first page, unless they are the journal's."""

import re
from collections.abc import Iterator
from itertools import takewhile

from graphmind.core.reading.headings import opens_paper
from graphmind.core.reading.pdf.abstract import RUN_IN
from graphmind.core.reading.pdf.layout import MARK_CLOSE, MARK_OPEN, Body, Line, Page
from graphmind.core.reading.pdf.lines import cased_text, make_line
from graphmind.core.reading.pdf.margins import is_banner
from graphmind.core.reading.spelling import Spelling
from graphmind.core.support.text import fold

_NOT_A_TITLE = re.compile(
    r"(?i)anonymous (?:\w+ )?(?:author|submission)|\S+@\S+|arxiv:|running (?:head|title)"
    r"|(?:(?:research|original|review|regular|full length) ){0,2}(?:article|paper|research)$"
    r"|(?:the )?(?:\w+ ){0,2}(?:journal of|transactions on) |title(?: page)?:?$"
)
_MASTHEAD = re.compile(r"(?i)journal homepage|www\.\S+/locate/")
_ADDRESS = re.compile(r"[\d@\x0e]|, | [A-Z]\. |Universit|Institut|Department")
_SUBTITLE_WORD = re.compile(r"\b(?:[Aa]n?|[Tt]he|for|of|with|in|to|via|from|on)\b")
_FOOTNOTE = re.compile(
    rf"(?:{MARK_OPEN}[^{MARK_CLOSE}]*{MARK_CLOSE}| ?[†‡⋆☆★✩]|(?<=[a-z]{{3}}) ?[*∗])+$"
)
_MOST_LINES, _MOST_ABOVE_TEXT = 8, 150


def title_lines(lines: list[Line], page: Page, body: Body, spelling: Spelling) -> list[Line]:
    """Empty where the paper opens with its abstract or its text."""
    own = sorted((line for line in lines if line.page == page.number), key=lambda line: line.y)
    own = list(takewhile(lambda line: not _opens_text(line), own))[:_MOST_ABOVE_TEXT]
    masthead = [i + 1 for i, line in enumerate(own[:-1]) if _MASTHEAD.match(line.text)]
    own = own[masthead[0] if masthead and own[masthead[0]].y < page.height / 3 else 0 :]
    candidates = _candidates(own, page, body)
    title = next(candidates, [])
    if len(_text(title).split()) <= 3 or _is_cited_as_journal(title, own):
        # "Nature Methods" or "Feature" gives way to a line in the paper's own words.
        others = (other for other in candidates if other[0].size > body.size + 2)
        title = next((other for other in others if _is_topical(other, spelling)), title)
    return [] if _is_paragraph(title, body) else title


def title_text(title: list[Line], spelling: Spelling) -> str:
    """Without footnote marks, and with a colon before a subtitle."""
    rows = list(_rows(title))
    texts = []
    for index, line in enumerate(rows):
        if index and _is_lower_case_rest(line, rows[index - 1]):
            texts.append(line.text.lower())
            continue
        if index and rows[index - 1].size > line.size + 0.6:
            texts[-1] = _FOOTNOTE.sub("", texts[-1])
            texts[-1] += ":" * texts[-1][-1:].isalnum()
        texts.append(cased_text(line))
    # Any other raised sign is part of a name: "Mask²Former", "RRT* planning".
    text = re.sub(f"[{MARK_OPEN}{MARK_CLOSE}]", "", _FOOTNOTE.sub("", spelling.join(texts)))
    return spelling.readable(re.sub(r"(?i)^(?:full |manuscript )?title: ", "", text).strip())


def _opens_text(line: Line) -> bool:
    run_in = RUN_IN.match(line.text) and not line.text.split()[-1].istitle()
    return opens_paper(line.text) or bool(run_in and not line.text.isupper() and line.size < 13)


def _candidates(own: list[Line], page: Page, body: Body) -> Iterator[list[Line]]:
    """Runs of lines that may be the title, the most prominent first."""
    own = [line for line in own if not line.in_figure]
    usable = [line for line in own if _may_be_title(line, page)]
    taken: set[Line] = set()
    for first in sorted(usable, key=lambda line: (-round(line.size), not line.bold, line.y)):
        if first not in taken:
            title = _grown(first, own, body)
            taken.update(title)
            yield title


def _grown(first: Line, own: list[Line], body: Body) -> list[Line]:
    """`first`, with its further lines, any subtitle, and the pieces that maths broke off."""
    place = own.index(first)
    above = own[place - 1]
    title = (
        [above, first] if place and _is_maths(above) and _is_next(first, above, body) else [first]
    )
    for line in own[place + 1 :]:
        last = title[-1]
        beside = line.right < first.left or line.left > first.right
        if beside or line.y - last.y < 0.5 * last.size or _is_index(line, own):
            continue
        if len(title) >= _MOST_LINES or _NOT_A_TITLE.match(line.text):
            break
        goes_on = _is_next(line, last, body) or _is_lower_case_rest(line, last)
        if not (goes_on or _is_subtitle(line, last, body)):
            break
        title.append(line)
    for piece in sorted(own, key=lambda line: abs(line.left - first.left)):
        if piece not in title and any(_adjoins(piece, other) for other in title):
            title.append(piece)
    return title


def _rows(title: list[Line]) -> Iterator[Line]:
    """The title's printed lines, each joined from its pieces."""
    rows: list[list[Line]] = []
    for line in sorted(title, key=lambda line: -line.size):
        row = next((row for row in rows if abs(row[0].y - line.y) < 0.75 * row[0].size), None)
        if row is None:
            rows.append(row := [])
        row.append(line)
    for row in sorted(rows, key=lambda row: row[0].y):
        words = [word for line in sorted(row, key=lambda line: line.left) for word in line.words]
        yield make_line(words, row[0].page) if len(row) > 1 else row[0]


def _adjoins(piece: Line, line: Line) -> bool:
    gap = max(piece.left - line.right, line.left - piece.right)
    size = max(piece.size, line.size)
    return gap < 0.8 * size and abs(piece.y - line.y) < 0.7 * size and piece.size > 0.45 * size


def _is_index(line: Line, own: list[Line]) -> bool:
    return any(other.size > 1.2 * line.size and _adjoins(line, other) for other in own)


def _is_maths(line: Line) -> bool:
    maths = sum(len(word.text) for word in line.words if word.style.maths)
    return maths > 0.15 * len(line.text)


def _is_next(line: Line, last: Line, body: Body) -> bool:
    same_weight = line.bold == last.bold or any(map(_is_maths, (line, last))) or line.italic
    spacing = max(2.1, 1.3 * body.leading / body.size) if last.size > body.size + 3 else 1.6
    wraps = last.fill > 0.7 and line.y - last.y < 1.1 * body.leading  # Double spacing.
    near = wraps or line.y - last.y < spacing * last.size
    return abs(line.size - last.size) < 0.6 and same_weight and near


def _may_be_title(line: Line, page: Page) -> bool:
    worded = sum(map(str.isalpha, line.text)) >= 3 and not _NOT_A_TITLE.match(line.text)
    spaced_out = len(line.text) < 2.5 * len(line.text.split()) > 12  # "A R T I C L E"
    return worded and not (spaced_out or is_banner(line.text)) and line.y < 0.6 * page.height


def _is_subtitle(line: Line, last: Line, body: Body) -> bool:
    close = body.size + 1 < line.size < last.size and line.y - last.y < 3 * last.size
    worded = not _ADDRESS.search(line.text) and _SUBTITLE_WORD.search(line.text)
    worded = worded or re.match(r"A \w{3}", line.text)  # "A Randomized, Phase 3 Trial"
    return close and (last.text.endswith(":") or bool(worded and len(line.words) > 3))


def _is_lower_case_rest(line: Line, last: Line) -> bool:
    """A line of imitated small capitals that has no full capital to give its true size."""
    small_capitals = last.text.isupper() and cased_text(last) != last.text
    close = line.y - last.y < 1.5 * last.size and 0.75 < line.size / last.size < 0.85
    return small_capitals and close and line.text.isupper()


def _is_cited_as_journal(title: list[Line], own: list[Line]) -> bool:
    """Whether small print repeats it before a volume or a year."""
    cited = re.compile(rf"{fold(_text(title))}(?:vol|volume)?\d{{4}}")
    return any(cited.search(fold(line.text)) for line in own if line not in title)


def _is_topical(lines: list[Line], spelling: Spelling) -> bool:
    """Whether the text uses its words in lower case, as it does not use names."""
    words = re.findall(r"[^\W\d_]{4,}", _text(lines))
    used = sum(map(spelling.is_common, words))
    return used >= max(3, 0.6 * len(words)) and not re.search("Universit|Department", _text(lines))


def _is_paragraph(title: list[Line], body: Body) -> bool:
    plain = all(line.size < body.size + 0.5 for line in title)
    return plain and (
        len(_text(title).split()) > 35 or bool(re.search(r"[a-z]{3}\. [A-Z].*\.", _text(title)))
    )


def _text(lines: list[Line]) -> str:
    return " ".join(line.text for line in lines)
