import math
import re

import pytest

from graphmind.core.engines.local import overlap
from graphmind.core.pipeline.related import ranking
from graphmind.core.support.jobs import Job
from graphmind.core.workflows import adding, assessing, papers, reading_list, rulings
from helpers.pages import open_page, shown

pytestmark = pytest.mark.slow


@pytest.fixture
def dossier():
    return assessing.assess_stored(adding.add_example().id, "local", Job())


def rows(page):
    """The ids of the listed works, from the top."""
    assert not page.exception
    keys = (re.fullmatch("(?:un)?pin-(.*)", button.key or "") for button in page.button)
    return [key[1] for key in keys if key]


def test_choosing_and_dismissing_bring_more_works_and_move_none(dossier):
    page = open_page("assessment", paper=dossier.id)
    assert all(heading in shown(page) for heading in ("work that it cites", "does not cite"))
    before = rows(page)
    after = rows(page.button(f"pin-{before[-1]}").click().run())
    assert after[: len(before)] == before
    assert len(after) > len(before)
    assert "Like the works that you chose" in shown(page)

    left = rows(page.button(f"dismiss-{before[0]}").click().run())
    assert [id_ for id_ in left if id_ in after] == after[1:]


def test_more_like_this_offers_nothing_that_is_dismissed_or_later(dossier):
    liked = [dossier.assessment.read_first[0].candidate.work]
    first, *_ = offered = reading_list.more_like(dossier, liked, ())
    assert all(suggestion.candidate.timing != "later" for suggestion in offered)
    rulings.dismiss(dossier.id, first.candidate.work)
    again = reading_list.more_like(papers.get(dossier.id), liked, ())
    assert first.candidate.work not in [suggestion.candidate.work for suggestion in again]


def test_the_first_list_keeps_its_order_when_the_run_ends(dossier):
    early = [suggestion.candidate.work.id for suggestion in reading_list.closest_cited(dossier)]
    final = [s.candidate.work.id for s in dossier.assessment.read_first if s.candidate.cited]
    assert early
    assert final[: len(early)] == early


def test_an_empty_list_of_finds_points_to_the_nearest_ones(monkeypatch):
    monkeypatch.setattr(ranking, "_UNCITED_CUT_OFF", math.inf)
    monkeypatch.setattr(overlap, "SAME_SENTENCE", math.inf)  # An anticipating work always leads.
    dossier = assessing.assess_stored(adding.add_example().id, "local", Job())
    assert "The nearest are under" in shown(open_page("assessment", paper=dossier.id))
