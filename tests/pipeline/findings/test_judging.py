import pytest

from graphmind.core import reading
from graphmind.core.pipeline.findings.judging import judge
from graphmind.core.records.assessment import Evidence
from graphmind.core.records.neighbours import Neighbourhood, Search
from graphmind.core.records.paper import Paper, Reference, Section
from graphmind.core.records.policy import Policy
from helpers.fakes import FakeEngine

TITLE = "Sparse Routing for Neural Translation Models"
PAPER = Paper(title=TITLE, abstract="We propose a router that halves the cost of inference.")
RECIPE = "# Pancakes\n\nWe whisk the flour, eggs and milk, and rest the batter.\n\nFry in butter."
MINUTES = "# Minutes\n\nThe committee met on Tuesday and agreed to repaint the hall in May."


def judged(paper, *searches):
    evidence = Evidence(paper=paper, neighbourhood=Neighbourhood(searches=searches))
    return judge(FakeEngine(), evidence, paper, Policy())


@pytest.mark.parametrize(
    ("paper", "why"),
    [
        (Paper(title=TITLE), "title alone"),
        (Paper(title=TITLE, abstract=TITLE.lower()), "title alone"),
        (Paper(title=TITLE, abstract="To be added."), "title alone"),
        (reading.read_markdown(RECIPE), "does not read like a research paper"),
        (reading.read_markdown(MINUTES), "does not read like a research paper"),
    ],
)
def test_what_is_no_paper_gets_no_verdict_and_is_told_why(paper, why):
    judgement = judged(paper)
    assert (judgement.verdict, judgement.rationale.conclusion) == (None, "")
    assert why in judgement.no_verdict


def test_a_paper_whose_abstract_was_not_found_is_still_judged():
    body = [Section(heading="Introduction", text=PAPER.abstract)]
    paper = Paper(title=TITLE, sections=body, references=[Reference(id="1", title="Experts")])
    assert judged(paper).verdict


@pytest.mark.parametrize(
    ("outcomes", "headline"),
    [
        ([("searched", 3), ("not_searched", 0)], "Likely novel"),
        ([("searched", 0), ("not_searched", 0)], "Needs a search"),
        ([("searched", 3), ("failed", 0)], "Needs a search"),
        ([("not_searched", 0)], "Needs a search"),
    ],
)
def test_no_engine_calls_a_paper_novel_without_a_search_that_found_something(outcomes, headline):
    searches = [Search(source="S", state=state, results=hits) for state, hits in outcomes]
    assert judged(PAPER, *searches).verdict.headline == headline
