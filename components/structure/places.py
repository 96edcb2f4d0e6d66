"""Links that open the Read page at a table, a section or a page. They hold numbers, never text."""

from collections.abc import Mapping
from typing import Any

from graphmind.core.records.experiments import Mention
from graphmind.core.records.paper import Paper


def link_to(paper: Paper, place: Mention) -> dict[str, str]:
    """The query parameters for a place. Tables and sections count from 1."""
    labels = [table.label for table in paper.tables]
    if place.table and place.table in labels:
        return {"table": str(labels.index(place.table) + 1)}
    headings = [section.heading for section in paper.sections]
    section = headings.index(place.section) + 1 if place.section in headings else None
    return {name: str(n) for name, n in (("section", section), ("p", place.page)) if n}


def linked_place(paper: Paper, params: Mapping[str, str]) -> dict[str, Any] | None:
    """Where the reader opens: a page and a box on it for a PDF, else a caption or a heading."""
    tables = {str(n): table for n, table in enumerate(paper.tables, 1)}
    if table := tables.get(params.get("table", "")):
        return table.model_dump(include={"page", "box", "caption"}) | {"heading": table.section}
    sections = {str(n): section for n, section in enumerate(paper.sections, 1)}
    section = sections.get(params.get("section", ""))
    page = params.get("p") or (section and section.page_at(0))
    return {"page": page, "heading": section and section.heading} if section or page else None
