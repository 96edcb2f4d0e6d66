"""Takes an erased work out of another paper's results, with every sentence that quotes it."""

from graphmind.core.dossier.differences import Differences
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.assessment import Assessment, Finding, Rationale
from graphmind.core.records.neighbours import Candidate, RelatedWork, Work
from graphmind.core.works.checking import check_without
from graphmind.core.works.identity import same_work

_GONE = "This run drew on a paper that has since been deleted. Assess again."


def without_work(dossier: Dossier, work: Work, remaining: Work | None) -> Dossier:
    """The paper without a trace of the work, but for what the reviewer typed about it.

    `remaining` is the library's record, if only text was erased from it. Then pins stay.
    """
    rulings, edits = (
        dossier.choices.rulings.without(work, remaining),
        dossier.choices.neighbour_edits,
    )
    if remaining is None:
        edits = edits.map(lambda state: state.remove(work))
    was_found = any(_is(work, c) for c in dossier.found.candidates) if dossier.found else False
    explained = [d for d in dossier.differences.explained if not same_work(d.work, work)]
    return dossier.but(
        found=dossier.found and _found(dossier.found, work),
        assessments=[_run(run, work, was_found) for run in dossier.assessments],
        differences=Differences(explained=explained),
        choices=dossier.choices.but(rulings=rulings, neighbour_edits=edits),
    )


def _is(work: Work, candidate: Candidate) -> bool:
    return same_work(work, candidate.work)


def _found(found: RelatedWork, work: Work) -> RelatedWork:
    gone = {work.id, *(c.work.id for c in found.candidates if _is(work, c))}
    return found.but(
        candidates=[c for c in found.candidates if c.work.id not in gone],
        places={id_: place for id_, place in found.places.items() if id_ not in gone},
        summaries=[summary for summary in found.summaries if summary.work_id not in gone],
        references=[check_without(check, work) for check in found.references],
    )


def _run(run: Assessment, work: Work, was_found: bool) -> Assessment:
    """A run that met the work loses its rationale, which may retell the work in any words."""
    is_named = any(_is(work, c) for c in run.candidates) or work.title in run.rationale.as_text()
    if not (was_found or is_named):
        return run

    def finding(old: Finding) -> Finding:
        new = old.with_works(lambda candidate: None if _is(work, candidate) else candidate)
        return new if new == old else new.but(explanation=_GONE)

    factors = run.verdict.factors if run.verdict else ()
    return run.but(
        rationale=Rationale(summary=_GONE, withheld=True),
        verdict=None if any(work.title in f.description for f in factors) else run.verdict,
        findings=map(finding, run.findings),
        read_first=[s for s in run.read_first if not _is(work, s.candidate)],
        read_next=[s for s in run.read_next if not _is(work, s.candidate)],
        provenance=run.provenance.but(inputs=""),  # So that it is out of date.
    )
