"""Reading a table from a CSV file or an Excel workbook, as people save them."""

import csv
import datetime as dt
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count, islice, tee
from typing import NamedTuple

from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import FORMULA_STARTS, decode

DELIMITERS = ",;\t|"
ROWS_ABOVE_HEADER = 20
MAX_UNPACKED_BYTES = 200 * 2**20
MAX_CELL = 2**24  # A cell may hold a whole paper.
_LINE = re.compile(r".*\n|.+")  # Taken one at a time: a list of them is many times the file.
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"  # An encrypted workbook starts in the same way.
_XML_WORKBOOK = "urn:schemas-microsoft-com:office:spreadsheet"  # Excel 2003's, which CMT exports.
_XML_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0?[0-8BCEF]|x1[\dA-F]);")
_LAST_COLUMN = 1000

IsHeader = Callable[[list[str]], bool]  # Is given the `column_key` of each cell.
_Line = tuple[int, list[str]]  # The number of a line or of a sheet's row, and its cells.


class Row(dict[str, str]):
    """Cells by column key. `place` is for messages, as in "votes.csv, line 4"."""

    def __init__(self, cells: Iterable[tuple[str, str]], place: str, short: bool = False) -> None:
        super().__init__(cells)
        self.place = place
        self.short = short  # Its line ended before the last column.


class Table(NamedTuple):
    headings: dict[str, str]  # As the file writes them, by column key.
    rows: list[Row]
    unread_sheets: Sequence[str] = ()


def read_table(data: bytes, name: str, required: Sequence[str]) -> list[Row]:
    """The rows under the header that has every required column.

    Write "a|b" for a column that goes by two names.
    """
    return list(stream_table(data, name, required))


def stream_table(data: bytes, name: str, required: Sequence[str]) -> Iterable[Row]:
    """As `read_table`, but a CSV's rows are made one at a time."""
    wanted = [set(names.split("|")) for names in required]

    def is_header(keys: list[str]) -> bool:
        return all(names & set(keys) for names in wanted)

    if is_workbook(data):
        if table := find_table(data, name, is_header):
            return table.rows
    elif lines := _csv_lines(decode(data, name), name, is_header):
        return _rows(next(lines)[1], lines, f"{name}, line")
    columns = ", ".join(names.split("|")[0] for names in required)
    raise BadInput(f"{name} needs a header row with these columns: {columns}.")


def find_table(data: bytes, name: str, is_header: IsHeader) -> Table | None:
    """None if no row near the top is a header. A row that would lose text is refused."""
    if data.startswith(_OLD_EXCEL):
        raise BadInput(f"{name} is an .xls or a locked workbook. Save it as .xlsx or CSV.")
    if is_workbook(data):
        return _from_workbook(data, name, is_header)
    lines = _csv_lines(decode(data, name), name, is_header)
    return _table(next(lines)[1], lines, f"{name}, line") if lines else None


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", _OLD_EXCEL)) or _is_xml_workbook(data)


def column_key(heading: str) -> str:
    return "_".join(unicodedata.normalize("NFKC", heading).casefold().replace("-", " ").split())


def _csv_lines(text: str, name: str, is_header: IsHeader) -> Iterator[_Line] | None:
    """The header, and the records below it."""
    csv.field_size_limit(MAX_CELL)
    headers = []
    for delimiter in DELIMITERS:
        top = ((number, cells) for number, _, cells in _records(text, delimiter, name))
        if header := _header(top, is_header):
            number, cells = header
            # Under the wrong delimiter, a later line of prose can pass for a header.
            headers.append((len(cells) == 1, number, -len(cells), DELIMITERS.index(delimiter)))
    if not headers:
        return None
    _, start, _, chosen = min(headers)
    return (row for row in _checked(text, DELIMITERS[chosen], name) if row[0] >= start)


def _records(text: str, delimiter: str, name: str) -> Iterator[tuple[int, list[str], list[str]]]:
    """The number of each record's first line, its lines, and its cells."""
    # With one more line, a quote left open on the last spans two.
    lines, again = tee(chain((line[0] for line in _LINE.finditer(text)), ["\n"]))
    reader, start = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            yield start, [*islice(again, reader.line_num + 1 - start)], cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"{name}, line {start}: {error}.") from error


def _checked(text: str, delimiter: str, name: str) -> Iterator[_Line]:
    """An open quote swallows the rows below it, so a record of several lines must be exact."""
    for start, lines, cells in _records(text, delimiter, name):
        if len(lines) > 1:
            record = [re.sub(r'" +', '"', line) for line in lines]
            try:
                list(csv.reader(record, delimiter=delimiter, skipinitialspace=True, strict=True))
            except csv.Error:
                raise BadInput(
                    f'{name}, line {start}: a quote (") opens a cell here and is not closed. '
                    'Close it, and write a quote inside a cell as "".'
                ) from None
        yield start, cells


def _from_workbook(data: bytes, name: str, is_header: IsHeader) -> Table | None:
    """The first sheet with a header, joined by the others that have the same columns."""
    tables, unread = list[Table](), []
    sheets = _xml_sheets(data, name) if _is_xml_workbook(data) else _sheets(data, name)
    for title, lines in sheets.items():
        header = _header(lines, is_header)
        if header and (not tables or _headings(header[1]) == tables[0].headings):
            tables.append(
                _table(header[1], lines[lines.index(header) + 1 :], f"{name}, sheet “{title}”, row")
            )
        elif any(cells for _, cells in lines):
            unread.append(title)
    rows = [row for table in tables for row in table.rows]
    return Table(tables[0].headings, rows, unread) if tables else None


def _sheets(data: bytes, name: str) -> dict[str, list[_Line]]:
    import openpyxl  # Takes a while, and most files are CSV.

    try:
        members = zipfile.ZipFile(io.BytesIO(data)).filelist
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise BadInput(f"{name} unpacks to over {MAX_UNPACKED_BYTES // 2**20} MB. Split it up.")
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {}
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Some programs state them wrongly.
                rows = [[_text(value) for value in row] for row in sheet.values]
                sheets[sheet.title] = _padded(list(enumerate(rows, start=1)))
            return sheets
    except BadInput:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise.
        raise BadInput(f"{name} is damaged, or is no workbook. Save it as .xlsx or CSV.") from error


def _is_xml_workbook(data: bytes) -> bool:
    start = data[:4000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return start.startswith(b"<") and _XML_WORKBOOK.encode() in start


def _xml_sheets(data: bytes, name: str) -> dict[str, list[_Line]]:
    """The sheets of an XML workbook. A row or cell after an empty one has its number as `Index`."""
    from defusedxml.ElementTree import ParseError, fromstring

    ss = f"{{{_XML_WORKBOOK}}}"
    sheets: dict[str, list[_Line]] = {}
    try:  # CMT writes out the control characters that reviewers paste, though XML forbids them.
        book = fromstring(_XML_CONTROL.sub(" ", decode(data, name).strip()))
        for sheet in book.iter(f"{ss}Worksheet"):
            lines = sheets.setdefault(sheet.get(f"{ss}Name", ""), [])
            for row in sheet.iter(f"{ss}Row"):
                cells: list[str] = []
                column = 0
                for cell in row.iter(f"{ss}Cell"):
                    column = int(cell.get(f"{ss}Index", column + 1))
                    value = cell.find(f"{ss}Data")
                    if value is not None:
                        if column > _LAST_COLUMN:
                            raise BadInput(f"{name} has over {_LAST_COLUMN:,} columns.")
                        cells += [""] * (column - len(cells) - 1)
                        cells.append(_text("".join(value.itertext())))
                    column += int(cell.get(f"{ss}MergeAcross", 0))
                lines.append((int(row.get(f"{ss}Index", lines[-1][0] + 1 if lines else 1)), cells))
    except (ParseError, ValueError) as error:
        raise BadInput(f"{name} is damaged or cut short. Export it again.") from error
    return {title: _padded(lines) for title, lines in sheets.items()}


def _padded(lines: Sequence[_Line]) -> list[_Line]:
    width = max((len(cells) for _, cells in lines), default=0)
    return [(n, cells + [""] * (width - len(cells)) if any(cells) else []) for n, cells in lines]


def _text(value: object) -> str:
    if isinstance(value, dt.datetime):
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value).replace("_x000D_", "").replace("\r\n", "\n")


def _header(lines: Iterable[_Line], is_header: IsHeader) -> _Line | None:
    """A row of one cell, which may be the table's title, counts only if no wider row does."""
    top = islice(lines, ROWS_ABOVE_HEADER)
    found = [line for line in top if any(line[1]) and is_header([*map(column_key, line[1])])]
    return min(found, key=lambda line: sum(map(bool, line[1])) == 1, default=None)


def _headings(header: Sequence[str]) -> dict[str, str]:
    """A blank or repeated heading is numbered, so that no column hides another."""
    headings: dict[str, str] = {}
    for number, cell in enumerate(header, start=1):
        heading = " ".join(cell.split()) or f"Column {number}"
        options = chain([heading], (f"{heading} {n}" for n in count(2)))
        heading = next(option for option in options if column_key(option) not in headings)
        headings[column_key(heading)] = heading
    return headings


def _table(header: list[str], lines: Iterable[_Line], place: str) -> Table:
    return Table(_headings(header), list(_rows(header, lines, place)))


def _rows(header: list[str], lines: Iterable[_Line], place: str) -> Iterator[Row]:
    headings, padding = _headings(header), [""] * len(header)
    for number, written in lines:
        cells = [_unguarded(cell.strip()) for cell in written]
        if any(cells[len(header) :]):
            raise BadInput(
                f"{place} {number}: this row has {len(cells)} cells, and the header has "
                f'{len(header)}. Put quotes (") around a cell that holds a comma or semicolon.'
            )
        # Joined files repeat their header, and a table copied from a chat ends in a fence.
        if any(cells) and written not in (header, ["```"]):
            short = len(cells) < len(header)
            yield Row(zip(headings, cells + padding, strict=False), f"{place} {number}", short)


def _unguarded(cell: str) -> str:
    """Undoes the apostrophe with which `to_csv` keeps a cell from becoming a formula."""
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(FORMULA_STARTS) else cell
