"""Sums up a paper as a reviewer would: what its authors claim, and how they tested it."""

import re
from collections.abc import Iterator, Sequence
from random import Random

from graphmind.core.language.clauses import quotable_part
from graphmind.core.records.experiments import Entry, Experiments, Topic
from graphmind.core.records.graph import Node, PaperGraph
from graphmind.core.records.paper import Paper
from graphmind.core.support.text import listing, sentences

NAMED = 4  # The most names of one kind in a sentence.
# "We", perhaps after a run-in heading or a lead-in such as "Using probes,".
_AUTHORS_ACT = re.compile(
    r"(?:[^:,]{3,60}: )?(?:(?P<lead>[A-Z][^:“]{2,150}?), )?[Ww]e (?:also |further |then )?(?=\w)"
)
_REFERS_BACK = re.compile(r"\b(this|these)\b")
_PRONOUN = re.compile(r"\b(?:[Ww]e|[Oo]urs?|us)\b(?![-.]\w)")
_THIRD_PERSON = {"we": "they", "our": "their", "ours": "theirs", "us": "them"}
_POINTER = re.compile(
    r" ?\((?:see |cf\. )?(?:§|(?:Sec|Fig|Tab|App|Alg|Thm|Theorem)\w*)[^()]{1,20}\)"
)
_REPORTS: dict[Topic, tuple[str, str]] = {  # As something reported, and as something not found.
    "ablation": ("an ablation", "ablation"),
    "variance": ("the variance of its results", "error bars"),
    "cost": ("computational cost", "measurement of cost"),
}


def summary(paper: Paper, graph: PaperGraph, wording: Random) -> str:
    """A paragraph of the paper's claims in reported speech, its set-up and its main result."""
    nodes = graph.of_type("claim")
    own_gist = [node for node in graph.of_type("tldr") if node.edited or not nodes]
    parts = [_stated(node, i, wording) for i, node in enumerate([*own_gist, *nodes])]
    if not parts:
        lines = sentences(paper.abstract) or [paper.title]
        gist = next((line for line in lines if "we" in line.lower().split()), lines[0])
        parts = [_reported(gist, 0, wording)]
    if graph.experiments and graph.experiments.empirical:
        parts += _set_up(graph.experiments, wording)
        parts += _main_result(graph, wording)
        parts += _reports(graph.experiments, wording) if paper.body else []
    return " ".join([*parts, *(n for n in graph.notices if n.startswith("Only "))])


def quoted(sentence: str) -> str:
    """A sentence in quotation marks. An ellipsis stands for clauses that were cut from its end."""
    part = quotable_part(sentence)
    return f"“{part}”" if sentence.endswith(part) else f"“{part}…”"


def _stated(node: Node, index: int, wording: Random) -> str:
    if node.edited:
        return f"In the reviewer's words: {quoted(node.statement)}"
    return _reported(node.statement, index, wording)


def _reported(sentence: str, index: int, wording: Random) -> str:
    """Turns "we propose" into "the authors propose". Any other sentence is quoted as theirs."""
    part = _POINTER.sub("", quotable_part(sentence)).rstrip(" .,;")
    if part.startswith(("This paper ", "This work ", "Our ")):
        own = _third_person(part[0].lower() + part[1:])
        return f"{own[0].upper()}{own[1:]}."
    if not (act := _AUTHORS_ACT.match(part)):
        lead = wording.choice(["They write", "The paper states", "According to the authors"])
        return f"{lead if index else 'The authors write'}: {quoted(sentence)}"
    if act["lead"] and not _REFERS_BACK.search(act["lead"]):
        subject = f"{act['lead']}, {'they' if index else 'the authors'}"
    elif index % 2:
        subject = wording.choice(["They also", "In addition, they", "They further"])
    else:
        subject = "They" if index else "The authors"
    return _third_person(f"{subject} {part[act.end() :]}.")


def _third_person(text: str) -> str:
    return _PRONOUN.sub(lambda word: _THIRD_PERSON[word[0].lower()], text)


def _set_up(experiments: Experiments, wording: Random) -> Iterator[str]:
    data, rivals = _names(experiments.datasets), _names(experiments.baselines)
    tested = wording.choice(
        ["Experiments are run on", "The evaluation uses", "Results are given on"]
    )
    compared = wording.choice(
        ["The baselines include", "They compare with", "It is tested against"]
    )
    yield from (f"{lead} {names}." for lead, names in ((tested, data), (compared, rivals)) if names)


def _main_result(graph: PaperGraph, wording: Random) -> Iterator[str]:
    """The first result that gives a figure for the paper's own method."""
    named = graph.experiments.own if graph.experiments else ()
    said = {claim.statement for claim in graph.of_type("claim")}
    for node in graph.of_type("experiment"):
        text = node.statement
        is_own = _PRONOUN.search(text) or any(entry.is_named_in(text) for entry in named)
        if is_own and re.search(r"\d(\.\d|%)", quotable_part(text)) and text not in said:
            lead = wording.choice(["They report", "One reported result", "Among the results"])
            yield _stated(node, 1, wording) if node.edited else f"{lead}: {quoted(text)}"
            return


def _reports(experiments: Experiments, wording: Random) -> Iterator[str]:
    """What was not found is only said to be not found: the authors may have put it elsewhere."""
    shown = {topic: getattr(experiments.reports, topic) for topic in _REPORTS}
    if found := [names[0] for topic, names in _REPORTS.items() if shown[topic]]:
        yield f"{wording.choice(['The paper reports', 'The authors also give'])} {listing(found)}."
    if missing := listing([names[1] for t, names in _REPORTS.items() if not shown[t]], "or"):
        forms = ["No {} could be found.", "No {} could be found in the text.", "No {} turned up."]
        yield wording.choice(forms).format(missing)


def _names(entries: Sequence[Entry]) -> str:
    names = [entry.name for entry in entries]
    return listing(names if len(names) <= NAMED + 1 else [*names[:NAMED], "others"])
