"""Reading and assessing, as a paper or a batch grows."""

import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

import pypdfium2 as pdfium

from graphmind.core import reading
from graphmind.core.lab._assessing import assess, reword_a_claim, stored_offline, warm_up
from graphmind.core.lab._dashboard import running_dashboard
from graphmind.core.lab.timings._clock import Clock, Timing
from graphmind.core.support.cache import clear_caches
from graphmind.core.support.settings import home
from graphmind.core.workflows import viewing

PAGES = 20
_VIEWS = {
    "Read page": "read?",
    "Experiments view": "structure?view=Experiments&",
    "References view": "related?view=References&",
    "Side by side page": "side-by-side?",
}


def timings(data: Path, scale: int) -> Iterator[Timing]:
    files = sorted(data.glob("papers/*/paper.pdf"), reverse=scale > 1)
    path, clock = home() / "paper.pdf", Clock(f"{PAGES * scale} pages")
    _join(files, PAGES * scale, path)
    warm_up()
    yield clock.once("Reading a PDF", reading.read_path, path)
    paper_id = stored_offline(path)
    yield clock.once("Assessing, reading included", assess, paper_id)
    reword_a_claim(paper_id)
    yield clock.once("Assessing again after an edit", assess, paper_id)
    yield clock.thrice("Drawing a page of the PDF", lambda turn: viewing.page(paper_id, turn + 1))
    with running_dashboard() as dashboard:
        for name, start in _VIEWS.items():
            yield clock.page(name, dashboard, f"{start}paper={paper_id}")
    yield clock.command("parse", path)
    yield clock.command("references", path, "--offline")
    clear_caches()  # Else the command would need no model.
    yield clock.command("assess", path, "--offline")

    clear_caches()
    (folder := home() / "batch").mkdir()
    for file in files[:scale]:
        shutil.copy(file, folder / f"{file.parent.name}.pdf")
    yield Clock(f"{scale} PDF").command("batch", folder, "--out", home() / "out", "--offline")


def _join(files: Sequence[Path], pages: int, out: Path) -> None:
    """Write a PDF of the first pages of these, one after another."""
    with pdfium.PdfDocument.new() as joined:
        for file in files:
            with pdfium.PdfDocument(file) as source:
                if wanted := min(len(source), pages - len(joined)):
                    joined.import_pages(source, list(range(wanted)))
        joined.save(out)
