import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphmind.core.records.paper import Paper, Section
from graphmind.core.support.text import fold, locate, sentences


def test_abbreviations_and_initials_end_no_sentence():
    text = "Smith et al. (2020) use it, e.g. BERT in Fig. 2. J. Doe does not.\n\nnext paragraph"
    assert sentences(text) == [
        "Smith et al. (2020) use it, e.g. BERT in Fig. 2.",
        "J. Doe does not.",
        "next paragraph",
    ]


@pytest.mark.parametrize(
    "wanted",
    [
        ["We fit the marginal at time T.", "Under mild assumptions, it converges."],
        ["The proof is in Appendix B.", "Training takes a day."],
        ["It holds for all x in X.", "However, the bound is loose."],
        ["It follows the work of A. Smith and John A. Doe."],
        ["Shannon, C. E. A mathematical theory of communication."],
        ["Doe, J. The title."],
    ],
)
def test_a_symbol_may_end_a_sentence_where_an_initial_does_not(wanted):
    assert sentences(" ".join(wanted)) == wanted


@given(st.text())
def test_splitting_into_sentences_loses_nothing(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


def test_a_quote_is_found_across_hyphens_ligatures_and_accents():
    source = "Before. An efﬁ-\ncient naïve method. After."
    start, end = locate("an efficient naive method", source)
    assert source[start:end] == "An efﬁ-\ncient naïve method"


@pytest.mark.parametrize("quote", ["", "…", "an inefficient method"])
def test_an_empty_or_altered_quote_is_not_found(quote):
    assert locate(quote, "An efficient method…") is None


@given(st.text(), st.text(), st.text())
def test_what_is_located_holds_the_quote(before, quote, after):
    source = before + quote + after
    if span := locate(quote.upper(), source):
        assert fold(quote.upper()) in fold(source[slice(*span)])


def test_a_quote_knows_its_section_and_page():
    section = Section(
        heading="Method", text="First page. Second page.", page_starts=[(0, 3), (12, 4)]
    )
    paper = Paper(title="T", sections=[section])
    quote = paper.quote("second page")
    assert (quote.verified, quote.section, quote.page) == (True, "Method", 4)
    assert paper.surroundings(quote) == ("First page. ", "Second page", ".")
    assert not paper.quote("third page").verified
