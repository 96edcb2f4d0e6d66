import datetime as dt

import pytest

from graphmind.core.records.neighbours import Work
from graphmind.core.workflows import searching
from helpers.fakes import FakeSource
from helpers.pages import field, open_page, press, shown
from helpers.records import TERMS, change_elsewhere, store_assessed, stored

pytestmark = pytest.mark.slow

WORKS = [
    Work(id="old", title="Margins", abstract="An old idea.", date=dt.date(2019, 1, 1)),
    Work(id="new", title="Coresets", abstract="A recent idea.", date=dt.date(2022, 6, 1)),
]


@pytest.fixture
def source(monkeypatch):
    """The only source. `source.asked` lists the words that it was sent."""
    source, similar = FakeSource(WORKS), FakeSource.similar
    source.asked = []

    def recorded(query, limit):
        source.asked.append((query.title, query.abstract))
        return similar(source, query, limit)

    source.similar = recorded
    monkeypatch.setattr(searching, "make_sources", lambda *_: [source])
    return source


def search(paper):
    return field(open_page("assessment", paper=paper), "Search earlier").set_value("idea").run()


def test_a_result_is_pinned_and_dismissed_without_another_query(source):
    paper = store_assessed()
    page = press(search(paper), "Pin")
    assert stored(paper).rulings.pins(WORKS[0])
    text = shown(page.button(key="dismiss-found-claim-1-new").click().run())
    assert ("An old idea" in text, "A recent idea" in text) == (True, False)
    assert source.asked == [("idea", "")]


def test_results_follow_a_changed_date(source):
    page = search(paper := store_assessed())
    assert "A recent idea" in shown(page)
    change_elsewhere(paper, policy=TERMS.but(date=dt.date(2021, 1, 1)))
    text = shown(page.run())
    assert ("An old idea" in text, "A recent idea" in text) == (True, False)


def test_a_failed_search_is_sent_again_only_on_request(source):
    source.down = True
    page = search(store_assessed())
    source.down = False
    assert "fell over" in shown(page.run())
    assert "An old idea" in shown(press(page, "Search again"))
    assert len(source.asked) == 2
