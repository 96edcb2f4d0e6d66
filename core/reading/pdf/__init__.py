"""PDF files. PDFium is not thread-safe and can crash, so it only ever runs in `worker`."""

import json

from graphmind.core.reading import isolation
from graphmind.core.reading.pdf.page_view import PageView
from graphmind.core.records.paper import Paper
from graphmind.core.records.tables import PaperTable
from graphmind.core.support.errors import BadInput

_WORKER = f"{__name__}.worker"


def keep_reader_ready() -> None:
    """For a process that will read many PDFs: the next worker starts before it is needed."""
    isolation.keep_spare(_WORKER)


def read_pdf(data: bytes, name: str) -> Paper:
    return Paper.model_validate_json(_ask_worker(data, name, {}))


def view_page(data: bytes, number: int) -> PageView:
    """Pages count from 1."""
    return PageView.model_validate_json(_ask_worker(data, "The PDF", {"page": number}))


def table_picture(data: bytes, table: PaperTable) -> bytes | None:
    """A PNG of a table as the PDF prints it. None for a table that was not read from a PDF."""
    if table.page is None or table.box is None:
        return None
    return _ask_worker(data, "The PDF", {"page": table.page, "box": table.box})


def _ask_worker(data: bytes, name: str, request: dict[str, object]) -> bytes:
    # On standard input, since other users of the machine can see a process's arguments.
    header = json.dumps({"name": name, **request}).encode()
    try:
        return isolation.run(_WORKER, header + b"\n" + data)
    except isolation.Stopped as error:
        raise BadInput(
            f"{name} {error}: it may be damaged or hold very complex figures. "
            "Print it to a new PDF and try that, or paste the title and abstract."
        ) from error
