"""PDF files. PDFium is not thread-safe and can crash, so it only ever runs in `worker`."""

import json

from graphmind.core.errors import BadInput
from graphmind.core.paper import Paper
from graphmind.core.reading import isolation

MAX_MEGABYTES = 100


def read_pdf(data: bytes, name: str) -> Paper:
    return Paper.model_validate_json(_ask_worker(data, name, {}))


def page_image(data: bytes, page: int, quote: str) -> bytes:
    """A PNG of a page (from 1) with `quote` highlighted, or of the next if it starts there."""
    return _ask_worker(data, "The PDF", {"page": page, "quote": quote})


def _ask_worker(data: bytes, name: str, request: dict[str, object]) -> bytes:
    _check_signature(data, name)
    # On standard input, since other users of the machine can see a process's arguments.
    header = json.dumps({"name": name, **request}).encode()
    try:
        return isolation.run(f"{__name__}.worker", header + b"\n" + data)
    except isolation.Stopped as error:
        raise BadInput(
            f"{name} {error}: it may be damaged or hold very complex figures. "
            "Print it to a new PDF and try that, or paste the title and abstract."
        ) from error


def _check_signature(data: bytes, name: str) -> None:
    if len(data) > MAX_MEGABYTES * 2**20:
        raise BadInput(
            f"{name} is larger than the limit of {MAX_MEGABYTES} MB. "
            "Compress its images, or leave out the supplementary pages."
        )
    start = data[:1024].lower()
    if not data.strip():
        raise BadInput(f"{name} is empty. Download it again.")
    if b"%pdf-" in start:
        return
    if b"<html" in start or b"<!doctype html" in start:
        raise BadInput(
            f"{name} is an HTML web page, not a PDF: perhaps a login or error page. "
            "Open the link in a browser and download the PDF itself."
        )
    raise BadInput(f"{name} is not a PDF. Download it again, or export the paper as a PDF.")
