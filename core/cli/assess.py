"""graphmind assess"""

import json
from collections.abc import Iterator

import click

from graphmind.core.cli._options import assessment_options
from graphmind.core.experiments.questions import questions_of
from graphmind.core.export.json_report import report_json
from graphmind.core.export.reference_checks import difference_lines, explanation
from graphmind.core.records.assessment import PRIORITY, Finding, Report
from graphmind.core.records.neighbours import GROUP_NAMES
from graphmind.core.workflows import assessing, language_models, paper_files


@click.command()
@click.argument("source", metavar="PATH_OR_ARXIV_ID")
@assessment_options
@click.option("--json", "as_json", is_flag=True, help="Print the whole result as JSON.")
def assess(source: str, options: paper_files.Options, as_json: bool) -> None:
    """Assess the novelty of one paper: a file, a LaTeX folder, or an arXiv id or address."""
    file = paper_files.load(source, options)
    assessing.warm_up(many_papers=False)  # The models load while the paper is read.
    if options.engine == "llm" and options.settings.llm.assessment_model:
        file = file._replace(paper=(paper := paper_files.read(file)))
        click.echo(language_models.run_forecast(paper), err=True)
    report = paper_files.assess(file, options, lambda stage: click.echo(f"{stage}…", err=True))
    click.echo(json.dumps(report_json(report), indent=2) if as_json else "\n".join(_lines(report)))


def _lines(report: Report) -> Iterator[str]:
    assessment = report.assessment
    yield click.style(report.paper.title, bold=True)
    yield from (f"Note: {note}" for note in (*report.paper.problems, *report.graph.notices))
    yield assessment.provenance.submitted.explanation
    if report.neighbourhood.set_aside.published_twin:
        yield f"Note: {report.neighbourhood.set_aside.notice} To ask, pass --show-published-twin."
    yield from _read_first(report)
    yield _heading("Claims")
    for finding in assessment.findings:
        yield from _claim(finding)
    if questions := questions_of(report):
        yield _heading("Questions about the experiments")
        yield from (f"- {question.text} {question.where}" for question in questions)
    if flagged := [check for check in report.neighbourhood.references if check.needs_a_look]:
        yield _heading("References worth a look")
        for check in flagged:
            yield f"- “{check.title}”: {explanation(check)}"
            yield from (f"  {line}" for line in difference_lines(check))
    for group, name in GROUP_NAMES.items():
        if neighbours := report.neighbourhood.in_group(group):
            yield _heading(name)
            yield from (f"- {n.work.titled}: {n.standing}" for n in neighbours)
    yield _heading("Assessment")
    yield assessment.rationale.as_text()
    if assessment.verdict:
        yield _heading(assessment.verdict.title)
        yield assessment.verdict.reliability
    elif assessment.no_verdict:
        yield _heading("No verdict")
        yield assessment.no_verdict
    yield _heading("What was searched")
    yield from assessment.coverage


def _claim(finding: Finding) -> Iterator[str]:
    yield f"- {finding.claim.label}" + (f": {finding.flag}" if finding.flag else "")
    if (quote := finding.claim.quote) and quote.verified:
        yield f"  This paper: “{quote.text}”"
    for match in (match for match in finding.matches[:1] if match.verified):
        passage = match.in_its_place if match.place == "Title" else f"“{match.sentence}”"
        yield f"  {match.candidate.work.titled}: {passage}"
    yield from (f"  {PRIORITY}: “{said.quote.text}”" for said in finding.further_priority)


def _read_first(report: Report) -> Iterator[str]:
    if suggestions := report.assessment.read_first:
        yield _heading("Read these first")
    for number, suggestion in enumerate(suggestions, 1):
        candidate, claims = suggestion.candidate, map(report.graph.node, suggestion.claims)
        yield f"{number}. {candidate.work.titled}: {candidate.standing}"
        yield f"   {suggestion.reason}"
        yield from (f"   Bears on: {claim.label}" for claim in claims if claim)


def _heading(text: str) -> str:
    return "\n" + click.style(text, bold=True)
