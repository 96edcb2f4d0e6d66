"""A data set in any format: JSON Lines, a user's CSV, or PeerRead's own files."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from graphmind.core.benchmark import datasets
from graphmind.core.benchmark.datasets import ScoredPaper
from graphmind.core.benchmark.peerread import read_peerread
from graphmind.core.benchmark.review_rows import one_for_each_paper, review_cells
from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import open_bytes, read_bytes, read_jsonl
from graphmind.core.support.record import fingerprint
from graphmind.core.support.tables import Row, column_key, read_table
from graphmind.core.support.text import fold

_YES = {"1", "1.0", "1,0", "true", "yes", "y", "novel", "accept", "accepted"}
_NO = {"0", "0.0", "0,0", "false", "no", "n", "not novel", "non-novel", "reject", "rejected"}
_BLANK = {"", "na", "n/a", "nan", "null", "none", "-", "#n/a"}
_SPLITS = {"training": "train", "val": "dev", "valid": "dev", "validation": "dev"}
_TEXT_COLUMNS = ("title", "abstract", "text", "venue", "primary_area")
_SCORE = re.compile(r"[1-4](?:[.,]\d+)?|5(?:[.,]0+)?")
_COMMA_LIST = re.compile(r"\[[^;]*\]|[\d.]+(?:, ?[\d.]+){2,}")
_TWO_SCORES = re.compile(r"[1-5],[1-5]")
NO_LABEL = "none"


class WhichLabel(BadInput):
    """A file has no labels under the usual names, but has columns that may hold them."""

    def __init__(self, name: str, columns: Sequence[str]) -> None:
        super().__init__(f"{name} has no label column. Is it {' or '.join(columns)}?")
        self.columns = columns


def read_dataset(path: Path, label: str = "") -> list[ScoredPaper]:
    """`label` names a column of labels or scores that goes by another name."""
    if path.is_dir():
        return read_peerread(path)
    rows = _rows(path)
    papers = rows if is_json_lines(path) else list(_papers(rows, path.name))
    if label not in ("", NO_LABEL):
        if (column := column_key(label)) not in (usable := _label_columns(rows)):
            raise BadInput(f"{path.name} has no column “{label}” of labels or scores.")
        labels = _labels([row.get(usable[column]) for row in rows])
        for row, added in zip(rows, labels, strict=True):
            for review in added.get("reviews", ()):
                review["confidence"] = _rating(str(row.get("confidence", "")))
        papers = [paper | added for paper, added in zip(papers, labels, strict=True)]
    return datasets.from_rows(one_for_each_paper(papers, path.name), path.name)


def ask_for_label(path: Path, papers: Sequence[ScoredPaper]) -> None:
    unlabelled = not path.is_dir() and all(paper.label is None for paper in papers)
    if unlabelled and (columns := list(_label_columns(_rows(path)))):
        raise WhichLabel(path.name, columns)


def _rows(path: Path) -> list[dict[str, Any]]:
    return list(read_jsonl(path) if is_json_lines(path) else read_csv(path, "title", "abstract"))


def _label_columns(rows: Sequence[Mapping[str, Any]]) -> dict[str, str]:
    """By key, the unknown columns that hold only yes and no, or only scores."""
    found = {}
    for column in dict.fromkeys(name for row in rows for name in row):
        values = {str(row.get(column)).strip().casefold() for row in rows} - _BLANK
        fits = values <= _YES | _NO or all(map(_SCORE.fullmatch, values))
        if values and fits and column not in ScoredPaper.model_fields and "confiden" not in column:
            found[column_key(column)] = column
    return found


def _labels(cells: Sequence[object]) -> list[dict[str, Any]]:
    """A column is read as scores only if it is not all yes and no."""
    try:
        return [{"label": None if (said := yes_or_no(c)) is None else int(said)} for c in cells]
    except ValueError:
        return [{"reviews": [{"originality": number(cell)}]} for cell in cells]


def is_json_lines(path: Path) -> bool:
    if ".jsonl" in path.suffixes:
        return True
    with open_bytes(path) as file:
        return file.read(256).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] in (b"{", b"[", b"")


def read_csv(path: Path, *required: str) -> list[Row]:
    return read_table(read_bytes(path), path.name, required)


def yes_or_no(value: object) -> bool | None:
    if (word := str(value).strip().casefold()) in _BLANK:
        return None
    if word not in _YES | _NO:
        raise ValueError(f"“{value}” should be 1 or 0")
    return word in _YES


def number(value: object) -> float | None:
    """Scores and probabilities are small, so a comma in one is a decimal comma."""
    if (text := str(value).strip()).casefold() in _BLANK:
        return None
    try:
        return float(text.removesuffix("%").replace(",", ".")) / (100 if "%" in text else 1)
    except ValueError:
        raise ValueError(f"“{value}” should be a number") from None


def _papers(rows: Sequence[Mapping[str, str]], name: str) -> Iterator[dict[str, Any]]:
    cells = [cell for row in rows for cell in _score_cells(row)]
    commas_list = any(_COMMA_LIST.fullmatch(cell) for cell in cells)
    # "2,4" is two scores or 2.4, and only the file's other cells can tell.
    pairs = [cell for cell in cells if _TWO_SCORES.fullmatch(cell)]
    only_pairs = pairs and len(pairs) == sum("," in cell for cell in cells)
    if only_pairs and not commas_list and pairs[0] in (row.get("scores") for row in rows):
        advice = f"Write {pairs[0].replace(',', '; ')} or {pairs[0].replace(',', '.')}."
        raise BadInput(f"{name}: is “{pairs[0]}” two scores or one? {advice}")
    for place, row in enumerate(rows, start=1):
        try:
            yield _paper(row, commas_list)
        except ValueError as error:
            raise BadInput(f"{name}, paper {place}: {error}.") from None


def _paper(row: Mapping[str, str], commas_list: bool) -> dict[str, Any]:
    given = {key: cell for key, cell in row.items() if cell.casefold() not in _BLANK}
    label = yes_or_no(given.get("label") or given.get("novel"))
    split = given.get("split", "test").casefold()
    return {column: row.get(column) for column in _TEXT_COLUMNS} | {
        "id": given.get("id") or f"paper-{fingerprint(fold(row['title']))}",
        "year": given.get("year"),
        "deadline": _date(given.get("deadline") or given.get("date")),
        "accepted": yes_or_no(given.get("accepted")),
        "split": _SPLITS.get(split, split),
        "label": None if label is None else int(label),
        "reviews": _reviews(given, commas_list),
    }


def _date(cell: str | None) -> str | None:
    if cell is None:
        return None
    if not (match := re.match(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)", cell)):
        raise ValueError(f"write the date “{cell}” as YYYY-MM-DD")
    return "{}-{:0>2}-{:0>2}".format(*match.groups())


def _score_cells(row: Mapping[str, str]) -> list[str]:
    return [cell for cells in review_cells(row) for cell in cells["score"]]


def _reviews(row: Mapping[str, str], commas_list: bool) -> list[dict[str, Any]]:
    """From columns such as score_1 and confidence_1, or from cells such as "3; 2; 4"."""
    reviews = []
    for cells in review_cells(row):
        scores = _scores(cells["score"], commas_list)
        own: list[dict[str, Any]] = [{"originality": score} for score in scores]
        for field in ("confidence", "overall"):
            listed = [*cells[field][:1]] if len(own) < 2 else _listed(cells[field], commas_list)
            if len(listed) == len(own):
                own = [r | {field: _rating(cell)} for r, cell in zip(own, listed, strict=True)]
            elif field == "confidence" and own and len(listed) > 1:
                raise ValueError(f"it has {len(own)} scores and {len(listed)} confidences")
        if len(own) == 1:
            own[0]["text"] = "\n\n".join(cells["text"])
        reviews += own
    return reviews


def _rating(cell: str) -> float | None:
    """The number in "4" or "4: Confident". None for words alone."""
    written = re.match(r"-?\d+(?:[.,]\d+)?", cell)
    return number(written[0]) if written else None


def _listed(cells: Sequence[str], commas_list: bool) -> list[str]:
    lists = (cell.replace(",", ";") if commas_list else cell for cell in cells)
    return [part for cell in lists for part in re.split(r",?[\s;|]+", cell.strip("[]")) if part]


def _scores(cells: Sequence[str], commas_list: bool) -> list[float | None]:
    bare = [re.sub(r"(?s)^(\d):\s.*", r"\1", cell) for cell in cells]  # As "3: good".
    scores = list(map(number, _listed(bare, commas_list)))
    if wrong := [score for score in scores if score is not None and not 1 <= score <= 5]:
        raise ValueError(
            f"the score {wrong[0]:g} is not from 1 to 5 (a column of 0 and 1 is “label”)"
        )
    return scores
