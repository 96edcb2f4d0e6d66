"""Reading a paper in the dashboard, with the quotes of its nodes highlighted."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.reading import pdf, quotes
from graphmind.core.reading.pdf.page_view import Box, PageView
from graphmind.core.records.graph import NodeType
from graphmind.core.records.paper import Quote, Section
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
    cache, key = Cache.named("pages", dossier.id), f"{_DRAWING} {number}"
    if cached := cache.get(key):
        view = PageView.model_validate_json(cached)
    else:
        view = pdf.view_page(Workspace().file(dossier.id), number)
        cache.put(key, view.model_dump_json().encode())
    parts = {id_: quotes.part_on_page(dossier.paper, q, number) for id_, q in _quotes(dossier)}
    return view, {id_: boxes for id_, part in parts.items() if part and (boxes := view.boxes(part))}


def text(dossier: Dossier) -> list[tuple[Section, list[Stretch]]]:
    """The abstract and each section, each followed by its captions and notes at level 0."""
    paper, unplaced = dossier.paper, dict(_quotes(dossier))
    sections = [Section(heading="Abstract", text=paper.abstract)] if paper.abstract else []
    for section in paper.sections:
        sections += [section, *(Section(heading="", text=a, level=0) for a in section.asides)]
    shown = []
    for section in sections:
        spans = {id_: s for id_, q in unplaced.items() if (s := locate(q.text, section.text))}
        unplaced = {id_: quote for id_, quote in unplaced.items() if id_ not in spans}
        shown.append((section, _stretches(section.text, spans)))
    return shown


def quote_selection(dossier: Dossier, selected: str, page: int | None) -> Quote:
    """Raises BadInput if the paper does not say it."""
    return quotes.quote_selection(dossier.paper, selected, page)


def _quotes(dossier: Dossier) -> Iterator[tuple[str, Quote]]:
    for node in dossier.graph.nodes if dossier.graph else ():
        if node.type in HIGHLIGHTED and node.quote and node.quote.verified:
            yield node.id, node.quote


def _stretches(text: str, spans: dict[str, tuple[int, int]]) -> list[Stretch]:
    cuts = sorted({0, len(text), *(cut for span in spans.values() for cut in span)})
    return [
        Stretch(text[start:end], [id_ for id_, span in spans.items() if span[0] <= start < span[1]])
        for start, end in pairwise(cuts)
    ]
