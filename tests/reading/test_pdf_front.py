"""Titles and abstracts, among what journals, repositories and templates put around them."""

import pytest

from graphmind.core.reading import read_bytes
from helpers.pdfs import (
    ABSTRACT,
    BOLD,
    INTRODUCTION,
    METHOD,
    REFERENCES,
    TITLE,
    TITLES,
    Pdf,
    parsed,
)

AUTHORS = "Ann Roe and Ben Doe"
LONG_TITLE = f"{TITLE}: Half of the Edges Are Enough for Most Tasks on Most Graphs"


def with_text(pdf):
    return pdf.heading("1 Introduction").paragraph(INTRODUCTION).paragraph(METHOD)


def first_page(pdf, size=17):
    pdf.centred(TITLE, size, BOLD).centred(AUTHORS, 11)
    return with_text(pdf.heading("Abstract").paragraph(ABSTRACT))


COVERS = {
    "repository": ["Open Archive", TITLE, "To cite this version:", "Submitted on 3 May 2021"],
    "submission system": ["For Peer Review", TITLE, "Manuscript ID JIR-21-0042", "Keywords: graph"],
    "publisher": ["Journal Pre-proof", TITLE, "PII: S0000-0000(21)00001-1", "To appear in: Graphs"],
    "highlights": ["Highlights", TITLE, "• Half of the edges are enough for most of the tasks."],
    "letter": ["Some University", "Dear Editor,", METHOD, "Yours sincerely"],
    "unknown wording": ["Some University Library", TITLE, "Deposited in 2021 by its authors"],
}


@pytest.mark.parametrize("lines", COVERS.values(), ids=COVERS)
def test_a_cover_sheet_is_left_out_and_named(lines):
    pdf = Pdf().centred(lines[0], 22, BOLD)
    for line in lines[1:]:
        pdf.paragraph(line, 12)
    paper = parsed(first_page(pdf.next_page()))
    assert (paper.title, paper.abstract) == (TITLE, ABSTRACT)
    assert paper.problems == ("A cover sheet was left out: page 1.",)


def test_a_first_page_with_the_words_of_a_cover_sheet_is_kept():
    pdf = first_page(Pdf()).paragraph("To cite this article: A. Roe (2021).", 8)
    paper = parsed(pdf.next_page().heading("2 Method").paragraph(METHOD))
    assert (paper.title, paper.abstract, paper.problems) == (TITLE, ABSTRACT, ())


@pytest.mark.parametrize(
    "masthead",
    [
        [("Invented Methods", 24)],
        [("Journal of Invented Results in Computing", 20)],
        [("RESEARCH ARTICLE", 18), ("Open Access", 18)],
        [("Computers and Invented Structures", 18), ("journal homepage: example.org", 8)],
        [
            ("Invented Graph Systems Letters 12 (2021) 1-9", 8),
            ("Invented Graph Systems Letters", 20),
        ],
    ],
)
def test_a_masthead_is_not_the_title(masthead):
    pdf = Pdf()
    for text, size in masthead:
        pdf.centred(text, size)
    assert parsed(first_page(pdf, size=14)).title == TITLE


@pytest.mark.parametrize(("size", "font"), [(12, BOLD), (12, "Times-Roman"), (16, BOLD)])
def test_a_double_spaced_title_page_gives_the_whole_title(size, font):
    pdf = Pdf(spacing=2.3, header="Running head: PRUNING GRAPH NETWORKS")
    pdf.y -= 120
    pdf.centred(LONG_TITLE, size, font).centred(AUTHORS, 12).centred("Some University", 12)
    pdf.next_page().centred("Abstract", 12, BOLD).paragraph(ABSTRACT, 12, gap=0).next_page()
    pdf.centred(LONG_TITLE, 12, font).paragraph(INTRODUCTION, 12, gap=0)
    paper = parsed(pdf.centred("Method", 12, BOLD).paragraph(METHOD, 12))
    assert (paper.title, paper.abstract) == (LONG_TITLE, ABSTRACT)
    assert paper.quote(INTRODUCTION).page == 3


@pytest.mark.parametrize(
    ("maths", "read"),
    [
        ([("ε", 17, 0, "Symbol")], "ε"),
        ([("L", 17, 0, "Times-Italic"), ("2", 12, -4)], "L2"),
        ([("R", 17, 0, "Times-Italic"), ("3", 12, 7)], "R3"),
        ([("Σ", 24, -3, "Symbol")], "Σ"),
    ],
)
def test_maths_stays_in_the_title(maths, read):
    pdf = Pdf().pieces(("Pruning Graph Networks in ", 17, 0, BOLD), *maths)
    pdf.pieces(("by Spectral Edge Scores", 17, 0, BOLD)).centred(AUTHORS, 11)
    paper = parsed(with_text(pdf.heading("Abstract").paragraph(ABSTRACT)))
    assert paper.title == f"Pruning Graph Networks in {read} by Spectral Edge Scores"


@pytest.mark.parametrize("heading", ["Abstract", ""])
def test_a_paper_without_a_title_has_none(heading):
    paper = parsed(with_text(Pdf().heading(heading).paragraph(ABSTRACT)))
    assert (paper.title, paper.abstract) == ("", ABSTRACT)


@pytest.mark.slow
def test_a_missing_title_is_warned_of():
    data = with_text(Pdf().heading("Abstract").paragraph(ABSTRACT)).data()
    assert read_bytes(data, "paper.pdf").problems[0].startswith("No title was found")


@pytest.mark.parametrize("ruled", [False, True])
@pytest.mark.parametrize(
    "labels", [("ARTICLE INFO", "ABSTRACT"), ("a r t i c l e i n f o", "a b s t r a c t")]
)
def test_the_article_info_box_is_not_the_abstract(labels, ruled):
    pdf = Pdf(columns=2).centred(TITLE, 17, BOLD).centred(AUTHORS, 11)
    top = pdf.y
    pdf.paragraph(labels[0]).paragraph(
        "Article history:\nReceived 3 May 2021\nKeywords:\nGraphs", 7
    )
    pdf.next_column().paragraph(labels[1]).paragraph(ABSTRACT, 9)
    for y in (top + 14, pdf.y) * ruled:
        pdf.canvas.line(72, y, 540, y)
    pdf.column, pdf.y = 0, pdf.y - 20
    paper = parsed(with_text(pdf))
    assert paper.abstract == ABSTRACT
    assert [section.heading for section in paper.sections] == ["Introduction"]


def test_an_abstract_keeps_its_own_headings():
    pdf = Pdf().centred(TITLE, 17, BOLD).heading("Abstract")
    for label in ("Background", "Methods", "Results", "Conclusions"):
        pdf.heading(label).paragraph("We prune the edges of graphs.")
    paper = parsed(with_text(pdf).heading("2 Method").paragraph(METHOD))
    assert paper.abstract.startswith("Background: We prune the edges of graphs. Methods: We")
    assert [section.heading for section in paper.sections] == ["Introduction", "Method"]


@pytest.mark.parametrize(
    "after",
    [
        " © 2021 Some Society. DOI: 10.1234/5",
        "\nInvented Results (2021) 7:1; https://doi.org/10.1234/5",
        "\n\nPlain Language Summary We make networks cheap.",
        "\n\n2012 ACM Subject Classification Theory of computation",
        "\n\nCorresponding author: Ann Roe",
    ],
)
def test_what_follows_the_abstract_is_no_part_of_it(after):
    pdf = Pdf().centred(TITLE, 17, BOLD).heading("Abstract")
    for paragraph in (ABSTRACT + after).split("\n\n"):
        pdf.paragraph(paragraph)
    assert parsed(with_text(pdf)).abstract == ABSTRACT


def test_an_abstract_in_bold_is_no_heading_and_ends_with_the_bold():
    pdf = Pdf().centred(TITLE, 17, BOLD).paragraph(f"{ABSTRACT} {METHOD} {METHOD}", font=BOLD)
    pdf.paragraph(INTRODUCTION).paragraph(INTRODUCTION).paragraph(INTRODUCTION)
    paper = parsed(pdf.heading("Results").paragraph(METHOD))
    assert paper.abstract == f"{ABSTRACT} {METHOD} {METHOD}"
    assert paper.sections[0].text.startswith(INTRODUCTION)


@pytest.mark.parametrize("ruled", [False, True])
def test_an_abstract_may_have_only_the_labels_of_its_parts(ruled):
    parts = ["IMPORTANCE Graphs are large.", f"DESIGN {METHOD}", "RESULTS Half of the edges do."]
    pdf = Pdf().centred(TITLE, 17, BOLD).centred(AUTHORS, 11)
    top = pdf.y
    for part in parts:
        pdf.paragraph(part, gap=12)
    for y in (top + 14, pdf.y) * ruled:
        pdf.canvas.line(72, y, 540, y)
    assert parsed(with_text(pdf.next_page())).abstract == " ".join(parts)


GUESSED = "The abstract may be misread: its end was guessed. Correct it if need be."


def with_unheaded_text(pdf, paragraphs=14):
    for _ in range(paragraphs):
        pdf.paragraph(INTRODUCTION)
    return pdf.heading("Methods").paragraph(METHOD)


def test_an_abstract_does_not_run_on_into_text_without_a_heading():
    pdf = Pdf().centred(TITLE, 17, BOLD).heading("Abstract").paragraph(ABSTRACT)
    paper = parsed(with_unheaded_text(pdf))
    assert (paper.abstract, paper.problems) == (ABSTRACT, (GUESSED,))
    assert paper.sections[0].text.count(INTRODUCTION) == 14


def test_an_end_that_only_a_near_heading_suggests_is_warned_of():
    pdf = Pdf().centred(TITLE, 17, BOLD).heading("Abstract").paragraph(ABSTRACT)
    assert parsed(with_unheaded_text(pdf, paragraphs=2)).problems == (GUESSED,)


def test_labelled_parts_in_another_font_end_the_abstract_without_a_warning():
    parts = [f"Background: {ABSTRACT}", f"Methods: {METHOD}"]
    pdf = Pdf().centred(TITLE, 17, BOLD).heading("Abstract")
    for part in parts:
        pdf.paragraph(part, font="Helvetica")
    paper = parsed(with_unheaded_text(pdf))
    assert (paper.abstract, paper.problems) == (" ".join(parts), ())


@pytest.mark.parametrize("label", ["Keywords: graphs", "Keyword: graphs"])
def test_keywords_end_an_abstract_of_two_paragraphs(label):
    pdf = Pdf().centred(TITLE, 17, BOLD).heading("Abstract").paragraph(ABSTRACT).paragraph(METHOD)
    paper = parsed(pdf.paragraph(label).paragraph(INTRODUCTION))
    assert (paper.abstract, paper.problems) == (f"{ABSTRACT} {METHOD}", ())


def test_the_references_may_stand_before_the_introduction():
    pdf = Pdf().centred(TITLE, 17, BOLD).paragraph(f"Abstract: {ABSTRACT}").heading("References")
    for number, entry in enumerate(REFERENCES, start=1):
        pdf.paragraph(f"[{number}] {entry}", size=9, hang=14)
    paper = parsed(with_text(pdf))
    assert paper.abstract == ABSTRACT
    assert [r.title for r in paper.references if r.citations] == TITLES
    assert [section.heading for section in paper.body] == ["Introduction"]


def test_a_subtitle_may_name_the_kind_of_study():
    pdf = Pdf().centred(TITLE, 17, BOLD).centred("A Randomized, Phase 3 Trial", 14)
    paper = parsed(with_text(pdf.centred(AUTHORS, 11).heading("Abstract").paragraph(ABSTRACT)))
    assert paper.title == f"{TITLE}: A Randomized, Phase 3 Trial"


def test_authors_in_large_type_are_no_subtitle():
    pdf = Pdf().centred(TITLE, 18, BOLD).centred("Ann A. Roe and Ben B. Doe", 12)
    assert parsed(with_text(pdf.heading("Abstract").paragraph(ABSTRACT))).title == TITLE


def test_an_unheaded_abstract_is_found_under_names_that_look_like_headings():
    pdf = Pdf().centred(TITLE, 17, BOLD).heading(AUTHORS).paragraph(ABSTRACT).next_page()
    pdf.paragraph(INTRODUCTION).heading("Results").paragraph(METHOD)
    paper = parsed(pdf.heading("Discussion").paragraph(METHOD))
    assert paper.abstract == ABSTRACT
    assert [section.heading for section in paper.sections] == ["Main text", "Results", "Discussion"]


def test_a_widely_spaced_abstract_keeps_a_first_line_of_few_words():
    lines = [
        "Spectral sparsification accelerates training on very large graphs",
        "as we show, but so far it is of no use to all of us who try it on",
        "small ones.",
    ]
    pdf = Pdf().centred(TITLE, 17, BOLD)
    for line in lines:
        pdf.paragraph(line, 10, "Courier")
    pdf.next_page().paragraph(INTRODUCTION).heading("Results").paragraph(METHOD)
    assert parsed(pdf).abstract == " ".join(lines)


def test_a_title_may_fill_seven_lines():
    pdf = Pdf()
    for start in range(0, 21, 3):
        pdf.centred(" ".join(LONG_TITLE.split()[start : start + 3]), 20, BOLD).y += 14
    pdf.y -= 20
    assert parsed(with_text(pdf.heading("Abstract").paragraph(ABSTRACT))).title == LONG_TITLE


def test_a_side_bar_is_not_the_abstract():
    pdf = Pdf().centred(TITLE, 17, BOLD)
    pdf.width = 130
    pdf.paragraph("This article may be copied in any medium, as long as its source is named.", 7)
    pdf.width, pdf.column, pdf.y = 330, 0.45, pdf.top
    paper = parsed(with_text(pdf.heading("Abstract").paragraph(ABSTRACT).paragraph(METHOD)))
    assert paper.abstract == f"{ABSTRACT} {METHOD}"
    assert paper.problems == ("Notes in the margin were left out: page 1.",)


@pytest.mark.parametrize("title", ["Pi4alls of Pruning", "Be@er Pruning", "So]ware for Pruning"])
def test_misspelled_ligatures_are_warned_of(title):
    pdf = Pdf().centred(title, 17, BOLD).heading("Abstract").paragraph(ABSTRACT)
    text = "Sec=on 2 has the mo=va=on, and a be@er pla4orm for the so]ware a]er pruning."
    paper = parsed(pdf.heading("1 Introduc=on").paragraph(text))
    assert paper.sections[0].text.startswith("Section 2 has the motivation")
    assert "ligatures" in paper.problems[0]
