"""Tables in PDFs: finding them beside their captions, and their rows, columns and spans."""

import io
import random

import pytest
from PIL import Image

from graphmind.core.lab.measure.tables import judge
from graphmind.core.reading import read_bytes
from graphmind.core.reading.pdf import table_picture
from graphmind.core.records.tables import PaperTable
from helpers.pdfs import BOLD, INTRODUCTION, METHOD, ROMAN, opening, parsed

RULE = "-"
PLAIN = [("Method", "Acc", "F1"), ("GCN [1]", "81.5 ± 0.4", "80.1"), ("Ours", "83.0 ± 0.2", "82.7")]


def typeset(pdf, rows, pitch=70, left=None, by_column=False):
    """Draw centred cells as TeX does. A cell is its text, or (text, columns, rows) if it spans."""
    left = pdf.left if left is None else left
    width = pitch * max(len(row) for row in rows if row != RULE)
    drawn = []
    for row in rows:
        if row == RULE:
            pdf.canvas.line(left, pdf.y + 8, left + width, pdf.y + 8)
            pdf.y -= 3
            continue
        column = 0
        for cell in row:
            text, columns, depth = (cell, 1, 1) if isinstance(cell, str) else cell
            x, y = left + pitch * (column + columns / 2), pdf.y - 6 * (depth - 1)
            drawn += [(x, y - 11 * n, line) for n, line in enumerate(text.splitlines())]
            column += columns
        pdf.y -= 1 + 11 * max(
            1, *(cell.count("\n") + 1 for cell in row if isinstance(cell, str)), 1
        )
    pdf.canvas.setFont(ROMAN, 9)
    for x, y, text in sorted(drawn, key=lambda own: own[0]) if by_column else drawn:
        pdf.canvas.drawCentredString(x, y, text)
    pdf.y -= 10
    return pdf


def ruled(rows, depth=1):
    return [RULE, *rows[:depth], RULE, *rows[depth:], RULE]


def start(**layout):
    return opening(**layout).paragraph(INTRODUCTION, gap=16)


def tables_of(pdf):
    return parsed(pdf.paragraph(METHOD)).tables


def read(rows, **options):
    (table,) = tables_of(typeset(start().paragraph("Table 1: Scores."), rows, **options))
    return table


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        (ruled(PLAIN), {}),
        (PLAIN, {}),
        ([PLAIN[0], RULE, *PLAIN[1:]], {}),
        ([part for row in PLAIN for part in (RULE, row)] + [RULE], {}),
        (ruled(PLAIN), {"by_column": True}),
    ],
    ids=["three rules", "no rules", "one rule", "every rule", "drawn by column"],
)
def test_a_plain_table(rows, options):
    table = read(rows, **options)
    assert (table.label, table.caption, table.page) == ("1", "Scores.", 1)
    assert (table.section, table.header + table.rows) == ("Introduction", tuple(PLAIN))


def test_spanning_headers_and_row_groups():
    header = [
        (("Size", 1, 2), ("Method", 1, 2), ("Cora", 3, 1), ("Yelp", 2, 1)),
        ("", "", "P", "R", "F1", "Acc", "AUC"),
    ]
    values = ("1.1", "2.2", "3.3", "4.4", "5.5")
    rows = [
        (("Trained with the labels of all nodes", 7, 1), ""),
        (("Small", 1, 2), "GCN", *values),
        ("", "Ours", *values),
        (("Large", 1, 3), "GCN", *values),
        ("", "GAT", *values),
        ("", "Ours", *values),
    ]
    table = read(ruled(header + rows, 2), pitch=50)
    assert table.header == (
        ("Size", "Method", "Cora", "Cora", "Cora", "Yelp", "Yelp"),
        ("Size", "Method", "P", "R", "F1", "Acc", "AUC"),
    )
    assert table.rows[0] == ("Trained with the labels of all nodes",) * 7
    assert [row[0] for row in table.rows[1:]] == ["Small"] * 2 + ["Large"] * 3
    assert {row[2:] for row in table.rows[1:]} == {values}


def test_wrapped_cells_empty_cells_and_deviations_on_their_own_line():
    rows = [
        ("Method", "Training\ntime", "Acc"),
        ("Random removal\nof edges [2]", "", "70.5"),
        ("Ours", "9", "83.0"),
        ("", "", "(0.2)"),
    ]
    table = read(ruled(rows), pitch=90)
    assert table.header == (("Method", "Training time", "Acc"),)
    assert table.rows == (("Random removal of edges [2]", "", "70.5"), ("Ours", "9", "83.0 (0.2)"))


def test_columns_that_are_only_a_space_apart():
    rows = [("Net", "CLS", "USR"), ("A", "81.5", "80.1"), ("B", "83.0", "82.7")]
    table = read(ruled([(*row, *row[1:]) for row in rows]), pitch=19.5)
    assert table.header + table.rows == tuple((*row, *row[1:]) for row in rows)


def named(name):
    return ruled([("Method", "Acc"), (name, "1.5")])


@pytest.mark.parametrize("above", [(True, True), (False, False), (True, False)])
def test_stacked_tables_get_their_own_captions(above):
    pdf = start()
    for number, (name, is_above) in enumerate(zip("AB", above, strict=True), start=1):
        if not is_above:
            typeset(pdf, named(name))
        pdf.paragraph(f"Table {number}: Scores of {name}.", gap=10)
        if is_above:
            typeset(pdf, named(name))
    assert [(table.label, table.rows[0][0]) for table in tables_of(pdf)] == [("1", "A"), ("2", "B")]


def test_panels_side_by_side_share_their_label():
    pdf = start().paragraph(f"Table 1: {METHOD}")
    top = pdf.y
    typeset(pdf, named("A"))
    pdf.y = top
    tables = tables_of(typeset(pdf, named("B"), left=300))
    assert [(table.label, table.rows[0][0]) for table in tables] == [("1", "A"), ("1", "B")]


def test_stacked_panels_each_have_their_header():
    pdf = start().paragraph("Table 1: Scores.")
    for title, metrics in (("(a) Nodes", ("Acc", "F1")), ("(b) Links", ("AUC", "MRR"))):
        pdf.canvas.drawCentredString(pdf.left + 105, pdf.y, title)
        pdf.y -= 16
        typeset(pdf, ruled([("Method", *metrics), *PLAIN[1:]]))
    found = [(table.label, table.header[-1][1:], table.rows) for table in tables_of(pdf)]
    assert found == [("1", ("Acc", "F1"), (*PLAIN[1:],)), ("1", ("AUC", "MRR"), (*PLAIN[1:],))]


def test_captions_side_by_side_need_no_punctuation():
    pdf = start()
    top = pdf.y
    for left, name in ((72, "Table 1"), (330, "Table 2")):
        pdf.canvas.setFont(BOLD, 9)
        pdf.canvas.drawString(left, top, name)
        pdf.canvas.setFont(ROMAN, 9)
        pdf.canvas.drawString(left + 44, top, "Scores")
        pdf.y = top - 18
        typeset(pdf, named(f"Net {left}"), left=left)
    found = [(table.label, table.rows[0][0]) for table in tables_of(pdf)]
    assert found == [("1", "Net 72"), ("2", "Net 330")]


def test_a_table_that_is_continued_on_the_next_page_is_one_table():
    pdf = typeset(start().paragraph("Table 1: Scores."), named("A")).next_page()
    (table,) = tables_of(typeset(pdf.paragraph("Table 1 (continued)"), named("B")))
    assert (table.page, table.rows) == (1, (("A", "1.5"), ("B", "1.5")))


def test_a_sentence_or_a_cell_that_names_a_table_is_no_caption():
    pdf = start().paragraph("The scores of all the graphs are in\nTable 2. They are good.", gap=16)
    rows = [("Claim", "Evidence"), ("Speed", "Table 3"), ("Size", "Table 4")]
    (table,) = tables_of(typeset(pdf.paragraph("Table 1: Claims."), ruled(rows)))
    assert table.header + table.rows == tuple(rows)


def test_a_table_that_is_an_image_is_unread_and_has_its_picture():
    pdf = start().paragraph("Table 1: Scores.")
    pdf.canvas.drawInlineImage(Image.new("RGB", (4, 4), "red"), 150, pdf.y - 80, 300, 80)
    pdf.y -= 100
    data = pdf.paragraph(METHOD).data()
    (table,) = read_bytes(data, "paper.pdf").tables
    picture = Image.open(io.BytesIO(table_picture(data, table)))
    counts = {colour: count for count, colour in picture.getcolors(10**6)}
    assert table.rows == ()
    assert counts[255, 0, 0] == pytest.approx(300 * 80 * 2.5**2, rel=0.02)
    assert counts[255, 0, 0] > 0.4 * picture.width * picture.height
    assert table_picture(data, PaperTable(label="1")) is None


def test_random_tables_are_read_exactly():
    rng = random.Random(1)
    for _ in range(20):
        width = rng.randint(2, 7)
        rows = [("Method", *(f"Set {n}" for n in range(width)))]
        for n in range(rng.randint(2, 8)):
            values = [f"{rng.uniform(0, 200):.1f}" * (rng.random() < 0.9) for _ in range(width - 1)]
            rows.append((f"Net-{n}", "1.0", *values))
        table = read(ruled(rows), pitch=rng.uniform(35, 58))
        assert table.header + table.rows == tuple(rows)


def test_the_benchmark_wants_the_row_the_column_and_the_value():
    tables = [read(ruled(PLAIN))]
    cell = {"table": "1", "row": "Ours", "column": "Acc", "value": "83.0"}
    changes = [{}, {"row": "GCN [1]"}, {"column": "F1"}, {"value": "83"}, {"table": "2"}]
    verdicts = [judge(cell | change, tables) for change in changes]
    assert verdicts == ["right", "wrong", "wrong", "wrong", "unread"]
