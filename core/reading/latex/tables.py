"""A tabular's cells as a grid, and the pairing of tabulars with their captions."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from graphmind.core.reading.latex.marks import Caption, Item, Tabular
from graphmind.core.reading.latex.tokens import Tokens, source_of
from graphmind.core.reading.tables import Spanning, spread, with_cells
from graphmind.core.records.tables import PaperTable

RULES = {"\\hline", "\\midrule", "\\toprule", "\\bottomrule", "\\specialrule", "\\Xhline"}

_DEVIATION = re.compile(r" ?[_^]\((±[^()]*)\)")  # Set small, as in 85.2_{\pm 0.3}.
_COLUMNS = re.compile(r"\\multicolumn *\{?(\d\d?)")
_ROWS = re.compile(r"\\multirow\w*\*? *(?:\[\w\])?\{? *(-?\d\d?)")


def spanning(text: str, tokens: Tokens) -> Spanning:
    """A cell with the columns and rows that its source says it spans."""
    source = source_of(tokens)
    columns, rows = (
        int(found[1]) if (found := pattern.search(source)) else 1 for pattern in (_COLUMNS, _ROWS)
    )
    return Spanning(text, max(columns, 1), rows or 1)


def to_tables(items: list[Item], section: str, words: Callable[[str], str]) -> Iterator[PaperTable]:
    """The tables among a section's items. `words` turns marked text into plain text."""
    parts = (item for item in items if isinstance(item, Caption | Tabular))
    for _, group in groupby(parts, key=lambda item: item.float):
        for caption, tabulars in _paired(list(group)):
            table = PaperTable(label=caption.number, caption=words(caption.words), section=section)
            for tabular in tabulars:
                rows = [
                    [cell._replace(text=_DEVIATION.sub(r" \1", words(cell.text))) for cell in r]
                    for r in tabular.rows
                ]
                yield from with_cells(table, spread(rows, placeholders=True), tabular.rules)
            if not tabulars:
                yield table


def _paired(parts: list[Caption | Tabular]) -> list[tuple[Caption, list[Tabular]]]:
    """Each table's caption in a float with its tabulars, which all follow or all precede it."""
    captions = [part for part in parts if isinstance(part, Caption)]
    owned: list[list[Tabular]] = [[] for _ in captions]
    place = -1 if isinstance(parts[0], Caption) else 0
    for part in parts if captions else ():
        if isinstance(part, Caption):
            place += 1
        else:
            owned[min(place, len(captions) - 1)].append(part)
    return [pair for pair in zip(captions, owned, strict=True) if pair[0].kind == "Table"]
