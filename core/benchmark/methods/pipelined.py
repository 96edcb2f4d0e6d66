"""GraphMind and its ablations, and the baselines that use a part of its pipeline."""

from collections.abc import Sequence

from graphmind.core.benchmark.methods.base import (
    Claim,
    EarlierWork,
    Prediction,
    Setup,
    Subject,
    mark,
)
from graphmind.core.benchmark.methods.key_terms import key_terms
from graphmind.core.models.embeddings import ranking_embedder
from graphmind.core.pipeline.stages import Parts, Pipeline
from graphmind.core.privacy.consent import destination
from graphmind.core.privacy.gate import Gate
from graphmind.core.records.assessment import Evidence, Finding, KeyTerm, Report
from graphmind.core.records.policy import Policy, Sharing
from graphmind.core.support.errors import ServiceUnavailable
from graphmind.core.support.settings import Settings, load_settings
from graphmind.core.support.text import listing, sentences
from graphmind.core.workflows import gates
from graphmind.core.workflows.setup import make_engine, make_sources

PARTS = {
    "graphmind": Parts(),
    "no-citation": Parts(citations=False),
    "no-semantic": Parts(semantic=False),
    "no-related": Parts(citations=False, semantic=False),
    "no-graph": Parts(graph=False),
    "scimon": Parts(graph=False),
}
CLOSEST_WORKS = 5
TERMS_NAMED = 4


def settings_for(setup: Setup) -> Settings:
    """The user's settings, with the setup's backbone as the model that assesses."""
    settings = load_settings()
    llm = settings.llm.but(
        assessment_model=setup.model or settings.llm.assessment_model,
        extraction_model=settings.llm.extraction_model or setup.model,
    )
    return settings.but(llm=llm)


def gate_for(setup: Setup, title: str = "") -> Gate:
    endpoint = destination(settings_for(setup).llm) if setup.uses_llm else None
    return gates.for_data_set(Sharing(queries=setup.online, llm_endpoint=endpoint), title)


def run_pipeline(
    setup: Setup, subject: Subject, *, evidence_only: bool = False, reranked: bool = False
) -> Report:
    """Assess a paper. Search results are reranked only for a language model, or if `reranked`.

    Reranking takes most of the time, and the local verdict does not use the results' order.
    """
    settings, gate = settings_for(setup), gate_for(setup, subject.paper.title)
    report = Pipeline(
        engine=make_engine("llm" if setup.uses_llm else "local", settings, gate),
        sources=make_sources(settings, gate),
        policy=Policy(evidence_only=evidence_only, sharing=gate.sharing),
        parts=PARTS[setup.method].but(reading=False),
        reader=ranking_embedder() if reranked or setup.uses_llm else None,
        memo=subject.memo,
    ).run(subject.paper)
    for search in report.neighbourhood.searches:
        if search.state == "failed":  # To be counted and tried again, not scored as an answer.
            raise ServiceUnavailable(f"{search.source}: the search failed. {search.detail}")
    return report


def graphmind(setup: Setup, subject: Subject) -> Prediction:
    return prediction_of(run_pipeline(setup, subject))


def prediction_of(report: Report) -> Prediction:
    assessment, area = report.assessment, report.graph.node("primary_area")
    return Prediction.from_judgement(assessment).but(
        claims=[_claim(finding) for finding in assessment.findings],
        closest=_closest(report),
        area=area.label if area else "",
        usage=assessment.provenance.usage,
    )


def related_terms(
    setup: Setup, subject: Subject
) -> tuple[tuple[KeyTerm, ...], tuple[EarlierWork, ...]]:
    """What SciMON retrieves. It asks no LLM for this, whichever engine then judges."""
    report = run_pipeline(setup.but(engine="local"), subject, evidence_only=True)
    return key_terms(subject.paper, report.neighbourhood), _closest(report)


def judge_locally(subject: Subject, terms: Sequence[KeyTerm]) -> Prediction:
    """The local model, given only the title, the abstract and any key terms."""
    from graphmind.core.engines.local.rationale import judge

    evidence = Evidence(paper=subject.scored.brief(), key_terms=tuple(terms))
    judgement = judge(evidence, with_verdict=True)
    # The engine names the shared terms. The rest are no evidence, but they are what SciMON found.
    if others := list(dict.fromkeys(f"“{term.term}”" for term in terms if not term.shared)):
        rationale = judgement.rationale
        found = f"Related papers deal with {listing(others[:TERMS_NAMED])}, unlike this abstract."
        judgement = judgement.but(rationale=rationale.but(summary=f"{rationale.summary} {found}"))
    return Prediction.from_judgement(judgement)


def _claim(finding: Finding) -> Claim:
    quote = finding.claim.statement
    return Claim(
        quote=quote,
        marks=tuple(map(mark, sentences(quote))),
        overlap=finding.overlap,
        closest=finding.matches[0].candidate.work.title if finding.matches else "",
    )


def _closest(report: Report) -> tuple[EarlierWork, ...]:
    neighbours = sorted(report.neighbourhood.neighbours, key=lambda n: -n.similarity)
    return tuple(
        EarlierWork(title=n.work.title, year=n.work.year, link=n.work.link, timing=n.timing)
        for n in neighbours[:CLOSEST_WORKS]
    )
