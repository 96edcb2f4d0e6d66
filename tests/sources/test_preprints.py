import datetime as dt

import pytest

from graphmind.core.library import Added, Library
from graphmind.core.library.open_copies import open_copy
from graphmind.core.records.neighbours import Work
from graphmind.core.sources import preprints
from graphmind.core.support.errors import BadInput, ServiceUnavailable
from graphmind.core.support.retrying import Retry
from helpers.preprints import preprint, serve_preprints


@pytest.fixture
def arxiv(monkeypatch):
    with serve_preprints(monkeypatch) as server:
        yield server


def batches(today=dt.date(2025, 7, 1), since=None, category="cs.LG"):
    parts = preprints.parts(Library.default(), category, since, today, Retry())
    return (added for part in parts for added in part.take())


def fetch(**options):
    return sum(batches(**options), Added())


def stop_after_a_page():
    """That of two of the three oldest, when the two newest are in."""
    arrived = 0
    for added in batches():
        if (arrived := arrived + added.new) > 2:
            break
    assert len(Library.default()) == 4


def test_a_preprint_is_dated_by_its_first_version(arxiv):
    arxiv.records = [preprint(1, changed=dt.date(2025, 6, 1))]
    assert fetch() == Added(new=1)
    [work] = Library.default().get(["arXiv:2501.00001"])
    assert (work.title, work.date) == ("Preprint number 2501.00001", dt.date(2025, 1, 10))
    assert work.authors == ("Ada Quill", "Bo Renner Jr.", "Cy Stone")
    assert work.pdf_url == "https://arxiv.org/pdf/2501.00001"
    assert list(preprints.bookmarks(Library.default())) == ["cs.LG"]


def test_the_newest_arrive_first_and_the_stretches_leave_no_day_out(arxiv):
    ages = [0, 30, 31, 90, 91, 270, 271, 2430, 2431, (arxiv.today - dt.date(2005, 9, 16)).days]
    arxiv.page = 100
    arxiv.records = [
        preprint(1, id=f"2501.{age:05}", posted=arxiv.today - dt.timedelta(age)) for age in ages
    ]
    stream = batches()
    next(stream)
    assert len(Library.default().get(["arXiv:2501.00000", "arXiv:2501.00030"])) == 2
    assert sum(stream, Added()) == Added(new=8)


def test_an_update_after_a_long_time_also_takes_the_newest_first(arxiv):
    fetch()
    arxiv.today = dt.date(2026, 1, 1)
    arxiv.records += [preprint(8), preprint(12)]
    stream = batches(arxiv.today)
    assert next(stream) == Added(new=1)
    assert Library.default().get(["arXiv:2512.000012"])
    assert sum(stream, Added()) == Added(new=1)


def test_tex_in_names_is_converted_and_the_doi_kept(arxiv):
    authors = r"Bernhard Sch\"olkopf, Fran\c{c}ois Fleuret and {\L}ukasz Kaiser"
    arxiv.records = [preprint(1, authors=authors, doi="10.1000/ABC 10.1000/erratum")]
    fetch()
    [work] = Library.default().get(["arXiv:2501.00001"])
    assert work.authors == ("Bernhard Schölkopf", "François Fleuret", "Łukasz Kaiser")
    assert work.doi == "10.1000/abc"


def test_a_category_that_an_earlier_release_began_is_resumed(arxiv):
    stored = '{"since":null,"changed_from":null,"began":"2025-06-20","token":"2025-06-20&&&&2",'
    Library.default().add([], "arXiv cs.LG", stored + '"reached":"2025-04-10","in_order":true}')
    assert fetch() == Added(new=2)


def test_records_in_another_form_are_no_empty_list(arxiv):
    answer = arxiv.answer
    arxiv.answer = lambda request: answer(request).replace("arXivRaw", "arXivNew")
    with pytest.raises(BadInput, match="changed the form"):
        fetch()


def test_a_stopped_download_resumes_at_the_next_page(arxiv):
    stop_after_a_page()
    assert fetch() == Added(new=1)


def test_after_the_token_expires_it_resumes_at_the_last_datestamp(arxiv):
    stop_after_a_page()
    arxiv.today += dt.timedelta(days=3)
    assert fetch() == Added(new=1, known=1)
    assert "2025-07-01" in [request.query.get("from") for request in arxiv.requests]  # Since then.


@pytest.mark.slow
def test_a_list_in_no_order_starts_again_after_the_token_expires(arxiv):
    arxiv.records.reverse()
    stop_after_a_page()
    arxiv.today += dt.timedelta(days=1)
    assert fetch() == Added(new=1, known=2)


@pytest.mark.slow
def test_a_second_run_takes_only_what_has_changed(arxiv):
    fetch()
    assert fetch() == Added()
    arxiv.records.append(preprint(6, changed=arxiv.today))
    assert fetch() == Added(new=1)


@pytest.mark.slow
def test_since_goes_by_the_first_version_and_can_be_widened(arxiv):
    arxiv.records[0].changed = dt.date(2025, 6, 1)
    assert fetch(since=dt.date(2025, 4, 1)) == Added(new=2)
    assert fetch(since=dt.date(2025, 1, 1)) == Added(new=3, known=2)


@pytest.mark.parametrize("reply", ["<html>Try later</html>", "<OAI-PMH><responseD", ""])
@pytest.mark.slow
def test_a_broken_reply_is_an_outage_and_loses_nothing(arxiv, reply):
    stop_after_a_page()
    answer, arxiv.answer = arxiv.answer, lambda _: reply
    with pytest.raises(ServiceUnavailable, match="cannot be read"):
        fetch()
    arxiv.answer = answer
    assert fetch() == Added(new=1)


def test_a_server_that_refuses_its_own_tokens_is_given_up(arxiv):
    answer = arxiv.answer
    arxiv.answer = lambda request: answer(request).replace("2025-07-01&amp;", "2020-01-01&amp;")
    arxiv.records.reverse()
    with pytest.raises(ServiceUnavailable):
        fetch()


@pytest.mark.parametrize("category", ["cs.ZZ", "machine learning"])
def test_an_unknown_category_is_named_and_leaves_no_import(arxiv, category):
    with pytest.raises(BadInput, match=category):
        fetch(category=preprints.category_of(category))
    assert Library.default().imports() == []


@pytest.mark.parametrize(
    ("page", "pdf"),
    [
        ("aclanthology.org/2022.conll-1.3/", "aclanthology.org/2022.conll-1.3.pdf"),
        ("openreview.net/forum?id=a_B-1", "openreview.net/pdf?id=a_B-1"),
        ("proceedings.mlr.press/v178/ox22a.html", "proceedings.mlr.press/v178/ox22a/ox22a.pdf"),
        ("proceedings.mlr.press/v37/ox15.html", "proceedings.mlr.press/v37/ox15.pdf"),
        ("example.org/paper", None),
    ],
)
def test_a_pdf_link_follows_from_a_known_page(page, pdf):
    assert open_copy(Work(id="", title="", url=f"https://{page}")) == (pdf and f"https://{pdf}")
