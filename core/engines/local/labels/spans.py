"""Scores each stretch of a sentence as its label, with a trained model.

A span's score adds up those of its first word, its last word, each word in it, and its shape.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from graphmind.core.engines.local.labels.tagger import Word
from graphmind.core.experiments.network import softmax
from graphmind.core.language.terms import terms
from graphmind.core.models.linear import Features, load
from graphmind.core.works.names import is_coined

Span = tuple[int, int]  # The index of its first word, and of the word after its last.
ROLES = ("first", "last", "inside")
LONGEST = 12
_LATEST_START = 45
_INTO_CLAUSE = 5  # Words after a relative "that" or "which".
_MAY_START = ("noun", "adj", "base", "ing", "ed", "num")
_MAY_END = (*_MAY_START, "verb", "adv")
_MARKS = (",", ":", "-", "–", "'", "’", "/", "&", "+")  # No other symbol stands in a label.
_CONTRASTS = ("while", "whereas", "although", "though", "unlike", "instead", "rather")
_EDGE = Word("", "edge")


def span_chances(words: Sequence[Word]) -> dict[Span, float]:
    """The probability that each span is the label. Empty where no span could be one."""
    if not (found := list(spans(words))):
        return {}
    by_word, by_shape = load("label_words"), load("label_shapes")
    first, last, inside = np.array([by_word.scores(row) for row in word_features(words)]).T
    before = np.concatenate([[0], inside.cumsum()])
    starts, ends = np.array(found).T
    scores = first[starts] + last[ends - 1] + before[ends] - before[starts]
    weights, rows = by_shape.weights[:, 0].tolist(), by_shape.rows
    shapes = [sum(weights[rows[n]] for n in shape(words, span) if n in rows) for span in found]
    return dict(zip(found, softmax(scores + shapes).tolist(), strict=True))


def spans(words: Sequence[Word]) -> Iterator[Span]:
    """Every span that starts and ends on a content word and stays within a clause."""
    for start in _starts(words):
        if words[start].tag not in _MAY_START or not words[start].text[0].isalnum():
            continue
        for end, last in enumerate(words[start : start + LONGEST], start + 1):
            is_symbol = not last.text[0].isalnum() and last.text not in _MARKS
            if is_symbol or last.lower in ("we", "our"):
                break
            if _may_end(words, end):
                yield start, end


def word_features(words: Sequence[Word]) -> list[Features]:
    """For each word: itself, its neighbours, and what the authors' last verb before it was."""
    padded = [_EDGE, _EDGE, *words, _EDGE, _EDGE]
    rows: list[Features] = []
    verb, since, phrases = "", 0, 0
    for i, word in enumerate(words):
        earlier, before, _, after, later = padded[i : i + 5]
        kind, next_kind = _kind(word), _kind(after)
        names = [
            f"w {word.lower}",
            f"b {before.lower}",
            f"a {after.lower}",
            f"bb {earlier.lower} {before.lower}",
            f"aa {after.lower} {later.tag}",
            f"aw {after.lower} {later.lower}",
            f"k {kind}",
            f"kb {before.tag} {kind}",
            f"ka {word.tag} {next_kind}",
            f"kbb {earlier.tag} {before.tag} {word.tag}",
            f"kaa {word.tag} {after.tag} {later.tag}",
            f"name {kind} {after.text in ',:'} {later.lower in ('a', 'an', 'the')}",
            "capitals " + " ".join(str(w.text[:1].isupper()) for w in (before, word, after)),
            f"term {bool(terms(word.text))} {word.tag}",
            f"verb {verb}",
            f"verb {verb} {phrases > 0}",
            f"since {bool(verb)} {min(since // 2, 8)}",
            f"phrases {bool(verb)} {min(phrases, 4)}",
            f"place {min(i // 4, 8)} {any(w.lower == 'we' for w in words[i:])}",
        ]
        rows.append(dict.fromkeys(names, 1.0))
        since, phrases = since + 1, phrases + (word.tag == "noun" and after.tag != "noun")
        is_authors = {earlier.lower, before.lower} & {"we", "paper", "work"}
        if word.tag in ("verb", "base") and (is_authors or after.lower == "that"):
            verb, since, phrases = f"{word.lower[:6]} {after.lower == 'that'}", 0, 0
    return rows


def shape(words: Sequence[Word], span: Span) -> list[str]:
    """Features of a span as a whole: its length, and whether it is a clause or a noun phrase."""
    start, end = span
    tags = [word.tag for word in words[start:end]]
    before = words[start - 1].lower if start else ""
    after = words[end].tag if end < len(words) else "edge"
    has_verb, is_relative = "verb" in tags or "aux" in tags, "sub" in tags
    opening = before if before in ("that", "a", "an", "", ",") else "other"
    colon = next((min(i, 2) for i, w in enumerate(words[start : end + 1]) if w.text == ":"), None)
    specific = sum(bool(terms(word.text)) for word in words[start:end])
    size = min((end - start + 1) // 2, 4)
    previous = words[start - 1].tag if start else "edge"
    verb = next((i for i, tag in enumerate(tags) if tag in ("verb", "aux")), len(tags))
    return [
        f"length {end - start}",
        f"terms {min(specific, 5)} {has_verb}",
        f"terms {min(specific, 3)} before {after}",
        f"starts {tags[0]} {opening} {has_verb}",
        f"opens {start == 0} {colon}",
        f"clause {has_verb} {is_relative} {opening}",
        f"clause {has_verb} {is_relative} {size}",
        f"verb follows {after in ('verb', 'aux')} {has_verb} {opening}",
        f"ends {tags[-1]} {after} {size}",
        f"links {min(tags.count('prep') + tags.count('to'), 3)} {after}",
        f"marks {min(tags.count('mark'), 2)} {tags[1:3] == ['mark', 'det']} {'and' in tags}",
        f"enters {previous} {tags[0]} {has_verb} {is_relative}",
        f"subject {'noun' in tags[:verb]} {tags[verb - 1]} {min(len(tags) - verb, 4)} {after}",
        f"tail {' '.join(tags[-3:])} {after}",
    ]


def _starts(words: Sequence[Word]) -> range:
    """Where the sentence's point may start: not in "While X does this," nor deep in a clause."""
    authors = next((i for i, word in enumerate(words) if word.lower in ("we", "our")), 0)
    relatives = [
        i
        for i in range(authors + 1, len(words))
        if words[i].lower in ("that", "which") and words[i - 1].tag in ("noun", "mark")
    ]
    first = authors if words and words[0].lower in _CONTRASTS else 0
    return range(first, min(len(words), _LATEST_START, *(i + _INTO_CLAUSE for i in relatives)))


def _may_end(words: Sequence[Word], end: int) -> bool:
    """A noun may end a phrase unless another follows. Other words need a pause after them."""
    last, after = words[end - 1], words[end] if end < len(words) else _EDGE
    if len(last.text) < 2 or last.tag not in _MAY_END:
        return False
    if last.tag in ("noun", "ing", "num"):
        return after.tag != "noun"
    return after.tag in ("mark", "edge") or (last.tag == "adj" and after.tag == "prep")


def _kind(word: Word) -> str:
    return "name" if is_coined(word.text) else word.tag
