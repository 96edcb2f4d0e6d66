"""Sums up a paper as a reviewer would: what its authors claim, and how they tested it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from random import Random

from graphmind.core.language.clauses import leaned_on, quotable_part
from graphmind.core.language.cues import BOAST, REFERS_BACK, has_score, is_result
from graphmind.core.records.experiments import Entry, Experiments, Topic
from graphmind.core.records.graph import Node, PaperGraph
from graphmind.core.records.paper import Paper
from graphmind.core.support.text import listing, sentences

NAMED = 4  # The most names of one kind in a sentence.
# "We", perhaps after a run-in heading or a lead-in such as "Using probes,".
_AUTHORS_ACT = re.compile(
    r"(?:[^:,]{3,60}: )?(?:In this \w+ |Here |(?P<lead>[A-Za-z][^:“]{2,150}?), )?"
    r"[Ww]e (?:(?:also|further|first|next|then|finally) )?(?=\w)"
)
_PRONOUN = re.compile(r"\b(?:[Ww]e|[Oo]urs?|ourselves|us)\b(?![-.]\w)")
_THIRD_PERSON = {
    "we": "they",
    "us": "them",
    "our": "their",
    "ours": "theirs",
    "ourselves": "themselves",
}
_POINTER = re.compile(
    r" ?\((?:see |cf\. )?(?:§|(?:Sec|Fig|Tab|App|Alg|Thm|Theorem)\w*)[^()]{1,20}\)"
)
_REPORTS: dict[Topic, str] = {
    "ablation": "an ablation",
    "variance": "the variance of some results",
    "cost": "computational cost",
}
_QUOTING = ("They write", "The paper states", "According to the authors")


def summary(paper: Paper, graph: PaperGraph, wording: Random) -> str:
    """A paragraph of the paper's claims in reported speech, its set-up and its main result.

    What was not found is left to the questions, which say where they looked.
    """
    nodes = graph.of_type("claim")
    own_gist = [node for node in graph.of_type("tldr") if node.edited or not nodes]
    parts = list(_claims(paper, [*own_gist, *nodes], wording))
    if not parts:
        lines = sentences(paper.abstract) or [paper.title]
        gist = next((line for line in lines if "we" in line.lower().split()), lines[0])
        parts = [_reported(gist, 0, wording) or f"The authors write: {quoted(gist)}"]
    if graph.experiments and graph.experiments.empirical:
        parts += _set_up(graph.experiments, wording)
        parts += _main_result(paper, graph, wording)
        parts += _reports(graph.experiments, wording) if paper.body else []
    return " ".join([*parts, *(n for n in graph.notices if n.startswith("Only "))])


def in_turn(phrases: Sequence[str], wording: Random) -> Iterator[str]:
    """The phrases in a random order, again and again, so that no two points open alike."""
    return cycle(wording.sample(phrases, len(phrases)))


def quoted(sentence: str) -> str:
    """A sentence in quotation marks. An ellipsis stands for clauses that were cut from its end."""
    part = quotable_part(sentence)
    return f"“{part}”" if sentence.endswith(part) else f"“{part}…”"


def _claims(paper: Paper, nodes: Sequence[Node], wording: Random) -> Iterator[str]:
    """A sentence for each claim. One that leans on the sentence before is quoted with that."""
    leads, said = in_turn(_QUOTING, wording), {node.statement for node in nodes}
    for index, node in enumerate(nodes):
        text, lead = node.statement, next(leads) if index else "The authors write"
        if node.edited:
            yield f"In the reviewer's words: {quoted(text)}"
        elif (before := leaned_on(paper, text)) and before not in said:
            yield f"{lead}: “{before} {text}”"
        else:
            yield _reported(text, index, wording) or f"{lead}: {quoted(text)}"


def _reported(sentence: str, index: int, wording: Random) -> str:
    """Turns "we propose" into "the authors propose". Empty for a sentence without such words."""
    part = _POINTER.sub("", quotable_part(sentence)).rstrip(" .,;")
    if part.startswith(("This paper ", "This work ", "Our ")):
        return _third_person(f"{part}.")
    if not (act := _AUTHORS_ACT.match(part)):
        return ""
    if act["lead"] and not REFERS_BACK.search(act["lead"]):
        subject = f"{act['lead']}, {'they' if index else 'the authors'}"
    elif index % 2:
        subject = wording.choice(["They also", "In addition, they", "They further"])
    else:
        subject = "They" if index else "The authors"
    return _third_person(f"{subject} {part[act.end() :]}.")


def _third_person(text: str) -> str:
    changed = _PRONOUN.sub(lambda word: _THIRD_PERSON[word[0].lower()], text)
    return changed[0].upper() + changed[1:]


def _set_up(experiments: Experiments, wording: Random) -> Iterator[str]:
    """Neither list is said to be whole. An uncited rival may be the authors' own variant."""
    cited = (entry for entry in experiments.baselines if entry.reference_id or not entry.places)
    data, rivals = _names(experiments.datasets), _names(cited)
    tested = wording.choice(["The data include", "The evaluation covers", "The tests include"])
    compared = wording.choice(["The comparison includes", "The baselines include"])
    yield from (f"{lead} {names}." for lead, names in ((tested, data), (compared, rivals)) if names)


def _main_result(paper: Paper, graph: PaperGraph, wording: Random) -> Iterator[str]:
    """The abstract's first result, or else an experiment's win. One with a figure goes first.

    There is none where a claim has already given a result.
    """
    if any(is_result(claim.statement) for claim in graph.of_type("claim")):
        return
    nodes = {node.statement: node for node in graph.of_type("experiment")}
    stated = [*sentences(paper.abstract), *filter(BOAST.search, nodes)]
    results = [text for text in stated if is_result(text) and not REFERS_BACK.search(text)]
    best = max(results, key=has_score, default="")
    if best in nodes and nodes[best].edited:
        yield f"In the reviewer's words: {quoted(best)}"
    elif best:
        lead = wording.choice(["They report", "One reported result", "Among the results"])
        yield f"{lead}: {quoted(best)}"


def _reports(experiments: Experiments, wording: Random) -> Iterator[str]:
    if found := [name for topic, name in _REPORTS.items() if getattr(experiments.reports, topic)]:
        yield f"{wording.choice(['The paper reports', 'The authors also give'])} {listing(found)}."


def _names(entries: Iterable[Entry]) -> str:
    """The sure names in tables, and the reviewer's. One in the prose alone is too often wrong."""
    shown = (e for e in entries if not e.places or any(place.table for place in e.places))
    return listing([entry.name for entry in shown if not entry.doubtful][:NAMED])
