"""Converts a paper of workspace formats 1 to 4, or of a format 1 bundle.

Those knew a work by its folded title, kept a copy of it in each pin and passage, and called the
policy "terms". The first release also kept LaTeX in titles, and stored no places in the groups.
"""

from collections.abc import Iterator
from typing import Any

from graphmind.core.dossier.choices import inputs_fingerprint
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.groups import choose_places
from graphmind.core.records.assessment import Assessment
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper
from graphmind.core.store.migrations import format6
from graphmind.core.support.markup import plain_text
from graphmind.core.support.record import fingerprint
from graphmind.core.support.text import fold
from graphmind.core.works.references import ReferenceList

Json = dict[str, Any]
DAMAGE = ValueError, KeyError, TypeError, AttributeError  # What `upgrade` raises for bad data.
_DOUBTS = {
    "title": ("No title was found", "The title may be misread"),
    "abstract": ("No abstract was found", "The abstract may be misread", "Only the title is known"),
}


def upgrade(stored: Json) -> Dossier:
    choices, found, runs = stored["choices"], stored.get("found"), stored.get("assessments", [])
    choices["policy"] = choices.pop("terms")
    if paper := stored.get("as_read"):
        _split_off_doubts(paper)
        _link_references(Paper(**paper), found, runs)
    history = choices["neighbour_edits"]
    states = [history["now"], *history["past"], *history["future"]]
    added = [work for state in states for work in state["added"]]
    works = [*added, *(c["work"] for c in _candidates_in([found, runs]))]
    old_stances = [_point_stances(state, works) for state in states]
    for view in (choices, *choices.get("colleagues", ())):
        view["rulings"] = _with_pointers(view.get("rulings", {}), added)
    for difference in (stored.get("differences") or {}).get("explained", ()):
        difference["added"] = any(work["id"] == difference["work"]["id"] for work in added)
    for run in runs:
        run["provenance"]["submitted"] = {"day": run["provenance"]["submission_date"]}
    lacks_places = found and found.get("places") is None
    if found:
        _key_by_id(found)
    dossier = Dossier(**stored | {"choices": format6.with_steps(choices)})
    if lacks_places:
        dossier = _with_places(dossier)
    return dossier.but(
        assessments=[_restamped(run, dossier, old_stances[0]) for run in dossier.assessments]
    )


def _key(work: Json) -> str:
    return fold(plain_text(work["title"])) or str(work["id"])


def _candidates_in(value: Any) -> Iterator[Json]:
    """Every stored candidate, however deep."""
    if isinstance(value, dict) and "work" in value and "timing" in value:
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _candidates_in(inner)


def _split_off_doubts(paper: Json) -> None:
    warnings = paper.get("warnings", [])
    paper["doubts"] = [
        {"field": field, "text": text}
        for field, openings in _DOUBTS.items()
        for text in warnings
        if text.startswith(openings)
    ]
    doubted = {doubt["text"] for doubt in paper["doubts"]}
    paper["warnings"] = [text for text in warnings if text not in doubted]


def _link_references(paper: Paper, found: Json | None, runs: list[Json]) -> None:
    """Gives each cited candidate its entry's id, and each entry its candidate's treatment."""
    entries, treatments = ReferenceList(paper.references), dict[str, str | None]()
    by_citation = {(c.sentence, c.marker): r for r in paper.references for c in r.citations}
    for candidate in (c for c in _candidates_in([found, runs]) if c["cited"]):
        citing = (by_citation.get((c["sentence"], c["marker"])) for c in candidate["citations"])
        if entry := entries.entry_for(Work(**candidate["work"])) or next(citing, None):
            candidate["reference_id"] = entry.id
            treatments.setdefault(entry.id, candidate.get("treatment"))
    for check in found["references"] if found else ():
        check["treatment"] = treatments.get(check["reference_id"])


def _point_stances(edits: Json, works: list[Json]) -> dict[str, str]:
    """Gives each stance its work, and returns them by title as they were."""
    by_key = {
        key: work
        for work in reversed([*edits["added"], *works])
        for key in (fold(work["title"]), _key(work))
    }
    old = {_key(by_key[key]) if key in by_key else key: s for key, s in edits["stances"].items()}
    edits["stances"] = [
        # A work that no run has any longer is still known by its folded title.
        {"work": by_key.get(key, {"id": key, "title": key}) | {"abstract": ""}, "stance": stance}
        for key, stance in old.items()
    ]
    return old


def _with_pointers(rulings: Json, added: list[Json]) -> Json:
    records: dict[str, Json] = {}

    def pointer(candidate: Json) -> Any:
        work = candidate["work"]
        if not candidate["added"]:
            return records.setdefault(_key(work), work)["id"]
        own = (w["id"] for w in added if w["id"] == work["id"] or _key(w) == _key(work))
        return next(own, work["id"])

    for ruling in rulings.get("claims", ()):
        ruling["evidence"] = [p | {"work_id": pointer(p["candidate"])} for p in ruling["evidence"]]
    pinned = list(map(pointer, rulings.get("pinned", ())))
    return rulings | {"pinned": pinned, "works": list(records.values())}


def _key_by_id(found: Json) -> None:
    ids = {_key(c["work"]): c["work"]["id"] for c in found["candidates"]}
    found["places"] = {
        ids[k]: place for k, place in (found.get("places") or {}).items() if k in ids
    }
    found["summaries"] = [
        {"work_id": n["work"]["id"], "stance": n["stance"], "text": n["summary"]}
        for n in found["neighbours"]
    ]
    counted = ["unknown"] if found.get("versions_set_aside") else []
    found["set_aside"] = {"marks": found.get("version_marks") or counted}


def _with_places(dossier: Dossier) -> Dossier:
    """The first release grouped on every reading, after the edits. This keeps what it showed."""
    found, edits = dossier.found, dossier.choices.neighbour_edits.now
    assert found is not None
    edited = {fold(work.title) for work in (*edits.added, *edits.excluded)}
    untouched = [c for c in found.candidates if fold(c.work.title) not in edited]
    places = choose_places(found.candidates, edits.k) | choose_places(untouched, edits.k)
    return dossier.but(found=found.but(places=places))


def _restamped(run: Assessment, dossier: Dossier, old_stances: dict[str, str]) -> Assessment:
    """The run with today's fingerprint of its inputs, if it was up to date and sound."""
    paper, policy = dossier.paper, dossier.choices.policy
    graph_edits, edits = dossier.choices.graph_edits.now, dossier.choices.neighbour_edits.now
    old = fingerprint(
        paper.title,
        paper.abstract,
        [policy.date, policy.window_months, policy.evidence_only, *filter(None, [policy.venue])],
        graph_edits.model_dump(exclude={"positions"}, exclude_defaults=True),
        edits.model_dump(exclude_defaults=True) | ({"stances": old_stances} if old_stances else {}),
    )
    # Early releases let a later work count, and left a new graph beside an old assessment.
    matched = (dossier.works.of(m.candidate.work) for f in run.findings for m in f.matches)
    counts_later_work = any(c.added and c.timing == "later" for c in matched)
    lacks_claims = dossier.graph and not all(dossier.graph.node(f.claim.id) for f in run.findings)
    is_current = run.provenance.inputs == old and not (counts_later_work or lacks_claims)
    submitted = run.provenance.submitted
    if not (policy.date or paper.date or paper.arxiv_id):
        submitted = submitted.but(source="today")
    inputs = inputs_fingerprint(paper, policy, graph_edits, edits) if is_current else ""
    return run.but(provenance=run.provenance.but(inputs=inputs, submitted=submitted))
