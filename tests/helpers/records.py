"""A small assessed paper, made by hand, so that a page can be tested without any engine."""

import datetime as dt

from graphmind.core.dossier.choices import Choices, inputs_fingerprint
from graphmind.core.dossier.edits import GraphEdits
from graphmind.core.dossier.groups import choose_places
from graphmind.core.dossier.neighbour_edits import NeighbourEdits
from graphmind.core.records.assessment import (
    Assessment,
    Finding,
    Passage,
    Provenance,
    Rationale,
    Statement,
)
from graphmind.core.records.graph import Edge, Node, PaperGraph
from graphmind.core.records.neighbours import Candidate, Neighbourhood, ReferenceCheck, Search, Work
from graphmind.core.records.paper import Citation, Paper, Reference, Section
from graphmind.core.records.policy import Policy, SubmissionDate
from graphmind.core.records.verdict import Factor, TrackRecord, Verdict
from graphmind.core.store.workspace import Workspace, new_dossier
from graphmind.core.workflows import papers
from graphmind.core.workflows.review_text import RulingField

AWKWARD = (
    "<b>bold</b> <img src=//example.invalid/x.png> **stars** ![i](http://example.invalid/y.png) "
    "$x^2$ :smile: :red[r] :material/home: www.example.invalid a@example.invalid a -> b &amp; 图"
)
CLAIM = "We prune noisy examples before training."
TERMS = Policy(date=dt.date(2023, 9, 28))
VERDICT = Verdict(
    label=0,
    probability=0.3,
    basis="calibrated",
    factors=[Factor(description="a claim is anticipated", effect=-0.8)],
    track_record=TrackRecord(right=70, total=100),
)


def small_paper(title="Pruning noisy data", **fields):
    method = Section(heading="Method", text=f"Labels are often wrong. {CLAIM} It is cheap.")
    references = [Reference(id="r1", title="Forgetting events", year=2019)]
    abstract = "A way to prune data."
    return Paper(title=title, abstract=abstract, sections=[method], references=references, **fields)


def small_graph(paper, claim="Pruning helps"):
    nodes = [
        Node(id="title", type="title", label=paper.title),
        Node(id="primary_area", type="primary_area", label="optimization"),
        Node(id="keyword-1", type="keyword", label="pruning"),
        Node(id="tldr", type="tldr", label="Prune, then train"),
        Node(id="claim-1", type="claim", label=claim, quote=paper.quote(CLAIM)),
        Node(id="method-1", type="method", label="Margin score"),
        Node(id="method-2", type="method", label="Early stopping"),
        Node(id="experiment-1", type="experiment", label="Noisy images"),
    ]
    links = [
        *(("title", target) for target in ("primary_area", "keyword-1", "tldr")),
        ("tldr", "claim-1"),
        *(("claim-1", method) for method in ("method-1", "method-2")),
        *((method, "experiment-1") for method in ("method-1", "method-2")),
    ]
    return PaperGraph(nodes=nodes, edges=[Edge(source=s, target=t) for s, t in links])


def small_neighbourhood(uncited_title="Dropping mislabelled points"):
    def candidate(id_, title, year, **fields):
        work = Work(id=id_, title=title, year=year, abstract=f"{title}. We drop bad examples.")
        return Candidate(work=work, timing="earlier", similarity=0.6, **fields)

    citing = [Citation(sentence="We follow the forgetting score.", section="Method")]
    found = Neighbourhood(
        candidates=[
            candidate(
                "cited",
                "Forgetting events",
                2019,
                cited=True,
                reference_id="r1",
                polarity="supporting",
                citations=citing,
            ),
            candidate(
                "uncited", uncited_title, 2020, problem_similarity=0.5, method_similarity=0.8
            ),
            candidate(
                "other", "Learning with noise", 2018, problem_similarity=0.7, method_similarity=0.3
            ),
        ],
        searches=[Search(source="Local library", state="searched", results=2)],
        references=[
            ReferenceCheck(
                reference_id="r1", title="Forgetting events", state="found", treatment="mentioned"
            )
        ],
    )
    return found.but(places=choose_places(found.candidates))


def small_assessment(paper, graph, found, verdict=VERDICT, overlap="anticipated"):
    uncited = next(c for c in found.candidates if c.work.id == "uncited")
    match = Passage(candidate=uncited, sentence="We drop bad examples.", similarity=0.8)
    against = Statement(text="It was done before.", node_id="claim-1", work_id="uncited")
    return Assessment(
        rationale=Rationale(
            summary=f"About {paper.title}.", evidence_against=[against], conclusion="So it is old."
        ),
        verdict=verdict,
        findings=[Finding(claim=graph.node("claim-1"), overlap=overlap, matches=[match])],
        coverage=found.coverage(),
        provenance=Provenance(
            engine="local",
            model="by hand",
            inputs=inputs_fingerprint(paper, TERMS, GraphEdits(), NeighbourEdits()),
            submitted=SubmissionDate(day=TERMS.date),
            created=dt.datetime(2024, 1, 1, tzinfo=dt.UTC),
            seconds=1,
        ),
    )


def store_assessed(paper=None, graph=None, found=None, **assessment):
    """Put an assessed paper in the workspace, and return its id."""
    paper, found = paper or small_paper(), found or small_neighbourhood()
    graph = graph or small_graph(paper)
    dossier = new_dossier(
        paper.title.encode(),
        "paper.md",
        choices=Choices(policy=TERMS),
        as_read=paper,
        extracted=graph,
        found=found,
        assessments=[small_assessment(paper, graph, found, **assessment)],
    )
    Workspace().add(dossier, paper.title.encode())
    return dossier.id


def stored(paper_id):
    return Workspace().get(paper_id)


def change_elsewhere(paper_id, **changes):
    """Save choices as another tab would."""
    dossier = stored(paper_id)
    Workspace().choose(paper_id, dossier.revision, dossier.choices.but(**changes))


def rule(paper_id, claim, novelty):
    """Rule on a claim as its card does."""
    RulingField(paper_id=paper_id, claim=claim).change(lambda entry: entry.but(choice=novelty))
    return papers.get(paper_id)
