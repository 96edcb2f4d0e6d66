"""Recognises the conference or journal in a venue field, however it is abbreviated."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from rapidfuzz import fuzz

from graphmind.core.support.record import Record

Kind = Literal["conference", "journal", "workshop", "preprint", "unknown", "none"]

_WORD = re.compile(r"[^\W\d_]+")
_WITH_WORKSHOPS = ("cvpr", "iccv", "eccv", "wacv", "iclr", "icml", "neurips")
_INTL = re.compile(r"\bint['’]?l\b")
_INVERTED = re.compile(r"([^,]*), (.* on)")  # IEEE's "Computer Vision, 12th Conference on".
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|(?<=['’])\d\d(?!\d)")
_MISSPELT = 85  # Out of 100.
_FILLERS = {"of", "on", "the", "and", "in", "for", "with", "ieee", "cvf", "acm"}
_SERIES = {"pmlr", "proceedings", "proc", "machine", "learning", "research", "springer"}
_UNPUBLISHED = {"submitted", "submission", "review"}
_PREPRINT = {"arxiv", "corr", "biorxiv", "medrxiv", "preprint", "preprints", "openreview", "ssrn"}
_WORKSHOP = {"workshop", "workshops", "worksh", "tutorial", "tiny", "blogpost", "blogposts"}
_WORKSHOPS_OF = {f"{name}w": f"{name} workshop" for name in _WITH_WORKSHOPS}
_OWN_PROCEEDINGS = {"competition", "companion"}
_JOURNAL = {"journal", "j", "transactions", "trans", "letters", "communications"}
_CONFERENCE = {"conference", "conf", "symposium"}


class Series(Record):
    """A conference or a journal in venues.toml."""

    name: str
    kind: Literal["conference", "journal"]
    names: tuple[str, ...]
    dois: tuple[str, ...] | None = None
    drift: tuple[int, ...] = ()
    prints_workshops: bool = False


class Venue(NamedTuple):
    kind: Kind
    series: tuple[Series, ...] = ()  # Several for a joint conference, or for "Findings of ACL".
    words: tuple[str, ...] = ()

    def is_same(self, other: "Venue") -> bool:
        """Whether they name one series, or one is the other in abbreviated words."""
        if self.series or other.series:
            return bool(set(self.series) & set(other.series))
        shorter, longer = sorted((self.words, other.words), key=len)
        return bool(shorter) and (_holds(longer, shorter) or _holds(shorter, longer))

    def resembles(self, other: "Venue") -> bool:
        """Whether an unknown name may be a garbled or shortened name of the other."""
        own = "".join(word for word in self.words if word not in ("proceedings", "proc"))
        names = (name.replace(" ", "") for series in other.series for name in series.names)
        return not self.series and any(fuzz.partial_ratio(own, n) >= _MISSPELT for n in names)


@lru_cache(maxsize=4096)
def recognise(text: str) -> Venue:
    if inverted := _INVERTED.fullmatch(text):
        text = f"{inverted[2]} {inverted[1]}"
    written = _WORD.findall(_INTL.sub("int", text.casefold().replace("@", " workshop ")))
    spelt = " ".join(_WORKSHOPS_OF.get(word, word) for word in written).split()
    words = tuple(word for word in spelt if word not in _FILLERS)
    present, series = set(words), _series_in(words)
    if present & _WORKSHOP:
        return Venue("workshop", series, words)
    if series and not present & _UNPUBLISHED:
        return Venue(series[0].kind, series, words)
    if series or present & _PREPRINT or words == ("under", "review"):
        return Venue("preprint")
    if present <= _SERIES and words != ("machine", "learning"):
        return Venue("none")
    kind: Kind = "conference" if present & _CONFERENCE else "unknown"
    return Venue("journal" if present & _JOURNAL else kind, (), words)


def editions_named(venue: str, year: int | None) -> set[tuple[str, int]]:
    """The conference editions in whose proceedings such an entry would be, as in ("ICLR", 2024).

    Exports give the papers of some workshops their conference's full name, so that names none.
    """
    named = recognise(venue)
    if not year or named.kind != "conference" or _OWN_PROCEEDINGS & set(named.words):
        return set()
    if _YEAR.search(venue) and not names_year(venue, year):
        return set()
    main = (s for s in named.series if not s.prints_workshops or s.name.lower() in named.words)
    return {(series.name, year) for series in main}


def names_year(venue: str, year: int) -> bool:
    """Whether a venue's name has that year in it, as "ICLR 2017" and "NIPS '17" have."""
    return any(map(str(year).endswith, _YEAR.findall(venue)))


def _series_in(words: Sequence[str]) -> tuple[Series, ...]:
    """Those that the words name. A name that overlaps a longer one does not count."""
    spans = [
        (range(start, start + len(name)), series)
        for start, word in enumerate(words)
        for name, series in _names().get(word[0], ())
        if (name == [word] if len(name) == 1 else _abbreviates(words[start:], name))
    ]
    kept = (
        series
        for span, series in spans
        if not any(len(other) > len(span) and set(other) & set(span) for other, _ in spans)
    )
    return tuple(dict.fromkeys(kept))


def _abbreviates(words: Sequence[str], name: Sequence[str]) -> bool:
    """Whether the words open with the name, each whole or cut short."""
    return len(words) >= len(name) and all(map(str.startswith, name, words))


def _holds(words: Sequence[str], name: Sequence[str]) -> bool:
    return any(_abbreviates(words[start:], name) for start in range(len(words)))


@cache
def _names() -> dict[str, list[tuple[list[str], Series]]]:
    """The words of every name, by its first letter."""
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    names: dict[str, list[tuple[list[str], Series]]] = {}
    for kinds, listed in table.items():
        for short, fields in listed.items():
            series = Series(name=short, kind=kinds.removesuffix("s"), **fields)
            for name in (short.lower(), *series.names):
                names.setdefault(name[0], []).append((name.split(), series))
    return names
