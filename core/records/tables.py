"""A table of a paper, as data."""

from graphmind.core.support.record import Record

Cells = tuple[tuple[str, ...], ...]  # Equally long rows. A cell that spans is repeated.


class PaperTable(Record):
    """One grid of cells. The panels under one caption are a table each, with the same label.

    Row groups keep the form that the paper gives them. A label that stands beside its rows is
    repeated in its column on each of them. A label that has a line to itself is a row that spans:
    all its cells are the same, and it heads the rows down to the next such row.
    """

    label: str = ""  # "1" for Table 1.
    caption: str = ""  # Without "Table 1:".
    section: str = ""
    page: int | None = None
    header: Cells = ()
    rows: Cells = ()  # Empty where the table could not be read.
    # Left, top, right and bottom on its page of a PDF, in points from the top left corner.
    box: tuple[float, float, float, float] | None = None

    @property
    def columns(self) -> tuple[str, ...]:
        """Each column's name: its header cells from the top, as in "CIFAR-10 / Accuracy"."""
        stacks = zip(*self.header, strict=True)
        return tuple(" / ".join(dict.fromkeys(filter(None, stack))) for stack in stacks)

    @property
    def markdown(self) -> str:
        """The caption and a pipe table with one header row, for a prompt."""
        title = f"Table {self.label}: {self.caption}" if self.label else self.caption
        if not self.rows:
            return f"{title}\n\n(The table could not be read.)".strip()
        blanks = ("",) * len(self.rows[0])
        body = [(row[0], *blanks[1:]) if len(set(row)) == 1 else row for row in self.rows]
        rows = [self.columns or blanks, ("---",) * len(blanks), *body]
        lines = (" | ".join(cell.replace("|", "\\|") for cell in row) for row in rows)
        return "\n".join([title, "", *(f"| {line} |" for line in lines)]).strip()
