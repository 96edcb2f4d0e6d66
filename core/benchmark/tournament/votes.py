"""Matches as CSV."""

import re
import sys
from collections.abc import Iterable
from dataclasses import asdict, replace

from graphmind.core.records.matches import JudgeKind, Match, Winner
from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import to_csv
from graphmind.core.support.tables import Row, stream_table
from graphmind.core.support.text import shorten, squeeze

COLUMNS = (
    *("left", "right", "winner", "metric", "paper", "title", "tournament", "judge", "model"),
    *("explanation", "left_words", "right_words", "id"),
)
MAX_BYTES = 50 * 2**20
_WINNERS: dict[str, Winner] = {"left": "left", "right": "right", "tie": "tie", "draw": "tie"}
_JUDGE_COLUMNS = [
    f"{judge}{suffix}"
    for suffix in ("", "_name", "_id")
    for judge in ("judge", "annotator", "evaluator", "rater", "voter")
]
_PEOPLE = re.compile(r"\b(?:people|person|humans?|crowd|experts?|annotators?|reviewers?)(?![a-z])")
_MODEL = re.compile(
    r"gpt|llama(?!s)|qwen|deepseek|(?<![a-z])"
    r"(?:llms?|gemini|sonnet|opus|haiku|m[ia][sx]tral|grok|model|machine|auto(?:matic)?)(?![a-z])|"
    r"\b(?:o\d|phi-?\d|\d+b)\b|"
    # These are given names too, so they count only alone, or with a version or "judge".
    r"(?:^|/)(?:claude|gemma|ai)(?:$|[ _-]?(?:v?\d|judge|instant))"
)


def write_matches(matches: Iterable[Match]) -> bytes:
    return to_csv(COLUMNS, map(asdict, matches))


def read_matches(data: bytes, name: str) -> list[Match]:
    """Only `left`, `right` and `winner` are needed. The tournament defaults to the file's name."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"{name} is over the limit of {MAX_BYTES // 2**20} MB. Drop some columns.")
    tournament = without_copy_number(name).rsplit(".", 1)[0]
    distinct: dict[Match, Match] = {}  # Equal rows share one record, to save memory.
    read = (_match(row, tournament) for row in stream_table(data, name, COLUMNS[:3]))
    if not (matches := [distinct.setdefault(match, match) for match in read]):
        raise BadInput(f"{name} has a header but no matches.")
    named = {match.model.casefold() for match in distinct if match.judge == "people"}
    calls_some_human = bool(named & {"human", "humans", "people", "person"})
    for match in distinct:
        distinct[match] = _with_judge(match, calls_some_human) if match.judge == "people" else match
    return [distinct[match] for match in matches]


def without_copy_number(name: str) -> str:
    """A second download of votes.csv is called "votes (1).csv"."""
    return re.sub(r" ?\(\d+\)(?=(?:\.\w+)?$)", "", name)


def _with_judge(match: Match, file_calls_some_human: bool) -> Match:
    """Names such as "alice" are people, unless the file sets them apart from its "human" rows."""
    if not match.model:
        return match
    name = match.model.casefold()
    is_person = not _MODEL.search(name) and (_PEOPLE.search(name) or not file_calls_some_human)
    return replace(match, model="") if is_person else replace(match, judge="llm", voter="")


def _match(row: Row, tournament: str) -> Match:
    """Any judge but "llm" and "proxy" comes as "people", with its name for `model`."""
    left, right, said = (sys.intern(squeeze(row[column])) for column in COLUMNS[:3])
    if not left or not right:
        raise BadInput(f"{row.place}: a match needs a player in both left and right.")
    if left == right:
        raise BadInput(f"{row.place}: “{shorten(left, 40)}” plays against itself. Remove the row.")
    by_name: dict[str, Winner] = {left: "left", right: "right"}
    if (winner := _WINNERS.get(said.casefold()) or by_name.get(said)) is None:
        advice = "Write left, right or tie."
        raise BadInput(f"{row.place}: the winner is “{shorten(said, 40)}”. {advice}")
    judges = [squeeze(row[column]) for column in _JUDGE_COLUMNS if row.get(column)]
    named = judges[0] if judges else ""
    voters = (judge.casefold() for judge in judges if not _PEOPLE.fullmatch(judge.casefold()))
    machines: dict[str, tuple[JudgeKind, str]] = {
        "llm": ("llm", row.get("model", "")),
        "proxy": ("proxy", ""),
        "offline proxy": ("proxy", ""),
    }
    judge, model = machines.get(named.casefold(), ("people", named))
    return Match(
        left=left,
        right=right,
        winner=winner,
        metric=sys.intern(row.get("metric", "").casefold()),
        paper=sys.intern(row.get("paper") or row.get("paper_id", "")),
        title=sys.intern(row.get("title", "")),
        tournament=sys.intern(row.get("tournament") or tournament),
        judge=judge,
        model=sys.intern(model),
        voter=sys.intern(next(voters, "")) if judge == "people" else "",
        explanation=row.get("explanation", ""),
        left_words=_whole_number(row.get("left_words", "")),
        right_words=_whole_number(row.get("right_words", "")),
        # Other tools' ids need not be distinct, so only those of an export are kept.
        id=row.get("id", "") if row.get("tournament") else "",
    )


def _whole_number(cell: str) -> int | None:
    digits = cell.removesuffix(".0").replace(",", "")
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None
