import csv
import datetime as dt
import json

import pytest

from graphmind.core.benchmark import installed_sets
from graphmind.core.benchmark.evidence import misses, rankings
from graphmind.core.benchmark.evidence.rankings import (
    Benchmark,
    NamedWork,
    Ranking,
    ReviewedPaper,
    System,
)
from graphmind.core.benchmark.evidence.recall import answers, by_age, recall, share_in_library
from graphmind.core.support.errors import BadInput

OLD = NamedWork(id="old", title="An Old Work", year=2019, objected=True)
NEW = NamedWork(id="new", title="A New Work", year=2025)
ABSENT = NamedWork(id="absent", title="A Preprint", in_library=False)
PAPERS = [
    ReviewedPaper(id="p", title="P", named=[OLD, NEW, ABSENT]),
    ReviewedPaper(id="q", title="Q", named=[NEW]),
]
OURS = System(name="Ours", rankings={"p": Ranking(ranks={"old": 7, "new": 1})})


@pytest.fixture
def benchmark(tmp_path, monkeypatch):
    monkeypatch.setattr(rankings, "SHIPPED", tmp_path / "shipped.json.gz")
    facts = {"venue": "V", "deadline": dt.date(2025, 9, 24), "library_size": 2, "ranker": ""}
    Benchmark(**facts, commit="", papers=PAPERS, systems=[OURS]).save(rankings.SHIPPED)
    return rankings.load()


def shares(papers, system, *depths):
    return [estimate.value for estimate in recall(papers, system, depths)]


def test_recall_is_a_mean_over_papers_of_the_works_in_the_library(benchmark):
    assert shares(answers(benchmark, objections=False), OURS, 1, 7) == [0.25, 0.5]
    assert shares(answers(benchmark, objections=True), OURS, 6, 7) == [0, 1]
    assert shares(by_age(answers(benchmark, objections=False), 2025)["Older"], OURS, 7) == [1]
    assert share_in_library(benchmark, objections=False) == 0.75


def test_rankings_are_imported_by_title_or_id_from_either_format(benchmark, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"id": "p", "ranking": ["x", "an old work", "new"]}')
    (tmp_path / "b.csv").write_text("id,work,rank\np,new,3\np,An Old Work,2\np,x,1\n")
    for name in ("a.jsonl", "b.csv", "b.csv"):
        imported = rankings.import_rankings(tmp_path / name, name)
        assert imported.rankings["p"].ranks == {"old": 2, "new": 3}
        assert imported.rankings["p"].first[-1] == NEW.title
    (tmp_path / "b.csv").write_text("id,work,rank\np,new,40\n")
    hits_only = rankings.import_rankings(tmp_path / "b.csv", "b.csv").rankings["p"]
    assert (hits_only.ranks, hits_only.first) == ({"new": 40}, ())
    assert len(rankings.load().systems) == 3
    rankings.remove(imported)
    assert len(rankings.load().systems) == 2
    (tmp_path / "c.csv").write_text("id,work\nz,new\n")
    with pytest.raises(BadInput, match="No id"):
        rankings.import_rankings(tmp_path / "c.csv", "C")
    (tmp_path / "c.csv").write_text("id,work\np,CorpusId:1\n")
    with pytest.raises(BadInput, match="by title or by library id"):
        rankings.import_rankings(tmp_path / "c.csv", "C")


def test_a_case_tells_absent_from_too_low_and_gains_the_reviewers_words(benchmark, tmp_path):
    named = [{"work": "old", "mentions": [{"said": ["Done before."]}]}]
    paper = {"id": "p", "title": "P", "abstract": "We do it.", "named": named}
    (tmp_path / "named.jsonl").write_text(json.dumps(paper))
    installed_sets.install_file(tmp_path / "named.jsonl")
    rows = csv.DictReader(misses.export(PAPERS[:1], OURS, 5).decode("utf-8-sig").splitlines())
    assert [(row["outcome"], row["reviewer_said"]) for row in rows] == [
        ("Ranked too low", "Done before."),
        ("Found", ""),
        ("Not in the library", ""),
    ]


def test_the_shipped_benchmark_has_every_ranking_of_every_system():
    shipped = rankings.load()
    assert [system.name for system in shipped.systems] == ["GraphMind", "Topic vectors", "BM25"]
    assert all(s.rankings.keys() == {p.id for p in shipped.papers} for s in shipped.systems)


def test_a_file_of_ids_and_named_works_alone_installs_the_sentences(benchmark, tmp_path):
    named = [{"work": "old", "mentions": [{"said": "Done before."}]}]
    rows = [{"id": "q", "named": []}, {"id": "p", "named": named}]
    (tmp_path / "named.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert "sentences about 1 paper" in installed_sets.install(tmp_path / "named.jsonl")
    assert (misses.sentences(), installed_sets.names()) == ({"p": {"old": ["Done before."]}}, [])


def test_the_export_of_a_filter_has_only_the_works_that_pass_it(benchmark):
    shown = misses.papers_with("too_low", PAPERS, OURS, 5, objections=False)
    rows = csv.DictReader(misses.export(shown, OURS, 5).decode("utf-8-sig").splitlines())
    assert [(row["id"], row["work_id"]) for row in rows] == [("p", "old"), ("q", "new")]
