"""How the paper does what it claims."""

import re
from collections.abc import Iterator, Sequence

from graphmind.core.engines.local.claims import Point, own_lines
from graphmind.core.engines.local.cues import HOUSEKEEPING, OWN, PERFORMANCE
from graphmind.core.engines.local.headings import heading_label, is_telling
from graphmind.core.engines.local.labels import label_for, means_in
from graphmind.core.engines.local.outline import Line, Part
from graphmind.core.engines.local.phrases import capitalised
from graphmind.core.engines.local.terms import likeness, shared_share, specific_terms

MAX_METHODS = 5
_DESIGN = re.compile(
    r"\bwe (\w+ly |also |then |first |now )?(propose|introduce|design|develop|present|derive|prove"
    r"|formulate|construct|build|extend|show|categori[sz]e|group)\b"
    r"|\b(consists of|is composed of|(key|main|core) idea)\b",
    re.IGNORECASE,
)
_USE = re.compile(r"\bwe (\w+ )?(adopt|employ|use|apply|train|learn|model|define|leverage)", re.I)
_DETAIL = re.compile(
    r"learning rate|batch size|epochs|\b(sections?|appendix|figure|fig|eq\w*)\b", re.I
)
_MEANS = re.compile(
    r"\b(by \w+ing|based on|using|uses?|via|through|leverag\w+|relies on|consists? of|combin\w+"
    r"|specifically|employs?|utili[sz]es?)\b",
    re.IGNORECASE,
)
_RESULT = re.compile(
    r"\b(results?|achiev\w+|however|nevertheless|unfortunately|accuracy|empirical|remains|not)\b|%",
    re.I,
)
_LEANS_BACK = re.compile(r"(where|here|then|thus|hence|note|however|this|these|it|they)\b", re.I)
_SET_UP = re.compile(
    r"problem (set|stat|def|form)|set-?up|^settings?$|definition|implementation|hyper-?param|proof"
    r"|^why |motivati|example|details|remark|assumption|advantages|overview of (the|this) paper|organi[sz]ation",
    re.IGNORECASE,
)


def find_methods(parts: Sequence[Part], claims: Sequence[Point], name: str) -> list[Point]:
    """One for each section that explains a method, else from the paper's summary of itself."""
    about = " ".join([parts[0].text, *(claim.text for claim in claims)])
    scored = [found for part in parts if part.role == "method" for found in _of(part, about, name)]
    ranked = strongest(scored)
    labels = {claim.label for claim in claims}
    methods = distinct([point for point in ranked if point.label not in labels], MAX_METHODS)
    if len(methods) < 2:
        methods = distinct([*methods, *_summarised(parts, claims, name)], 3)
    methods = methods or _within(claims, name)
    return sorted(methods, key=lambda point: point.line.position)


def strongest(scored: Sequence[tuple[float, Point]]) -> list[Point]:
    """The best first, without those that fall far short of the second best."""
    ranked = sorted(scored, key=lambda pair: -pair[0])
    return [point for score, point in ranked if score > ranked[:2][-1][0] - 2]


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
    telling = {line: _telling(line, part, about) for line in lines}
    lines.sort(key=lambda line: -telling[line])
    # A section that never says "we" explains other people's work.
    weight = min(len(part.lines), 15) / 10 - 1.5 * (not OWN.search(part.text))
    heading = heading_label(part.heading, part.text)
    if name and not specific_terms(heading.lower().replace(name.lower(), "")):
        heading = ""
    labelled = [] if is_telling(heading) else _labelled(lines[:12], name)
    for line, label in labelled[: min(1 + len(part.lines) // 20, 3)]:
        yield telling[line] + weight, Point(label, line, context=part.heading)
    if heading and not labelled:
        score = telling[lines[0]] + weight + 2 * shared_share(heading, about) * is_telling(heading)
        yield score, Point(heading, lines[0], context=part.text[:600])


def _labelled(lines: Sequence[Line], name: str) -> list[tuple[Line, str]]:
    """Those sentences that say what was built or used, with their labels."""
    return [
        (line, label.text)
        for line in lines
        if _DESIGN.search(line.text) or _USE.search(line.text) or (name and name in line.text)
        if not (_DETAIL.search(line.text) or PERFORMANCE.search(line.text))
        if (label := label_for(line.text, name))
        and label.whole
        and len(specific_terms(label.text)) > 2
    ]


def _telling(line: Line, part: Part, about: str) -> float:
    """How well a sentence stands for its section."""
    return (
        0.25 * line.contribution
        + max(1.0 * bool(_DESIGN.search(line.text)), 0.5 * bool(_USE.search(line.text)))
        + 0.4 * bool(OWN.search(line.text))
        + 1.2 * shared_share(part.heading, line.text)
        + 1.5 * shared_share(line.text, about)
        - 0.04 * min(line.position - part.lines[0].position, 15)
        - 0.8 * bool(_LEANS_BACK.match(line.text) or line.text[0].islower())
        - 0.8 * (not line.text.endswith("."))
        - 0.7 * bool(_DETAIL.search(line.text))
        - 0.5 * (len(line.text) < 80)
    )


def _summarised(parts: Sequence[Part], claims: Sequence[Point], name: str) -> Iterator[Point]:
    """Sentences of the abstract and the introduction that say how, and are not claims."""
    lines = [
        line
        for line in own_lines(parts, name, "abstract", "introduction")
        if not any(cue.search(line.text) for cue in (HOUSEKEEPING, PERFORMANCE, _RESULT))
        if line.role == "abstract" or _MEANS.search(line.text)
    ]
    lines.sort(key=lambda line: not _MEANS.search(line.text))
    repeats = likeness([line.text for line in lines], [claim.line.text for claim in claims])
    for line, alike in zip(lines, repeats, strict=True):
        label = label_for(line.text, name)
        if (
            label
            and label.whole
            and label.act not in ("finds", "studies")
            and alike.max(initial=0) < 0.65
        ):
            yield Point(label.text, line)


def _within(claims: Sequence[Point], name: str) -> list[Point]:
    """Where the paper says no more than its claims: the means that one names, or the thing."""
    doing = [claim for claim in claims if not PERFORMANCE.search(claim.line.text)] or claims
    for claim in doing:
        if label := means_in(claim.line.text):
            return [Point(label, claim.line)]
    main = doing[0]
    short = label_for(main.line.text, name, limit=5)
    label = short.text if short and short.whole else main.label
    return [Point(capitalised(label.split(": ")[-1]), main.line)]
