"""The child process. Its input is one line of JSON and then the PDF."""

import gc
import json
from collections.abc import Callable
from contextlib import closing
from functools import partial

import pypdfium2 as pdfium

from graphmind.core.reading import isolation
from graphmind.core.reading.pdf.assembly import assemble
from graphmind.core.reading.pdf.drawing import draw_box, draw_page
from graphmind.core.reading.pdf.layout import Page
from graphmind.core.reading.pdf.pages import read_page
from graphmind.core.records.paper import Paper
from graphmind.core.support.errors import BadInput

MAX_PAGES = 500
MAX_WORDS = 1_000_000
MAX_PROCESSES, PAGES_A_PROCESS = 4, 4
_LOCKED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)


def answer(message: bytes) -> bytes:
    header, _, data = message.partition(b"\n")
    request = json.loads(header)
    name = request["name"]
    isolation.start_step()
    if "box" in request:
        return draw_box(_open(data, name), request["page"], request["box"])
    if "page" in request:
        return draw_page(_open(data, name), request["page"]).model_dump_json().encode()
    return _read_on_all_cores(data, name).model_dump_json().encode()


def read(data: bytes, name: str) -> Paper:
    """Read a PDF in this process, with no limit on time or memory."""
    document = _open(data, name)
    return _paper(_pages(document, name, range(1, len(document) + 1)), data, name)


def _read_on_all_cores(data: bytes, name: str) -> Paper:
    document = _open(data, name)
    count = max(1, min(isolation.usable_cores(), MAX_PROCESSES, len(document) // PAGES_A_PROCESS))
    shares = [range(first, len(document) + 1, count) for first in range(1, count + 1)]
    read_share = partial(_pages, document, name, start_step=isolation.start_step)
    pages = [page for share in isolation.in_parallel(read_share, shares) for page in share]
    _check_words(sum(len(page.words) for page in pages), name)
    isolation.start_step()
    return _paper(sorted(pages, key=lambda page: page.number), data, name)


def _paper(pages: list[Page], data: bytes, name: str) -> Paper:
    paper = assemble(pages, name)
    if _cut_short(data):
        warning = "The file seems cut short, so parts may be missing. Download it again."
        paper = paper.but(warnings=(warning, *paper.warnings))
    return paper


def _open(data: bytes, name: str) -> pdfium.PdfDocument:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise BadInput(
                f"{name} is encrypted. Open it with its password, save a copy without one, "
                "and try that."
            ) from error
        cause = "truncated: its end is missing" if _cut_short(data) else "damaged or has no pages"
        raise BadInput(f"{name} is {cause}. Download it again.") from error
    if len(document) > MAX_PAGES:
        raise BadInput(
            f"{name} has {len(document):,} pages, and the limit is {MAX_PAGES}. "
            "Save the paper's own pages as a new PDF."
        )
    return document


def _pages(
    document: pdfium.PdfDocument,
    name: str,
    numbers: range,
    start_step: Callable[[], None] = lambda: None,
) -> list[Page]:
    pages, words = [], 0
    for number in numbers:
        start_step()
        try:
            with closing(document[number - 1]) as source:
                pages.append(read_page(source, number))
        except pdfium.PdfiumError as error:
            message = f"{name} is damaged or truncated at page {number}. Download it again."
            raise BadInput(message) from error
        _check_words(words := words + len(pages[-1].words), name)
    return pages


def _check_words(words: int, name: str) -> None:
    if words > MAX_WORDS:
        raise BadInput(
            f"{name} has more than the limit of {MAX_WORDS:,} words. "
            "Save the paper's own pages as a new PDF."
        )


def _cut_short(data: bytes) -> bool:
    return b"%%EOF" not in data.rstrip(b"\0")[-2048:]


if __name__ == "__main__":
    gc.disable()  # Nothing here forms cycles, and each collection would walk every word.
    isolation.serve(answer)
