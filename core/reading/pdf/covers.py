"""The cover sheets that journals, repositories and submission systems put before a paper."""

import re

from graphmind.core.reading.headings import opens_paper
from graphmind.core.reading.pdf.layout import Line, Page
from graphmind.core.reading.pdf.lines import body_of, to_lines
from graphmind.core.support.text import fold

_MOST_SHEETS = 5
_MOST_LINES = 70  # Of a sheet that no wording gives away.
_COVER = re.compile(
    r"(?i)manuscript (?:draft|number:|id\b)|editorial manager|scholarone|journal pre-?proofs?"
    r"|to cite this (?:version|article)|citation for (?:the )?published version"
    r"|this is a repository copy|see discussions, stats|your use of the jstor"
    r"|take[- ]?down policy|general rights|follow this and additional works|^dear [^.]{3,40}[,:]$"
    r"|^(?:research )?highlights$|^graphical abstract$|^cover letter$"
)


def count_cover_sheets(pages: list[Page]) -> int:
    """The pages before the paper's own first, known by their wording or by its title on them."""
    if _has_introduction([line.text for line in _lines(pages[0])]):
        return 0  # Nearly every paper, whose other pages then need not be looked at.
    lines = list(map(_lines, pages[: _MOST_SHEETS + 2]))
    texts = [[line.text for line in own] for own in lines]
    sheets, worded = 0, True
    for count in range(1, min(_MOST_SHEETS + 1, len(lines))):
        if _has_introduction(texts[count - 1]):
            break
        says_so = any(map(_COVER.search, texts[count - 1]))
        worded = worded and (says_so or not texts[count - 1])
        if not says_so and len(texts[count - 1]) > _MOST_LINES:
            break
        before = [text for own in texts[:count] for text in own]
        # A first page may use the same words in a footnote, so the abstract must not be lost.
        follows = any(_starts_abstract(text) for own in texts[count : count + 2] for text in own)
        if (follows and worded) or (
            _repeats_title(lines[count], before) and (follows or not _has_abstract(before, worded))
        ):
            sheets = count
    return sheets


def _lines(page: Page) -> list[Line]:
    return to_lines((word for word in page.words if word.style.upright), 0)


def _repeats_title(lines: list[Line], before: list[str]) -> bool:
    """Whether a page's largest words, which no running header is, have been printed before."""
    worded = [line for line in lines[:40] if len(line.text.split()) > 2 and not line.in_figure]
    largest = max(worded, key=lambda line: round(line.size), default=None)
    if largest is None or largest.size < body_of(lines).size + 1.5:
        return False
    title = fold(" ".join(line.text for line in worded if line.size == largest.size))[:40]
    return len(title) > 15 and title in fold(" ".join(before))


def _has_abstract(lines: list[str], is_cover: bool) -> bool:
    """Whether the lines hold an abstract, or enough prose to be one without its heading."""
    prose = sum(len(re.findall(r" [a-z]+", line)) > 6 for line in lines)
    return any(map(_starts_abstract, lines)) or (prose > 7 and not is_cover)


def _has_introduction(lines: list[str]) -> bool:
    return any(opens_paper(line) and not _starts_abstract(line) for line in lines)


def _starts_abstract(line: str) -> bool:
    return bool(re.match(r"(?i:abstract|summary)(?:$| ?[.:—–-])|A ?B ?S ?T ?R ?A ?C ?T", line))
