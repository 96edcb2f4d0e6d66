import codecs
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from reportlab.lib.utils import ImageReader

from graphmind.core.reading import isolation, read_bytes
from graphmind.core.reading.pdf import read_pdf, worker
from graphmind.core.records.paper import Paper
from graphmind.core.support.errors import BadInput
from helpers.pdfs import ABSTRACT, BOLD, INTRODUCTION, ROMAN, Pdf, opening, sample_paper

SAMPLE = sample_paper().data()


def scan(pdf):
    pdf.canvas.drawImage(ImageReader(Image.new("L", (8, 8), 230)), 0, 0, 612, 792)
    return pdf


def many_pages(count):
    pdf = Pdf()
    for _ in range(count - 1):
        pdf.next_page()
    return pdf


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"<!DOCTYPE html><html><body>Log in</body></html>", "HTML"),
        (lambda: SAMPLE[: len(SAMPLE) // 2], "truncated"),
        (lambda: b"%PDF-1.4\nnothing\n%%EOF", "damaged"),
        (lambda: sample_paper(password="secret").data(), "encrypted.*password"),
        (lambda: scan(Pdf()).data(), "scanned.*OCR"),
        (lambda: Pdf().data(), "no visible text"),
        (lambda: Pdf().paragraph(codecs.encode(ABSTRACT * 3, "rot13")).data(), "unreadable font"),
        (lambda: Pdf().paragraph('!"#$ %&( )*+, -./ ' * 40).data(), "unreadable font"),
        (lambda: many_pages(worker.MAX_PAGES + 1).data(), "501 pages.*limit is 500"),
    ],
)
@pytest.mark.slow
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(BadInput, match=f"paper.pdf .*{cause}"):
        read_bytes(content(), "paper.pdf")


@pytest.mark.parametrize(
    "limit",
    ["pdf.worker.MAX_WORDS", "pdf.pages.MAX_CHARACTERS_A_PAGE", "reference_list.MAX_REFERENCES"],
)
@pytest.mark.slow
def test_too_much_text_is_refused(monkeypatch, limit):
    monkeypatch.setattr(f"graphmind.core.reading.{limit}", 2)
    with pytest.raises(BadInput, match="limit of 2 "):
        worker.read(SAMPLE, "paper.pdf")


def test_a_few_unreadable_pages_give_warnings():
    pdf = sample_paper().next_page().paragraph(codecs.encode(ABSTRACT * 3, "rot13")).next_page()
    paper = worker.read(scan(pdf).data(), "paper.pdf")
    assert [warning.split(": ")[-1] for warning in paper.problems] == ["page 3.", "page 4."]
    assert len(paper.sections) == 2


def test_a_reader_that_stops_is_reported_as_a_bad_file(monkeypatch):
    def stop(*_):
        raise isolation.Stopped("took too long")

    monkeypatch.setattr(isolation, "run", stop)
    with pytest.raises(BadInput, match=r"paper\.pdf took too long"):
        read_pdf(SAMPLE, "paper.pdf")


@pytest.mark.slow
def test_two_files_at_once_are_kept_apart():
    titles = ["The First of Two Papers", "The Second of Two Papers"]
    files = [sample_paper(title).data() for title in titles]
    with ThreadPoolExecutor(2) as pool:
        assert [paper.title for paper in pool.map(read_pdf, files, titles)] == titles


@given(st.lists(st.tuples(st.integers(0, len(SAMPLE)), st.binary(max_size=8)), max_size=4))
@pytest.mark.slow
def test_any_damage_gives_a_paper_or_a_message(changes):
    data = SAMPLE
    for at, replacement in changes:
        data = data[:at] + replacement + data[at + 4 :]
    with suppress(BadInput):
        assert isinstance(worker.read(data, "paper.pdf"), Paper)


FRAGMENTS = [
    *("Abstract", "Abstract.", "References", "1 Introduction", "2.1", "A", "I.", "Appendix", "•"),
    *("[1] ", "[2] A. Author. 2020.", "Table 1:", "(3)", "x = 1", "-", "´", "Acknowledgments", "1"),
    INTRODUCTION[:90],
]
SCRAPS = st.tuples(
    st.sampled_from(FRAGMENTS),
    st.sampled_from([72, 80, 110, 320, 600]),
    st.integers(0, 65).map(lambda row: 12 * row),
    st.sampled_from([6, 10, 10, 12, 18]),
    st.sampled_from([ROMAN, BOLD, "Symbol"]),
)


@given(st.booleans(), st.lists(st.lists(SCRAPS, max_size=30), min_size=1, max_size=3))
@pytest.mark.slow
def test_any_layout_gives_a_paper_or_a_message(with_opening, pages):
    pdf = opening() if with_opening else Pdf()
    for scraps in pages:
        for text, x, y, size, font in scraps:
            pdf.canvas.setFont(font, size)
            pdf.canvas.drawString(x, y, text)
        pdf.next_page()
    with suppress(BadInput):
        paper = worker.read(pdf.data(), "paper.pdf")
        assert "\\u000e" not in paper.model_dump_json()
        for section in paper.sections:
            assert list(section.page_starts) == sorted(section.page_starts)
            assert all(offset < len(section.text) for offset, _ in section.page_starts)
