"""The sentences in which a paper says what it contributes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from graphmind.core.engines.local.cues import AFTERTHOUGHT, HOUSEKEEPING, OFFER, OWN, PERFORMANCE
from graphmind.core.engines.local.headings import heading_label
from graphmind.core.engines.local.labels import Act, label_for, looks_like_name
from graphmind.core.engines.local.outline import Line, Part, Role, lines_of
from graphmind.core.engines.local.phrases import plain
from graphmind.core.engines.local.terms import likeness, shared_share, specific_terms

_ACT_SCORES: dict[Act, float] = {
    "offers": 3,
    "finds": 2.5,
    "studies": 1.5,
    "does": 1.2,
    "states": 0,
}
_SCORE_NEEDED = (-9.0, 1.5, 3.0, 3.8, 4.4)  # By the first claim, the second, and so on.
_REPEAT_IN_ABSTRACT, _REPEAT = 0.68, 0.42  # Authors seldom repeat themselves within an abstract.

_ANNOUNCES_LIST = re.compile(r"contributions?\b|\b(in summary|to summari[sz]e)\b", re.IGNORECASE)
_ROUTINE = re.compile(
    r"(evaluation|comparison|effectiveness|efficacy|superiority) of|(\w+ )?(experiments|evaluations?)\b",
    re.IGNORECASE,
)
_IS_A = re.compile(r"\w+[A-Z]\w* is an? ")
_POINTER = re.compile(r"\b(section|sec\.|figure|fig\.|table|appendix) ?\d", re.IGNORECASE)
_FIRST = re.compile(r"\b(the first (?!step|stage)|for the first time|novel|new)\b", re.IGNORECASE)
_NAME = r"([A-Z][\w+-]*[\w+](?: [A-Z][a-z]+){0,2}|[a-z]+-?[A-Z][\w+-]*)"
_OFFER = r"\b(?:propose|introduce|present|develop|design)s?"
_CALLED = r"\b(?:called|named|dubbed|termed|coined|namely|we call)(?: as)?(?: the)?"
_NAMINGS = (
    rf"{_CALLED} [^(),.]{{0,70}}\({_NAME}\)",
    rf"{_CALLED} {_NAME}(?:[,.:]| (?:that|which|to|for) )",
    rf"{_OFFER} {_NAME}(?:[,:]| \(| [-–—])",
    rf"{_OFFER} [^(),.]{{0,60}}, {_NAME},",
    rf"{_OFFER} (?:[^(),.]{{0,80}}, )?(?:(?!for |of |to |in )[^(),. ]+ ){{1,8}}\({_NAME}\)",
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
    """What the paper calls its method, if it has a short name."""
    prefix, colon, _ = title.partition(":")
    if colon and " " not in prefix and prefix in abstract:
        return prefix
    text = re.sub(r"\\\w+\{|[*}$]", "", abstract)
    names = (found[1] for pattern in _NAMINGS if (found := re.search(pattern, text)))
    return next((n for n in names if looks_like_name(n) or abstract.count(n) > 1), "")


def find_claims(title: str, parts: Sequence[Part], name: str) -> list[Point]:
    """The main claim first, and the rest in the paper's order."""
    ranked = _ranked(title, parts, name)
    alike = likeness([p.text for _, p in ranked], [p.text for _, p in ranked])
    chosen: list[int] = []
    for tolerance, wanted in ((0.0, len(_SCORE_NEEDED)), (0.15, 2)):
        for i, (score, point) in enumerate(ranked):
            if len(chosen) >= wanted or score < _SCORE_NEEDED[len(chosen)]:
                break
            if not any(
                _repeats(point, ranked[j][1], alike[i, j] - tolerance, name) for j in chosen
            ):
                chosen.append(i)
    if not chosen:
        return []
    main = max(chosen, key=lambda i: ranked[i][0] + _prominence(ranked[i][1].line))
    rest = [ranked[i][1] for i in chosen if i != main]
    return [_or_title(ranked[main][1], title), *sorted(rest, key=lambda point: point.line.position)]


def _or_title(main: Point, title: str) -> Point:
    """Where the main claim yields only "Simple approach", the title says more."""
    vague = len(specific_terms(main.label)) < 3 and shared_share(title, main.line.text) > 0.25
    label = heading_label(title, main.line.text) if vague and "?" not in title else ""
    return replace(main, label=label) if len(specific_terms(label)) > 2 else main


def _prominence(line: Line) -> float:
    """The main claim comes early, and is not added with "also"."""
    return -0.15 * min(line.position, 12) - 1.5 * bool(AFTERTHOUGHT.search(line.text[:50]))


def _ranked(title: str, parts: Sequence[Part], name: str) -> list[tuple[float, Point]]:
    listed = _listed_contributions(lines_of(parts, "introduction"))
    own = own_lines(parts, name, "abstract", "introduction", "conclusion")
    lines = [line for line in dict.fromkeys([*own, *listed]) if not HOUSEKEEPING.search(line.text)]
    texts = [line.text for line in lines]
    centrality = likeness(texts, [title, f"{title} {parts[0].text}"]).mean(axis=1)
    ranked = []
    for line, central in zip(lines, centrality, strict=True):
        if label := label_for(line.text, name):
            score = _ACT_SCORES[label.act] + 2.5 * central + _standing(line, line in listed)
            score += 0.3 * min(len(specific_terms(label.text)) - 4, 0)
            score += 0.8 * (label.act == "offers" and bool(name) and name in line.text)
            score += 2.5 * (line.role == "abstract" and bool(_IS_A.match(line.text)))
            score -= 0.8 * (not label.whole)
            # Without a body, the sentences that say how are needed as methods.
            score -= 1.2 * (len(parts) == 1 and label.act in ("does", "states"))
            score -= 2.5 * bool(_ROUTINE.match(label.text))
            ranked.append((float(score), Point(label.text, line)))
    return sorted(ranked, key=lambda pair: -pair[0])


def own_lines(parts: Sequence[Part], name: str, *roles: Role) -> list[Line]:
    """The quotable sentences that are about this paper's work."""
    turn = next((line.position for line in parts[0].lines if _says_so(line, name)), 0)
    return [
        line
        for line in lines_of(parts, *roles)
        if line.readable
        if _says_so(line, name) or (line.role == "abstract" and _carries_on(line, turn))
    ]


def _says_so(line: Line, name: str) -> bool:
    if (name and name in line.text) or (line.position == 1 and _IS_A.match(line.text)):
        return True
    # In "our daily lives", the authors do not mean themselves.
    voices = {found[0].lower() for found in OWN.finditer(line.text)}
    return bool(voices - {"our"} if line.background else voices)


def _carries_on(line: Line, turn: int) -> bool:
    """Whether a sentence without "we" still belongs to the abstract's account of the work."""
    objects = line.text.startswith(("However", "Nevertheless", "Unfortunately", "Existing"))
    offers = turn == 0 and OFFER.search(line.text)
    return bool(offers) or (line.position > turn and not line.background and not objects)


def _standing(line: Line, listed: bool) -> float:
    """What the place and the wording of a sentence say about it."""
    score = 0.2 * max(-3.0, min(line.contribution, 2.0)) + 0.4 * bool(_FIRST.search(line.text))
    score -= 0.8 * bool(PERFORMANCE.search(line.text))  # It says little about what is new.
    if line.role == "abstract":
        return score + (1.0 if line.background else 2.2)
    cites = len(line.text) - len(plain(line.text)) > 25
    return score + (1.0 if listed else -0.4) - 0.5 * cites - 0.7 * bool(_POINTER.search(line.text))


def _listed_contributions(introduction: Sequence[Line]) -> list[Line]:
    """What follows "Our contributions are"."""
    announcing = (
        i
        for i, line in enumerate(introduction)
        if _ANNOUNCES_LIST.search(line.text) and (OWN.search(line.text) or line.text[-1] == ":")
    )
    items = introduction[next(announcing, len(introduction)) :][:12]
    return [i for i in items if i.readable and (OWN.search(i.text) or i.text.startswith("it "))]


def _repeats(point: Point, earlier: Point, alike: float, name: str) -> bool:
    introduces = re.compile(rf"{_OFFER}\b.{{0,90}}{re.escape(name)}\**\s?[,):.]")
    if name and introduces.search(point.line.text) and introduces.search(earlier.line.text):
        return True
    in_abstract = point.line.role == earlier.line.role == "abstract"
    if alike > (_REPEAT_IN_ABSTRACT if in_abstract else _REPEAT):
        return True
    if PERFORMANCE.search(point.line.text) and PERFORMANCE.search(earlier.line.text):
        return True
    if in_abstract:
        return shared_share(point.label, earlier.label) > 0.8
    return shared_share(point.label, earlier.text) > 0.65
