"""The report, as Markdown in which every title, label and note stays text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from graphmind.core.dossier.choices import OWN_VERDICT_NAMES, OwnVerdict
from graphmind.core.dossier.differences import Difference
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.rulings import NOVELTY_NAMES, ClaimRuling
from graphmind.core.export.escaping import escape, safe_link
from graphmind.core.export.novelty_section import as_written
from graphmind.core.export.reference_checks import difference_lines, explanation, tally
from graphmind.core.export.setups import setup_lines
from graphmind.core.pipeline.staleness import current_coverage, why_out_of_date
from graphmind.core.records.assessment import (
    PRIORITY,
    Assessment,
    Finding,
    Passage,
    Statement,
    Suggestion,
)
from graphmind.core.records.graph import TYPE_NAMES, Node, PaperGraph
from graphmind.core.records.neighbours import (
    GROUP_NAMES,
    Candidate,
    Neighbour,
    Neighbourhood,
    ReferenceCheck,
)
from graphmind.core.records.paper import Paper, Quote
from graphmind.core.records.questions import MAX_QUESTIONS
from graphmind.core.records.tables import PaperTable
from graphmind.core.records.verdict import FACTORS_NOTE, Verdict
from graphmind.core.support.text import count

STRUCTURE, RELATED_WORK = "## Structure", "## Related work"


class Typed(NamedTuple):
    """Markdown that someone may have typed. In a Markdown file it stands as its source."""

    source: str

    def __str__(self) -> str:
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", self.source)))
        return f"{fence}markdown\n{self.source}\n{fence}"


def to_markdown(dossier: Dossier) -> str:
    return "\n\n".join(filter(None, map(str, blocks(dossier)))) + "\n"


def blocks(dossier: Dossier) -> Iterator[str | Typed]:
    """Paragraphs, headings and lists."""
    yield f"# {escape(dossier.paper.title)}"
    yield from map(_note, _notes(dossier))
    choices = dossier.choices
    yield from _view("The reviewer's view", choices.own_verdict, choices.notes, as_written(dossier))
    for view in choices.colleagues:
        yield from _view(
            "A colleague's view, from an imported bundle",
            view.verdict,
            view.notes,
            view.novelty_section,
        )
    if dossier.assessment:
        yield from _assessment(dossier, dossier.assessment)
    if differences := dossier.explained:
        yield "## Differences, as a language model reads them"
        yield from (block for difference in differences for block in _difference(difference))
    if dossier.graph:
        yield from _structure(dossier.graph, dossier.paper)
    if dossier.neighbourhood:
        yield from _related_work(dossier.neighbourhood)
        yield from _references(dossier.neighbourhood.references)
    if excluded := choices.neighbour_edits.now.excluded:
        yield "### Dismissed by the reviewer"
        yield _bullets(escape(work.titled) for work in excluded)


def _view(
    heading: str, verdict: OwnVerdict, notes: str, novelty_section: str
) -> Iterator[str | Typed]:
    if verdict != "undecided" or notes or novelty_section:
        yield f"## {heading}"
        yield f"**{OWN_VERDICT_NAMES[verdict]}**"
        yield Typed(novelty_section) if novelty_section else ""
        for paragraph in filter(str.strip, re.split(r"\n\s*\n", notes)):
            yield "  \n".join(map(escape, paragraph.splitlines()))


def _notes(dossier: Dossier) -> Iterator[str]:
    if dossier.example:
        yield "This paper was written for GraphMind's example, and its results are invented."
    if dossier.assessment is None:
        yield "This paper has not been assessed yet."
    if reason := why_out_of_date(dossier):
        yield f"This assessment is out of date: {reason}. Assess again in GraphMind."
    if not dossier.submitted.known:
        yield dossier.submitted.explanation
    if excluded := dossier.choices.neighbour_edits.now.excluded:
        yield f"The reviewer dismissed {count(len(excluded), 'related work')}, listed at the end."
    if hidden := dossier.paper.hidden_text:
        yield f"Hidden text of unknown origin was left out, in {count(len(hidden), 'place')}."
    yield from dossier.paper.problems


def _assessment(dossier: Dossier, assessment: Assessment) -> Iterator[str]:
    rationale, provenance = assessment.rationale, assessment.provenance
    if suggestions := dossier.read_first(assessment):
        yield "## Read these first"
        yield _bullets(_suggestion(s, dossier.rulings.pins(s.candidate.work)) for s in suggestions)
    yield "## Claim by claim"
    for ruling, finding in dossier.claims_in(assessment):
        yield from _claim(ruling, finding)
    if questions := dossier.questions[:MAX_QUESTIONS]:
        yield "## Questions about the experiments"
        yield _bullets(escape(f"{question.text} {question.where}") for question in questions)
    yield "## Assessment"
    yield escape(rationale.summary)
    yield from _points("Evidence for novelty", rationale.evidence_for, rationale.when_empty)
    yield from _points("Evidence against novelty", rationale.evidence_against, rationale.when_empty)
    if rationale.conclusion:
        yield "### Conclusion"
        yield escape(rationale.conclusion)
    yield from _verdict(assessment.verdict, assessment.no_verdict)
    yield "### What was searched"
    yield _bullets(escape(line.replace("`", "")) for line in current_coverage(assessment.coverage))
    yield escape(
        f"Machine-written by GraphMind on {provenance.created:%Y-%m-%d}, for a submission dated "
        f"{provenance.submitted.day}. Engine: {provenance.engine} ({provenance.model})."
    )


def _verdict(verdict: Verdict | None, why_none: str) -> Iterator[str]:
    if verdict or why_none:
        yield "### Verdict"
        yield escape(why_none)
    if verdict:
        yield f"**{verdict.title}.** {escape(verdict.reliability)}"
    if verdict and verdict.factors:
        yield f"What moved the estimate. {FACTORS_NOTE}"
        yield _bullets(f"{f.direction}: {escape(f.description)}" for f in verdict.factors)


def _suggestion(suggestion: Suggestion, pinned: bool) -> str:
    mark = " Pinned by the reviewer." if pinned else ""
    return f"{_work(suggestion.candidate)}.{mark} {escape(suggestion.reason)}".rstrip()


def _claim(ruling: ClaimRuling, finding: Finding | None) -> Iterator[str]:
    """The reviewer's ruling stands first, and above the finding."""
    claim, found = ruling.claim, finding.flag if finding else "Not compared"
    ruled = ruling.novelty and f"Ruled {NOVELTY_NAMES[ruling.novelty].lower()}"
    yield f"### {': '.join(filter(None, [ruled or found, _label(claim)]))}"
    if claim.edited:
        yield f"In the reviewer's words: {escape(claim.statement)}"
    elif claim.quote:
        yield f"> {_quote(claim.quote)}"
    if ruling.note:
        yield f"The reviewer's reason: {escape(ruling.note)}"
    if ruling.evidence:
        yield "The reviewer's evidence:"
        yield _bullets(map(_passage, ruling.evidence))
    if finding:
        yield from (f"The authors' account: {_quote(own.quote)}" for own in finding.own_accounts)
        yield f"The closest passages found. {escape(finding.explanation)}"
        yield _bullets(_passage(m) for m in finding.matches[:3] if not ruling.rests_on(m))
        for said in finding.further_priority:
            yield f"{PRIORITY}: {_quote(said.quote)}"
            yield _bullets(map(_passage, said.matches))


def _passage(passage: Passage) -> str:
    if passage.place == "Title":
        return f"{_work(passage.candidate)}: {escape(passage.in_its_place)}"
    place = escape(passage.place) if passage.verified else "quote not found in that work"
    return f"{_work(passage.candidate)}: “{escape(passage.sentence)}” ({place})"


def _difference(difference: Difference) -> Iterator[str]:
    yield f"### {escape(difference.work.titled)}"
    yield difference.claim and f"On the claim: {escape(difference.claim)}"
    yield _bullets(
        f"**{kind}.** {escape(point.text)}  \n  This paper: {_quote(point.paper)}  \n"
        f"  Earlier work: {_quote(point.earlier)}"
        for kind, point in difference.points
    )
    yield escape(difference.caveat)


def _points(heading: str, statements: tuple[Statement, ...], when_empty: str) -> Iterator[str]:
    yield f"### {heading}"
    yield _bullets(escape(statement.text) for statement in statements) or when_empty


def _structure(graph: PaperGraph, paper: Paper) -> Iterator[str]:
    yield STRUCTURE
    yield from map(_note, (*graph.notices, *graph.gaps()))
    yield _bullets(_node(node, graph, paper) for node in graph.in_order() if node.type != "title")
    tables = dict.fromkeys(t for node in graph.nodes for t in graph.tables_of(node, paper))
    if tables:
        yield "### The experiments' tables"
        yield from (block for table in tables for block in _table(table))


def _table(table: PaperTable) -> Iterator[str]:
    yield f"**Table {escape(table.label)}.** {escape(table.caption)}"
    if not table.rows:
        yield "It could not be read."
        return
    blanks = ("",) * len(table.rows[0])
    body = [(row[0], *blanks[1:]) if len(set(row)) == 1 else row for row in table.rows]
    head, *rows = ([*map(escape, row)] for row in (table.columns or blanks, *body))
    yield "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def _node(node: Node, graph: PaperGraph, paper: Paper) -> str:
    line = f"**{TYPE_NAMES[node.type]}:** {_label(node)}"
    if node.type in ("primary_area", "keyword") and not node.edited:
        return line
    lines = [line]
    if node.detail and not (node.quote and node.detail == node.quote.text):
        lines.append(("In the reviewer's words: " if node.edited else "") + escape(node.detail))
    if node.quote:
        lines.append(_quote(node.quote))
    lines += map(escape, setup_lines(node, graph, paper))
    if node.type != "tldr" and (children := graph.children(node.id)):
        lines.append("Backed by: " + "; ".join(escape(child.label) for child in children))
    return "  \n  ".join(lines)


def _related_work(neighbourhood: Neighbourhood) -> Iterator[str]:
    yield RELATED_WORK
    for group, name in GROUP_NAMES.items():
        yield f"### {name}"
        yield _bullets(map(_neighbour, neighbourhood.in_group(group))) or "None."


def _references(checks: Sequence[ReferenceCheck]) -> Iterator[str]:
    if checks:
        yield "### The reference list"
        yield tally(checks)
    for check in (check for check in checks if check.needs_a_look):
        lines = [f"“{check.title}”: {explanation(check)}", *difference_lines(check)]
        yield "- " + "  \n  ".join(map(escape, lines))


def _neighbour(neighbour: Neighbour) -> str:
    relation = f"{neighbour.stance.capitalize()}, similarity {neighbour.closeness:.2f}"
    return f"{_work(neighbour)}. {relation}. {escape(neighbour.summary)}"


def _work(candidate: Candidate) -> str:
    work = candidate.work
    title = escape(work.title)
    if link := safe_link(work):
        title = f"[{title}](<{link}>)"
    return f"{title} ({work.year or 'undated'}; {candidate.standing})"


def _label(node: Node) -> str:
    return escape(node.label) + (" (edited)" if node.edited else "")


def _quote(quote: Quote) -> str:
    place = ", ".join(filter(None, [quote.section, f"page {quote.page}" if quote.page else ""]))
    return (
        f"“{escape(quote.text)}” ({escape(place) if quote.verified else 'not found in the paper'})"
    )


def _note(text: str) -> str:
    return f"> **Note:** {escape(text)}"


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)
