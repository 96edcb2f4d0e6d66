import json

from click.testing import CliRunner

from graphmind.core.cli import main


def run(*arguments):
    result = CliRunner().invoke(main, ["reviews", *arguments], catch_exceptions=False)
    return result.exit_code, result.output


def add(tmp_path, title, score, *options):
    (file := tmp_path / "reviews.csv").write_text(f"title,review,novelty\n{title},Fine.,{score}")
    return run("add", str(file), *options)


def test_a_scale_is_asked_for_once_for_its_form(tmp_path):
    status, said = add(tmp_path, "Gates", 3)
    assert (status, "scale is not stated" in said) == (0, True)
    assert add(tmp_path, "Moats", 5)[0] == 1
    assert (
        "2 or less counts as novel" in add(tmp_path, "Moats", 5, "--scale", "5-1", "--dry-run")[1]
    )
    add(tmp_path, "Moats", 5, "--scale", "1-5")
    assert "1 to 5, as for this form before" in add(tmp_path, "Walls", 3)[1]
    listed = json.loads(run("list", "--json")[1])["papers"]
    assert [paper["reviews"][0]["scale"] for paper in listed] == [[1, 5]] * 3


def test_one_paper_can_be_listed(tmp_path):
    for title in ("Gates", "Moats"):
        add(tmp_path, title, 2)
    for command in ("list", "notes"):
        said = run(command, "--paper", "moats")[1]
        assert ("Moats" in said, "Gates" in said) == (True, False)
    assert run("list", "--paper", "Walls")[0] == 1
