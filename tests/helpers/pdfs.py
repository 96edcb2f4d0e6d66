"""PDFs typeset for tests.

`sample_paper().data()` is a small complete paper. For anything else, write on a `Pdf`.
"""

import io
from collections.abc import Callable
from dataclasses import dataclass

from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from graphmind.core.reading.pdf import worker
from graphmind.core.records.paper import Paper

WIDTH, HEIGHT, MARGIN, GUTTER = 612, 792, 72, 20
ROMAN, BOLD = "Times-Roman", "Times-Bold"

TITLE = "Pruning Graph Networks by Spectral Edge Scores"
ABSTRACT = (
    "Graph networks are costly to run on large graphs. We propose a score that ranks edges by "
    "their effect on the spectrum, and we remove those that matter least. On three benchmarks "
    "the pruned networks keep their accuracy with half of the edges."
)
INTRODUCTION = (
    "Message passing is the basis of most graph networks [1], and its cost grows with the number "
    "of edges. Unlike random removal of edges [2], our score looks at the spectrum of the graph. "
    "We build on the theory of sparsifiers [1-3] to bound the error that pruning brings."
)
METHOD = (
    "We compute the score of each edge once, before training begins, and we keep the edges with "
    "the highest scores. The network is then trained as usual on the graph that remains."
)
REFERENCES = (
    "Justin Gilmer and Samuel Schoenholz. Neural message passing for quantum chemistry. In "
    "Proceedings of the International Conference on Machine Learning, 2017.",
    "Yu Rong, Wenbing Huang, and Tingyang Xu. DropEdge: Towards deep graph convolutional "
    "networks on node classification. arXiv preprint arXiv:1907.10903, 2020.",
    "Daniel Spielman and Nikhil Srivastava. Graph sparsification by effective resistances. "
    "SIAM Journal on Computing, 40(6):1913-1926, 2011.",
)
TITLES = [
    "Neural message passing for quantum chemistry",
    "DropEdge: Towards deep graph convolutional networks on node classification",
    "Graph sparsification by effective resistances",
]


@dataclass
class Pdf:
    """Sets text down the page, and on into further columns and pages."""

    columns: int = 1
    line_numbers: bool | str = False  # "overprinted" puts them on the text.
    header: str = ""
    password: str | None = None
    spacing: float = 1.2  # From one line to the next, in ems.

    def __post_init__(self) -> None:
        self._out = io.BytesIO()
        self.canvas = Canvas(self._out, (WIDTH, HEIGHT), encrypt=self.password, invariant=True)
        self.width = (WIDTH - 2 * MARGIN - GUTTER * (self.columns - 1)) / self.columns
        self.column, self.lines = 0, 0
        self.top = self.y = HEIGHT - MARGIN

    @property
    def left(self) -> float:
        return MARGIN + self.column * (self.width + GUTTER)

    def centred(self, text: str, size: float = 10, font: str = ROMAN) -> "Pdf":
        """Across all columns, which then start below it."""
        for line in simpleSplit(text, font, size, WIDTH - 2 * MARGIN):
            self.canvas.setFont(font, size)
            self.canvas.drawCentredString(WIDTH / 2, self.y, line)
            self.y -= self.spacing * size
        self.top = self.y = self.y - 14
        return self

    def heading(self, text: str, size: float = 12, font: str = BOLD) -> "Pdf":
        self.y -= 8
        return self.paragraph(text, size, font)

    def paragraph(
        self, text: str, size: float = 10, font: str = ROMAN, hang: float = 0, gap: float = 6
    ) -> "Pdf":
        """A newline in `text` ends a line."""
        for index, line in enumerate(simpleSplit(text, font, size, self.width - hang)):
            if self.y < MARGIN:
                self.next_column()
            if self.line_numbers:
                self.lines += 1
                self.canvas.setFont("Helvetica", 7)
                x = WIDTH - MARGIN + 28 if self.column else MARGIN - 10
                x = self.left + 60 if self.line_numbers == "overprinted" else x
                self.canvas.drawRightString(x, self.y, f"{self.lines:03}")
            self.canvas.setFont(font, size)
            self.canvas.drawString(self.left + hang * bool(index), self.y, line)
            self.y -= self.spacing * size
        self.y -= gap
        return self

    def pieces(self, *parts: tuple) -> "Pdf":
        """One line, from pieces that each have a size, a rise and perhaps a font."""
        text = self.canvas.beginText(self.left, self.y)
        for words, size, rise, *font in parts:
            text.setFont(font[0] if font else ROMAN, size)
            text.setRise(rise)
            text.textOut(words)
        text.setRise(0)
        self.canvas.drawText(text)
        self.y -= self.spacing * parts[0][1]
        return self

    def row(self, *cells: str) -> "Pdf":
        self.canvas.setFont(ROMAN, 10)
        for index, cell in enumerate(cells):
            self.canvas.drawString(self.left + index * self.width / len(cells), self.y, cell)
        self.y -= 12
        return self

    def draw(self, drawing: Callable[[Canvas], object]) -> "Pdf":
        self.canvas.saveState()
        drawing(self.canvas)
        self.canvas.restoreState()
        return self

    def next_column(self) -> "Pdf":
        if self.column + 1 == self.columns:
            return self.next_page()
        self.column, self.y = self.column + 1, self.top
        return self

    def next_page(self) -> "Pdf":
        self.canvas.setFont(ROMAN, 10)
        self.canvas.drawString(MARGIN, HEIGHT - 40, self.header)
        self.canvas.drawCentredString(WIDTH / 2, 40, str(self.canvas.getPageNumber()))
        self.canvas.showPage()
        self.column, self.top, self.y = 0, HEIGHT - MARGIN, HEIGHT - MARGIN
        return self

    def data(self) -> bytes:
        self.next_page().canvas.save()
        return self._out.getvalue()


def opening(title: str = TITLE, abstract: str = ABSTRACT, **layout) -> Pdf:
    """A paper as far as the heading of its introduction."""
    pdf = Pdf(**layout).centred(title, 17, BOLD).centred("Anonymous Authors", 11, BOLD)
    return pdf.heading("Abstract").paragraph(abstract).heading("1 Introduction")


def sample_paper(title: str = TITLE, abstract: str = ABSTRACT, **layout) -> Pdf:
    """Two pages, with room at the foot of the second."""
    pdf = opening(title, abstract, **layout).paragraph(INTRODUCTION).next_page()
    pdf.heading("2 Method").paragraph(METHOD).heading("References")
    for number, entry in enumerate(REFERENCES, start=1):
        pdf.paragraph(f"[{number}] {entry}", size=9, hang=14)
    return pdf


def parsed(pdf: Pdf) -> Paper:
    """Read in this process, which spares starting one."""
    return worker.read(pdf.data(), "paper.pdf")
