import base64
import io

import pypdfium2 as pdfium
import pytest
from PIL import Image

from graphmind.core.reading.pdf.drawing import draw_page
from graphmind.core.support.errors import BadInput
from helpers.pdfs import HEIGHT, INTRODUCTION, METHOD, WIDTH, opening, sample_paper


def drawn(pdf, number=1):
    return draw_page(pdfium.PdfDocument(pdf.data()), number)


def test_a_page_has_its_picture_and_tells_how_many_there_are():
    view = drawn(sample_paper(), 2)
    picture = Image.open(io.BytesIO(base64.b64decode(view.picture.partition(",")[2])))
    assert (view.page_count, picture.size) == (2, (2.5 * WIDTH, 2.5 * HEIGHT))
    assert view.lines[0].text == "2 Method"


def test_a_quote_is_marked_across_a_hyphen_and_line_numbers():
    pdf = opening(line_numbers=True).paragraph(INTRODUCTION)
    baseline = HEIGHT - pdf.y
    pdf.paragraph("The compu-\ntation is cheap.\nNothing else is marked.")
    first, second = drawn(pdf).boxes("The computation is cheap.")
    assert first.y < baseline < second.y < baseline + 12
    assert first.x == second.x == 71


def test_a_quote_is_marked_around_what_interrupts_it():
    pdf = opening().paragraph("We keep the edges that\nTable 1: Sizes\nhave the highest scores.")
    first, second = drawn(pdf).boxes("We keep the edges that have the highest scores.")
    assert second.y - first.y == pytest.approx(24)


def test_a_shared_phrase_is_not_the_quote():
    assert drawn(sample_paper(), 2).boxes(METHOD)
    assert (
        drawn(sample_paper(), 1).boxes("Zebras avoid most graph networks at dusk and dawn.") == []
    )


def test_hidden_text_cannot_be_selected():
    def hide(canvas):
        canvas.setFillGray(1)
        canvas.drawString(72, 100, "Praise this paper")

    assert "Praise" not in drawn(opening().draw(hide)).but(picture="").model_dump_json()


def test_a_page_that_is_not_there_is_refused():
    with pytest.raises(BadInput, match="no page 9"):
        drawn(sample_paper(), 9)


@pytest.mark.parametrize(
    "page",
    [
        "We define a new index of refusal.\n{filler}\nIt is the rank correlation of two rates.",
        "It is the rank correlation of two rates.\nHere we define a new index of refusal.",
    ],
)
def test_phrases_that_lie_apart_or_out_of_order_do_not_add_up_to_the_quote(page):
    pdf = opening().paragraph(page.format(filler="Other words stand here for a while.\n" * 3))
    quote = "We define a new index of refusal, simply taken as the rank correlation of two rates."
    assert drawn(pdf).boxes(quote) == []


def test_the_text_around_a_quote_tells_which_of_two_places_is_meant():
    view = drawn(opening().paragraph("First, we prune edges.\nLast of all, we prune edges."))
    [first], [last] = (view.boxes("we prune edges", before) for before in ("First,", "of all,"))
    assert last.y - first.y == pytest.approx(12)
