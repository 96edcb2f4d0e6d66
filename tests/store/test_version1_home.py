"""A whole home that the first release (117b244) wrote, from invented papers and a dummy key.

Never make it again: add a folder for a new version instead.
"""

import json
import tarfile
from pathlib import Path

import pytest
import streamlit as st

from graphmind.components.navigation import TITLES
from graphmind.core.benchmark import tags
from graphmind.core.store.reviews import reviews_of
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.settings import load_key, load_settings
from helpers.benchmark import graphmind, scored
from helpers.pages import open_page, shown

PAPER = "7e428c23d5b5"
TITLE = "Pruning Graph Networks by Spectral Edge Scores"
EARLIER = "Training Graph Networks on Sampled Neighbours"
RUNS = {  # With their accuracy and AUROC.
    "toy-graphmind-local-ff89af86": (0.75, 1.0),
    "toy-always-novel-rule-ce6cf79c": (0.5, 0.5),
    "toy-oracle-imported-ee06ec57": (0.75, 0.5),
}


@pytest.fixture(autouse=True)
def old_home(home):
    with tarfile.open(Path(__file__).with_name("version1") / "home.tar.xz") as archive:
        archive.extractall(home, filter="data")
    st.cache_resource.clear()


def output(*arguments):
    result = graphmind(*arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_settings_and_keys():
    settings = load_settings()
    assert (settings.window_months, settings.share_queries) == (4, True)
    assert (settings.llm.base_url, settings.llm.context_tokens) == ("http://127.0.0.1:9/v1", 8192)
    assert (settings.llm.extraction_model, settings.llm.assessment_model) == ("small", "large")
    assert (load_key("llm"), load_key("semantic_scholar")) == ("not-a-real-key", "nor-is-this")


def test_the_library_is_searched_and_added_to(tmp_path):
    info = json.loads(output("library", "info", "--json"))
    assert info["papers"] == 5
    assert {"venue": "colt", "year": 2019, "papers": 1} in info["coverage"]

    (path := tmp_path / "rows.jsonl").write_text('{"id": "new", "title": "Late bandit feedback"}')
    found = json.loads(output("library", "search", "--queries", path))
    assert (found["results"][0], len(found["results"])) == ("bandits", 5)
    assert "holds 6 papers" in output("library", "add", path)


def test_the_data_set():
    assert "toy" in output("dataset", "list").split()
    assert "2022 12 100.0% 50.0% 50.0%" in " ".join(output("dataset", "stats", "toy").split())


@pytest.mark.parametrize("name", RUNS)
@pytest.mark.slow
def test_a_run_keeps_its_scores(name):
    assert f"{name}: 4 of 4 papers, 0 failed" in output("bench", "list")
    (result,) = json.loads(output("bench", "report", name, "--json"))["results"]
    assert (result["methods"][0]["accuracy"], result["methods"][0]["auroc"]) == RUNS[name]


def test_tags():
    assert tags.causes_of([("toy", scored(0))]) == {"forum00000": "Misled by the wording"}


@pytest.mark.slow
def test_the_papers_with_what_the_reviewer_added():
    workspace = Workspace()
    assert [row.name for row in workspace.overviews()] == [
        "Folding Origami Cranes with a Robot",
        TITLE,
    ]
    dossier = workspace.get(PAPER)
    assert (dossier.state, dossier.verdict.probability) == ("Assessed", 0.3414)
    assert dossier.choices.notes == "Compare with the spectral scores."
    assert dossier.choices.own_verdict == "not_novel"
    assert dossier.neighbourhood.find("sampling").work.title == EARLIER
    assert workspace.file(PAPER).startswith(b"%PDF")
    assert (len(reviews_of(workspace, PAPER)), len(workspace.requests(PAPER))) == (2, 1)


@pytest.mark.slow
@pytest.mark.parametrize("name", TITLES)
def test_every_page_opens(name):
    expected = {"assessment": TITLE, "compare": "A novel and simple", "leaderboard": "GraphMind"}
    page = open_page(name, paper=PAPER)
    assert expected.get(name, "") in shown(page)
    assert not page.error
