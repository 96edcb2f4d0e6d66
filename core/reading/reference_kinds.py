"""What kind of thing a reference names: an article, a book, a web page and so on."""

import re

from graphmind.core.records.paper import ReferenceKind

_PREPRINT = re.compile(r"(?i)rxiv|\bcorr\b|\bpre-?prints?\b|\be-?prints?\b|\bssrn\b")
_THESIS = re.compile(r"(?i)\bthesis\b|\bdissertation\b")
_REPORT = re.compile(r"(?i)\btech(?:nical|\.) ?rep|\b(?:working|white) paper")
_SITE = re.compile(r"(?i)blog\b|\b(?:github|hugging ?face|wikipedia|kaggle|zenodo|website)\b")
_LINK = re.compile(r"(?i)https?:|\bwww\.")
_PUBLISHER = re.compile(
    r"(?i)\b(?:press|publish\w+|springer|wiley|elsevier|routledge|wesley|mcgraw|prentice)\b"
)
_PERIODICAL = re.compile(r"(?i)\b(?:proc|conf|journal|workshop|symposium|transactions|advances)")


def kind_of(venue: str, details: str, has_publisher: bool = False) -> ReferenceKind:
    """Judge by the venue, and else by the `details`: all that is printed but names and title."""
    if _PREPRINT.search(venue):
        return "preprint"
    is_periodical = bool(_PERIODICAL.search(venue))
    if _THESIS.search(details) and not is_periodical:
        return "thesis"
    if _REPORT.search(details) and not is_periodical:
        return "report"
    if _SITE.search(venue) and not is_periodical:
        return "web"
    if venue:
        return "book" if _PUBLISHER.search(venue) and not is_periodical else "article"
    if _PREPRINT.search(details):
        return "preprint"
    if _LINK.search(details) and "doi" not in details.lower():
        return "web"
    return "book" if has_publisher else "unknown"
