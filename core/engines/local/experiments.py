"""What the paper tested, on which data, against what, and with what result."""

import re
from collections.abc import Iterator, Sequence

from graphmind.core.engines.local.claims import HOUSEKEEPING, OWN, Point
from graphmind.core.engines.local.headings import heading_label
from graphmind.core.engines.local.labels import LIMIT, label_for
from graphmind.core.engines.local.methods import distinct
from graphmind.core.engines.local.names import Names, find_names
from graphmind.core.engines.local.outline import Line, Part, lines_of
from graphmind.core.engines.local.terms import listing

MAX_EXPERIMENTS = 5
_SET_UP = re.compile(
    r"set-? ?ups?\b|settings?$|detail|implementation|hyper-?param|protocol|metrics?$|baselines?$"
    r"|^(the )?(data ?sets?|data|corpora|models?|training|tasks?|methods?)( and \w+)?$|configuration"
    r"|pre-?processing",
    re.IGNORECASE,
)
_OUTCOME = re.compile(
    r"\b(outperform|surpass|achiev|improv|better|best\b|worse|higher|lower|faster|reduc|gains?\b"
    r"|drops?\b|degrad|comparabl|competitive|superior|increas|decreas|match|boost|reach|fails?\b)",
    re.IGNORECASE,
)
_OBSERVED = re.compile(
    r"\b(show|find|found|observe|see|demonstrate|indicate|suggest|confirm|reveal)s? that\b", re.I
)
_FIGURE = re.compile(r"\d ?(\\?%|×|x\b|points?\b)|\b\d+\.\d+\b")
_TESTED = re.compile(
    r"\b(experiments?|experimental(ly)?|empirical(ly)?|simulations?|we (\w+ )?(evaluate|test)"
    r"|evaluations? (on|show)|outperform\w*|state.of.the.art (results|performance|accuracy))\b",
    re.IGNORECASE,
)


def find_experiments(parts: Sequence[Part], name: str) -> list[Point]:
    """One for each section that reports a result, else from the paper's summary of itself."""
    sections = [part for part in parts if part.role == "experiments"]
    texts = [line.text for line in lines_of(parts, "abstract", "experiments")]
    names = find_names([*texts, *(aside[:400] for s in sections for aside in s.asides)], name)
    reports = [part for part in sections if not _SET_UP.search(part.heading)]
    scored = [found for part in reports for found in _of(part, names, name)]
    scored = scored or [found for part in sections for found in _of(part, names, name)]
    ranked = [point for _, point in sorted(scored, key=lambda pair: -pair[0])]
    chosen = distinct(ranked, MAX_EXPERIMENTS) or distinct(list(_summarised(parts, names, name)), 2)
    return sorted(chosen, key=lambda point: point.line.position)


def _of(part: Part, names: Names, name: str) -> Iterator[tuple[float, Point]]:
    """The experiment of one section, with its importance."""
    lines = [line for line in part.lines if line.readable and not HOUSEKEEPING.search(line.text)]
    lines = [line for line in lines if _OUTCOME.search(line.text) or _OBSERVED.search(line.text)]
    if not lines:
        return
    result = max(lines, key=lambda line: _telling(line, name))
    used = names.within(" ".join([part.heading, part.text, *part.asides]))
    topic = "" if _SET_UP.search(part.heading) else heading_label(part.heading, part.text)
    if not topic and re.search(r"result|experiment|evaluation|compar", part.heading, re.IGNORECASE):
        used = Names(used.data or names.data, used.baselines or names.baselines)
    if label := _label(topic, used, result, name):
        score = _telling(result, name) + min(len(part.lines), 20) / 10 + 0.5 * bool(used.data)
        yield score, Point(label, result, _detail(used, result), part.text[:600])


def _telling(line: Line, name: str) -> float:
    """How well a sentence stands for the outcome of its section."""
    return (
        0.4 * line.contribution
        + 0.8 * bool(_OUTCOME.search(line.text))
        + 0.6 * bool(_OBSERVED.search(line.text))
        + 0.6 * bool(_FIGURE.search(line.text))
        + 0.8 * bool(OWN.search(line.text) or (name and name in line.text))
        - 1.0 * bool(re.match(r"(This|These|It|They|To|However|Note|If)\b|[a-z]", line.text))
        - 1.0 * (not line.text.endswith("."))
    )


def _summarised(parts: Sequence[Part], names: Names, name: str) -> Iterator[Point]:
    for line in lines_of(parts, "abstract"):
        if _TESTED.search(line.text) and not (line.background or HOUSEKEEPING.search(line.text)):
            used = names.within(line.text)
            if label := _label("", used, line, name):
                yield Point(label, line, _detail(used, line))


def _label(topic: str, used: Names, result: Line, name: str) -> str:
    data = listing(used.data[:2]) if len(used.data) != 3 else listing(used.data)
    if topic:
        longer = f"{topic} on {data}"
        fits = data and len(longer.split()) <= LIMIT and not re.search(r" on |[?:]", topic)
        return longer if fits and not any(d.lower() in topic.lower() for d in used.data) else topic
    if used.baselines and data and len(f"{used.baselines[0]} {data}".split()) <= LIMIT - 3:
        return f"Comparison with {used.baselines[0]} on {data}"
    if data:
        return f"Evaluation on {data}"
    if used.baselines:
        return f"Comparison with {listing(used.baselines[:2])}"
    return found.text if (found := label_for(result.text, name)) else ""


def _detail(used: Names, result: Line) -> str:
    facts = {"Data": used.data, "Compared with": used.baselines}
    named = [f"{kind}: {listing(names[:6])}." for kind, names in facts.items() if names]
    return " ".join([*named, f"Result: {result.text}" if named else result.text])
