"""Reports and files that a reviewer takes away."""

import re
from collections.abc import Callable
from typing import NamedTuple

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.export.bibtex import to_bibtex
from graphmind.core.export.bundle import to_bundle
from graphmind.core.export.graphml import to_graphml
from graphmind.core.export.html import to_html
from graphmind.core.export.markdown import to_markdown
from graphmind.core.support.text import encodable, inert


class Format(NamedTuple):
    name: str
    description: str
    file_name: str
    mime: str
    render: Callable[[Dossier], str]

    def write(self, dossier: Dossier) -> bytes:
        return encodable(inert(self.render(dossier))).encode()

    def file_name_for(self, dossier: Dossier) -> str:
        """Led by the paper's first words, so that the reports of several papers stay apart."""
        words = "-".join(re.findall(r"\w+", dossier.name.lower())[:4])[:40]
        return f"{words or dossier.id}-{self.file_name}"


FORMATS = (
    Format(
        "Markdown",
        "The report, to paste into a review.",
        "report.md",
        "text/markdown",
        to_markdown,
    ),
    Format(
        "HTML",
        "The report with both graphs, in one file.",
        "report.html",
        "text/html",
        to_html,
    ),
    Format("BibTeX", "The related work.", "related.bib", "application/x-bibtex", to_bibtex),
    Format(
        "GraphML",
        "Both graphs, for Gephi or networkx.",
        "graphs.graphml",
        "application/xml",
        to_graphml,
    ),
    Format(
        "Bundle",
        "For a colleague to import. It holds the paper itself, its reviews, your verdict and "
        "notes, and the log of what was sent.",
        "bundle.json",
        "application/json",
        to_bundle,
    ),
)
