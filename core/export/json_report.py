"""The JSON that `parse`, `assess` and `batch` print. Fields may be added, but never removed."""

from typing import Any

from graphmind.core.experiments.questions import questions_of
from graphmind.core.export.reference_checks import explanation
from graphmind.core.records.assessment import (
    Assessment,
    Finding,
    OwnAccount,
    Passage,
    Report,
    Suggestion,
)
from graphmind.core.records.experiments import TOPICS, Entry, Experiments
from graphmind.core.records.graph import SETUP_NAMES, Node, PaperGraph
from graphmind.core.records.neighbours import Candidate, Neighbour, ReferenceCheck
from graphmind.core.records.paper import Paper, Quote
from graphmind.core.support.record import Record

Json = dict[str, Any]


def paper_json(paper: Paper) -> Json:
    warnings = list(paper.problems)
    if paper.hidden_text:
        warnings.append("Hidden text of unknown origin was found, and kept out of the analysis.")
    return {
        **_fields(paper, "title", "abstract", "date", "hidden_text"),
        "sections": [_fields(s, "heading", "text", "kind", "asides") for s in paper.sections],
        "tables": [_fields(t, "label", "caption", "page", "header", "rows") for t in paper.tables],
        "references": [
            _fields(reference, "title", "authors", "year", "arxiv_id", "doi")
            | {"contexts": [citation.sentence for citation in reference.citations]}
            for reference in paper.references
        ],
        "warnings": warnings,
    }


def report_json(report: Report) -> Json:
    graph, neighbourhood = report.graph, report.neighbourhood
    questions = [_fields(q, "kind", "places") | {"text": q.text} for q in questions_of(report)]
    return {
        "paper": paper_json(report.paper),
        "graph": {
            "nodes": [_node(node) | _setup(node, graph) for node in graph.in_order()],
            **_fields(graph, "edges", "notices"),
            "problems": graph.problems(),
        },
        "experiments": _experiments(report.experiments),
        "neighbours": [_neighbour(neighbour) for neighbour in neighbourhood.neighbours],
        **_fields(neighbourhood, "searches"),
        "published_twin": neighbourhood.set_aside.published_twin,
        "reference_checks": [
            check_json(check) | _fields(check, "treatment") for check in neighbourhood.references
        ],
        "assessment": _assessment(report.assessment) | {"questions": questions},
    }


def check_json(check: ReferenceCheck) -> Json:
    details = {"needs_a_look": check.needs_a_look, "explanation": explanation(check)}
    return _fields(check, "title", "year", "state", "differences") | details


def _node(node: Node) -> Json:
    quote = node.quote
    return _fields(node, "id", "type", "label", "detail") | {
        "quote": quote.text if quote else "",
        "place": quote and _fields(quote, "section", "page", "verified"),
    }


def _setup(node: Node, graph: PaperGraph) -> Json:
    if node.type != "experiment":
        return {}
    named = graph.named_in(node)
    names: Json = {kind: list(map(_entry, named.get(kind, ()))) for kind in SETUP_NAMES}
    return names | _fields(graph.setup(node.id), "tables")


def _experiments(experiments: Experiments) -> Json:
    names: Json = {kind: list(map(_entry, experiments.entries(kind))) for kind in SETUP_NAMES}
    reports = {topic: getattr(experiments.reports, topic) is not None for topic in TOPICS}
    return {**names, "reports": reports}


def _entry(entry: Entry) -> Json:
    places = [_fields(place, "text", "section", "page", "table") for place in entry.places]
    return {"name": entry.name, "places": places}


def _candidate(candidate: Candidate) -> Json:
    work = candidate.work
    return (
        _fields(work, "id", "title", "year")
        | {"url": work.link}
        | _fields(candidate, "cited", "timing")
    )


def _neighbour(neighbour: Neighbour) -> Json:
    details = _fields(neighbour, "group", "stance", "summary")
    return _candidate(neighbour) | details | {"similarity": neighbour.closeness}


def _finding(finding: Finding) -> Json:
    return {
        "claim": finding.claim.id,
        **_fields(finding, "overlap", "explanation"),
        "headline": finding.headline,
        "matches": list(map(_match, finding.matches)),
        "priority_statements": [
            _quote(said.quote) | {"matches": list(map(_match, said.matches))}
            for said in finding.priority
        ],
        "own_accounts": [_own_account(account) for account in finding.own_accounts],
    }


def _match(match: Passage) -> Json:
    fields = _fields(match, "sentence", "citing", "similarity", "bearing", "verified")
    return _candidate(match.candidate) | fields


def _quote(quote: Quote) -> Json:
    return {"quote": quote.text, "place": _fields(quote, "section", "page", "verified")}


def _own_account(account: OwnAccount) -> Json:
    return _quote(account.quote) | {"predecessors": list(map(_candidate, account.predecessors))}


def _suggestion(suggestion: Suggestion) -> Json:
    candidate = suggestion.candidate
    details = _fields(candidate, "treatment") | _fields(suggestion, "claims", "reason")
    return _candidate(candidate) | details


def _assessment(assessment: Assessment) -> Json:
    verdict = assessment.verdict
    standing = verdict.standing if verdict else None
    return {
        "label": verdict and verdict.label,
        "probability": verdict and verdict.probability,
        "threshold": verdict and verdict.threshold,
        "basis": verdict and verdict.basis,
        "headline": verdict and verdict.headline,
        "standing": standing and _fields(standing, "venue", "percentile"),
        "factors": verdict and [_fields(f, "description", "effect") for f in verdict.factors],
        "no_verdict": assessment.no_verdict or None,
        "rationale": assessment.rationale.as_text(),
        "findings": [_finding(finding) for finding in assessment.findings],
        "read_first": [_suggestion(suggestion) for suggestion in assessment.read_first],
        "read_next": [_suggestion(suggestion) for suggestion in assessment.read_next],
        **_fields(assessment, "coverage"),
        "submission_date": assessment.provenance.submitted.day.isoformat(),
        "date_source": assessment.provenance.submitted.source,
        **_fields(
            assessment.provenance,
            "engine",
            "model",
            "inputs",
            "seconds",
            "usage",
        ),
    }


def _fields(record: Record, *names: str) -> Json:
    return record.model_dump(mode="json", include=set(names))
