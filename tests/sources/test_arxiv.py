import datetime as dt
import gzip
import json

import pytest

from graphmind.core.privacy.gate import Gate
from graphmind.core.records.policy import Sharing
from graphmind.core.sources import web
from graphmind.core.sources.arxiv import Arxiv
from graphmind.core.support.errors import BadInput, NotPermitted, ServiceUnavailable
from helpers.arxiv import error_feed, feed
from helpers.server import Reply, serve

ONLINE = Gate(Sharing(queries=True))
NOW = {"Retry-After": 0}
ONE = feed(("2101.00001", "A title"))
ONE_IN_ALL = '<totalResults xmlns="http://a9.com/-/spec/opensearch/1.1/">1</totalResults>'


@pytest.fixture
def recorded(data):
    def replay(name):
        reply = json.loads(next((data / "api" / "arxiv").glob(f"{name}_*")).read_text())
        return serve(lambda _: Reply(reply["body"], reply["status_code"]))

    return replay


def test_a_recorded_listing(recorded):
    with recorded("id_quant-ph_0201082v1") as server:
        work = Arxiv(server.url, ONLINE).lookup("quant-ph/0201082v1")
    assert server.requests[0].query["id_list"] == "quant-ph/0201082v1"
    assert (work.arxiv_id, work.date) == ("quant-ph/0201082", dt.date(2002, 1, 18))
    assert work.title.startswith("Quantum Computers and")
    assert len(work.authors) == 1
    assert work.abstract


@pytest.mark.parametrize(("name", "message"), [("id_0000.0000", "no paper"), ("id_abc", "format")])
def test_a_recorded_miss_or_error_entry_is_not_a_paper(recorded, name, message):
    with recorded(name) as server, pytest.raises(BadInput, match=message):
        Arxiv(server.url, ONLINE).lookup("abc")


def test_a_recorded_search_reads_one_page(recorded):
    with recorded("q_testing_s0") as server:
        assert len(Arxiv(server.url, ONLINE).search("testing")) == 10
    assert len(server.requests) == 1


def test_search_escapes_the_title_widens_and_puts_the_exact_one_first():
    title = 'Cats "OR" Dogs: $\\alpha$-tests & more'
    replies = [feed(), feed(("2101.00001", "More tests"), ("2101.00002", title))]
    with serve(lambda _: replies.pop(0)) as server:
        works = Arxiv(server.url, ONLINE).search(title)
    assert [request.query["search_query"] for request in server.requests] == [
        'ti:"Cats OR Dogs tests more"',
        "ti:Cats AND ti:Dogs AND ti:tests AND ti:more",
    ]
    assert works[0].arxiv_id == "2101.00002"


@pytest.mark.parametrize(
    "reply",
    [
        Reply("<html><body>Down for maintenance</body></html>"),
        Reply("<!DOCTYPE html><p>Down"),
        Reply(""),
        Reply("Rate exceeded."),
        Reply("", 406),
        Reply("", 429, NOW),
        Reply("", 503, {"Retry-After": 3600}),
        Reply("", 302, {"Location": "/again"}),
    ],
)
@pytest.mark.parametrize("method", ["search", "source"])
@pytest.mark.slow
def test_an_outage_is_never_an_empty_result(reply, method):
    with serve(lambda _: reply) as server, pytest.raises(ServiceUnavailable, match="arXiv"):
        getattr(Arxiv(server.url, ONLINE), method)("2101.00001")
    assert len(server.requests) <= 1 + web.MOST_REDIRECTS


@pytest.mark.parametrize(
    "reply",
    [
        Reply(ONE[:-20]),
        Reply(ONE.replace("published", "other")),
        Reply(ONE.replace("2021-01-04", "yesterday")),
        Reply(feed().replace("</feed>", f"{ONE_IN_ALL}</feed>")),
        Reply(feed(), 400),
    ],
)
@pytest.mark.slow
def test_a_damaged_feed_is_an_outage(reply):
    with serve(lambda _: reply) as server, pytest.raises(ServiceUnavailable, match="arXiv"):
        Arxiv(server.url, ONLINE).search("A title")


def test_a_listing_dates_from_its_first_version_and_retries_are_bounded_and_logged():
    sent = []
    with serve(lambda _: ONE) as server:
        arxiv = Arxiv(server.url, Gate(ONLINE.sharing, sent.append))
        assert arxiv.lookup("2101.00001").date == dt.date(2021, 1, 4)
        server.answer = lambda _: Reply("", 429, NOW)
        with pytest.raises(ServiceUnavailable, match="too many"):
            arxiv.lookup("2101.00001")
    assert len(sent) == len(server.requests) == 7
    assert "id_list=2101.00001" in sent[0].content


def test_a_download_survives_a_rate_limit_and_a_redirect_on_the_same_server():
    replies = [Reply("", 429, NOW), Reply("", 301, {"Location": "/e-print/x"}), b"\x1f\x8b"]
    sent = []
    with serve(lambda _: replies.pop(0)) as server:
        arxiv = Arxiv(server.url, Gate(ONLINE.sharing, sent.append))
        assert arxiv.source("hep-th/9901001") == b"\x1f\x8b"
    assert server.requests[0].path == "/src/hep-th/9901001"
    assert [entry.content for entry in sent] == [request.path for request in server.requests]


def test_a_redirect_to_another_server_is_refused():
    with (
        serve(lambda _: b"%PDF") as other,
        serve(lambda _: Reply("", 302, {"Location": other.url})) as server,
        pytest.raises(ServiceUnavailable, match="redirects"),
    ):
        Arxiv(server.url, ONLINE).pdf("2101.00001")
    assert not other.requests


def test_a_missing_or_huge_file_is_refused(monkeypatch):
    monkeypatch.setattr(web, "LARGEST_REPLY", 2**20)
    replies = [Reply("", 404), b"x" * 2**21]
    with serve(lambda _: replies.pop(0)) as server:
        for message in ("no PDF", "limit of 1 MB"):
            with pytest.raises(BadInput, match=message):
                Arxiv(server.url, ONLINE).pdf("2101.00001")


def test_nothing_is_sent_offline():
    with serve(lambda _: feed()) as server, pytest.raises(NotPermitted):
        Arxiv(server.url, Gate()).search("A title")
    assert not server.requests


def test_throttling_and_an_error_page_are_waited_out():
    replies = [Reply("<html>Busy</html>"), Reply("", 406), Reply("", 406), ONE]
    with serve(lambda _: replies.pop(0)) as server:
        assert Arxiv(server.url, ONLINE).lookup("2101.00001").title == "A title"


@pytest.mark.parametrize(
    ("status", "error"), [(200, BadInput), (400, BadInput), (503, ServiceUnavailable)]
)
def test_an_error_entry_is_never_a_paper(status, error):
    with serve(lambda _: Reply(error_feed("no"), status)) as server, pytest.raises(error):
        Arxiv(server.url, ONLINE).search("Error")


@pytest.mark.parametrize(
    "whole", [gzip.compress(bytes(range(256)) * 9), b"%PDF-1.5 pages\n%%EOF\n"]
)
@pytest.mark.parametrize("announced", [True, False])
def test_only_a_file_that_the_export_host_cuts_comes_from_the_main_site(
    whole, announced, monkeypatch
):
    with serve(lambda _: whole) as export, serve(lambda _: whole) as main_site:
        monkeypatch.setenv("GRAPHMIND_ARXIV_FILES_URL", main_site.url)
        assert Arxiv(export.url, ONLINE).source("2101.00001") == whole
        assert not main_site.requests
        export.answer = lambda _: Reply(whole, cut_at=12) if announced else whole[:12]
        assert Arxiv(export.url, ONLINE).source("2101.00001") == whole
