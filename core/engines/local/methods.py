"""How the paper does what it claims."""

import re
from collections.abc import Iterator, Sequence

from graphmind.core.engines.local.claims import HOUSEKEEPING, OWN, PERFORMANCE, Point
from graphmind.core.engines.local.headings import heading_label
from graphmind.core.engines.local.labels import label_for
from graphmind.core.engines.local.outline import Line, Part, lines_of
from graphmind.core.engines.local.terms import likeness, shared_share

MAX_METHODS = 5
_DESIGN = re.compile(
    r"\bwe (\w+ly |also |then |first |now )?(propose|introduce|design|develop|present|derive|prove"
    r"|formulate|construct|build|extend|adopt|employ|use|apply|train|learn|model|define|show)\b"
    r"|\b(consists of|is composed of|(key|main|core) idea)\b",
    re.IGNORECASE,
)
_MEANS = re.compile(
    r"\b(by \w+ing|based on|using|uses?|via|through|leverag\w+|relies on|consists? of|combin\w+"
    r"|specifically|employs?|utili[sz]es?)\b",
    re.IGNORECASE,
)
_LEANS_BACK = re.compile(r"(where|here|then|thus|hence|note|however|this|these|it|they)\b", re.I)
_SET_UP = re.compile(
    r"problem (set|stat|def|form)|set-?up|^settings?$|definition|implementation|hyper-?param|proof"
    r"|motivati|example|details|remark|assumption",
    re.IGNORECASE,
)


def find_methods(parts: Sequence[Part], claims: Sequence[Point], name: str) -> list[Point]:
    """One for each section that explains a method, else from the paper's summary of itself."""
    about = " ".join([parts[0].text, *(claim.text for claim in claims)])
    scored = [found for part in parts if part.role == "method" for found in _of(part, about, name)]
    ranked = [point for _, point in sorted(scored, key=lambda pair: -pair[0])]
    methods = distinct(ranked, MAX_METHODS)
    if len(methods) < 2:
        methods = distinct([*methods, *_summarised(parts, claims, name)], 3)
    return sorted(methods or _within(claims, name), key=lambda point: point.line.position)


def distinct(points: Sequence[Point], limit: int) -> list[Point]:
    """The first few whose labels do not repeat one another."""
    kept: list[Point] = []
    for point in points:
        if not any(_same(point, other) for other in kept):
            kept.append(point)
    return kept[:limit]


def _same(a: Point, b: Point) -> bool:
    overlap = min(shared_share(a.label, b.label), shared_share(b.label, a.label))
    return overlap > 0.75 or a.label.lower() == b.label.lower() or a.line.text == b.line.text


def _of(part: Part, about: str, name: str) -> Iterator[tuple[float, Point]]:
    """The methods of one section, each with its importance."""
    lines = [line for line in part.lines if line.readable and not HOUSEKEEPING.search(line.text)]
    if not lines or _SET_UP.search(part.heading):
        return
    lines.sort(key=lambda line: -_telling(line, part, about))
    weight = min(len(part.lines), 15) / 10
    if label := heading_label(part.heading, part.text):
        score = _telling(lines[0], part, about) + 2 * shared_share(label, about) + weight
        yield score, Point(label, lines[0], context=part.text[:600])
        return
    designs = [
        line for line in lines[:8] if _DESIGN.search(line.text) or (name and name in line.text)
    ]
    labelled = [(line, found) for line in designs if (found := label_for(line.text, name))]
    for line, found in labelled[: 1 + len(part.lines) // 25]:
        yield _telling(line, part, about) + weight - 0.5, Point(found.text, line)


def _telling(line: Line, part: Part, about: str) -> float:
    """How well a sentence stands for its section."""
    return (
        0.25 * line.contribution
        + 1.0 * bool(_DESIGN.search(line.text))
        + 0.4 * bool(OWN.search(line.text))
        + 1.2 * shared_share(part.heading, line.text)
        + 1.5 * shared_share(line.text, about)
        - 0.8 * bool(_LEANS_BACK.match(line.text) or line.text[0].islower())
        - 0.8 * (not line.text.endswith("."))
        - 0.8 * bool(re.search(r"\b[Ss]ection\b", line.text))
        - 0.5 * (len(line.text) < 80)
    )


def _summarised(parts: Sequence[Part], claims: Sequence[Point], name: str) -> Iterator[Point]:
    """Sentences of the abstract and the introduction that say how, and are not claims."""
    taken = {claim.line for claim in claims}
    lines = [
        line
        for line in lines_of(parts, "abstract", "introduction")
        if line.readable and line not in taken and not line.background
        if not (HOUSEKEEPING.search(line.text) or PERFORMANCE.search(line.text))
        if line.role == "abstract" or (OWN.search(line.text) and _MEANS.search(line.text))
    ]
    repeats = likeness([line.text for line in lines], [claim.text for claim in claims])
    for line, alike in zip(lines, repeats, strict=True):
        label = label_for(line.text, name)
        if label and label.act != "finds" and alike.max(initial=0) < 0.6:
            yield Point(label.text, line)


def _within(claims: Sequence[Point], name: str) -> list[Point]:
    """Where the paper says no more than its claims, the method is the thing that they offer."""
    labels = [(claim, label_for(claim.line.text, name)) for claim in claims]
    offered = [c for c, label in labels if label and label.act in ("offers", "does", "studies")]
    return offered[:2]
