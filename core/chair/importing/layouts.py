"""Tables that chairs and their scripts lay out in other ways, as one plain review a row."""

import ast
import re
from collections import defaultdict
from contextlib import suppress

from graphmind.core.chair.importing import cmt
from graphmind.core.chair.importing.columns import PROSE_WORDS
from graphmind.core.chair.importing.headings import role_of
from graphmind.core.support.tables import Row, Table

# "review_2", "r2_novelty", "reviewer_2_novelty" and "novelty_(r2)".
_NUMBERED = (
    re.compile(r"(?P<name>.*?[^\d_])_?(?:\(?(?<![a-z])r(?:eviewer_?)?|#)?(?P<number>\d)\)?"),
    re.compile(r"r(?:eviewer)?_?#?(?P<number>\d):?_(?P<name>.+)"),
)
_ONE_EACH = re.compile(r"review(?:er)?$|novelty|originality")  # A review may have two weaknesses.
_SUMMARY_ROW = re.compile(r"(?:grand )?total|sum|average|mean", re.IGNORECASE)


def tidied(table: Table) -> Table:
    rows = [Row(((k, _unwrapped(c)) for k, c in r.items()), r.place, r.short) for r in table.rows]
    if rows and _SUMMARY_ROW.fullmatch(next(filter(None, rows[-1].values()), "")):
        rows.pop()
    return _one_review_a_row(cmt.with_values(table._replace(rows=rows)))


def _unwrapped(cell: str) -> str:
    """A note's fields, saved by pandas, read "{'value': 3}"."""
    if cell.startswith("{'value': "):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return str(ast.literal_eval(cell)["value"]).strip()
    return cell


def _one_review_a_row(table: Table) -> Table:
    """From one paper a row, with columns such as "Review 1", "Novelty 1" and "Review 2"."""
    keys: dict[str, dict[str, str]] = defaultdict(dict)  # By name, and the reviewer's number.
    for key in table.headings:
        match = next(filter(None, (pattern.fullmatch(key) for pattern in _NUMBERED)), None)
        keys[match["name"] if match else key][match["number"] if match else "1"] = key
    repeated = {name: own for name, own in keys.items() if len(own) > 1}
    if not any(map(_ONE_EACH.search, repeated)):
        return table
    headings = {name: table.headings.get(name) or name.replace("_", " ") for name in keys}
    # A review without a name is known by its column, also once it is rewritten or another is blank.
    named_by = next((name for name in repeated if role_of(name) == "reviewer"), "reviewer")
    is_text = named_by in repeated and any(
        len(row[key].split()) >= PROSE_WORDS
        for row in table.rows
        for key in repeated[named_by].values()
    )
    if is_text:  # "Reviewer 1" heads the review itself.
        keys["review"] = repeated["review"] = repeated.pop(named_by)
        headings["review"] = "review"
        del keys[named_by]
    headings.setdefault(named_by, named_by)
    rows = []
    for row in table.rows:
        shared = {name: row[key] for name, own in keys.items() for key in own.values()}
        for number in sorted({number for own in repeated.values() for number in own}):
            cells = {name: row.get(own.get(number, ""), "") for name, own in repeated.items()}
            if not any(cells.values()):
                continue
            cells[named_by] = cells.get(named_by) or f"Reviewer {number}"
            rows.append(Row((shared | cells).items(), row.place))
    return table._replace(headings=headings, rows=rows)
