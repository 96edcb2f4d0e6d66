import pytest

from graphmind.core.reading.quotes import Part, part_on_page, quote_selection
from graphmind.core.records.paper import Paper, Quote, Section
from graphmind.core.support.errors import BadInput

FIRST, SECOND = "Labels are often wrong in practice.", "We prune noisy examples before training."
TEXT = f"{FIRST} {SECOND} It is cheap.\n\nA new paragraph begins here."
CAPTION = "Figure 1: Accuracy rises as we prune."
METHOD = Section(
    heading="Method", text=TEXT, page_starts=[(0, 4), (TEXT.index("before"), 5)], asides=[CAPTION]
)
PAPER = Paper(title="Pruning", abstract="A way to prune data.", sections=[METHOD])


@pytest.mark.parametrize(
    ("selected", "quoted"),
    [
        (SECOND, SECOND),
        ("une noisy exam- \nples bef", SECOND),
        (f"ice. {SECOND} It", SECOND),
        ("We prune noisy examples12 before training.", SECOND),
        (f"{FIRST} {SECOND}", f"{FIRST} {SECOND}"),
    ],
)
def test_a_selection_becomes_whole_sentences_of_the_paper(selected, quoted):
    expected = Quote(text=quoted, section="Method", page=4, verified=True)
    assert quote_selection(PAPER, selected, 4) == expected


@pytest.mark.parametrize("selected", ["We", "Zebras graze at dusk.", SECOND * 50])
def test_what_the_paper_does_not_say_is_refused(selected):
    with pytest.raises(BadInput, match="sentence"):
        quote_selection(PAPER, selected)


def test_a_caption_keeps_the_page_on_which_it_was_selected():
    quote = quote_selection(PAPER, CAPTION, 7)
    assert [part_on_page(PAPER, quote, page) for page in (1, 7, 8)] == [None, Part(CAPTION), None]


def test_a_quote_is_split_where_its_page_ends():
    parts = [part_on_page(PAPER, PAPER.quote(SECOND), page) for page in (3, 4, 5)]
    assert [part and part.text for part in parts] == [
        None,
        "We prune noisy examples ",
        "before training.",
    ]


def test_a_sentence_that_is_said_twice_is_quoted_where_it_was_selected():
    ending = Section(heading="Conclusion", text=f"So it goes. {SECOND}", page_starts=[(0, 9)])
    paper = PAPER.but(abstract=SECOND, sections=[METHOD, ending])
    for where in ({"page": 9}, {"heading": "Conclusion"}):
        quote = quote_selection(paper, SECOND, **where)
        assert (quote.section, quote.page) == ("Conclusion", 9)


def test_a_selection_may_run_on_into_the_next_paragraph():
    quote = quote_selection(PAPER, "It is cheap.\n\nA new paragraph begins here")
    assert (quote.text, quote.page) == ("It is cheap. A new paragraph begins here.", 5)
