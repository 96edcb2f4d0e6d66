"""What the paper tested, on which data, against what, and with what result."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graphmind.core.engines.local.extraction.drafts import Draft, distinct, strongest
from graphmind.core.engines.local.extraction.outline import Line, Part
from graphmind.core.engines.local.extraction.own_work import own_lines
from graphmind.core.engines.local.labels.headings import heading_label, is_specific
from graphmind.core.engines.local.labels.phrases import LIMIT, cut, plain, spell
from graphmind.core.engines.local.labels.sentences import label_for
from graphmind.core.engines.local.labels.tagger import tag
from graphmind.core.language.cues import HOUSEKEEPING, OWN, cue
from graphmind.core.models.terms import specific_terms
from graphmind.core.records.experiments import Entry, Experiments
from graphmind.core.support.text import listing

MAX_EXPERIMENTS = 5
_UNNAMED = "Main experimental results"
_SET_UP = re.compile(
    r"set-? ?ups?\b|settings?$|detail|implementation|hyper-?param|protocol|metrics?$|baselines?$"
    r"|^(the )?(data ?sets?|data|corpora|models?|(model )?training|tasks?|methods?)( and \w+)?$"
    r"|measures|procedure|^optimi[sz]er|^hardware|configuration|pre-?processing|^loss functions?$"
    r"|^regulari[sz]ation$"
    r"|(compared|comparison|baseline|competing) (methods|models)",
    re.IGNORECASE,
)
_MAIN = re.compile(r"result|experiment|evaluation|compar", re.IGNORECASE)
_OUTCOME = cue(
    r"(outperform|surpass|achiev|degrad|boost)\w*|(improv|reduc|increas|decreas)e[sd]",
    r"better|(the|performs?) best(?!-)|worse|higher|lower|faster|gains|gain of|drops?|fails?",
    r"comparabl[ey]|competitive|superior|improvements?|matches|reaches|converges|performs",
    r"lowers|raises|more (accurate|efficient|robust|stable)",
)
_OBSERVED = cue(r"(show|find|found|observe|see|demonstrate|indicate|suggest|confirm|reveal)s? that")
_PROCEDURE = cue(
    r"we (\w+ )?(use|set|train|adopt|follow|fix|introduce|choose|select|report|conduct)\w*",
    r"can be found|learning rate|epochs|is better|^(this|these|it|they|to|however|note|if)",
)
_FIGURE = re.compile(r"\d ?(\\?%|×|x\b|points?\b)|\b\d+\.\d+\b")
_TESTED = cue(
    r"experiments?|experimental(ly)?|empirical (results|stud\w+|evidence|analys\w+)|simulations",
    r"evaluations|on .* (benchmarks?|data ?sets)",
    r"we (\w+ )?(evaluate|test|validate|benchmark)|outperform\w*|empirically (show|demonstrate)",
    r"(achiev|obtain)\w+ .*state.of.the.art|\d+\\?%",
)
_RAN = cue(r"(we (\w+ )?(conduct|run|ran|perform)\w* .{0,30}|our )(experiment|simulation)s?")
_TEST_BED = re.compile(r"data|benchmark|task|environment|domain|problem|corp|game")


class Names(NamedTuple):
    data: tuple[str, ...]
    baselines: tuple[str, ...]


def find_experiments(parts: Sequence[Part], name: str, names: Experiments) -> list[Draft]:
    """One for each section that reports a result, or else from the abstract."""
    sections = [part for part in parts if part.role == "experiments"]
    reports = [part for part in sections if not _SET_UP.search(part.heading)]
    for group in (reports, sections):
        if found := strongest(filter(None, (_experiment_of(part, names, name) for part in group))):
            return distinct(found, MAX_EXPERIMENTS)
    return distinct(_from_summary(parts, names, name), 2)


def _experiment_of(part: Part, names: Experiments, name: str) -> Draft | None:
    """The experiment of one section, if the section states an outcome."""
    lines = [line for line in part.lines if line.readable and not HOUSEKEEPING.search(line.text)]
    lines = [line for line in lines if _states_outcome(line.text)]
    if not lines:
        return None
    result = max(lines, key=lambda line: _sentence_score(line, name))
    used = _named_in(names, " ".join([part.heading, part.text, *part.asides]))
    topic = _topic(part)
    if not topic and _MAIN.search(part.heading):
        used = Names(
            used.data or tuple(entry.name for entry in names.datasets),
            used.baselines or tuple(entry.name for entry in names.baselines),
        )
    label = _label(topic, used) or _result_label(result, name) or _UNNAMED
    score = _sentence_score(result, name) + min(len(part.lines), 20) / 10 + 0.5 * bool(used.data)
    return Draft(label, result, score, _detail(used, result), part.text[:600])


def _named_in(names: Experiments, text: str) -> Names:
    def found(entries: Sequence[Entry]) -> tuple[str, ...]:
        return tuple(entry.name for entry in entries if entry.is_named_in(text))

    return Names(found(names.datasets), found(names.baselines))


def _topic(part: Part) -> str:
    """What a section's heading says that it tests. "Results" says nothing."""
    if _SET_UP.search(part.heading):
        return ""
    if label := heading_label(part.heading, part.text):
        return label
    if "ablation" in f"{part.heading} {part.text[:500]}".lower():
        return "Ablation study"
    is_one_word = part.heading.isalpha() and is_specific(part.heading)
    return f"{part.heading} experiments" if is_one_word else ""


def _states_outcome(sentence: str) -> bool:
    has_figure = _FIGURE.search(sentence) and not _PROCEDURE.search(sentence)
    return bool(has_figure or _OUTCOME.search(sentence) or _OBSERVED.search(sentence))


def _sentence_score(line: Line, name: str) -> float:
    """How well a sentence stands for the outcome of its section."""
    return (
        0.4 * line.contribution
        + 0.8 * bool(_OUTCOME.search(line.text))
        + 0.6 * bool(_OBSERVED.search(line.text))
        + 0.6 * bool(_FIGURE.search(line.text))
        + 0.8 * bool(OWN.search(line.text) or (name and name in line.text))
        - 1.0 * bool(_PROCEDURE.search(line.text) or line.text[0].islower())
        - 1.0 * (not line.text.endswith("."))
        - 0.5 * (len(line.text) > 300)
    )


def _from_summary(parts: Sequence[Part], names: Experiments, name: str) -> Iterator[Draft]:
    lines = [line for line in own_lines(parts, name, "abstract") if _TESTED.search(line.text)]
    lines += [line for line in own_lines(parts, name, "method") if _RAN.search(line.text)]
    for line in lines:
        used = _named_in(names, line.text)
        label = _label("", used) or _test_bed(line) or _result_label(line, name)
        if not label and "experiment" in line.text.lower():
            label = _UNNAMED
        if label and not line.text.startswith(("For example", "These")):
            yield Draft(label, line, detail=_detail(used, line))


def _test_bed(line: Line) -> str:
    """A label such as "Experiments on three speech benchmarks"."""
    words = tag(plain(line.text))
    for i, word in enumerate(words):
        if word.lower in ("on", "across", "using"):
            place = spell(cut(words[i + 1 :], LIMIT - 2))
            if _TEST_BED.search(place) and (specific_terms(place) or len(place.split()) > 2):
                return f"Experiments on {place}"
    return ""


def _result_label(line: Line, name: str) -> str:
    label = label_for(line.text, name)
    if not label or not label.whole or label.act == "offers":
        return ""
    return "" if re.search(r"Table|Fig", label.text) else label.text


def _label(topic: str, used: Names) -> str:
    data = listing(used.data[: 3 if len(used.data) == 3 else 2])
    if topic:
        longer = f"{topic} on {data}"
        fits = data and len(longer.split()) <= LIMIT - 2 and not re.search(r" on |[?:]", topic)
        is_named = any(name.split()[0].lower() in topic.lower() for name in used.data)
        return longer if fits and not is_named else topic
    if used.baselines and data and len(f"{used.baselines[0]} {data}".split()) <= LIMIT - 3:
        return f"Comparison with {used.baselines[0]} on {data}"
    if data:
        return f"Evaluation on {data}"
    return f"Comparison with {listing(used.baselines[:2])}" if used.baselines else ""


def _detail(used: Names, result: Line) -> str:
    facts = {"Data": used.data, "Compared with": used.baselines}
    named = [f"{kind}: {listing(names[:6])}." for kind, names in facts.items() if names]
    return " ".join([*named, f"Result: {result.text}" if named else result.text])
