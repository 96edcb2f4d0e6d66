"""Reference lists that are easy to lose entries from, and citations that are easy to miss."""

import pytest

from helpers.pdfs import INTRODUCTION, METHOD, REFERENCES, TITLES, opening, parsed, sample_paper


def body():
    return opening().paragraph(INTRODUCTION).heading("2 Method").paragraph(METHOD)


def listed(pdf, label="[{}] ", entries=REFERENCES):
    for number, entry in enumerate(entries, start=1):
        pdf.paragraph(label.format(number) + entry, hang=14, gap=2)
    return pdf


def titles(pdf):
    return [reference.title for reference in parsed(pdf).references]


@pytest.mark.parametrize(
    "heading",
    ["Literature Cited", "References and Notes", "7 BIBLIOGRAPHY", "R E F E R E N C E S", ""],
)
def test_the_list_is_found_under_other_headings_or_none(heading):
    assert titles(listed(body().heading(heading))) == TITLES


@pytest.mark.parametrize("size", [7, 11])
@pytest.mark.parametrize("label", ["[{}] ", ""])
def test_a_doi_in_another_size_stays_with_its_entry(label, size):
    pdf = body().heading("References")
    for number, entry in enumerate(REFERENCES, start=1):
        pdf.paragraph(label.format(number) + entry, hang=14, gap=0)
        pdf.pieces(("      ", 10, 0), (f"doi:10.1234/invented.{number}", size, 0, "Courier"))
    references = parsed(pdf).references
    assert [r.title for r in references] == TITLES
    assert [r.doi for r in references] == [f"10.1234/invented.{n}" for n in (1, 2, 3)]


@pytest.mark.parametrize(
    "entry",
    [
        "Ann Roe and Ben Doe. Notes on pruning. Unpublished manuscript",
        "Roe, A. (in press). Notes on pruning. Journal of Graphs.",
        "Roe A, Doe B. Notes on pruning. Some Press",
    ],
)
def test_an_entry_without_a_year_is_kept(entry):
    pdf = listed(body().heading("References"), "", [*REFERENCES[:2], entry, REFERENCES[2]])
    assert titles(pdf) == [*TITLES[:2], "Notes on pruning", TITLES[2]]


@pytest.mark.parametrize("before_the_break", [1, 2])
def test_a_bare_number_at_the_top_of_a_page_is_a_label(before_the_break):
    pdf = body().heading("References")
    for number, entry in enumerate(REFERENCES, start=1):
        top, pdf.width = pdf.y, 440
        pdf.paragraph(f"       {entry}", hang=18, gap=0).canvas.drawString(72, top, str(number))
        if number == before_the_break:
            pdf.next_page()
    assert titles(pdf) == TITLES


@pytest.mark.parametrize("wrapped", ["[1]", "[2]", "[3]"])
def test_a_wrapped_line_that_starts_like_a_label_opens_no_entry(wrapped):
    entries = [f"{REFERENCES[0]} Extends\n{wrapped} and others.", *REFERENCES[1:]]
    assert titles(listed(body().heading("References"), entries=entries)) == TITLES


def test_a_list_in_three_columns_under_text_in_two():
    pdf = opening(columns=2).paragraph(INTRODUCTION).next_column().paragraph(f"{METHOD} " * 3)
    pdf.columns, pdf.width, pdf.column = 3, 143, 0
    pdf.top = pdf.y = 260
    paper = parsed(listed(pdf.heading("References"), entries=REFERENCES * 2))
    assert [reference.title for reference in paper.references] == TITLES * 2
    assert paper.sections[0].text.endswith(METHOD)


def test_a_plain_appendix_heading_ends_the_list():
    pdf = listed(body().heading("References"), "").next_page().centred("Appendix A")
    assert titles(pdf.paragraph("All of the figures were made in 2021, with free tools.")) == TITLES


def test_a_number_after_ref_cites_where_raised_numbers_do():
    pdf = opening().paragraph(f"{METHOD} See Refs. 2 and 3.")
    pdf.pieces(("Others have pruned graphs", 10, 0), ("1", 7, 4), (" before we did.", 10, 0))
    assert all(r.citations for r in parsed(listed(pdf.heading("References"), "{}. ")).references)


def test_a_column_headed_references_is_no_list():
    pdf = body().row("References", "Edges", "Accuracy")
    pdf.row("[1] Gilmer 2017", "100%", "81.2").row("[2] Rong 2020", "50%", "80.4")
    assert titles(listed(pdf.paragraph(f"\n{METHOD}").heading("References"))) == TITLES


def test_numbered_steps_are_no_list():
    steps = ["Score the edges as in 2017.", "Drop the lowest half.", "Train for 2000 steps."]
    assert titles(listed(body(), "{}. ", steps)) == []


@pytest.mark.parametrize("heading", ["Supplementary References", "References"])
def test_a_supplement_counts_from_one_again(heading):
    pdf = sample_paper().next_page().heading("Supplementary Material")
    pdf.paragraph(f"{METHOD} We cool the machines with water [2].").heading(heading)
    own = ["Ann Roe. Fans for machines. 2019.", "Ben Doe. Water for machines. 2020."]
    references = parsed(listed(pdf, entries=own)).references
    assert [r.title for r in references] == [*TITLES, "Fans for machines", "Water for machines"]
    assert [len(r.citations) for r in references] == [2, 2, 1, 0, 1]


@pytest.mark.parametrize(
    "rows",
    [
        [("DropEdge [2]", "50%", "80.4")],
        [("Rong et al. (2020)", "50%", "80.4")],
        [("Rong et al.", "50%", "80.4"), ("(2020)",)],
    ],
)
def test_a_table_cell_cites(rows):
    pdf = opening().paragraph(METHOD).paragraph(METHOD)
    pdf.canvas.line(72, pdf.y + 10, 540, pdf.y + 10)
    for cells in [("Model", "Edges", "Accuracy"), *rows]:
        pdf.row(*cells)
    pdf.canvas.line(72, pdf.y + 8, 540, pdf.y + 8)
    references = parsed(listed(pdf.heading("References"))).references
    assert [len(r.citations) for r in references] == [0, 1, 0]


@pytest.mark.parametrize("dash", ["———. ", "—, ", "____. ", "--- "])
def test_a_dash_stands_for_the_authors_before(dash):
    entries = [*REFERENCES, f"{dash}Spectral sparsifiers again. Journal of Graphs, 2014."]
    pdf = opening().paragraph(f"{METHOD} We follow Spielman and Srivastava (2014).")
    *_, before, last = parsed(listed(pdf.heading("References"), "", entries)).references
    assert (last.title, last.authors) == ("Spectral sparsifiers again", before.authors)
    assert last.citations
