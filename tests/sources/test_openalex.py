import datetime as dt

import pytest

from graphmind.core.privacy.gate import Gate
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Reference
from graphmind.core.records.policy import Sharing
from graphmind.core.records.query import Query
from graphmind.core.sources.base import Incomplete
from graphmind.core.sources.openalex import OpenAlex
from graphmind.core.support.errors import NotPermitted, ServiceUnavailable
from helpers.openalex import KEY, record, serve_openalex
from helpers.server import Reply, serve

QUERY = Query(
    title="Coral Bleaching Forecasts from Satellite Temperatures",
    abstract="A confidential abstract.",
    before=dt.date(2021, 3, 1),
)
PREPRINT = {
    "landing_page_url": "http://arxiv.org/abs/1901.00001",
    "pdf_url": "https://arxiv.org/pdf/1901.00001",
    "source": {"display_name": "arXiv (Cornell University)"},
}
RECORDS = [
    record(1, "Satellite temperatures give <i>coral</i> bleaching forecasts"),
    record(2, "Coral bleaching forecasts by satellite", "2018-01-01", abstract=""),
    record(3, "Coral bleaching forecasts by satellite, again", "2021-03-01"),
    record(4, "Coral bleaching forecasts by satellite are easy", is_retracted=True),
    record(
        5, "Reef fish", doi="https://doi.org/10.48550/arxiv.1901.00001", primary_location=PREPRINT
    ),
    record(6, None),
]


@pytest.fixture
def server(monkeypatch):
    with serve_openalex(monkeypatch, RECORDS) as server:
        yield server


def client(server, key=None, log=lambda _: None):
    return OpenAlex(server.url, Gate(Sharing(openalex=True), log), key)


def ids(works):
    return [work and work.id.removeprefix("openalex:") for work in works]


def test_a_paper_costs_two_searches_and_then_none(server):
    for _ in range(2):
        first, second = client(server).similar(QUERY, 30)
    assert first == Work(
        id="openalex:W1",
        title="Satellite temperatures give coral bleaching forecasts",
        abstract="We study it, and study it well.",
        authors=("Ada Quill",),
        year=2019,
        date=dt.date(2019, 5, 2),
        url="https://doi.org/10.1000/w1",
        doi="10.1000/w1",
    )
    assert (second.year, second.date, second.abstract) == (2018, None, "")
    assert server.credits == 980


def test_references_are_found_by_id_and_then_by_title_in_one_request_each(server):
    references = [
        Reference(id="a", title="Misread", doi="10.1000/W1"),
        Reference(id="b", title="", arxiv_id="1901.00001v2"),
        Reference(id="c", title="Coral Bleaching Forecasts by Satellite.", doi="10.1000/unknown"),
        Reference(id="d", title="Coral bleaching"),
        Reference(id="e", title="Reef fish", authors=("Flo Marsh",)),
    ]
    for _ in range(2):
        works = client(server).find(references)
    assert ids(works) == ["W1", "W5", "W2", None, None]
    assert (works[1].arxiv_id, works[1].venue) == ("1901.00001", "arXiv")
    assert server.credits == 989


@pytest.mark.parametrize("word", ["reefs", "珊瑚礁の白化" * 2])
def test_a_long_bibliography_is_asked_for_over_several_runs(server, word):
    references = [Reference(id=str(n), title=f"{word} " * 9 + str(n)) for n in range(70)]
    with pytest.raises(Incomplete, match="only some references"):
        client(server).find(references)
    assert server.credits == 970
    assert client(server).find(references[-8:]) == [None] * 8


def test_text_stays_text(server):
    title = 'Coral NOT "reefs" OR (fish*)? a|b,doi:x ~2'
    client(server).similar(QUERY.but(title=title), 30)
    client(server).find([Reference(id="a", title=title, doi="10.1000/a|10.1000/w1,type:x")])
    assert server.requests[0].query["search"] == "coral not reefs fish doi"
    assert (
        server.requests[-1].query["filter"] == 'title.search:"coral not reefs or fish a b doi x 2"'
    )


def test_each_request_is_logged_without_the_key_or_the_abstract(server):
    log = []
    client(server, f" {KEY}\n", log.append).similar(QUERY, 30)
    assert [request.destination for request in log] == [server.url] * len(server.requests)
    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert "coral bleaching" in log[0].content
    assert not any(secret in str(log) for secret in (KEY, "confidential"))


def test_consent_to_semantic_scholar_does_not_cover_it(server):
    source = OpenAlex(server.url, Gate(Sharing(queries=True)), None)
    assert source.skip_reason()
    with pytest.raises(NotPermitted, match="OpenAlex"):
        source.similar(QUERY, 30)
    assert server.requests == []


def test_a_spent_allowance_is_named_at_once_and_what_was_found_is_kept(server, clock):
    server.credits = 10
    with pytest.raises(Incomplete, match=r"daily allowance.*5 hours.*free key") as outage:
        client(server).similar(QUERY, 30)
    assert ids(outage.value.works) == ["W1"]
    assert (len(server.requests), sum(clock.waits)) == (2, 0)


def test_a_pause_for_guests_says_that_a_free_key_avoids_it(server):
    server.busy = True
    with pytest.raises(ServiceUnavailable, match=r"paused searches without a key.*free key"):
        client(server).similar(QUERY, 30)
    assert client(server, KEY).similar(QUERY, 30)


@pytest.mark.parametrize("key", ["wrong", "“pasted”"])
def test_a_wrong_key_is_named(server, key):
    with pytest.raises(ServiceUnavailable, match="Check the key"):
        client(server, key).similar(QUERY, 30)


@pytest.mark.parametrize("reply", ["<html>", {}, {"results": [1]}, Reply({"results": []}, 400)])
def test_a_faulty_reply_is_never_nothing_found(reply):
    with serve(lambda _: reply) as server, pytest.raises(ServiceUnavailable):
        client(server).similar(QUERY, 30)
