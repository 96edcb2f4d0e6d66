"""A table of a paper, as data."""

from graphmind.core.support.record import Record

Cells = tuple[tuple[str, ...], ...]  # Equally long rows. A cell that spans is repeated.


class PaperTable(Record):
    label: str = ""  # "1" for Table 1.
    caption: str = ""
    section: str = ""
    page: int | None = None
    header: Cells = ()
    rows: Cells = ()  # Empty where the table could not be read.
