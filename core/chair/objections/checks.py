"""One finding about what a paper has, to stand beside an objection.

A chair may repeat it to the reviewer, so it says what was found and where, and never whether the
reviewer is right.
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from graphmind.core.experiments.passages import Passage
from graphmind.core.experiments.search import Hit
from graphmind.core.records.experiments import Mention
from graphmind.core.support.text import count, listing, shorten

# From the most to the least surprising for a chair. "near" is something of the kind, or a mention.
State = Literal["has", "later", "lacks", "near", "unknown"]
PLACES = 2
_PLACE = re.compile(
    r"(?i)\b(?:(tab)(?:le)?|fig(?:ure)?|sec(?:tion)?|appendix|line)s?\.? ?([A-Z]?\d+)"
)


class Check(NamedTuple):
    state: State
    text: str  # One sentence, without its full stop.
    places: tuple[Mention, ...] = ()
    subject: str = ""  # The name that was found, as the paper prints it.
    is_pointer: bool = False  # It only says where the paper's closest words are.

    @property
    def is_settled(self) -> bool:
        return self.state in ("has", "later", "lacks")

    @property
    def rank(self) -> int:
        return get_args(State).index(self.state)


def found(state: State, text: str, hits: Sequence[Hit]) -> Check:
    """With the first hit in each of the first tables or sections."""
    firsts: dict[str, Mention] = {}
    for hit in hits:
        firsts.setdefault(_where(hit.passage), hit.passage.place)
    return Check(state, text, tuple(firsts.values())[:PLACES], hits[0].printed if hits else "")


def places(hits: Sequence[Hit]) -> str:
    """As in "Table 1, Table 2 and 3 more places"."""
    names = list(dict.fromkeys(_where(hit.passage) for hit in hits))
    rest = [count(len(names) - PLACES, "more place")] if len(names) > PLACES else []
    return listing([*sorted(names[:PLACES], key=lambda name: (len(name), name)), *rest])


def is_where_asked(said: str, hits: Sequence[Hit]) -> bool:
    """False where the reviewer misses it in one place, such as Figure 2, and it is in another."""
    tables = {hit.passage.table for hit in hits}
    return all(is_table and label in tables for is_table, label in _PLACE.findall(said))


def tables_named(said: str) -> set[str]:
    return {label for is_table, label in _PLACE.findall(said) if is_table}


def _where(passage: Passage) -> str:
    if passage.table:
        return f"Table {passage.table}"
    label = passage.text.partition(":")[0]
    if passage.form == "caption" and label.startswith("Fig") and len(label.split()) == 2:
        return label
    section = f"“{shorten(passage.section, 50)}”" if passage.section else "the text"
    return f"a table in {section}" if passage.grid else section
