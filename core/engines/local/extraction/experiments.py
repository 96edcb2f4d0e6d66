"""Finds a paper's experiments, each with the sentence that states its main result."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from graphmind.core.engines.local.extraction.drafts import Draft, distinct, strongest
from graphmind.core.engines.local.extraction.outline import Line, Part
from graphmind.core.engines.local.extraction.own_work import own_lines
from graphmind.core.engines.local.extraction.setups import Setups, is_set_up, tables_cited
from graphmind.core.engines.local.labels.headings import heading_label, is_specific
from graphmind.core.engines.local.labels.phrases import LIMIT, cut, plain, spell
from graphmind.core.engines.local.labels.sentences import label_for
from graphmind.core.engines.local.labels.tagger import tag
from graphmind.core.language.cues import HOUSEKEEPING, OWN, cue
from graphmind.core.models.terms import specific_terms
from graphmind.core.records.graph import UNNAMED_EXPERIMENT, setup_label
from graphmind.core.support.text import sentences

MAX_EXPERIMENTS = 5
_OUTCOME = cue(
    r"(outperform|surpass|achiev|degrad|boost)\w*|(improv|reduc|increas|decreas)e[sd]",
    r"better|(the|performs?) best(?!-)|worse|higher|lower|faster|gains|gain of|drops?|fails?",
    r"comparabl[ey]|competitive|superior|improvements?|matches|reaches|converges|performs",
    r"lowers|raises|more (accurate|efficient|robust|stable)",
)
_OBSERVED = cue(r"(show|find|found|observe|see|demonstrate|indicate|suggest|confirm|reveal)s? that")
_PROCEDURE = cue(
    r"we (\w+ )?(use|set|train|adopt|follow|fix|introduce|choose|select|report|conduct)\w*",
    r"we (\w+ )?(evaluate|compare|investigate|present|drop|remove|replace)",
    r"(higher|lower) (values|scores) indicate",
    r"can be found|learning rate|epochs|is better|^(this|these|it|they|to|however|note|if)",
)
_AFTERTHOUGHT = cue(r"similarly|meanwhile|furthermore|moreover|also|for (example|instance)")
_FIGURE = re.compile(r"\d ?(\\?%|×|x\b|points?\b)|\b\d+\.\d+\b")
_TESTED = cue(
    r"experiments?|experimental(ly)?|empirical (results|stud\w+|evidence|analys\w+)|simulations",
    r"evaluations|on .* (benchmarks?|data ?sets)",
    r"we (\w+ )?(evaluate|test|validate|benchmark)|outperform\w*|empirically (show|demonstrate)",
    r"(achiev|obtain)\w+ .*state.of.the.art|\d+\\?%",
)
_RAN = cue(r"(we (\w+ )?(conduct|run|ran|perform)\w* .{0,30}|our )(experiment|simulation)s?")
_TEST_BED = re.compile(r"data|benchmark|task|environment|domain|problem|corp|game")


def find_experiments(parts: Sequence[Part], name: str, setups: Setups) -> list[Draft]:
    """One for each section that reports a result, or else from the abstract."""
    sections = [part for part in parts if part.role == "experiments"]
    reports = [part for part in sections if not is_set_up(part.heading)]
    starts = dict(zip(parts, accumulate((len(p.lines) for p in parts), initial=0), strict=False))
    for group in (reports, sections):
        drafts = {p: draft for p in group if (draft := _experiment_of(p, starts[p], setups, name))}
        telling = [d for p, d in drafts.items() if _topic(p) or _shows_results(p, d, setups)]
        if found := telling or list(drafts.values()):
            return distinct(strongest(found), MAX_EXPERIMENTS)
    return distinct(_from_summary(parts, setups, name), 2)


def _experiment_of(part: Part, position: int, setups: Setups, name: str) -> Draft | None:
    """The experiment of one section, if the section states an outcome or has a table."""
    lines = [line for line in part.lines if line.readable and not HOUSEKEEPING.search(line.text)]
    lines = [line for line in lines if _states_outcome(line.text)]
    if is_set_up(part.heading):  # A figure there is a setting.
        lines = [line for line in lines if _OUTCOME.search(line.text)]
    if not (lines := lines or _caption(part, position, setups)):
        return None
    result = max(lines, key=lambda line: _sentence_score(line, name))
    setup = setups.around(part.heading, result.text)
    named = setup.entries(setups.experiments)
    label = _topic(part) or setup_label(named) or _result_label(result, name) or UNNAMED_EXPERIMENT
    score = _sentence_score(result, name) + min(len(part.lines), 20) / 10
    is_comparison = "baselines" in named and bool(setup.tables)
    return Draft(label, result, score + 0.5 * ("datasets" in named) + 0.5 * is_comparison)


def _caption(part: Part, position: int, setups: Setups) -> list[Line]:
    """The caption of the table that a section holds in place of any sentence on its outcome."""
    labels = () if is_set_up(part.heading) else setups.around(part.heading, "").tables
    tables = [t for t in setups.paper.tables if t.label in labels and t.section == part.heading]
    captions = [text for t in tables if t.rows for text in sentences(t.caption)[:1]]
    return [Line(text, part.role, position, 0.0, False, True) for text in captions[:1]]


def _shows_results(part: Part, draft: Draft, setups: Setups) -> bool:
    """False for a section, such as "Experiments", that only leads into the others."""
    result = draft.line.text
    has_table = bool(setups.around(part.heading, result).tables)
    if len(part.heading.split()) == 1:
        return has_table and bool(_OUTCOME.search(result) or _OBSERVED.search(result))
    return has_table or not _PROCEDURE.search(result)


def _topic(part: Part) -> str:
    """What a section's heading says that it tests. "Results" says nothing."""
    if is_set_up(part.heading):
        return ""
    if label := heading_label(part.heading, part.text):
        return label
    if "ablation" in part.heading.lower() or any("ablat" in x.text for x in part.lines[:1]):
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
        + 0.4 * bool(tables_cited(line.text))
        - 0.5 * bool(_AFTERTHOUGHT.match(line.text))
        - 1.0 * bool(_PROCEDURE.search(line.text) or line.text[0].islower())
        - 1.0 * (not line.text.endswith("."))
        - 0.5 * (len(line.text) > 300)
    )


def _from_summary(parts: Sequence[Part], setups: Setups, name: str) -> Iterator[Draft]:
    lines = [line for line in own_lines(parts, name, "abstract") if _TESTED.search(line.text)]
    lines += [line for line in own_lines(parts, name, "method") if _RAN.search(line.text)]
    for line in lines:
        named = setups.around("", line.text).entries(setups.experiments)
        label = setup_label(named) or _test_bed(line) or _result_label(line, name)
        if not label and "experiment" in line.text.lower():
            label = UNNAMED_EXPERIMENT
        if label and not line.text.startswith(("For example", "These")):
            yield Draft(label, line)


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
