import datetime as dt

import pytest

from graphmind.core.library import Library
from graphmind.core.records.neighbours import Work
from helpers.library_sources import serve_library_sources
from helpers.pages import finish, open_page, press, shown
from helpers.records import store_assessed
from helpers.server import Reply

pytestmark = pytest.mark.slow

OFFER = "This paper is newer than the library, which reaches to about August 2023."


def page_with_a_library_from(day):
    """The paper was submitted in September 2023."""
    Library.default().add([Work(id="w", title="Old Bandits", date=day)])
    return open_page("assessment", paper=store_assessed())


def test_an_older_paper_gets_no_offer():
    assert "newer than the library" not in shown(page_with_a_library_from(dt.date(2023, 10, 5)))


def test_a_newer_paper_updates_the_library_in_one_click(monkeypatch):
    with serve_library_sources(monkeypatch):
        page = page_with_a_library_from(dt.date(2023, 8, 5))
        assert OFFER in shown(page)
        assert "GB to download" in shown(page)
        text = shown(finish(press(page, "Update the library"), "library"))
    assert "papers added" in text
    assert "newer than the library" not in text


def test_settings_name_a_source_that_failed_and_its_hole(monkeypatch):
    with serve_library_sources(monkeypatch) as sources:
        sources.conferences.editions["icml", 2026] = Reply({"papers": []})
        sources.conferences.page, sources.conferences.refuses_paging = 2, True
        page = finish(press(open_page("settings"), "Download the library"), "library")
    assert "ICML 2026: icml.cc has changed the form of its list" in shown(page)
    assert "only part of 2026." in shown(page)
    assert "Update the library" in [button.label for button in page.button]
