"""Between a paper's text and its pages: what a reader selected, and where a quote is printed."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz import fuzz

from graphmind.core.records.paper import Paper, Quote, Section
from graphmind.core.support.errors import BadInput
from graphmind.core.support.text import fold, locate, sentences, squeeze

MAX_SELECTION = 1_500  # Characters.
_SHORTEST_SELECTION = 10  # Letters.
_ALIKE = 80  # Out of 100. A page has footnote marks and formulas that the text lacks.
_FRONT_PAGES = 3  # An abstract may follow a cover sheet.
_CONTEXT = 60  # Characters.
FRONT_MATTER = ("Title", "Abstract")


class Part(NamedTuple):
    """The part of a quote that is on one page, with the text around it on that page."""

    text: str
    before: str = ""
    after: str = ""


def quote_selection(
    paper: Paper, selected: str, page: int | None = None, heading: str | None = None
) -> Quote:
    """The whole sentences of the paper that were selected, with their section and page.

    A paper may say the same thing twice. The selection's `page` or `heading` then tells where.
    """
    selected = squeeze(selected)
    if len(fold(selected)) < _SHORTEST_SELECTION or len(selected) > MAX_SELECTION:
        raise BadInput("Select one sentence, or a few that follow each other.")
    found = []
    for section in paper.quotable():
        for likeness, text, start in _matches(selected, section):
            first = section.page_at(start)
            on_page = page is not None and page in (first, section.page_at(start + len(text)))
            recorded = first if section.heading != "Abstract" else None
            quote = Quote(text=text, section=section.heading, page=recorded or page, verified=True)
            found.append(((likeness, on_page, section.heading == heading), quote))
    if not found:
        raise BadInput(
            "That is not within one section of the text as GraphMind read it, so it cannot be "
            "quoted. Select a single sentence, outside the figures and the reference list."
        )
    return max(found, key=lambda pair: pair[0])[1]


def part_on_page(paper: Paper, quote: Quote, page: int) -> Part | None:
    """What to look for on a page. A quote may run on from the page before."""
    for section in paper.sections:
        if section.heading == quote.section and (span := locate(quote.text, section.text)):
            own = [at for at in range(*span) if section.page_at(at) == page]
            return _part(section.text, own[0], own[-1] + 1) if own else None
    if quote.section in FRONT_MATTER:
        span = locate(quote.text, paper.abstract)
        part = _part(paper.abstract, *span) if span else Part(quote.text)
        return part if page <= _FRONT_PAGES else None
    return Part(quote.text) if quote.page in (page, None) else None  # A caption or a footnote.


def _part(text: str, start: int, end: int) -> Part:
    return Part(text[start:end], text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT])


def _matches(selected: str, section: Section) -> Iterator[tuple[float, str, int]]:
    """The likeness, the sentences and their offset, for each place that says what was selected."""
    paragraphs = section.text.split("\n\n")
    starts = accumulate((len(paragraph) + 2 for paragraph in paragraphs), initial=0)
    stretches = list(zip(starts, paragraphs, strict=False))
    if (span := locate(selected, section.text)) and "\n\n" in section.text[slice(*span)]:
        stretches = [(0, section.text)]
    for start, stretch in stretches:
        words = squeeze(stretch)
        if len(words) >= _SHORTEST_SELECTION and (match := _match(selected, words)):
            text = _sentences_at(words, match[1])
            yield match[0], text, start + (locate(text, stretch) or (0, 0))[0]


def _match(selected: str, paragraph: str) -> tuple[float, tuple[int, int]] | None:
    if span := locate(selected, paragraph):
        return 100, span
    if len(paragraph) < 0.8 * len(selected):
        return None
    match = fuzz.partial_ratio_alignment(selected, paragraph, score_cutoff=_ALIKE)
    return (match.score, (match.dest_start, match.dest_end)) if match else None


def _sentences_at(paragraph: str, span: tuple[int, int]) -> str:
    """A selection often takes a few letters of the next sentence, which then stays out."""
    shares, end = [], 0
    for sentence in sentences(paragraph):
        start = paragraph.index(sentence, end)
        end = start + len(sentence)
        shares.append((min(end, span[1]) - max(start, span[0]), sentence))
    enough = min(max(share for share, _ in shares), 20)
    return " ".join(text for share, text in shares if share >= min(enough, len(text)))
