"""Reading a paper in the dashboard, with the quotes of its nodes highlighted."""

from collections.abc import Mapping
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.reading import pdf, quotes
from graphmind.core.reading.pdf.page_view import Box, PageView
from graphmind.core.records.graph import NodeType
from graphmind.core.records.paper import Paper, Quote, Section
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.cache import Cache
from graphmind.core.support.text import locate
from graphmind.core.workflows import papers

HIGHLIGHTED: tuple[NodeType, ...] = ("claim", "method", "experiment")
_DRAWING = 1  # Raise it when a page would be drawn differently, so that cached ones are not used.


class Stretch(NamedTuple):
    text: str
    node_ids: list[str]  # Those that quote it.


def is_pdf(dossier: Dossier) -> bool:
    return b"%PDF-" in Workspace().file(dossier.id)[:1024]


def page(paper_id: str, number: int) -> tuple[PageView, dict[str, list[Box]]]:
    """A page of a PDF, from 1, and the highlights on it by node."""
    dossier = papers.get(paper_id)
    view = cache(partial(_view, dossier.id))

    def boxes(quote: Quote, on_page: int) -> list[Box]:
        part = quotes.part_on_page(dossier.paper, quote, on_page)
        return view(on_page).boxes(*part) if part else []

    def repeats_abstract(quote: Quote) -> bool:
        """The abstract's page is not recorded. It is the first one that has its words."""
        in_front = quote.section in quotes.FRONT_MATTER
        return in_front and any(boxes(quote, earlier) for earlier in range(1, number))

    found = ((id_, quote, boxes(quote, number)) for id_, quote in quotes_of(dossier).items())
    return view(number), {id_: at for id_, quote, at in found if at and not repeats_abstract(quote)}


def text(paper: Paper, marked: Mapping[str, Quote]) -> list[tuple[Section, list[Stretch]]]:
    """The abstract and each section, each followed by its captions and notes at level 0.

    Each quote is marked once, under its own heading if it is found there.
    """
    parts = [("Abstract", Section(heading="Abstract", text=paper.abstract))] * bool(paper.abstract)
    for section in paper.sections:
        asides = (Section(heading="", text=aside, level=0) for aside in section.asides)
        parts += [(section.heading, part) for part in (section, *asides)]
    spans: list[dict[str, tuple[int, int]]] = [{} for _ in parts]
    for id_, quote in marked.items():
        places = [
            (heading != quote.section, index, span)
            for index, (heading, part) in enumerate(parts)
            if (span := locate(quote.text, part.text))
        ]
        for _, index, span in sorted(places)[:1]:
            spans[index][id_] = span
    return [(part, _stretches(part.text, at)) for (_, part), at in zip(parts, spans, strict=True)]


def quote_selection(
    dossier: Dossier, selected: str, page: int | None, heading: str | None = None
) -> Quote:
    """Raises BadInput if the paper does not say it."""
    return quotes.quote_selection(dossier.paper, selected, page, heading)


def quotes_of(dossier: Dossier) -> dict[str, Quote]:
    """The quotes to highlight, by node."""
    return {
        node.id: node.quote
        for node in (dossier.graph.nodes if dossier.graph else ())
        if node.type in HIGHLIGHTED and node.quote and node.quote.verified
    }


def _view(paper_id: str, number: int) -> PageView:
    pages, key = Cache.named("pages", paper_id), f"{_DRAWING} {number}"
    if cached := pages.get(key):
        return PageView.model_validate_json(cached)
    view = pdf.view_page(Workspace().file(paper_id), number)
    pages.put(key, view.model_dump_json().encode())
    return view


def _stretches(text: str, spans: dict[str, tuple[int, int]]) -> list[Stretch]:
    cuts = sorted({0, len(text), *(cut for span in spans.values() for cut in span)})
    return [
        Stretch(text[start:end], [id_ for id_, span in spans.items() if span[0] <= start < span[1]])
        for start, end in pairwise(cuts)
    ]
