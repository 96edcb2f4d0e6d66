"""The report as one HTML file, which runs no script and loads nothing."""

from html import escape
from pathlib import Path
from string import Template

from markdown_it import MarkdownIt

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.export import markdown
from graphmind.core.export.diagrams import related_diagram, structure_diagram


def to_html(dossier: Dossier) -> str:
    renderer = MarkdownIt("commonmark", {"html": False}).disable("image").enable("table")
    parts = []
    for block in markdown.blocks(dossier):
        if isinstance(block, markdown.Typed):
            parts.append(f'<div class="written">{renderer.render(block.source)}</div>')
            continue
        parts.append(renderer.render(block))
        if block == markdown.STRUCTURE and dossier.graph:
            parts.append(structure_diagram(dossier.graph))
        elif block == markdown.RELATED_WORK and dossier.neighbourhood:
            parts.append(related_diagram(dossier.paper.title, dossier.neighbourhood))
    page = Template(Path(__file__).with_name("report.html").read_text(encoding="utf-8"))
    return page.substitute(title=escape(dossier.paper.title), body="".join(parts))
