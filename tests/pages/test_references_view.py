import pytest

from graphmind.core.export.novelty_section import compose
from graphmind.core.records.paper import Reference
from graphmind.core.works.checking import check_entry
from helpers.pages import open_page, press, shown
from helpers.records import small_neighbourhood, small_paper, store_assessed, stored
from helpers.works import PRUNING

pytestmark = pytest.mark.slow

ENTRY = Reference(id="r1", title=PRUNING.title, authors=PRUNING.authors, year=2018, venue="ICLR")


def view(entry, check, **address):
    found = small_neighbourhood().but(references=[check])
    paper = store_assessed(small_paper().but(references=[entry]), found=found)
    return paper, open_page("related", paper=paper, view="References", **address)


def test_what_differs_is_marked_and_stays_text():
    entry = ENTRY.but(authors=["Ada Quill", "Eve <b>Bold"])
    _, page = view(entry, check_entry(entry, [PRUNING]).check)
    markup = "".join(element.proto.body for element in page.get("html"))
    assert "Ada Quill, <mark>Eve &lt;b&gt;Bold</mark>" in markup
    assert "Ada Quill, <mark>Bo Renner</mark>" in markup


def test_an_entry_that_does_not_stand_out_can_be_opened_and_added():
    entry = ENTRY.but(doubtful=True)
    paper, page = view(entry, check_entry(entry, []).check, reference="r1")
    assert all(words in shown(page) for words in ("Nothing stands out", "We may have misread"))
    assert "Also added to your review" in shown(press(page, "Add to review"))
    assert "I could not find it." in compose(stored(paper))


def test_a_list_that_no_source_was_asked_about_gets_no_all_clear():
    _, page = view(ENTRY, check_entry(ENTRY, []).check.withheld("No source was asked."))
    assert "Not checked yet" in shown(page)
