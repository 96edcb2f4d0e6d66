"""These call the worker's code directly, to spare a process for each test."""

import datetime as dt
import io
import json

import pypdfium2 as pdfium
import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from graphmind.core.reading.pdf.worker import read
from helpers.pdfs import (
    ABSTRACT,
    BOLD,
    INTRODUCTION,
    METHOD,
    REFERENCES,
    ROMAN,
    TITLE,
    TITLES,
    Pdf,
    opening,
    parsed,
    sample_paper,
)

BANNER = "Under review as a conference paper at ICLR 2027"


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize("line_numbers", [False, True, "overprinted"])
@pytest.mark.slow
def test_layout_does_not_change_what_is_read(columns, line_numbers):
    paper = parsed(sample_paper(columns=columns, line_numbers=line_numbers, header=BANNER))
    assert (paper.title, paper.abstract) == (TITLE, ABSTRACT)
    assert [(s.heading, s.text) for s in paper.sections] == [
        ("Introduction", INTRODUCTION),
        ("Method", METHOD),
    ]
    assert [r.title for r in paper.references] == TITLES
    assert [len(r.citations) for r in paper.references] == [2, 2, 1]
    assert paper.problems == paper.hidden_text == ()


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.slow
def test_a_paragraph_runs_on_across_columns_and_pages(columns):
    said = [f"The trial numbered {n} ends with the graph that we had hoped for" for n in range(150)]
    text = ", and ".join(said) + "."
    data = opening(columns=columns, header="A Running Head").paragraph(text).data()
    paper = read(data, "paper.pdf")
    assert paper.sections[0].text == text
    assert [paper.quote(said[n]).page for n in (0, -1)] == [1, len(pdfium.PdfDocument(data))]


def test_columns_drawn_row_by_row_are_read_one_after_the_other():
    pdf = opening(columns=2)
    left = [f"the left column has this as its line number {n} and" for n in range(12)]
    right = [f"the right column has this as its line number {n} and" for n in range(12)]
    for one, other in zip(left, right, strict=True):
        pdf.canvas.setFont(ROMAN, 10)
        pdf.canvas.drawString(72, pdf.y, one)
        pdf.canvas.drawString(316, pdf.y, other)
        pdf.y -= 12
    assert parsed(pdf).sections[0].text == " ".join(left + right)


def test_floats_and_footnotes_stay_out_of_the_sentence_that_they_interrupt():
    pdf = opening().paragraph(INTRODUCTION).next_page()
    pdf.pieces(("Our score keeps accuracy", 10, 0), ("1", 7, 4), (" on every one of the", 10, 0))
    pdf.y = 90
    pdf.pieces(("1", 6, 3), ("We measured this on the validation set only.", 8, 0)).next_page()
    pdf.row("Model", "Edges", "Accuracy").row("Ours", "50%", "81.2")
    pdf.paragraph("\nTable 1: Accuracy after pruning.", gap=20).paragraph("graphs that we tried.")
    (section,) = parsed(pdf).sections
    assert section.text.endswith("keeps accuracy on every one of the graphs that we tried.")
    assert section.asides == (
        "We measured this on the validation set only.",
        "| Model | Edges | Accuracy |\n| Ours | 50% | 81.2 |",
        "Table 1: Accuracy after pruning.",
    )


@pytest.mark.parametrize(("font", "is_imprint"), [("Helvetica", True), (ROMAN, False)])
def test_an_imprint_of_body_size_is_told_from_the_text_by_its_type(font, is_imprint):
    imprint = "Graph Days, 3 May 2027, Lyon, France."
    pdf = opening().paragraph(INTRODUCTION).paragraph("Our score keeps its accuracy on")
    pdf.canvas.setFont(font, 10)
    pdf.canvas.drawString(pdf.left, 90, imprint)
    (section,) = parsed(pdf.next_page().paragraph("every graph that we tried.")).sections
    assert section.text.endswith("keeps its accuracy on every graph that we tried.") == is_imprint
    assert (imprint in section.text) != is_imprint


def test_a_margin_note_that_is_level_with_a_line_stays_out_of_it():
    pdf = opening().paragraph(INTRODUCTION).paragraph(METHOD).paragraph(ABSTRACT)
    y = pdf.y
    pdf.paragraph("Our score keeps its accuracy on", gap=0).canvas.drawString(555, y, "R2 - W3")
    paper = parsed(pdf.paragraph("every graph that we tried."))
    assert paper.sections[0].text.endswith("keeps its accuracy on every graph that we tried.")
    assert paper.warnings == ("Notes in the margin were left out: page 1.",)


def test_a_displayed_formula_becomes_a_placeholder():
    pdf = opening().paragraph(INTRODUCTION).paragraph("The score of an edge is given by")
    pdf.row("", "s(e) = w(e) R(e),", "", "(1)").paragraph("\nwhere the weights are fixed.")
    assert (
        parsed(pdf).sections[0].text.endswith("given by [equation], where the weights are fixed.")
    )


def test_bullets_are_paragraphs():
    pdf = opening().paragraph(INTRODUCTION).paragraph("We make two contributions:", gap=0)
    pdf.paragraph("• a score for edges", gap=0).paragraph("• a bound on its error", gap=0)
    paragraphs = parsed(pdf).sections[0].text.split("\n\n")
    assert paragraphs[-2:] == ["a score for edges", "a bound on its error"]


def test_a_line_end_hyphen_stays_only_in_compounds():
    text = "A low-rank model makes compu-\ntation cheap, as any low-\nrank or self-\nmade one will."
    assert parsed(opening().paragraph(text)).sections[0].text == (
        "A low-rank model makes computation cheap, as any low-rank or self-made one will."
    )


def test_an_accent_drawn_apart_joins_its_letter():
    pdf = opening()
    x, y = pdf.left + stringWidth("We follow Sch", ROMAN, 10), pdf.y
    pdf.paragraph("We follow Scholkopf in this.").canvas.drawString(x + 0.8, y, "¨")
    assert parsed(pdf).sections[0].text == "We follow Schölkopf in this."


def test_a_space_within_a_ligature_parts_no_word():
    pdf = opening()
    pdf.canvas.setFont("Courier", 10)
    for letters in ("T ", "he bound is tight for every graph that we know of."):
        pdf.canvas.drawString(pdf.left, pdf.y, letters)
    assert read(pdf.data(), "paper.pdf").sections[0].text.startswith("The bound is tight")


def test_a_drop_capital_joins_its_word():
    pdf = opening()
    pdf.canvas.setFont(ROMAN, 28)
    pdf.canvas.drawString(pdf.left, pdf.y - 12, "T")
    pdf.canvas.setFont(ROMAN, 10)
    pdf.canvas.drawString(pdf.left + 18, pdf.y, "HE score of an edge is what")
    pdf.canvas.drawString(pdf.left + 18, pdf.y - 12, "we study in this paper.")
    assert parsed(pdf).sections[0].text == "The score of an edge is what we study in this paper."


def test_a_last_page_of_one_numbered_line_loses_its_number():
    pdf = opening(line_numbers=True).paragraph(INTRODUCTION).next_page().paragraph("It ends here.")
    assert parsed(pdf).sections[0].text == f"{INTRODUCTION}\n\nIt ends here."


def test_small_capitals_get_their_case_back():
    pdf = Pdf().pieces(("P", 17, 0), ("RUNING WITH ", 13.6, 0), ("GNN", 17, 0), ("S", 13.6, 0))
    assert parsed(pdf.heading("Abstract").paragraph(ABSTRACT)).title == "Pruning with GNNs"


def test_capitals_are_lowered_but_acronyms_are_kept():
    pdf = opening("PRUNING OF BERT AND IMAGENET MODELS").paragraph("We prune BERT on ImageNet.")
    assert parsed(pdf).title == "Pruning of BERT and ImageNet Models"


@pytest.mark.parametrize("title", ["Confidential Computing for Graphs", "Copyright and Graphs"])
def test_a_title_that_begins_like_a_banner_is_kept(title):
    assert parsed(sample_paper(title)).title == title


def test_a_large_banner_is_not_the_title():
    pdf = Pdf().centred("Under review at ICLR 2027", 20).centred(TITLE, 17)
    assert parsed(pdf.heading("Abstract").paragraph(ABSTRACT)).title == TITLE


@pytest.mark.parametrize("label", ["", "Abstract. ", "Abstract—"])
def test_an_abstract_without_a_heading_is_found_and_authors_are_left_out(label):
    pdf = Pdf().centred(TITLE, 17, BOLD).centred("A. Author and B. Author, Some University")
    pdf.paragraph(label + ABSTRACT).paragraph("Keywords: graphs, pruning")
    paper = parsed(pdf.heading("1 Introduction").paragraph(INTRODUCTION))
    assert (paper.title, paper.abstract) == (TITLE, ABSTRACT)
    assert [section.text for section in paper.sections] == [INTRODUCTION]


@pytest.mark.parametrize(
    ("headings", "size", "font"),
    [
        (["1 Introduction", "2 Edge Scores", "2.1 A Bound"], 12, BOLD),
        (["1. Introduction", "2. Edge Scores", "2.1. A Bound"], 10, BOLD),
        (["1 Introduction", "2 Edge Scores", "2.1 A Bound"], 10, ROMAN),
        (["I. INTRODUCTION", "II. EDGE SCORES", "A. A Bound"], 10, ROMAN),
        (["Introduction", "Edge Scores", "A Bound"], 13, BOLD),
    ],
)
def test_headings_lose_their_numbers_and_keep_their_level(headings, size, font):
    pdf = Pdf().centred(TITLE, 17, BOLD).heading("Abstract", size, font).paragraph(ABSTRACT)
    for heading in headings[:2]:
        pdf.heading(heading, size, font).paragraph(METHOD)
    lower = "Times-Italic" if headings[2].startswith("A.") else font
    paper = parsed(pdf.heading(headings[2], 10, lower).paragraph(METHOD))
    assert [(s.heading, s.level, s.text) for s in paper.sections] == [
        ("Introduction", 1, METHOD),
        ("Edge Scores", 1, METHOD),
        ("A Bound", 2, METHOD),
    ]


def test_back_matter_is_marked_and_adds_no_references():
    pdf = sample_paper().heading("A Proofs").paragraph("[1] shows this in 2017. " + METHOD)
    pdf.heading("NeurIPS Paper Checklist").heading("1. Claims", 10).paragraph("Answer: [Yes]")
    paper = parsed(pdf)
    assert [s.kind for s in paper.sections] == ["body", "body", "appendix", "checklist"]
    assert [r.title for r in paper.references] == TITLES


@pytest.mark.parametrize(
    ("labels", "hang", "gap", "cited"),
    [
        (["1. ", "2. ", "3. "], 12, 0, "[3]"),
        (["[GS17] ", "[RHX20] ", "[SS11] "], 30, 0, "[SS11]"),
        (["", "", ""], 10, 0, "(Spielman and Srivastava, 2011)"),
        (["", "", ""], 0, 5, "Spielman & Srivastava (2011)"),
    ],
)
def test_reference_lists_are_split_across_a_page_break(labels, hang, gap, cited):
    pdf = opening(header=BANNER).paragraph(f"{METHOD} We use the bound of {cited}.")
    pdf.y = 135
    pdf.heading("References")
    for label, entry in zip(labels, REFERENCES, strict=True):
        pdf.paragraph(label + entry, hang=hang, gap=gap)
    references = parsed(pdf).references
    assert [r.title for r in references] == TITLES
    assert [r.year for r in references] == [2017, 2020, 2011]
    assert [len(r.citations) for r in references] == [0, 0, 1]


def test_raised_numbers_cite_where_no_brackets_do():
    pdf = opening().paragraph(METHOD)
    pdf.pieces(("Others have pruned graphs", 10, 0), ("1,3", 7, 4), (" before we did.", 10, 0))
    pdf.heading("References")
    for number, entry in enumerate(REFERENCES, start=1):
        pdf.paragraph(f"{number}. {entry}", hang=12)
    assert [len(r.citations) for r in parsed(pdf).references] == [1, 0, 1]


@pytest.mark.parametrize(("version", "date"), [(1, dt.date(2021, 3, 9)), (2, dt.date(2021, 2, 1))])
def test_the_arxiv_stamp_dates_the_paper(version, date):
    def stamp(canvas):
        canvas.rotate(90)
        canvas.setFont(ROMAN, 20)
        canvas.drawString(230, -35, f"arXiv:2102.01234v{version}  [cs.LG]  9 Mar 2021")

    paper = parsed(opening().paragraph(METHOD).draw(stamp))
    assert (paper.title, paper.arxiv_id, paper.date) == (TITLE, "2102.01234", date)


def test_rotated_and_wrapped_pages_read_the_same():
    data = sample_paper().data()
    source, copy, out = pdfium.PdfDocument(data), pdfium.PdfDocument.new(), io.BytesIO()
    for index in range(len(source)):
        graphic = source.page_as_xobject(index, copy).as_pageobject()
        graphic.transform(pdfium.PdfMatrix().rotate(90, ccw=True).translate(792, 0))
        page = copy.new_page(792, 612)
        page.insert_obj(graphic)
        page.gen_content()
    copy.save(out)
    assert read(out.getvalue(), "paper.pdf") == read(data, "paper.pdf")


@pytest.mark.parametrize(
    "name", ["acl2024-review-libertus", "ieee2019-svdcnn", "nips2017-attention"]
)
def test_real_papers(data, name):
    index = json.loads((data / "papers/index.json").read_text())
    (row,) = [row for row in index if row["pdf"] == f"pdf-only/{name}.pdf"]
    paper = read((data / "papers" / row["pdf"]).read_bytes(), name)
    assert paper.title.replace("’", "'") == row["title"]
    assert paper.sections[0].heading == "Introduction"
    assert sum(bool(reference.citations) for reference in paper.references) == row["cited"]
    assert paper.hidden_text == ()
