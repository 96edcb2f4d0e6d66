import json

import pytest
from click.testing import CliRunner

from graphmind.core.cli import main
from graphmind.core.library import Library
from helpers.anthologies import serve_anthologies
from helpers.library_sources import serve_library_sources
from helpers.preprints import preprint
from helpers.server import Reply
from helpers.works import WORKS

PAPER = """# Folding Origami Cranes with a Robot

## Abstract
We teach a gripper to fold paper cranes from ten demonstrations.

## Introduction
Paper is hard to model.
"""


def run(*arguments):
    return CliRunner().invoke(main, ["library", *map(str, arguments)])


@pytest.fixture
def works(tmp_path):
    (folder := tmp_path / "lists").mkdir()
    (folder / "works.jsonl").write_text("\n".join(work.model_dump_json() for work in WORKS))
    return folder / "works.jsonl"


def test_add_then_search_earlier_years(works, tmp_path):
    assert "5 papers added, 1 without a year, 1 without an abstract" in run("add", works).stdout
    assert "5 already in the library" in run("add", works).stdout
    queries = [
        {"id": "a", "title": "Bandits with late feedback", "abstract": None, "year": 2020},
        {"id": 7, "title": "Bandits with late feedback", "year": "2019"},
        {"id": "undated", "title": "Tactile robot hands"},
    ]
    (tmp_path / "queries").write_text("\n".join(map(json.dumps, queries)))
    result = run("search", "--queries", tmp_path / "queries", "--top", 3)
    first, second, third = map(json.loads, result.stdout.splitlines())
    assert first == {"id": "a", "results": ["bandits", "pruning"]}
    assert second == {"id": 7, "results": ["pruning"]}
    assert third["results"][0] == "grasping"


def test_a_folder_of_lists_and_papers(works):
    (works.parent / "cranes.md").write_text(PAPER)
    (works.parent / "table.txt").write_text("Title\tYear\nSaved by a Spreadsheet\t2001\n")
    assert "holds 7 papers" in run("add", works.parent).stdout
    assert "ten demonstrations" in Library.default().search_title("origami")[0].abstract


def test_a_bad_file_fails_the_command_but_not_the_other_files(works, tmp_path):
    (tmp_path / "nameless.jsonl").write_text('{"name": "No title"}')
    result = run("add", tmp_path / "absent.csv", tmp_path / "nameless.jsonl", works)
    assert result.exit_code == 1
    assert "absent.csv" in result.stderr
    assert "nameless.jsonl has a title" in result.stderr
    assert len(Library.default()) == 5


def test_searching_an_empty_library_is_an_error(works):
    result = run("search", "--queries", works)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "empty" in result.stderr


def test_fetch_then_info(monkeypatch):
    with serve_anthologies(monkeypatch):
        result = run("fetch", "--only", "anthologies")
    assert "[3/3] P19.xml" in result.stderr
    lines = run("info").stdout.splitlines()
    assert lines[2].startswith("        3  2022       colt  (lacks 2023–20")
    assert "Not downloaded from arXiv: cs.LG, cs.CL, cs.CV and stat.ML." in lines
    summary = json.loads(run("info", "--json").stdout)
    assert (summary["papers"], summary["holes"][0]["missing"][:2]) == (4, [2023, 2024])
    assert {"venue": "acl", "year": 2019, "papers": 1} in summary["coverage"]


def test_works_and_imports_are_listed_and_removed(works):
    (works.parent / "cranes.md").write_text(PAPER)
    run("add", works.parent)
    assert run("list", "delayed", "rewards").stdout.startswith("bandits\t“Regret Bounds")
    assert len(run("list").stdout.splitlines()) == 6
    assert "2 papers removed. The library holds 4" in run("remove", "bandits", "pruning").stdout
    assert "no work with the id “bandits”" in run("remove", "bandits").stderr
    number = next(line for line in run("imports").stdout.splitlines() if "cranes" in line).split()[
        0
    ]
    assert "Origami" in run("list", "--import", number).stdout
    assert "1 paper removed" in run("remove", "--import", number).stdout
    assert "no import number" in run("remove", "--import", number).stderr
    assert run("remove").exit_code == 2
    [left] = json.loads(run("info", "--json").stdout)["imports"]
    assert (left["name"], left["works"]) == (str(works), 3)


def test_removed_anthologies_are_downloaded_afresh(monkeypatch, works):
    run("add", works)
    with serve_anthologies(monkeypatch):
        run("fetch", "--only", "anthologies")
        assert "4 papers removed" in run("remove", "--import", 2).stdout
        assert "4 papers added" in run("fetch", "--only", "anthologies").stdout


def test_fetching_a_category_once_makes_every_fetch_update_it(monkeypatch):
    with serve_library_sources(monkeypatch) as sources:
        sources.arxiv.records = [preprint(1, sets={"cs:cs:RO"})]
        assert "1 paper added" in run("fetch", "--arxiv", "cs.ro").stdout
        assert "reaches to about January 2025" in run("info").stdout
        sources.arxiv.records.append(preprint(6, changed=sources.arxiv.today, sets={"cs:cs:RO"}))
        assert "holds 2 papers" in run("fetch", "--only", "arxiv").stdout


def test_fetch_states_the_size_first_and_names_a_source_that_fails(monkeypatch):
    with serve_library_sources(monkeypatch) as sources:
        size = run("fetch", "--dry-run").stdout
        assert "GB to download" in size
        assert "minutes" in size
        assert not any(server.requests for server in vars(sources).values())
        sources.conferences.editions["icml", 2026] = Reply({"papers": []})
        result = run("fetch")
    assert result.stderr.startswith(size)
    assert (result.exit_code, "ICML 2026: icml.cc has changed" in result.stderr) == (1, True)
    assert "ICML 2026: icml.cc has changed" in run("info").stdout
