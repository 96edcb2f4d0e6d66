"""One finding about what a paper has, to stand beside an objection.

A chair may repeat it to the reviewer, so it says what was found and where, and never whether the
reviewer is right.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from graphmind.core.experiments.passages import Passage
from graphmind.core.experiments.search import Hit
from graphmind.core.records.experiments import Mention
from graphmind.core.support.text import count, listing, shorten

# From the most to the least surprising for a chair. "near" is something of the kind, or a mention.
State = Literal["has", "later", "lacks", "near", "unknown"]
PLACES = 2


class Check(NamedTuple):
    state: State
    text: str  # One sentence, without its full stop.
    places: tuple[Mention, ...] = ()
    subject: str = ""  # The name that was found, as the paper prints it.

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
    return listing([*names[:PLACES], *rest])


def _where(passage: Passage) -> str:
    if passage.table:
        return f"Table {passage.table}"
    label = passage.text.partition(":")[0]
    if passage.form == "caption" and label.startswith("Fig") and len(label.split()) == 2:
        return label
    section = f"“{shorten(passage.section, 50)}”" if passage.section else "the text"
    return f"a table in {section}" if passage.grid else section
