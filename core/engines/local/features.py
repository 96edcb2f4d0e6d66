"""What the verdict looks at.

Every signal is a share or a mean, so a paper's length cannot move it. None reads the authors,
links to code, or whether the paper itself is in the library: those give the decision away.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from statistics import fmean
from typing import NamedTuple

from graphmind.core.assessment import Evidence
from graphmind.core.engines.local.linear import with_pairs
from graphmind.core.neighbours import Candidate
from graphmind.core.paper import Paper
from graphmind.core.text import sentences

_RELEASE_NOTE = re.compile(
    r"http|github|www\.|project (web)?(page|site)|\bcodes?\b.*\b(available|releas|found)|"
    r"\b(releas|open.sourc).*\bcodes?\b",
    re.IGNORECASE,
)
_TOKEN = re.compile(r"[a-z]{2,}|[?:%$;]")
_THEORY = re.compile(
    r"\b(prov(e[sdn]?|abl[ey])|theor(em|y|etical(ly)?)|bounds?|guarantees?)\b", re.I
)
_OVERLAP_SHARE = {"anticipated": 1.0, "partial": 0.5, "none": 0.0}
RECENT_YEARS = 2


def pitch(paper: Paper) -> str:
    """The title and abstract, without the links that only a final version has."""
    kept = (line for line in sentences(paper.abstract) if not _RELEASE_NOTE.search(line))
    return " ".join([f"{paper.title}.", *kept])


def phrases(text: str) -> dict[str, float]:
    return dict.fromkeys(with_pairs(_TOKEN.findall(text.lower())), 1.0)


class Signal(NamedTuple):
    measure: Callable[[Evidence], float | None]  # None where the evidence lacks that part.
    low: str  # What a value below the usual one says.
    high: str
    needs_search: bool = False


def _mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return fmean(listed) if listed else None


def _searched(evidence: Evidence) -> list[Candidate]:
    return [c for c in evidence.neighbourhood.candidates if c.method_similarity is not None]


def _overlap(evidence: Evidence) -> float | None:
    return _mean(_OVERLAP_SHARE[finding.overlap] for finding in evidence.findings)


def _closest(evidence: Evidence) -> float | None:
    return _mean(sorted(c.similarity for c in _searched(evidence))[-3:])


def _shared_terms(evidence: Evidence) -> float | None:
    return _mean(term.shared for term in evidence.key_terms)


SIGNALS: Mapping[str, Signal] = {
    "overlap": Signal(
        _overlap,
        "its claims overlap less than usual with earlier work",
        "its claims overlap more than usual with earlier work",
        needs_search=True,
    ),
}
