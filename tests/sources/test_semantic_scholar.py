import asyncio
import datetime as dt
import logging
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml
from semanticscholar.ApiRequester import ApiRequester

from graphmind.core.privacy.gate import Gate
from graphmind.core.records.paper import Reference
from graphmind.core.records.policy import Sharing
from graphmind.core.records.query import Query
from graphmind.core.sources.base import Incomplete
from graphmind.core.sources.semantic_scholar import SemanticScholar
from graphmind.core.sources.terms import search_terms
from graphmind.core.sources.web import Service
from graphmind.core.support.errors import NotPermitted, ServiceUnavailable
from helpers.semantic_scholar import serve_semantic_scholar
from helpers.server import Reply, serve

KEY = "not-a-real-key"
NOW = {"Retry-After": 0}
QUERY = Query(title="Q&A #1: Sparse graphs", abstract="Confidential.", before=dt.date(2024, 6, 1))
MINING = "Mining association rules between sets of items in large databases"


def source(server, log=lambda _: None):
    return SemanticScholar(server.url, Gate(Sharing(queries=True), log), KEY)


def paper(name, **fields):
    return {"paperId": name, "title": name, "abstract": "Text.", "year": 2020, **fields}


def no_batch(reply):
    """Answers with `reply`, and knows nothing more about any paper."""
    return lambda request: [None] * len(request.json["ids"]) if request.body else reply


@pytest.fixture
def recorded(data):
    def reply(name, folder="cassettes"):
        path = data / "api" / "semantic-scholar" / folder / f"test_{name}.yaml"
        response = yaml.safe_load(path.read_text())["interactions"][0]["response"]
        body = response.get("content") or response["body"]["string"]
        return Reply(body, response.get("status_code") or response["status"]["code"])

    return reply


def test_ids_go_in_one_batch_and_keep_their_places(recorded):
    references = [Reference(id=str(n), title="", doi=f"10.1/{n}") for n in range(3)]
    references.append(Reference(id="3", title="", arxiv_id="1706.03762v5"))
    replies = [recorded("get_papers_return_not_found")]
    with serve(lambda r: replies.pop() if replies else [None] * len(r.json["ids"])) as server:
        works = source(server).find(references)
    assert server.requests[0].json["ids"][2:] == ["DOI:10.1/2", "ARXIV:1706.03762"]
    assert [work is not None for work in works] == [False, True, True, True]
    assert works[1].title.startswith("How Much Should We Trust")
    assert works[1].doi == "10.2139/ssrn.288970"


def test_a_title_match_must_really_match(recorded):
    reply = recorded("search_paper_match_title", "cassettes-all-fields")
    titles = [MINING.upper() + ".", "Mining association rules in text"]
    with serve(lambda _: reply) as server:
        right, wrong = source(server).find([Reference(id=t, title=t) for t in titles])
    assert (right.title, right.date, len(right.authors)) == (MINING, dt.date(1993, 6, 1), 3)
    assert wrong is None


def test_an_indexed_paper_gets_recommendations_from_all_years(recorded):
    reply = recorded("get_recommended_papers", "cassettes-all-fields")
    with serve(no_batch(reply)) as server:
        works = source(server).similar(QUERY.but(arxiv_id="2401.00001v2"), 30)
    assert server.requests[0].path.endswith("/forpaper/ARXIV:2401.00001")
    assert server.requests[0].query["from"] == "all-cs"
    assert len(works) == 30
    assert not [request for request in server.requests if "search" in request.path]


def test_an_unindexed_paper_falls_back_to_search(recorded):
    replies = [recorded("not_found"), {"total": 1, "data": [paper("found")]}]
    with serve(lambda _: replies.pop(0)) as server:
        works = source(server).similar(QUERY.but(arxiv_id="2401.00001"), 1)
    assert [work.title for work in works] == ["found"]


def test_search_does_not_walk_the_pages(recorded):
    with serve(no_batch(recorded("search_paper"))) as server:
        assert len(source(server).similar(QUERY, 30)) == 30
    assert len([request for request in server.requests if request.method == "GET"]) == 1


def test_nothing_found_is_an_empty_list(recorded):
    for reply in (recorded("empty_paginated_results"), {"total": 0, "data": None}):
        with serve(lambda _, reply=reply: reply) as server:
            assert source(server).similar(QUERY, 30) == []


def test_a_rejected_query_is_a_failure(recorded):
    reply = recorded("bad_query_parameters")
    with serve(lambda _: reply) as server, pytest.raises(ServiceUnavailable):
        source(server).similar(QUERY, 30)


def test_an_unknown_id_falls_back_to_the_title_and_an_unknown_title_is_not_found():
    replies = [
        Reply({"error": "No valid paper ids given"}, 400),
        Reply({"error": "Title match not found"}, 404),
    ]
    with serve(lambda _: replies.pop(0)) as server:
        assert source(server).find([Reference(id="1", title="Q&A #1", doi="10.1/x")]) == [None]
    assert server.requests[1].query["query"] == "Q&A #1"


@pytest.mark.parametrize(
    "reply",
    [
        *(Reply({"message": "No"}, status, NOW) for status in (401, 403, 404, 429, 500, 502, 503)),
        Reply({}, 429, {"Retry-After": 250}),
        Reply("<html>Gateway</html>"),
        Reply({"error": "Internal"}),
        Reply({"data": "nonsense"}),
        Reply({"data": ["nonsense"]}),
        Reply({"data": [paper("bad date", publicationDate="soon")]}),
        Reply([]),
    ],
)
@pytest.mark.slow
def test_an_outage_is_an_outage_and_is_not_cached(reply):
    with serve(lambda _: reply) as server:
        with pytest.raises(ServiceUnavailable, match="Semantic Scholar"):
            source(server).similar(QUERY, 1)
        with pytest.raises(ServiceUnavailable):
            source(server).find([Reference(id="1", title="A title", doi="10.1/x")])
        assert len(server.requests) <= 12
        server.answer = lambda _: {"data": [paper("back")]}
        assert len(source(server).similar(QUERY, 1)) == 1


def test_a_silent_or_absent_server_is_an_outage():
    release = threading.Event()
    with serve(lambda _: release.wait()) as server:
        with pytest.raises(ServiceUnavailable, match="in time"):
            Service("It", server.url, lambda *_: None, timeout=0.05).request("/")
        release.set()
    with pytest.raises(ServiceUnavailable, match="cannot be reached"):
        source(server).similar(QUERY, 1)


def test_later_work_is_left_out_and_a_preprint_dates_its_paper():
    found = [
        paper("later", year=2024, publicationDate="2024-06-01"),
        paper("next year", year=2025),
        paper("same year", year=2024),
        paper("preprint", year=2025, externalIds={"ArXiv": "2311.00001"}),
        {"paperId": None, "title": "unresolved", "authors": None},
    ]
    with serve(lambda _: {"data": found}) as server:
        works = source(server).similar(QUERY, 30)
    dates = {work.title: work.date for work in works}
    assert dates == {"same year": None, "preprint": dt.date(2023, 11, 1)}


def test_null_abstracts_are_filled_and_all_of_it_is_cached():
    def answer(request):
        return [paper("one")] if request.body else {"data": [paper("one", abstract=None)]}

    with serve(answer) as server:
        for _ in range(2):
            assert source(server).similar(QUERY, 1)[0].abstract == "Text."
    assert len(server.requests) == 2


def test_only_title_words_leave_and_the_key_is_never_logged(caplog):
    caplog.set_level(logging.DEBUG)
    sent = []
    with serve(lambda _: {"total": 0}) as server:
        source(server, sent.append).similar(QUERY, 30)
        assert source(server).about("Confidential claim.", QUERY, 10) == []
    assert len(sent) == len(server.requests) == 1
    assert server.requests[0].headers["x-api-key"] == KEY
    assert "Sparse graphs" in sent[0].content
    assert "Confidential" not in str(server.requests)
    assert KEY not in caplog.text + str(sent)


def test_a_key_saved_with_a_line_end_works_and_is_not_logged(caplog):
    caplog.set_level(logging.DEBUG)
    with serve(lambda _: {"total": 0}) as server:
        SemanticScholar(server.url, Gate(Sharing(queries=True)), f"{KEY}\r\n").similar(QUERY, 1)
    assert server.requests[0].headers["x-api-key"] == KEY
    assert KEY not in caplog.text


def test_the_program_s_logging_is_left_alone(monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    with serve(lambda _: {"data": []}) as server:
        assert source(server).find([Reference(id="1", title="A title")]) == [None]
    assert logging.root.handlers == []


def test_it_works_inside_an_event_loop_as_in_a_notebook():
    async def cell():
        return source(server).similar(QUERY, 1)

    with serve(lambda _: {"data": [paper("found")]}) as server, ThreadPoolExecutor() as pool:
        assert len(pool.submit(asyncio.run, cell()).result()) == 1


@pytest.mark.slow
def test_the_packages_are_not_imported_until_a_request_is_made():
    script = (
        "import sys, graphmind.core.sources.semantic_scholar;"
        "sys.exit(bool({'arxiv', 'semanticscholar'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_offline_says_so_and_sends_nothing():
    with serve(lambda _: {}) as server:
        offline = SemanticScholar(server.url, Gate(), None)
        assert "offline" in offline.skip_reason()
        assert source(server).skip_reason() is None
        with pytest.raises(NotPermitted):
            offline.similar(QUERY, 1)
    assert not server.requests


def test_search_terms_widen_and_leave_out_the_paper_s_own_name():
    assert search_terms("TideNet: Self-Supervised Forecasts of Sea Ice") == [
        "Self Supervised Forecasts Sea Ice",
        "Self Supervised Forecasts Sea",
        "Supervised Forecasts Sea Ice",
        "Sea Ice",
    ]


def test_a_key_s_one_request_a_second_holds_across_clients():
    with serve_semantic_scholar() as server:
        for title in ("First title", "Second title", "Third title"):
            assert source(server).find([Reference(id="1", title=title)])[0].title == title
    assert server.refused == 0


def test_what_was_found_before_an_outage_is_kept_and_not_asked_again():
    references = [Reference(id=word, title=f"On {word}") for word in ("owls", "bees", "eels")]
    with serve_semantic_scholar() as server:
        server.quota = 2
        with pytest.raises(Incomplete, match="too many") as outage:
            source(server).find(references)
        assert [work and work.title for work in outage.value.works] == ["On owls", "On bees", None]
        server.quota = 2
        assert all(source(server).find(references))
        with pytest.raises(Incomplete) as outage:
            source(server).similar(QUERY.but(title="Sparse graphs of owls, bees and eels"), 30)
        assert len(outage.value.works) == 1


def test_a_release_of_the_package_that_ignores_our_requester_sends_nothing(monkeypatch):
    monkeypatch.setattr(
        "graphmind.core.sources.semantic_scholar._Requester", lambda _: ApiRequester(5, retry=False)
    )
    with serve_semantic_scholar() as server, pytest.raises(Exception, match="protocol"):
        source(server).similar(QUERY, 5)
    assert not server.requests
