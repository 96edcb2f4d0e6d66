import datetime as dt
import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

import graphmind
from graphmind.core import example
from graphmind.core.cli import COMMANDS, main
from graphmind.core.records.graph import NODE_TYPES
from graphmind.core.records.neighbours import GROUPS
from graphmind.core.workflows import papers
from helpers.openalex import record, serve_openalex

pytestmark = pytest.mark.slow


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_a_real_review_copy_gets_a_graph_four_groups_and_an_assessment(data):
    assert run("library", "add", data / "library/papers-to-2019.jsonl.xz").exit_code == 0
    pdf = data / "papers/pdf-only/iclr2020-review-relational-meta.pdf"
    result = json.loads(run("assess", pdf, "--offline", "--date", "2019-09-25", "--json").stdout)
    assert {node["type"] for node in result["graph"]["nodes"]} == set(NODE_TYPES)
    assert result["graph"]["problems"] == []
    assert {neighbour["group"] for neighbour in result["neighbours"]} == set(GROUPS)
    assert max(neighbour["year"] for neighbour in result["neighbours"]) <= 2019
    assessment = result["assessment"]  # ICLR 2022's reviewers called the top 54% novel.
    assert assessment["label"] == (assessment["standing"]["percentile"] >= 46)
    assert "Hierarchically Structured Meta-learning" in result["assessment"]["rationale"]


def test_without_a_library_the_output_says_what_was_not_searched():
    output = run("assess", example.PAPER).stdout
    assert "Supporting citations" in output
    assert "Uncited work was not searched" in output


def test_the_python_api_returns_what_the_command_prints():
    printed = json.loads(run("assess", example.PAPER, "--date", "2023-09-28", "--json").stdout)
    returned = graphmind.assess(example.PAPER, date=dt.date(2023, 9, 28))
    for result in (printed, returned):
        del result["assessment"]["seconds"]
    assert returned == printed
    assert graphmind.parse(example.PAPER) == printed["paper"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.pdf"], "neither a file nor an arXiv id"),
        (["A pasted abstract. " * 50], "neither a file nor an arXiv id"),
        ([""], "neither a file nor an arXiv id"),
        (["1706.03762", "--offline"], "Drop --offline"),
        ([example.PAPER, "--engine", "llm"], "base URL"),
    ],
)
def test_bad_input_gets_one_message(arguments, message):
    result = run("assess", *arguments, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_a_bad_file_is_refused_cleanly_while_the_model_loads(tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(b"%PDF-1.4 and no more")
    program = [sys.executable, "-c", "from graphmind.core.cli import main; main()"]
    result = subprocess.run([*program, "assess", path], capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr == "Error: a.pdf is truncated: its end is missing. Download it again.\n"


def test_help_imports_no_heavy_library():
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-c",
        "from graphmind.core.cli import main; main()",
    ]
    result = subprocess.run([*command, "--help"], capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert not imported & {"torch", "streamlit", "pandas", "numpy", "openai", "pydantic"}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_listed_command_exists(command):
    assert "Usage:" in run(command, "--help").stdout


def test_a_title_prints_on_a_terminal_that_lacks_its_letters(tmp_path):
    (path := tmp_path / "a.md").write_text("# Graphs 図\n\nSome text.", encoding="utf-8")
    result = CliRunner(charset="cp1252").invoke(main, ["parse", str(path)])
    assert result.stdout.startswith("Graphs \\u56f3")


def test_a_fault_of_the_system_gets_one_message(monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("graphmind.core.cli.parse.read_path", full)
    message = "Error: The disk is full. Free some space and try again.\n"
    assert run("parse", example.PAPER).stderr == message


def test_openalex_alone_finds_uncited_work_and_each_request_is_logged(monkeypatch):
    title = "Pruning training data when the hardest examples are wrong in coral surveys"
    with serve_openalex(monkeypatch, [record(1, title)]) as openalex:
        result = json.loads(run("assess", example.PAPER, "--search", "openalex", "--json").stdout)
    states = {search["source"]: search["state"] for search in result["searches"]}
    assert (states["Semantic Scholar"], states["OpenAlex"]) == ("not_searched", "searched")
    assert title in [neighbour["title"] for neighbour in result["neighbours"]]
    assert [sent.destination for sent in papers.requests()] == [openalex.url] * len(
        openalex.requests
    )


def test_questions_are_printed_with_their_places():
    assert "Questions about the experiments\n- In Table 1, " in run("assess", example.PAPER).stdout
    first, *_ = graphmind.assess(example.PAPER)["assessment"]["questions"]
    assert set(first) == {"kind", "text", "places"}
    assert (first["kind"], first["places"][0]["table"]) == ("within_deviation", "1")
