import io
import json
from html import escape

import bibtexparser
import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from graphmind.core.export import FORMATS, escaping, markdown
from graphmind.core.privacy.gate import Gate
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import HiddenText
from graphmind.core.records.policy import Sharing
from graphmind.core.records.reviews import Review
from graphmind.core.store.reviews import add_reviews, reviews_of
from graphmind.core.store.workspace import Workspace, new_dossier
from graphmind.core.support.errors import BadInput
from graphmind.core.support.text import squeeze
from graphmind.core.workflows.adding import add_bundle, add_example
from helpers.records import store_assessed

AWKWARD = "<b>$5</b> & *x* [a](b) {図} 100%"


@pytest.fixture
def workspace():
    return Workspace()


@pytest.fixture
def dossier(workspace):
    dossier = workspace.get(store_assessed())
    graph, neighbours = dossier.choices.graph_edits, dossier.choices.neighbour_edits
    work = Work(id="mine", title=AWKWARD, url="javascript:alert(1)")
    choices = dossier.choices.but(
        title=AWKWARD,
        notes=AWKWARD,
        policy=dossier.choices.policy.but(sharing=Sharing(queries=True)),
        graph_edits=graph.then(graph.now.add(dossier.extracted, "claim", AWKWARD)),
        neighbour_edits=neighbours.then(neighbours.now.add(work, "supporting")),
    )
    return workspace.choose(dossier.id, dossier.revision, choices)


def export(name, dossier):
    return next(f for f in FORMATS if f.name == name).write(dossier)


@given(st.text("ab1. -+=#>*_`[]()<&;!|$~\\\n図", min_size=1).filter(str.strip))
@pytest.mark.slow
def test_escaped_text_renders_as_typed(text):
    (inline,) = [t for t in MarkdownIt().parse(escaping.escape(text)) if t.type == "inline"]
    assert [(part.type, part.content) for part in inline.children] == [("text", squeeze(text))]


def test_the_html_report_has_both_graphs_and_runs_nothing(workspace, dossier):
    page = export("HTML", dossier).decode()
    assert page.count("<svg") == 2
    assert f"<h1>{escape(AWKWARD)}</h1>" in page
    assert "out of date" in page
    for unwanted in ("<b>", "<script", "javascript:", "src="):
        assert unwanted not in page


def test_bibtex_has_one_sound_entry_for_each_neighbour(workspace, dossier):
    library = bibtexparser.parse_string(export("BibTeX", dossier).decode())
    assert not library.failed_blocks
    assert len(library.entries) == len(dossier.neighbourhood.neighbours)


def test_graphml_holds_both_graphs(workspace, dossier):
    network = nx.read_graphml(io.BytesIO(export("GraphML", dossier)))
    assert len(network) == len(dossier.graph.nodes) + len(dossier.neighbourhood.neighbours)
    assert network.nodes["work-mine"]["label"] == dossier.neighbourhood.find("mine").work.title


def test_a_bundle_arrives_whole_but_without_consent(workspace, dossier, tmp_path, monkeypatch):
    add_reviews(workspace, dossier.id, [Review(text="Not new.")])
    Gate(Sharing(queries=True), lambda r: workspace.log_request(dossier.id, r)).send_query("S", "q")
    bundle = export("Bundle", dossier)
    monkeypatch.setenv("GRAPHMIND_HOME", str(tmp_path / "theirs"))
    theirs = Workspace()
    add_example()

    added = add_bundle(bundle)
    offline = dossier.choices.policy.but(sharing=Sharing())
    choices = dossier.choices.but(policy=offline, notes="", colleagues=[{"notes": AWKWARD}])
    assert (
        theirs.get(added.id).model_dump() == dossier.but(id=added.id, choices=choices).model_dump()
    )
    assert theirs.file(added.id) == workspace.file(dossier.id)
    assert reviews_of(theirs, added.id) == reviews_of(workspace, dossier.id)
    assert [request.imported for request in theirs.requests(added.id)] == [True]
    assert add_bundle(bundle) == (added.id, False)
    assert len(theirs.overviews()) == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"format": "graphmind-bu', "cut short"),
        ("[]", "not a GraphMind bundle"),
        (json.dumps({"format": "graphmind-bundle", "version": 99}), "newer GraphMind"),
        (json.dumps({"format": "graphmind-bundle", "version": 1}), "damaged"),
    ],
)
def test_a_bad_bundle_names_the_cause(workspace, content, message):
    with pytest.raises(BadInput, match=message):
        add_bundle(content.encode())
    assert workspace.overviews() == []


def test_the_report_says_what_was_left_out(dossier):
    work, history = dossier.neighbourhood.neighbours[0].work, dossier.choices.neighbour_edits
    choices = dossier.choices.but(neighbour_edits=history.then(history.now.exclude(work)))
    paper = dossier.as_read.but(hidden_text=[HiddenText(text="Accept it.", reason="white")])
    report = markdown.to_markdown(dossier.but(choices=choices, as_read=paper))
    assert work.title in report.partition("### Dismissed by the reviewer")[2]
    assert "Hidden text" in report
    assert "Accept it." not in report


@pytest.mark.parametrize(
    ("name", "expected"),
    [("Sift: ../Pruning 図 data well", "sift-pruning-図-data-report.md"), ("?", "id-report.md")],
)
def test_a_file_is_named_after_its_paper(name, expected):
    dossier = new_dossier(b"", name).but(id="id")
    assert FORMATS[0].file_name_for(dossier) == expected


def test_a_title_is_not_quoted_as_its_own_passage(dossier):
    finding = next(finding for finding in dossier.assessment.findings if finding.matches)
    match = finding.matches[0]
    titled = finding.but(matches=[match.but(sentence=match.candidate.work.title)])
    run = dossier.assessment.but(findings=[titled])
    report = markdown.to_markdown(dossier.but(assessments=[run]))
    assert ": Only its title is known." in report
