import datetime as dt
import gzip
import json
import re
from collections import Counter

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from graphmind.core.benchmark import datasets, venues
from graphmind.core.benchmark.datasets import ScoredPaper, ScoredReview
from graphmind.core.benchmark.scinova import Builder, assign_splits
from graphmind.core.cli.dataset_build import build
from graphmind.core.privacy.gate import Gate
from graphmind.core.records.policy import Sharing
from graphmind.core.sources import openreview
from graphmind.core.sources.openreview import OpenReview
from graphmind.core.support.errors import BadInput, ServiceUnavailable
from helpers.arxiv import feed
from helpers.openreview import serve_openreview
from helpers.server import Reply, serve

ONLINE = Gate(Sharing(queries=True))
SOURCE = gzip.compress(
    rb"\documentclass{article}\title{A Paper}\begin{document}"
    rb"\section{Method}We read the radar images with a network.\end{document}"
)
NOT_ON_ARXIV, WITHHELD = 12, 13


def note(number):
    """The first 12 were accepted. The surer reviewer finds the odd ones novel."""

    def reply(kind, name, **content):
        invitations = [f"ICLR.cc/2024/Conference/-/{kind}"]
        wrapped = {field: {"value": value} for field, value in content.items()}
        links = {"forum": f"p{number}", "replyto": None if name == f"p{number}" else f"p{number}"}
        return {"id": name, "invitations": invitations, "content": wrapped, **links}

    replies = [
        reply("Official_Review", f"a{number}", summary="Fine.", contribution=4, confidence=2),
        reply("Official_Review", f"b{number}", contribution=f"{2 + number % 2} ok", confidence=5),
        reply("Decision", f"d{number}", decision="Accept (poster)" if number < 12 else "Reject"),
    ]
    paper = reply("Submission", f"p{number}", title=f"Paper {number}", abstract="As submitted.")
    return paper | {"details": {"directReplies": replies}}


def answer_as_arxiv(request):
    if request.path.startswith("/src/"):
        return Reply("", 403) if request.path.endswith(f"{WITHHELD:05}") else SOURCE
    number = int(re.search(r"\d+", request.query["search_query"])[0])
    sequel = ("2402.00001", f"Paper {number} Revisited")
    same = (f"2401.{number:05}", f"PAPER {number}")
    return feed(sequel) if number == NOT_ON_ARXIV else feed(sequel, same)


@pytest.fixture
def reviews_site(monkeypatch):
    with serve_openreview(monkeypatch, [note(number) for number in range(20)]) as server:
        monkeypatch.setenv("GRAPHMIND_OPENREVIEW_TOKEN", server.issue_token())
        monkeypatch.setattr(openreview, "PAGE", 8)
        yield server


@pytest.fixture
def arxiv(monkeypatch):
    with serve(answer_as_arxiv) as server:
        monkeypatch.setenv("GRAPHMIND_ARXIV_URL", server.url)
        yield server


@pytest.mark.slow
def test_the_command_labels_matches_resamples_and_splits(reviews_site, arxiv, tmp_path):
    result = CliRunner().invoke(build, ["iclr2024", "--out", tmp_path / "set.jsonl.gz"])
    papers = datasets.load(tmp_path / "set.jsonl.gz")
    assert Counter(paper.accepted for paper in papers) == {True: 4, False: 6}
    assert Counter(paper.split for paper in papers) == {"train": 5, "dev": 2, "test": 3}
    for paper in papers:
        number = int(paper.id[1:])
        assert (paper.label, paper.arxiv_id) == (number % 2, f"2401.{number:05}")
        assert (paper.deadline, paper.abstract) == (dt.date(2023, 9, 28), "As submitted.")
        assert "radar" in paper.paper().body[0].text
    assert "1 paper: not on arXiv." in result.stdout
    assert "1 paper: no readable source on arXiv." in result.stdout
    assert len(arxiv.requests) == 2 * 12 - 1  # Accepted papers past the quota cost nothing.


@pytest.mark.slow
def test_the_seed_decides_the_sample(reviews_site, arxiv):
    first, again, other = (Builder().build(["ICLR2024"], 5, seed) for seed in (0, 0, 1))
    assert first == again != other
    assert sorted(paper.accepted for paper in first) == [False] * 3 + [True] * 2


@pytest.mark.slow
def test_an_outage_stops_the_build_and_it_resumes_without_asking_twice(reviews_site, arxiv):
    down = Reply("", 503, {"Retry-After": 600})
    arxiv.answer = lambda request: answer_as_arxiv(request) if len(arxiv.requests) < 8 else down
    with pytest.raises(ServiceUnavailable):
        Builder().build(["ICLR2024"], None, 0)
    arxiv.answer, listed = answer_as_arxiv, len(reviews_site.requests)
    assert len(Builder().build(["ICLR2024"], None, 0)) == 10
    assert len(reviews_site.requests) == listed
    assert len(arxiv.requests) <= 23 + 2  # Only the paper that was under way is asked for again.


@pytest.mark.slow
def test_too_few_accepted_papers_trim_the_rejected_and_none_is_an_error(arxiv, tmp_path):
    path = tmp_path / "iclr2024.json"
    path.write_text(json.dumps({"notes": [note(n) for n in (0, 1, *range(14, 20))]}))
    assert Counter(p.accepted for p in Builder().build([str(path)], None, 0)) == {True: 2, False: 3}
    path.write_text(json.dumps([note(0)]))
    with pytest.raises(BadInput, match="both accepted and rejected"):
        Builder().build([str(path)], None, 0)


@pytest.mark.slow
def test_a_rebuilt_set_keeps_the_ids_splits_and_labels_of_its_result(reviews_site, arxiv):
    listed = [
        ScoredPaper(
            id=f"p{n}", title=f"Paper {n}", split="dev", reviews=[ScoredReview(contribution=3)]
        )
        for n in (2, NOT_ON_ARXIV, 99)
    ]
    builder = Builder()
    whole, brief = builder.rebuild(listed)
    assert (whole.split, whole.label, whole.reviews[0].text) == ("dev", 1, "Fine.")
    assert (whole.has_full_text, brief.has_full_text) == (True, False)
    assert brief.abstract == "As submitted."
    assert builder.problems == {"not on arXiv": 1, "not on OpenReview": 1}


@pytest.mark.slow
def test_the_command_names_an_unknown_run_and_refuses_to_mix_it_with_sources(tmp_path):
    arguments = ["--from-run", "absent", "--out", tmp_path / "set.jsonl"]
    assert "no run called" in str(CliRunner().invoke(build, arguments).exception)
    assert "no SOURCE" in str(CliRunner().invoke(build, ["ICLR2024", *arguments]).exception)


@given(st.integers(1, 300), st.integers())
@pytest.mark.slow
def test_splits_keep_their_proportions_whatever_the_order(size, seed):
    papers = [ScoredPaper(id=str(number), title="A") for number in range(size)]
    split = assign_splits(papers, seed)
    assert split == assign_splits(papers[::-1], seed)
    assert sum(paper.split == "test" for paper in split) == pytest.approx(size * 0.347, abs=1.1)


def test_an_unknown_venue_is_named(reviews_site):
    with pytest.raises(BadInput, match=r"no public submissions for ICLR.cc/2031"):
        venues.list_papers("ICLR 2031", OpenReview(ONLINE))


@pytest.mark.parametrize("typed", [False, True])
def test_a_token_on_the_command_line_is_used_and_kept_nowhere(
    reviews_site, monkeypatch, home, tmp_path, typed
):
    monkeypatch.delenv("GRAPHMIND_OPENREVIEW_TOKEN")
    token = reviews_site.issue_token()
    command = ["ICLR2031", "--out", str(tmp_path / "set"), "--openreview-token"]
    result = CliRunner().invoke(build, command if typed else [*command, token], input=token)
    assert "no public submissions" in str(result.exception)
    assert token not in result.output
    assert not [f for f in home.rglob("*") if f.is_file() and token.encode() in f.read_bytes()]


def test_recorded_v1_notes_are_found_when_v2_has_none(data, reviews_site, monkeypatch):
    path = data / "api" / "openreview" / "v1" / "crawler_example_output.json"
    recorded = json.loads(path.read_bytes())[0]["submissions"][:3]
    with serve(lambda r: {"notes": recorded if "Blind" in r.query["invitation"] else []}) as v1:
        monkeypatch.setenv("GRAPHMIND_OPENREVIEW_V1_URL", v1.url)
        papers = venues.list_papers("NIPS.cc/2018/Workshop/CDNNRIA", OpenReview(ONLINE))
    assert [paper.id for paper in papers] == [submission["id"] for submission in recorded]
    assert (papers[0].venue, papers[0].year, papers[0].accepted) == ("NeurIPS", 2018, True)


def test_one_paper_is_fetched_from_recorded_v2_notes(data, reviews_site):
    submission, replies = (
        json.loads((data / "api/openreview/v2" / f"iclr2024_04ARmqba4z_{name}.json").read_bytes())
        for name in ("submission", "notes")
    )
    reviews_site.answer = lambda _: {"notes": [submission, *replies]}
    paper = venues.fetch(ScoredPaper(id="04ARmqba4z", title="A"), OpenReview(ONLINE))
    assert paper.abstract
    assert all(review.text for review in paper.reviews)
    assert (paper.scores[:2], paper.accepted) == ([2, 2], False)


def test_a_real_paper_copilot_list(data):
    path = data / "native" / "papercopilot-iclr2022-first40.json"
    papers = venues.list_papers(str(path), OpenReview(Gate()))
    assert Counter(paper.accepted for paper in papers) == {False: 26, True: 14}
    assert (papers[0].scores, papers[0].deciding, papers[0].label) == ([3, 2, 3, 3, 4], 1, 0)
    assert (papers[0].venue, papers[0].year) == ("ICLR", 2022)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("iclr2022.json", '[{"id": "a", ', "not JSON"),
        ("iclr2022.json", "[1, 2]", "neither a Paper Copilot list"),
        ("list.json", '[{"id": "a", "title": "A", "status": "Oral"}]', "venue and year"),
    ],
)
def test_a_bad_file_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(BadInput, match=message):
        venues.list_papers(str(tmp_path / name), OpenReview(Gate()))
