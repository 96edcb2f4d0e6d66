import datetime as dt
import json

import pytest

from graphmind.core.library import Added, Library
from graphmind.core.library.coverage import Coverage
from graphmind.core.library.formats.programme import Event, works_in
from graphmind.core.sources import conferences
from graphmind.core.sources.downloads import Shortfall
from graphmind.core.support.errors import BadInput, ServiceUnavailable
from graphmind.core.support.retrying import Retry
from helpers.conferences import oral, poster, serve_conferences
from helpers.server import Reply

ICLR, TODAY = ("iclr", 2026), dt.date(2027, 1, 2)


@pytest.fixture
def sites(monkeypatch):
    with serve_conferences(monkeypatch) as server:
        yield server


def fetch(year=2026, today=TODAY):
    parts = conferences.parts(Library.default(), conferences.Feed("ICLR", year), today, Retry())
    return sum((added for part in parts for added in part.take()), Added())


def held():
    library = Library.default()
    return [work for entry in library.imports() for work in library.listed_by(entry.id)]


def in_full():
    return Coverage.of(Library.default()).holds_in_full("ICLR", 2026)


def works(*events):
    return works_in([Event(**event) for event in events], {}, "cvpr", 2026, "https://cvpr.example")


def test_the_editions_follow_from_the_date():
    def names(year):
        return {feed.name for feed in conferences.feeds(dt.date(year, 3, 1))}

    assert {"ICLR 2027", "NeurIPS 2026", "ECCV 2026"} <= names(2027)
    assert names(2029) - names(2028) == {"ICLR 2029", "ICML 2029", "NeurIPS 2029", "CVPR 2029"}
    assert "ECCV 2028" in names(2028) - names(2027)


@pytest.mark.parametrize(("page", "inline"), [(200, False), (2, False), (200, True)])
def test_an_edition_arrives_with_each_of_its_own_papers_once(sites, page, inline):
    sites.page, sites.inline = page, inline
    assert (fetch(), in_full()) == (Added(new=2), True)
    work = min(held(), key=lambda work: work.title)
    assert (work.title, work.abstract) == ("Kernels at iclr 2026", "We study kernels at iclr 2026.")
    assert (work.authors, work.venue, work.year) == (("Ada Quill", "Bo Renner"), "iclr", 2026)
    assert work.url.startswith("https://openreview.net/forum?id=Forum")


def test_a_list_is_not_taken_for_whole_before_the_conference_has_met(sites):
    assert (fetch(today=dt.date(2026, 2, 1)), in_full()) == (Added(new=2), False)
    assert (fetch(), in_full()) == (Added(known=2), True)


def test_only_what_the_conference_publishes_is_kept():
    kept = [poster("Main"), poster("Stance", track="Position_Paper_Track", decision=None)]
    renamed_talk = oral(kept[0]) | {"name": "Main, in other words"}
    journal = poster("Journal", event_type="Journal Track Poster")
    others = [
        poster("Rejected", decision="Reject"),
        poster("Hidden", visible=False),
        poster("Lightning talks 4B", authors=[], eventtype="Spotlight"),
        poster("Replication", sourceurl="2026_rescience_journal_track"),
        oral(journal),
    ]
    found = works(renamed_talk, *others, journal, *kept)
    assert [work.title for work in found] == ["Main", "Stance"]


def test_odd_text_in_one_event_spoils_no_edition(sites):
    odd = poster("Half an emoji \ud83d", ["Ada \ud83d"], "Cut \ud83d", paper_url="javascript:x")
    sites.editions[ICLR] += [odd, poster("", abstract=""), poster("Null", authors=[None])]
    assert fetch() == Added(new=3)
    assert all(work.url.startswith("https://") for work in held())


def test_every_identifier_is_passed_on():
    links = ["https://openreview.net/pdf?id=Ab_1", "https://arxiv.org/abs/2511.01234v2", None]
    media = [{"uri": link} for link in [*links, "https://doi.org/10.1000/Xy"]]
    event = poster("Q&amp;A", ["Ada Quill*"], paper_url=None, eventmedia=media)
    [work] = works(event | {"session": "Findings Poster Session 2"})
    assert (work.title, work.authors, work.venue) == ("Q&A", ("Ada Quill",), "cvpr findings")
    assert (work.arxiv_id, work.doi) == ("2511.01234", "10.1000/xy")
    assert work.url == "https://openreview.net/forum?id=Ab_1"


@pytest.mark.parametrize(
    ("host", "arrives"), [("http://iclr.cc", True), ("http://elsewhere.invalid", False)]
)
def test_the_next_page_is_asked_of_the_same_site(sites, host, arrives):
    answer, sites.page = sites.answer, 4

    def with_host(request):
        reply = answer(request)
        return reply.replace(sites.url, host) if isinstance(reply, str) else reply

    sites.answer = with_host
    if arrives:
        fetch()
    else:
        with pytest.raises(BadInput, match="another site"):
            fetch()
    assert (len(held()), in_full()) == (1 + arrives, arrives)


def test_a_list_whose_paging_is_refused_is_kept_named_and_later_completed(sites):
    sites.page, sites.refuses_paging = 2, True
    with pytest.raises(BadInput, match="only 2 of its 5"):
        fetch()
    assert Coverage.of(Library.default()).venues(TODAY)[0].holes == "only part of 2026"
    assert not in_full()
    sites.refuses_paging = False
    assert (fetch(), in_full()) == (Added(new=1, known=1), True)


def test_pages_that_lead_in_a_circle_end(sites):
    page = {"count": 9, "next": "/static/virtual/data/iclr-2026-orals-posters.json"}
    sites.editions[ICLR] = Reply(json.dumps(page | {"results": [poster("Again")]}))
    with pytest.raises(BadInput, match="only 1 of its 9"):
        fetch()


@pytest.mark.parametrize(
    ("reply", "error"),
    [(Reply(status=404), Shortfall), ({}, Shortfall), ("<html>", ServiceUnavailable)],
)
def test_titles_arrive_without_their_abstracts_which_an_update_brings(sites, reply, error):
    sites.abstracts[ICLR] = reply
    with pytest.raises(error, match="abstracts"):
        fetch()
    assert [work.abstract for work in held()] == ["", ""]
    sites.abstracts.clear()
    assert fetch() == Added(updated=2)


@pytest.mark.parametrize("listed", [None, []])
def test_a_missing_list_is_named_only_once_the_conference_has_met(sites, listed):
    sites.editions["iclr", 2027] = listed
    assert fetch(2027) == Added()
    with pytest.raises(Shortfall, match="no list"):
        fetch(2027, today=dt.date(2027, 6, 1))


@pytest.mark.parametrize(
    "body", [{"papers": []}, [], {"results": [{"id": 1, "title": "Renamed", "people": ["A"]}]}]
)
def test_a_list_in_another_form_is_no_empty_edition(sites, body):
    sites.editions[ICLR], sites.abstracts[ICLR] = Reply(body), {}
    with pytest.raises(BadInput, match="changed the form"):
        fetch()
    assert not in_full()


def test_an_old_edition_that_is_held_in_full_is_not_asked_for_again(sites):
    fetch()
    sites.requests.clear()
    fetch(today=dt.date(2028, 1, 1))
    assert sites.requests == []
