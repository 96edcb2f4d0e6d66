"""Finds the conference edition that a paper's banner or LaTeX style names.

The edition's deadline decides which works count as earlier, so anything doubtful gives "".
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from graphmind.core.reading.headings import is_bibliography
from graphmind.core.records.paper import Paper
from graphmind.core.records.venues import find_edition

_HEADER = re.compile(
    r"(?:Under review|Published|Accepted) as a (?:conference|workshop) paper at \w+ \d{4}\.?$"
    r"|(?:Preliminary work\. )?Under review (?:by|for|at) \w+ \d{4}\.(?: Do not distribute\.)?$"
    r"|[\w-]+ \d{4} Submission\b.{0,20}(?:$|(?i:confidential review copy))"
)
# These may wrap, and their year may be on a later line.
_FOOTER = re.compile(
    r"(?:(?:Submitted to|Accepted for) (?:the )?)?\d+ ?(?:st|nd|rd|th) (?:Annual )?Conference on "
    r"|Proceedings of |Findings of the Association |The [\w-]+ AAAI Conference "
)
_LEADS_IN = re.compile(r"(?i)\b(?:in|at|as|to|the|was|been):?$")
_SIDE_TRACK = re.compile(r"(?i)workshop|shared task|demonstrations|tutorial|industry|companion")
_PAGES = re.compile(r"(?:pages|pp\.) ?\d+ ?[–-]+ ?\d+")
_YEAR = re.compile(r"\b20(\d\d)\b|\([A-Z]+-(\d\d)\)")
_STYLE = re.compile(r"([a-z]+)[_-]?(?:20)?(\d\d)(?:_conference|_submission)?")
_NOT_SUBMITTED = re.compile(r"preprint|arxiv|workshop")


def venue_in_banner(lines: Sequence[str]) -> str:
    """The edition named on a first page. An empty line stands for a space between lines."""
    return _edition(banner for banner in _banners(lines) if not _SIDE_TRACK.search(banner))


def host_in_banner(lines: Sequence[str]) -> str:
    """The edition at whose workshop the paper is. Proceedings may name only their publisher."""
    of_workshops = (banner.lower() for banner in _banners(lines) if "Proceedings" not in banner)
    return _edition(text.replace("workshop", "") for text in of_workshops if "workshop" in text)


def venue_of_style(packages: dict[str, str], final_copy: bool) -> str:
    """The edition that a style such as iclr2026_conference names. Packages map to their options.

    A \\iclrfinalcopy or \\aclfinalcopy is how any preprint shows its authors, so it names none.
    """
    for package, options in packages.items():
        style = _STYLE.fullmatch(package.rsplit("/")[-1].lower())
        if style and (name := _name(style[1], style[2])):
            return "" if final_copy or _NOT_SUBMITTED.search(options) else name
    return ""


def is_borrowed(paper: Paper) -> bool:
    """Whether the paper is newer than the edition that it names, and so only uses its template."""
    year = int(paper.venue[-4:])
    later = sum((reference.year or 0) > year for reference in paper.references)
    return later >= 2 or bool(paper.date and paper.date.year > year)


def _banners(lines: Sequence[str]) -> Iterator[str]:
    lines = list(takewhile(lambda line: not is_bibliography(line), lines))
    for place, line in enumerate(lines):
        if _HEADER.match(line):
            yield line
        elif _FOOTER.match(line) and not (place and _LEADS_IN.search(lines[place - 1])):
            yield " ".join(takewhile(bool, lines[place : place + 3]))[:300]


def _edition(banners: Iterable[str]) -> str:
    """That of the first banner which names one with its year."""
    dated = ((banner, _YEAR.search(_PAGES.sub("", banner))) for banner in banners)
    names = (_name(banner, year[1] or year[2]) for banner, year in dated if year)
    return next(filter(None, names), "")


def _name(venue: str, short_year: str) -> str:
    edition = find_edition(venue, 2000 + int(short_year))
    return edition.name if edition else ""
