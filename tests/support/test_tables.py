import csv
import datetime as dt
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import to_csv
from graphmind.core.support.tables import find_table, read_table


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def test_a_table_is_found_under_a_title_and_with_semicolons():
    data = b"Left\r\n\r\nLeft ;Right\r\na;b\r\n;\r\nLeft ;Right\r\nc\r\n"
    rows = read_table(data, "votes.csv", ["left|other"])
    assert rows == [{"left": "a", "right": "b"}, {"left": "c", "right": ""}]
    assert rows[1].place == "votes.csv, line 7"


prose = st.lists(st.sampled_from(["title", "review", "x", *',;\t|" \n']), max_size=9).map("".join)


@given(st.lists(st.tuples(prose, prose), max_size=4), st.sampled_from(",;\t"))
@pytest.mark.slow
def test_no_text_in_a_cell_changes_the_header_or_the_delimiter(cells, delimiter):
    rows, out = [(f"a{one}z", f"a{other}z") for one, other in cells], io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([("title", "review"), *rows])
    read = read_table(out.getvalue().encode(), "a.csv", ["title"])
    assert [(row["title"], row["review"]) for row in read] == rows


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ('a,"open\nb,c\n', "line 2: a quote"),
        ('a,"open\nb,"closed"\n', "line 2: a quote"),
        ('a,"two\nlines"\nb,"open', "line 4: a quote"),
        ("a,b\nc,clear, but not new\n", "line 3: this row has 3 cells"),
    ],
)
def test_a_row_that_would_lose_text_is_refused_by_its_line(rows, message):
    with pytest.raises(BadInput, match=message):
        read_table(f"title,review\n{rows}".encode(), "a.csv", ["title"])


def test_a_markdown_fence_is_no_row():
    assert read_table(b"```csv\ntitle,year\nA,2020\n```\n", "a.csv", ["title"]) == [
        {"title": "A", "year": "2020"}
    ]


def test_blank_and_repeated_headings_hide_no_column():
    rows = read_table(b",score,score\n1,2,3", "a.csv", ["score"])
    assert rows == [{"column_1": "1", "score": "2", "score_2": "3"}]


def test_no_cell_becomes_a_formula_and_each_reads_back():
    data = to_csv(["name", "score"], [{"name": "=SUM(A1)", "score": -1}])
    assert b"'=SUM(A1),-1" in data
    assert read_table(data, "a.csv", ["name"]) == [{"name": "=SUM(A1)", "score": "-1"}]


def test_a_workbook_gives_the_rows_of_every_sheet_with_the_same_columns():
    header = ["Title", "Year", "Date"]
    data = workbook(
        Notes=[["Read me"]],
        First=[["My papers"], [], header, ["A", 2020.0, dt.datetime(2020, 3, 4)]],
        Second=[header, ["B"]],
    )
    table = find_table(data, "a.xlsx", lambda keys: "title" in keys)
    assert table.rows == [
        {"title": "A", "year": "2020", "date": "2020-03-04"},
        {"title": "B", "year": "", "date": ""},
    ]
    assert (table.rows[0].place, table.unread_sheets) == ("a.xlsx, sheet “First”, row 4", ["Notes"])


@pytest.mark.parametrize(
    ("data", "message"), [(b"PK\x03\x04 cut", "damaged"), (b"\xd0\xcf\x11\xe0", "Save it as .xlsx")]
)
def test_a_workbook_that_cannot_be_read_says_so(data, message):
    with pytest.raises(BadInput, match=message):
        read_table(data, "a.xlsx", ["title"])
