import pytest

from graphmind.core.engines.llm.client import LlmClient
from graphmind.core.engines.llm.difference import Question, explain_difference
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper, Section
from graphmind.core.support.errors import BadInput, EngineFailed
from helpers.llm import serve_llm

CLAIM = "We propose to forecast sea ice from radar images with a recurrent network."
IN_BODY = "Our recurrent network reads one radar image of the sea ice each day."
PAPER = Paper(title="Sea Ice from Radar", abstract=CLAIM)
WORK = Work(id="wind", title="Wind and Ice", abstract="We predict the drift of ice from the wind.")
ABSTRACT = Paper(title=WORK.title, abstract=WORK.abstract)
NODE = Node(id="claim-1", type="claim", label="Radar forecasts", quote=PAPER.quote(CLAIM))


@pytest.fixture
def llm():
    with serve_llm() as server:
        yield server


def explain(llm, earlier=ABSTRACT, method="quick", on_draft=lambda _: None):
    client = LlmClient(llm.settings.but(method=method), llm.gate, None)
    return explain_difference(client, PAPER, NODE, WORK, earlier, on_draft)


def reply(shared=(), differs=()):
    return {
        "shared": [{"paper": a, "earlier": b, "both_involve": text} for a, b, text in shared],
        "differs": [
            {"paper": a, "paper_works_by": ours, "earlier": b, "earlier_works_by": theirs}
            for a, b, ours, theirs in differs
        ],
        "overlap": "partial",
    }


def test_each_point_rests_on_a_checked_sentence_of_each_paper_and_grows_as_it_is_written(llm):
    llm.script["difference"] = reply([(1, 2, "ice.")], [(1, 2, "radar", "wind.")])
    drafts = []
    difference = explain(llm, on_draft=drafts.append)
    (point,) = difference.differs
    assert (point.paper.text, point.earlier.text) == (CLAIM, WORK.abstract)
    assert point.paper.verified
    assert point.earlier.verified
    assert (difference.model, difference.full_text) == ("large", False)
    assert len(set(drafts)) > 4
    assert drafts[-1] == "Both involve ice.\nThis paper: radar. The earlier work: wind."


def test_the_body_is_quoted_with_its_page_and_its_related_work_is_not(llm):
    others = "Other groups forecast sea ice from radar images with a recurrent network."
    sections = [
        Section(heading="Related Work", text=others),
        Section(heading="Method", text=IN_BODY, page_starts=((0, 4),)),
    ]
    llm.script["difference"] = lambda call: reply([(1, int(max(call.data["earlier"])), "Radar.")])
    difference = explain(llm, ABSTRACT.but(sections=sections))
    quote = difference.shared[0].earlier
    assert (quote.text, quote.section, quote.page) == (IN_BODY, "Method", 4)
    assert difference.full_text
    assert others not in str(llm.calls[0].data)


@pytest.mark.slow
def test_a_point_without_its_sentences_is_dropped_and_an_invented_quote_is_marked(llm):
    llm.script["difference"] = [
        reply([(2, 1, "Swapped.")], [(1, 2, "radar", 'It says "the wind does not matter".')]),
        reply([(9, 9, "Nowhere.")]),
    ]
    difference = explain(llm, method="full")
    assert difference.shared == ()
    assert "[quote not verified]" in difference.differs[0].text
    with pytest.raises(EngineFailed, match="rests on a sentence"):
        explain(llm, ABSTRACT.but(abstract="We measure the depth of snow from orbit."))


def test_the_words_of_a_small_model_decide_which_sentences_they_rest_on(llm):
    snow = "Our model also measures the depth of snow from satellite altimetry."
    earlier = ABSTRACT.but(sections=[Section(heading="Method", text=f"{WORK.abstract} {snow}")])
    llm.script["difference"] = reply(
        [(1, 2, "radar images of ice")],
        [(1, 2, "reading radar images", "using satellite altimetry")],
    )
    difference = explain(llm, earlier)
    assert difference.shared == ()
    assert difference.differs[0].earlier.text == snow


def test_a_shared_point_is_shown_once(llm):
    llm.script["difference"] = reply([(1, 2, "ice"), (1, 2, "ice.")])
    assert [point.text for point in explain(llm).shared] == ["Both involve ice."]


def test_a_small_model_is_shown_how_the_work_works_and_nothing_of_other_people():
    own = [
        "We propose a filter that tracks each floe from hourly wind records.",
        "We then merge its particles whenever two floes collide.",
        "Finally, we couple the floes to the ocean current by a learned drag term.",
    ]
    others = "Sea ice is often forecast from radar images with a recurrent network."
    cites = "Our baseline [3] forecasts sea ice from radar images with a recurrent network."
    result = "Experiments show that it forecasts sea ice 12% better than radar images do."
    method = Section(heading="Method", text=" ".join([cites, *own[1:]]))
    earlier = ABSTRACT.but(abstract=f"{others} {own[0]} {result}", sections=[method])
    shown = Question.about(PAPER, earlier, NODE, "quick").theirs.values()
    assert [quote.text for quote in shown] == own


def test_what_the_earlier_work_also_says_cannot_be_given_as_a_difference(llm):
    llm.script["difference"] = reply(
        [(1, 2, "sea ice")],
        [(1, 2, "radar", "forecasts")],
    )
    same = "This paper proposes a recurrent network to forecast sea ice from radar images."
    difference = explain(llm, ABSTRACT.but(abstract=same))
    assert (len(difference.shared), difference.differs) == (1, ())
    assert llm.calls[0].schema["properties"]["differs"]["maxItems"] == 0
    assert llm.calls[0].data["claim_in_question"] == NODE.label


def test_the_sentence_of_the_claim_is_shown_however_short():
    paper = PAPER.but(sections=[Section(heading="Method", text="We use radar alone.")])
    claim = NODE.but(quote=paper.quote("We use radar alone."))
    assert Question.about(paper, ABSTRACT, claim, "quick").ours[1] == claim.quote


def test_only_a_large_model_gives_an_overlap_label(llm):
    llm.script["difference"] = reply([(1, 2, "ice.")])
    assert (explain(llm).overlap, explain(llm, method="full").overlap) == (None, "partial")


def test_a_title_alone_is_not_compared(llm):
    with pytest.raises(BadInput, match="Only the title"):
        explain(llm, Paper(title=WORK.title))
    assert not llm.calls
