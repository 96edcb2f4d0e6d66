"""The references that a reviewer writes out, each on a line of its own, numbered or not."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import inf
from typing import NamedTuple

from graphmind.core.chair.objections.name_patterns import MARKER, author_years, labels_in
from graphmind.core.models import linear
from graphmind.core.reading.references import parse_reference
from graphmind.core.records.paper import Reference
from graphmind.core.support.text import fold

MODEL = "review_entries"
LONGEST = 600  # Characters.
FEWEST_WORDS = TITLE_WORDS = 3
LIKELY, SURE = 1.5, 4.0  # The log-odds from which a line is taken for a reference, and for no more.
LABELLED = 5.0  # What a label such as "[2]" adds to them.

# A line that starts in lower case continues the one before, as in text pasted from an email.
LINE = re.compile(
    r"^[ \t*>•-]*(?:\\?\[(?P<label>[\w*+]{1,16})\\?\]|\(?(?P<number>\d{1,2})[.)](?= ))?"
    r"[ .:*-]*(?P<entry>\S.*(?:\n[a-z].*)*)",
    re.MULTILINE,
)
_OWN_POINT = re.compile(r"[WSQO]\d+|major|minor", re.IGNORECASE)  # Weakness 1, Question 2.
_TOKEN = re.compile(r"[^\W_]+|[^\w\s*]")


class Listed(NamedTuple):
    """One entry of the reference list that a reviewer added."""

    label: str  # Empty if it has none.
    entry: str
    start: int
    end: int
    labelled: bool = False  # In square brackets, and not just as an item of a list.
    sure: bool = False  # Else it may also say something about the paper.


@lru_cache(maxsize=512)
def own_list(text: str) -> tuple[Listed, ...]:
    listed = []
    for line in LINE.finditer(text):
        label, entry = line["label"] or line["number"] or "", line["entry"].strip()
        if (odds := reference_odds(entry) + LABELLED * has_label(line)) > LIKELY:
            start = line.start("entry")
            end = start + len(entry)
            listed.append(Listed(label, entry, start, end, has_label(line), odds > SURE))
    return tuple(listed)


def written_out(text: str) -> list[Listed]:
    """The list, and the references that end a line of prose, as after "This was done in"."""
    cited = [match.start() for match in author_years(text)]
    inline = filter(None, (_rest_of_line(text, start) for start in cited))
    # A doubtful line that cites authors halfway through is a remark about them.
    lines = (i for i in own_list(text) if i.sure or not _any_inside(cited, i))
    kept: list[Listed] = []
    for item in sorted([*lines, *inline], key=lambda item: item.start):
        is_new = not kept or item.start >= kept[-1].end
        if is_new and (item.labelled or has_title(parse_entry(item.entry), TITLE_WORDS + 1)):
            kept.append(item)
    return kept


def cited_labels(text: str) -> set[str]:
    """Those of the markers in sentences, and not at the head of a listed reference."""
    markers = MARKER.findall(LINE.sub(r"\g<entry>", text))
    return {label for marker in markers for label in labels_in(marker)}


def has_title(given: Reference, words: int = TITLE_WORDS) -> bool:
    """A shorter title was misread from a reviewer's free-form reference."""
    end = next((match.start() for match in author_years(given.title)), None)
    return len(re.findall(r"\w+", given.title[:end])) >= words


def is_longer_title(given: Reference, rest: str, title: str) -> bool:
    """Whether the entry's title only starts with this one, as "... without a Graph" goes on."""
    goes_on = rest.lstrip(" ")[:1].isalpha() and bool(given.authors)
    return goes_on and fold(title) in fold(given.title)[:-1]


def _any_inside(places: list[int], item: Listed) -> bool:
    return not item.labelled and bisect_right(places, item.start) < bisect_right(places, item.end)


def _rest_of_line(text: str, start: int) -> Listed | None:
    entry = text[start : start + LONGEST + 1].partition("\n")[0].rstrip()
    is_reference = text[start - 1 : start] not in "([" and reference_odds(entry) > SURE
    return Listed("", entry, start, start + len(entry)) if is_reference else None


def parse_entry(entry: str) -> Reference:
    plain = re.sub(r"\*|\b_+|_+\b", "", entry)
    return parse_reference(re.sub(r"\bet\.? ?al\b[.,]* *", "et al. ", plain), "")


def has_label(line: re.Match[str]) -> bool:
    return bool(line["label"]) and not _OWN_POINT.fullmatch(line["label"])


def reference_odds(entry: str) -> float:
    """The log-odds that these words are a reference and not a remark."""
    return linear.load(MODEL).log_odds([features(entry)])[0] if is_of_usual_length(entry) else -inf


def is_of_usual_length(entry: str) -> bool:
    return len(entry) <= LONGEST and len(_TOKEN.findall(entry)) >= FEWEST_WORDS


def features(entry: str) -> linear.Features:
    """Its words, and the shapes of its words and punctuation, as "Aa , A ." for an author."""
    tokens = _TOKEN.findall(entry)
    shapes = ["^", *map(_shape, tokens), "$"]
    words = ["0" if token.isdigit() else token.lower() for token in tokens]
    return {
        **linear.bag("word ", words, 2),
        **linear.bag("shapes ", _triples(shapes)),
        f"first {words[0]}": 0.5,
        f"length {len(tokens).bit_length()}": 0.5,
    }


def _shape(token: str) -> str:
    if token.isdigit():
        return "0" * min(len(token), 5)
    if not token.isalnum():
        return token
    return "a" if token.islower() else "A" if len(token) == 1 else "Aa" if token.istitle() else "AA"


def _triples(shapes: list[str]) -> Iterator[str]:
    return (f"{a} {b} {c}" for (a, b), c in zip(pairwise(shapes), shapes[2:], strict=False))
