"""Where a work's PDF can be downloaded."""

import re

from graphmind.core.records.neighbours import Work
from graphmind.core.support.identifiers import arxiv_key

# Patterns that turn the address of a paper's page into that of its PDF.
_PAGES = (
    (r"(aclanthology\.org/[\w.-]+?)(?:\.pdf)?/?", r"\1.pdf"),
    (r"openreview\.net/forum\?id=([\w-]+)", r"openreview.net/pdf?id=\1"),
    (r"(proceedings\.mlr\.press/v(?:5[4-9]|[6-9]\d|\d{3}))/([\w-]+)\.html", r"\1/\2/\2.pdf"),
    (r"(proceedings\.mlr\.press/v\d+/[\w-]+)\.html", r"\1.pdf"),
    (r"(openaccess\.thecvf\.com/\S+)/html/(\S+)\.html", r"\1/papers/\2.pdf"),
    (r"(\w+\.n(?:eur)?ips\.cc/\S+)/hash/(\w+)-Abstract(\S*)\.html", r"\1/file/\2-Paper\3.pdf"),
)


def open_copy(work: Work) -> str | None:
    """The address of a work's open PDF: as recorded, on arXiv, or derived from its page."""
    if work.pdf_url.startswith(("https://", "http://")):
        return work.pdf_url
    if arxiv_id := arxiv_key(work.arxiv_id):
        return f"https://arxiv.org/pdf/{arxiv_id}"
    for page, pdf in _PAGES:
        if found := re.fullmatch(rf"https?://{page}", work.url):
            return found.expand(f"https://{pdf}")
    return None
