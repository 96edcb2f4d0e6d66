import pytest

from graphmind.core.chair.objections.replies import Exchange
from graphmind.core.chair.objections.reply_parts import parts_of
from graphmind.core.records.reviews import Reply

COST = "The paper does not report the training time or the memory cost of the gating network."
PROOF = "The proof of the convergence theorem assumes a convex loss, which is unrealistic."
REVIEW = f"WEAKNESSES:\n1. {PROOF}\n2. {COST}"
ON_COST = "We added a table of training time and memory cost: the gating network adds 3%."
ON_PROOF = "We relaxed the convexity assumption in the convergence theorem."


def answer(reply, to_all=False):
    exchange = Exchange(REVIEW, (Reply(text=reply, to_all=to_all),))
    found = exchange.answer(range(REVIEW.index(COST), len(REVIEW)), "cost")
    return found and found.part.text


@pytest.mark.parametrize("mark", ["> {}", "**{}**", "Q: “{}”", "{}"])
def test_what_follows_a_quotation_answers_it_whatever_its_words(mark):
    reply = f"{mark.format(COST)}\n\nSee Appendix C.\n\n{mark.format(PROOF)}\n\n{ON_COST}"
    assert answer(reply) == "See Appendix C."


def test_an_item_of_a_list_of_changes_answers():
    reply = f"We thank all reviewers.\n\n## Summary of changes\n- {ON_PROOF}\n- {ON_COST}"
    assert answer(reply, to_all=True) == f"- {ON_COST}"


def test_the_number_of_the_weakness_decides_between_like_answers():
    first, second = (
        "We clarify the memory of the network.",
        "We clarify the memory of that network.",
    )
    assert answer(f"**W1**\n{first}\n\n**W2**\n{second}") == second


@pytest.mark.parametrize("reply", ["We thank the reviewer for their time.", ON_PROOF, "", "---"])
def test_nothing_is_shown_rather_than_another_answer(reply):
    assert answer(reply) is None


def test_a_section_on_one_point_keeps_its_minor_headings_and_its_table():
    body = "**Setup**\nOne GPU.\n\n| a | b |\n|---|---|\n| 1 | 2 |"
    first, second = parts_of(f"## Running time\n{body}\n## The proof\nFixed.", REVIEW)
    assert (first.heading, first.text, second.text) == ("## Running time", body, "Fixed.")
