import json

from click.testing import CliRunner

from graphmind.core.cli import main
from helpers.chair import OBJECTION, table


def run(*arguments):
    return CliRunner().invoke(main, ["reviews", *map(str, arguments)], catch_exceptions=False)


def test_adding_asks_then_says_what_it_used_and_left(tmp_path):
    (file := tmp_path / "a.csv").write_bytes(
        table(["Reviewer", "Remarks", "Novelty", "Email"], ["Ann", OBJECTION, "3/10", "a@b.c"])
    )
    asked = run("add", file)
    assert asked.exit_code == 1
    assert all(flag in asked.output for flag in ("--scale", "--paper", "Nothing was imported"))

    answers = "--scale", "1-10", "--paper", "Gates", "--column", "Remarks=text"
    assert "Nothing was stored" in run("add", file, *answers, "--dry-run").output
    assert json.loads(run("list", "--json").output) == {"papers": []}
    added = run("add", file, *answers).output
    assert "Remarks (review text)" in added
    assert "Left out: Email." in added

    (paper,) = json.loads(run("list", "--json").output)["papers"]
    (review,) = paper["reviews"]
    (objection,) = review["objections"]
    assert (paper["title"], review["reviewer"], review["novelty"]) == ("Gates", "Ann", 3)
    assert (objection["text"], objection["works"]) == (OBJECTION, ["DivideMix"])
    assert "Ann: novelty 3, 1 objection, 1 open" in run("list").output
    assert "## Left open" in run("notes").output
    assert "Removed 1 review" in run("undo").output
    assert "no import" in run("undo").output
