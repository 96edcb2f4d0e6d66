"""The methods and data sets that a review's sentence names, and whether it asks for them."""

from typing import Literal, NamedTuple

from graphmind.core.chair.objections import name_patterns
from graphmind.core.chair.objections.remarks import Remark
from graphmind.core.experiments.known import usual_kinds

Role = Literal["method", "dataset"]


class Name(NamedTuple):
    text: str
    start: int  # In the review.
    end: int
    role: Role
    asked: bool  # Else the reviewer says that the paper has it, or speaks of it in passing.


def names_in(remark: Remark) -> list[Name]:
    found = []
    for match in name_patterns.names(remark.text):
        role: Role = "dataset" if "data" in usual_kinds(match[0]) else "method"
        start, end = (remark.start + at for at in match.span())
        found.append(Name(match[0], start, end, role, asked=bool(remark.kinds)))
    return found
