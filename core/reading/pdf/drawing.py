"""Drawing a page, or a part of one, for the screen."""

import base64
import io
from collections.abc import Sequence
from contextlib import closing

import pypdfium2 as pdfium

from graphmind.core.reading.pdf.columns import split_at_gutter
from graphmind.core.reading.pdf.layout import spaced
from graphmind.core.reading.pdf.lines import to_lines
from graphmind.core.reading.pdf.margins import drop_line_numbers
from graphmind.core.reading.pdf.page_view import PageView, ShownLine
from graphmind.core.reading.pdf.pages import fitting_scale, read_page
from graphmind.core.support.errors import BadInput

_PIXELS_A_POINT = 2.5
_AROUND = 3  # Points of the page that are shown around a box.


def draw_page(document: pdfium.PdfDocument, number: int) -> PageView:
    with closing(_page(document, number)) as source:
        page = read_page(source, number)
        picture = io.BytesIO()
        bitmap = source.render(scale=fitting_scale(page, _PIXELS_A_POINT))
        bitmap.to_pil().convert("RGB").save(picture, "WEBP", quality=85, method=0)
    drop_line_numbers([page])
    upright = (word for word in page.words if word.style.upright)
    lines = [
        ShownLine(
            text=spaced(line.words),
            baseline=line.y,
            size=line.size,
            words=[(word.text, word.left, word.right) for word in line.words],
        )
        for line in split_at_gutter(page, to_lines(upright, number))
    ]
    return PageView(
        page_count=len(document),
        width=page.width,
        height=page.height,
        picture=f"data:image/webp;base64,{base64.b64encode(picture.getvalue()).decode()}",
        lines=lines,
    )


def draw_box(document: pdfium.PdfDocument, number: int, box: Sequence[float]) -> bytes:
    """A PNG of the part of a page with these left, top, right and bottom edges."""
    with closing(_page(document, number)) as source:
        scale = fitting_scale(read_page(source, number), _PIXELS_A_POINT)
        whole = source.render(scale=scale).to_pil().convert("RGB")
    left, top = (max(0, (edge - _AROUND) * scale) for edge in box[:2])
    right, bottom = ((edge + _AROUND) * scale for edge in box[2:])
    right, bottom = max(min(right, whole.width), left + 1), max(min(bottom, whole.height), top + 1)
    picture = io.BytesIO()
    whole.crop((left, top, right, bottom)).save(picture, "PNG")
    return picture.getvalue()


def _page(document: pdfium.PdfDocument, number: int) -> pdfium.PdfPage:
    if not 1 <= number <= len(document):
        raise BadInput(f"The PDF has no page {number}: its pages are 1 to {len(document)}.")
    return document[number - 1]
