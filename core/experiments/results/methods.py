"""Tells from its label whether a row is the paper's method, a variant of it, or a baseline."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from graphmind.core.experiments.results.cells import is_cited, without_citation
from graphmind.core.language.cues import cue
from graphmind.core.records.experiments import Entry, Experiments
from graphmind.core.support.text import fold

# A reference, such as an oracle, shows what is possible and is no rival.
Role = Literal["own", "variant", "baseline", "reference", "summary"]

OURS = cue(r"ours?|proposed|this (work|paper)")
_ORACLE = cue(r"oracle|(upper|lower).?bounds?")
REFERENCE = cue(
    _ORACLE.pattern,
    r"humans?|experts?|ground.?truth|gt|gold|ceiling|skyline|optimal",
    r"teacher|real( data| images?)?|retrain\w*|joint(.training)?|centrali[sz]ed|fully.supervised",
    r"(full|whole|all)([ -](data\w*|set|fine.?tun\w+|ft|precision|kv|cache|attention|model))?$",
    r"fullkv|[bf]f?p?(16|32)|dense$|uncompressed|unpruned|original|clean$|no (attack|defen[cs]e)",
    r"proprietary|closed.source|commercial|(for )?reference",
)
_ABLATED = re.compile(r"\bw/o\b|\bwithout\b|\bno[ -]|\bonly\b|^[-–] ?\w", re.IGNORECASE)
_GAIN = cue(r"[∆Δ].*|p.value|gains?$|(rel\w*\.? )?(improv\w*|impr?)")
_AVERAGE = cue(r"avg|average|mean|std")
_WORD = re.compile(r"[^\W_]+(?:\++(?!\s*\w))?")


class Identity(NamedTuple):
    name: str  # The label without its citation.
    role: Role
    entry: Entry | None = None  # None for a row that is a baseline only by being nothing else.


def identify(label: str, experiments: Experiments) -> Identity:
    name = without_citation(label)
    own, baseline = named(name, experiments.own), named(name, experiments.baselines)
    is_published = is_cited(label) or bool(baseline and baseline.reference_id)
    if _GAIN.match(name) or (_AVERAGE.match(name) and not (own or baseline or is_published)):
        return Identity(name, "summary")
    if _ORACLE.search(name) or REFERENCE.fullmatch(name):
        return Identity(name, "reference")
    # "Sift-X" may be a variant of Sift, or an earlier method that Sift is named after.
    is_kin = any(_key(name).startswith(_key(e.name)) for e in experiments.own if len(e.name) > 2)
    is_borrowed = baseline and own and _key(own.name) in _key(baseline.name)
    if OURS.search(name) or (own and not is_borrowed):
        return Identity(name, "variant" if _ABLATED.search(name) else "own")
    if (
        (is_kin or own or _ABLATED.match(name))
        and not is_cited(label)
        and not REFERENCE.match(name)
    ):
        return Identity(name, "baseline", baseline) if is_published else Identity(name, "variant")
    if REFERENCE.search(name) and not is_published:
        return Identity(name, "reference")
    return Identity(name, "baseline", baseline)


def named(label: str, entries: Sequence[Entry]) -> Entry | None:
    """The entry with the longest name in a label, whatever its case, spaces and hyphens."""
    return next(iter(all_named(label, entries)), None)


def all_named(text: str, entries: Sequence[Entry]) -> list[Entry]:
    """The entries that a text names, the one with the longest name first."""
    phrases = _phrases(text)
    lengths = [max((len(n) for n in e.names if _key(n) in phrases), default=0) for e in entries]
    found = sorted(zip(lengths, entries, strict=True), key=lambda pair: -pair[0])
    return [entry for length, entry in found if length]


@lru_cache(maxsize=2**12)
def _key(name: str) -> str:
    return "".join(_words(name))


@lru_cache(maxsize=2**10)
def _phrases(text: str) -> frozenset[str]:
    """Every run of up to eight words, joined."""
    words = _words(text)
    starts = range(len(words))
    return frozenset("".join(words[i : i + n]) for i in starts for n in range(1, 9))


def _words(text: str) -> list[str]:
    """Folded, but for pluses at the end, as "DER++" is not "DER"."""
    return [fold(word) + "+" * word.count("+") for word in _WORD.findall(text)]
