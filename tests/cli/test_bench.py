import json

import pytest

from graphmind.core.benchmark import datasets
from graphmind.core.lab.measure import Figure
from graphmind.core.library import Library
from graphmind.core.support.files import read_jsonl
from helpers.benchmark import FULL_TEXT, graphmind, scored, spare_the_transformer, write_set
from helpers.llm import rejection, serve_llm
from helpers.works import PRUNING, WORKS

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def no_transformer(monkeypatch):
    spare_the_transformer(monkeypatch)


def test_predicting_a_blind_file_with_an_empty_library(tmp_path):
    papers = [scored(2, text=FULL_TEXT), scored(1, split="train"), scored(0, abstract="")]
    blind = write_set(tmp_path, [paper.but(reviews=(), accepted=None) for paper in papers])
    result = graphmind(
        "bench", "predict", blind, "--method", "graphmind", "--out", tmp_path / "out"
    )
    *answered, failed = lines = list(read_jsonl(tmp_path / "out"))
    assert (result.exit_code, result.stdout) == (0, "")
    assert [line["id"] for line in lines] == [paper.id for paper in papers]
    assert all(line.keys() == {"id", "label", "probability"} for line in answered)
    labels = [line["label"] for line in sorted(answered, key=lambda line: line["probability"])]
    assert labels == sorted(labels)
    assert (failed["label"], failed["error"]) == (None, "Give both a title and an abstract.")
    assert "No earlier work will be found" in result.stderr
    assert "3 of 3 papers, 1 failed" in result.stderr


def test_run_import_list_and_report(tmp_path):
    assert "24 papers" in graphmind("dataset", "add", write_set(tmp_path)).output
    assert "Always novel (rule)" in graphmind("bench", "run", "toy", "--method", "tfidf").stdout
    graphmind("bench", "predict", "toy", "--method", "always-novel", "--out", tmp_path / "p.jsonl")
    assert graphmind("bench", "import", tmp_path / "p.jsonl", "toy", "--name", "Yes").exit_code == 0

    listed = [line.split(":")[0] for line in graphmind("bench", "list").output.splitlines()]
    names = [name for name in listed if name.startswith(("toy-tf-idf", "toy-yes"))]
    (result,) = json.loads(graphmind("bench", "report", *names, "--json").stdout)["results"]
    scores = {row["method"]: row for row in result["methods"]}
    assert scores["TF-IDF (local)"]["auroc"] == 1
    assert (scores["Yes (imported)"]["recall"], scores["Yes (imported)"]["spearman"]) == (1, None)


def test_an_llm_run_shows_its_size_and_fails_when_every_paper_does(tmp_path, monkeypatch):
    with serve_llm() as llm:
        for name, value in llm.environment.items():
            monkeypatch.setenv(name, value)
        llm.script["*"] = rejection("No.", 401)
        arguments = ("bench", "run", write_set(tmp_path), "--method", "basic", "--engine", "llm")
        refused = graphmind(*arguments)
        llm.script.clear()
        resumed = graphmind(*arguments)
    assert refused.stderr.startswith("Basic (llm: large): 8 papers, about 8 requests")
    assert refused.exit_code == 1
    assert "refused the API key" in refused.stderr
    assert "8 of 8 papers, 0 failed" in resumed.stderr


def test_a_cluster_gives_the_same_predictions(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    source = write_set(tmp_path, [scored(0), scored(1), scored(2, abstract="")])
    predict = ("bench", "predict", source, "--method", "basic", "--out")
    graphmind(*predict, tmp_path / "here")
    monkeypatch.setenv("GRAPHMIND_HOME", str(tmp_path / "another"))
    on_loopback = {"protocol": "tcp://", "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(n_workers=1, processes=False, **on_loopback) as cluster:
        graphmind(*predict, tmp_path / "there", "--scheduler", cluster.scheduler_address)
    assert (tmp_path / "there").read_text() == (tmp_path / "here").read_text()


def test_subset_stats_and_export_with_graphs(tmp_path):
    Library.default().add(WORKS)
    source = write_set(tmp_path, [scored(n, text=FULL_TEXT) for n in range(5)])
    assert "40.0%" in graphmind("dataset", "stats", source).output
    graphmind("dataset", "subset", source, "--size", 2, "--out", subset := tmp_path / "two.jsonl")
    graphmind("dataset", "export", subset, "--out", out := tmp_path / "graphs.jsonl.gz")
    assert sorted(paper.label for paper in datasets.load(out)) == [0, 1]
    for row in read_jsonl(out):
        assert "claim" in {node["type"] for node in row["graph"]["nodes"]}
        assert next(n for n in row["neighbours"] if n["title"] == PRUNING.title)["contexts"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("bench run nowhere", "neither a file nor an installed data set"),
        ("bench run {set} --split dev", "no dev split. It has: test, train"),
        ("bench run {set} --engine llm", "needs a base URL"),
        ("bench run {set} --model gpt", "--model applies to"),
        ("bench predict {set} --out {set}", "would overwrite"),
        ("bench report nothing", "no run called"),
        ("bench measure nothing", "Choose from"),
        ("dataset subset {set} --out {set}.sub", "only 4"),
        ("dataset remove ../toy", "No data set called"),
        ("train verdict", "--data"),
    ],
)
def test_a_mistake_gets_one_message(tmp_path, arguments, message):
    result = graphmind(*(word.format(set=write_set(tmp_path)) for word in arguments.split()))
    assert result.exit_code != 0
    assert message in result.stderr


def test_measurements_are_found_by_file_name(tmp_path, monkeypatch):
    names = graphmind("bench", "measure").output.split()
    assert "citation_stance" in names
    assert not any(name.startswith("_") for name in names)
    figures = [Figure(name="Recall", value=0.25, target=0.3, note="on test")]
    monkeypatch.setattr("graphmind.core.lab.measure.citation_stance.measure", lambda _: figures)
    printed = graphmind("bench", "measure", "citation-stance", "--data", tmp_path).output
    assert printed == "Recall: 0.25 (target 0.3; on test)\n"
