"""Labels the words of a printed reference, and mends labels that break a rule of every style."""

import re
from itertools import groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

from graphmind.core.models import reference_fields

SURE = 0.9  # The labeller's confidence below which a reading is doubtful.

_LONG_INITIAL = re.compile(r"^ (?:Y[au]|[CKPSTZ]h)\.$")  # "Yu." is else taken for a surname.
_CLOSED = re.compile(r"[.,;?!][”\"’']*$|[”\]]$")
_LINK = re.compile(r"(?i)http|www\.|arxiv|doi|isbn")
_OPENS_A_FIELD = re.compile(r" (?:In|URL|Available|\w{1,4}\.$|\(\d)")
_LEAD_ON = ("of", "and", "the", "&", "–")
_SHORT_NAME = re.compile(r" \([^\W\d]\w+\)[.,]")  # As in "Toronto speech set (tess)."


class Field(NamedTuple):
    label: str  # "early" is a date before the title, and "stray" is text that is not the entry's.
    text: str


def label_fields(entry: str) -> tuple[list[Field], bool]:
    """The entry's fields in order, and whether the labeller is sure of its title."""
    words = reference_fields.split_words(entry)
    opening = [_LONG_INITIAL.sub(" A.", word) for word in words[:1]]
    labels, confidence = reference_fields.load().label(opening + words[1:])
    is_sure = confidence >= SURE and "title" in labels
    _reclaim_strays(labels, words)
    _find_book_title(labels)
    _finish_title(labels, words, is_sure)
    runs = groupby(zip(labels, words, strict=True), itemgetter(0))
    return [Field(label, "".join(word for _, word in run)) for label, run in runs], is_sure


def _reclaim_strays(labels: list[str], words: list[str]) -> None:
    """Undo a "stray" label among the authors, or one that starts in mid-sentence before the date.

    Text that is not the entry's own, such as the next entry, can only follow its end.
    """
    reclaimed_as = ""
    for place, (before, label) in enumerate(pairwise(labels.copy()), 1):
        if label in ("date", "early"):
            return
        if label != "stray":
            continue
        if before == "author" and "title" in labels[place:]:
            reclaimed_as = "author"
        elif before != "stray":
            reclaimed_as = "" if words[place - 1].endswith(".") else "other"
        labels[place] = reclaimed_as or label


def _find_book_title(labels: list[str]) -> None:
    """Where no title is labelled, what stands between the authors and a publisher is a book's."""
    order = [label for label, _ in groupby(labels) if label not in ("early", "numbers")]
    if "title" not in order and order[:3:2] == ["author", "publisher"]:
        for place in range(labels.index("publisher")):
            labels[place] = "title" if labels[place] == order[1] else labels[place]


def _finish_title(labels: list[str], words: list[str], is_sure: bool) -> None:
    """Extend a title that ends in mid-phrase, or at a comma with no other field after it."""
    for place, (before, word) in enumerate(pairwise(words), 1):
        if labels[place - 1] != "title" or labels[place] == "title":
            continue
        if before.endswith(",") and "early" in labels and set(labels[place:]) == {"other"}:
            if not _LINK.search("".join(words[place:])):
                labels[place:] = ["title"] * (len(labels) - place)
        elif not _CLOSED.search(before):
            is_field = labels[place] == "date" or _LINK.search(word) or _OPENS_A_FIELD.match(word)
            leads_on = before.strip() in _LEAD_ON or _SHORT_NAME.fullmatch(word)
            if leads_on or not (is_sure or is_field):
                labels[place] = "title"
