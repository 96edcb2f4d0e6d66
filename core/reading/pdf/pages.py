"""One PDFium page, read into words, rules and hidden text."""

import ctypes
import math
from collections import Counter

import pypdfium2 as pdfium
from pypdfium2 import raw

from graphmind.core.reading.pdf.hidden import Picture, set_hidden_aside
from graphmind.core.reading.pdf.layout import Bar, Page, Rule
from graphmind.core.reading.pdf.weight import measure_ink
from graphmind.core.reading.pdf.words import read_words
from graphmind.core.support.errors import BadInput

MAX_CHARACTERS_A_PAGE = 300_000  # A dense page has 8,000, and a plot may draw points as letters.
_LONGEST_SIDE = 2000  # Pixels.


def read_page(source: pdfium.PdfPage, number: int) -> Page:
    """Read a page's words. This leaves `source` turned so that most of its text is upright."""
    text = _upright_text(source)
    width, height = source.get_size()
    page = Page(number, width, height, [])
    view = _view(source)
    own_text = _read_objects(source, view, page)
    page.words = read_words(text, view, own_text)
    if page.words:
        scale = fitting_scale(page, 1)
        bitmap = source.render(scale=scale, grayscale=True, draw_annots=False)
        picture = Picture(bytes(bitmap.buffer), bitmap.stride, scale)
        set_hidden_aside(page, picture)
        measure_ink(page, picture)
    text.close()
    return page


def fitting_scale(page: Page, wanted: float) -> float:
    return min(wanted, _LONGEST_SIDE / max(page.width, page.height, 1))


def _upright_text(source: pdfium.PdfPage) -> pdfium.PdfTextPage:
    text = source.get_textpage()
    if text.count_chars() > MAX_CHARACTERS_A_PAGE:
        raise BadInput(
            f"A page of the PDF is over the limit of {MAX_CHARACTERS_A_PAGE:,} characters. "
            "Save the paper without that page."
        )
    sample = range(0, text.count_chars(), 23)
    angles = (raw.FPDFText_GetCharAngle(text, index) for index in sample)
    turns = Counter(-round(math.degrees(angle) / 90) % 4 * 90 for angle in angles)
    rotation = max(turns, key=turns.__getitem__, default=source.get_rotation())
    if rotation == source.get_rotation():
        return text
    source.set_rotation(rotation)
    return source.get_textpage()


def _view(source: pdfium.PdfPage) -> pdfium.PdfMatrix:
    """From the page's own coordinates to those of `layout`."""
    left, bottom, right, top = source.get_bbox()
    views = {
        0: (1, 0, 0, -1, -left, top),
        90: (0, 1, 1, 0, -bottom, -left),
        180: (-1, 0, 0, 1, right, -bottom),
        270: (0, -1, -1, 0, top, right),
    }
    return pdfium.PdfMatrix(*views[source.get_rotation()])


def _read_objects(source: pdfium.PdfPage, view: pdfium.PdfMatrix, page: Page) -> set[int]:
    """Note rules and scans. Return the addresses of text that is in no included graphic."""
    own_text = set()
    pictured = 0.0  # Some scanners cut a page into strips.
    bounds = [ctypes.c_float() for _ in range(4)]
    for index in range(raw.FPDFPage_CountObjects(source)):
        item = raw.FPDFPage_GetObject(source, index)
        kind = raw.FPDFPageObj_GetType(item)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            own_text.add(ctypes.addressof(item.contents))
        elif raw.FPDFPageObj_GetBounds(item, *bounds):
            left, top, right, bottom = view.on_rect(*(side.value for side in bounds))
            width, height = right - left, bottom - top
            if kind == raw.FPDF_PAGEOBJ_PATH and width > 8 and height < 3:
                page.rules.append(Rule(left, right, top))
            elif kind == raw.FPDF_PAGEOBJ_PATH and height > 4 and width < 3:
                page.bars.append(Bar((left + right) / 2, min(top, bottom), max(top, bottom)))
            elif kind == raw.FPDF_PAGEOBJ_IMAGE and width > 0.7 * page.width:
                pictured += width * height
    page.scanned = pictured > 0.7 * page.width * page.height
    return own_text
