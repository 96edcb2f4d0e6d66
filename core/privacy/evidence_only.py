"""The rule that a paper set to evidence only shows no verdict, in any run, page or export.

The workspace applies it to all that it hands out, and the pipeline to all that it returns. The
stored runs stay whole, so their verdicts come back with the full assessment.
"""

import re
from collections.abc import Iterable

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.privacy.gate import SentRequest
from graphmind.core.records.assessment import Assessment, Rationale, Report, Statement
from graphmind.core.records.difference import Contrast, Difference, Differences
from graphmind.core.records.neighbours import Neighbourhood
from graphmind.core.support.text import sentences

WITHHELD = "Withheld while this paper is set to evidence only, as it may give a verdict away."
_ARGUED = "The model wrote its rationale to argue for a verdict, so it is withheld. Assess again."
_JUDGING = re.compile(
    r"\b(?:(?:un)?novel(?:ty)?|(?:un)?original(?:ity)?|incremental|derivative|verdict|"
    r"accept(?:ed|ance)?|reject(?:ed|ion)?|(?:not|nothing) new|(?:is|are|seems?|appears?) new)\b",
    re.IGNORECASE,
)


def visible(dossier: Dossier) -> Dossier:
    if not dossier.choices.policy.evidence_only:
        return dossier
    found = dossier.found
    if found and not (dossier.assessment and _is_local(dossier.assessment)):
        found = _without_judgements(found)
    differences = Differences(
        explained=tuple(map(_neutral_difference, dossier.differences.explained))
    )
    return dossier.but(
        differences=differences, assessments=map(_without_verdict, dossier.assessments), found=found
    )


def visible_draft(text: str, dossier: Dossier) -> str:
    """What a model is still writing. Its last sentence may yet turn into a verdict."""
    if not dossier.choices.policy.evidence_only:
        return text
    return _neutral(" ".join(sentences(text)[:-1]))


def visible_report(report: Report) -> Report:
    """For a run under an evidence-only policy. A model may judge though it was told not to."""
    if _is_local(report.assessment):
        return report
    return report.but(
        assessment=_without_verdict(report.assessment),
        neighbourhood=_without_judgements(report.neighbourhood),
    )


def visible_request(request: SentRequest) -> SentRequest:
    """For a paper set to evidence only. Text sent before that can quote a verdict to a judge."""
    is_safe = request.kind != "text" or request.evidence_only
    return request if is_safe else request.but(content=WITHHELD)


def _without_verdict(run: Assessment) -> Assessment:
    if _is_local(run):  # Its wording is ours, and only the conclusion can state a verdict.
        return (
            run.but(verdict=None, rationale=run.rationale.but(conclusion=""))
            if run.verdict
            else run
        )
    rationale = Rationale(
        summary=_neutral(run.rationale.summary),
        evidence_for=_neutral_points(run.rationale.evidence_for),
        evidence_against=_neutral_points(run.rationale.evidence_against),
    )
    return run.but(
        verdict=None,
        rationale=Rationale(summary=_ARGUED) if run.verdict or _is_withheld(run) else rationale,
        findings=[f.but(explanation=_neutral(f.explanation)) for f in run.findings],
    )


def _without_judgements(found: Neighbourhood) -> Neighbourhood:
    return found.but(neighbours=[n.but(summary=_neutral(n.summary)) for n in found.neighbours])


def _neutral_difference(difference: Difference) -> Difference:
    return difference.but(
        shared=_neutral_points(difference.shared),
        differs=_neutral_points(difference.differs),
        overlap=None,
    )


def _neutral_points(points: Iterable[Statement | Contrast]) -> list[Statement | Contrast]:
    return [point.but(text=text) for point in points if (text := _neutral(point.text))]


def _neutral(prose: str) -> str:
    """Without the sentences that judge."""
    return " ".join(sentence for sentence in sentences(prose) if not _JUDGING.search(sentence))


def _is_withheld(run: Assessment) -> bool:
    """As in a bundle that was exported under the policy."""
    return run.rationale.summary == _ARGUED


def _is_local(run: Assessment) -> bool:
    return run.provenance.engine != "llm"
