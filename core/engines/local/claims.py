"""The sentences in which a paper says what it contributes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from graphmind.core.engines.local.labels import Act, label_for, looks_like_name
from graphmind.core.engines.local.outline import Line, Part, lines_of
from graphmind.core.engines.local.phrases import plain
from graphmind.core.engines.local.terms import likeness, shared_share, specific_terms

MAX_CLAIMS = 5
_ACT_SCORES: dict[Act, float] = {
    "offers": 3,
    "finds": 2.5,
    "studies": 1.5,
    "does": 1.2,
    "states": 0,
}
_GOOD_ENOUGH = 3.6
_REPEAT_IN_ABSTRACT, _REPEAT = 0.62, 0.4  # Authors seldom repeat themselves within an abstract.

OWN = re.compile(r"\b(we|our|this (paper|work|study|article|survey)|the proposed)\b", re.IGNORECASE)
HOUSEKEEPING = re.compile(
    r"https?:|github|\b(code|data|models?)\b.{0,40}\b(available|released)\b|future (work|research)"
    r"|\bwe (hope|believe|plan|leave|thank|refer|will|would|conclude (with|by)|begin|start)\b"
    r"|organi[sz]ed as|(rest|remainder) of th|\b(as follows|the following)\b|\?$"
    r"|\bwe (release|open.source) (our|the|all) (source )?code",
    re.IGNORECASE,
)
PERFORMANCE = re.compile(
    r"outperform|state.of.the.art|\bsota\b|surpass|competitive|superior|effectiveness|efficacy"
    r"|\bexperiment(s|al)\b|\bbaselines\b|\bwe (\w+ )?(evaluate|validate|test)\b",
    re.IGNORECASE,
)
_ANNOUNCES_LIST = re.compile(r"contributions?\b|\b(in summary|to summari[sz]e)\b", re.IGNORECASE)
_POINTER = re.compile(r"\b(section|sec\.|figure|fig\.|table|appendix) ?\d", re.IGNORECASE)
_FIRST = re.compile(r"\b(the first (?!step|stage)|for the first time|novel|new)\b", re.IGNORECASE)
_NAME = r"([A-Z][\w+-]*[\w+]|[a-z]+-?[A-Z][\w+-]*)"
_NAMINGS = (
    rf"\b(?:called|named|dubbed|termed|coined|we call)(?: as)?(?: the)? (?:[^(),.]{{0,70}}\()?{_NAME}[),.]",
    rf"\b(?:propose|introduce|present|develop)s? {_NAME}(?:[,:]| \(| [-–—])",
    rf"\b(?:propose|introduce|present|develop)s? (?:[^(),.]{{0,80}}, )?(?:(?!for |of |to |in )[^(),. ]+ ){{1,8}}\({_NAME}\)",
)


@dataclass(frozen=True)
class Point:
    """A node in the making: what it says, and the text by which it is linked to others."""

    label: str
    line: Line
    detail: str = ""
    context: str = ""

    @property
    def text(self) -> str:
        return f"{self.label}. {self.line.text} {self.context}"


def method_name(title: str, abstract: str) -> str:
    """What the paper calls its method, if it has a one-word name."""
    prefix, colon, _ = title.partition(":")
    if colon and " " not in prefix and prefix in abstract:
        return prefix
    names = (found[1] for pattern in _NAMINGS if (found := re.search(pattern, abstract)))
    return next((n for n in names if looks_like_name(n) or abstract.count(n) > 1), "")


def find_claims(title: str, parts: Sequence[Part], name: str) -> list[Point]:
    """The main claim first, and the rest in the paper's order."""
    ranked = _ranked(title, parts, name)
    alike = likeness([p.text for _, p in ranked], [p.text for _, p in ranked])
    chosen: list[int] = []
    for i, (score, point) in enumerate(ranked):
        if len(chosen) == MAX_CLAIMS or (len(chosen) > 1 and score < _GOOD_ENOUGH):
            break
        if not any(_repeats(point, ranked[j][1], alike[i, j]) for j in chosen):
            chosen.append(i)
    points = [ranked[i][1] for i in chosen]
    return points[:1] + sorted(points[1:], key=lambda point: point.line.position)


def _ranked(title: str, parts: Sequence[Part], name: str) -> list[tuple[float, Point]]:
    listed = _listed_contributions(lines_of(parts, "introduction"))
    lines = [
        line
        for line in lines_of(parts, "abstract", "introduction", "conclusion")
        if line.readable and not HOUSEKEEPING.search(line.text)
        if _is_own(line, name) or line in listed
    ]
    topic = likeness([line.text for line in lines], [title, f"{title} {parts[0].text}"]).mean(
        axis=1
    )
    ranked = []
    for line, centrality in zip(lines, topic, strict=True):
        if label := label_for(line.text, name):
            score = _ACT_SCORES[label.act] + 2.5 * centrality + _standing(line, line in listed)
            score += 0.3 * min(len(specific_terms(label.text)) - 4, 0)
            ranked.append((float(score), Point(label.text, line)))
    return sorted(ranked, key=lambda pair: -pair[0])


def _is_own(line: Line, name: str) -> bool:
    if line.role == "abstract" and not line.background:
        return True
    return bool(OWN.search(line.text) or (name and name in line.text))


def _standing(line: Line, listed: bool) -> float:
    """What the place and the wording of a sentence say about it."""
    score = 0.2 * max(-3.0, min(line.contribution, 2.0)) + 0.4 * bool(_FIRST.search(line.text))
    if line.role == "abstract":
        return score + (1.0 if line.background else 2.2)
    cites = len(line.text) - len(plain(line.text)) > 25
    return score + (0.8 if listed else -0.8) - 0.5 * cites - 0.7 * bool(_POINTER.search(line.text))


def _listed_contributions(introduction: Sequence[Line]) -> Sequence[Line]:
    starts = [i for i, line in enumerate(introduction) if _ANNOUNCES_LIST.search(line.text)]
    own = [i for i in starts if OWN.search(introduction[i].text) or len(introduction[i].text) < 60]
    return [line for line in introduction[own[0] :][:12] if OWN.search(line.text)] if own else []


def _repeats(point: Point, earlier: Point, alike: float) -> bool:
    in_abstract = point.line.role == earlier.line.role == "abstract"
    if alike > (_REPEAT_IN_ABSTRACT if in_abstract else _REPEAT):
        return True
    if PERFORMANCE.search(point.line.text) and PERFORMANCE.search(earlier.line.text):
        return True
    return shared_share(point.label, earlier.label if in_abstract else earlier.text) > 0.65
