"""Labels a finding with its whole clause. A shorter cut names only its topic, or reverses it."""

from collections.abc import Iterator
from itertools import dropwhile, pairwise

from graphmind.core.engines.local.labels.phrases import Words, spell
from graphmind.core.language.cues import OFFER
from graphmind.core.language.words import stem

LONGEST = 24  # Words.
_SHORTEST, _WHOLE = 4, 8  # A comma that comes sooner stands in a list or after the subject.
_FINDS = ("show", "shown", "find", "found", "reveal", "prove", "demonstrate", "establish")
_REPORTS = frozenset(map(stem, (*_FINDS, "observe", "discover", "indicate", "argue", "confirm")))
_DROPPED = (",", "the", "a", "an", "our")  # From its start.
_ADDS = ("while", "whereas", "especially", "thereby", "which", "where", "and")  # After a comma.
_STOPS = (";", ":", "—")
_FINITE = ("verb", "aux", "base")
_OTHERS = ("previous", "prior", "earlier", "recent", "others", "they")
_DENIALS = ("not", "cannot", "never")
_MARKS = (",", "-", "–", "'", "’", "/", "&", "+", "%")


def finding_in(words: Words) -> str:
    """What follows "we show that", if the sentence offers nothing before. Empty for a formula."""
    if (start := next(_starts(words), None)) is None or OFFER.search(spell(words[:start])):
        return ""
    clause = _first_clause(list(dropwhile(lambda word: word.lower in _DROPPED, words[start:])))
    is_prose = all(word.text[0].isalnum() or word.text in _MARKS for word in clause[:LONGEST])
    is_clause = len(clause) >= _SHORTEST and any(word.tag in (*_FINITE, "ed") for word in clause)
    if not (is_prose and is_clause) or clause[0].lower in ("it", "they"):
        return ""
    return spell(clause) if len(clause) <= LONGEST else f"{spell(clause[:LONGEST]).rstrip(',')}…"


def _starts(words: Words) -> Iterator[int]:
    """Where each of the authors' own findings starts. One that is denied keeps its opening."""
    is_theirs = False
    for i, (word, following) in enumerate(pairwise(words)):
        is_theirs = word.lower in _OTHERS or (is_theirs and word.lower not in ("we", "our"))
        if following.lower == "that" and stem(word.lower) in _REPORTS and not is_theirs:
            is_denied = any(before.lower in _DENIALS for before in words[max(i - 2, 0) : i])
            yield 0 if is_denied else i + 2


def _first_clause(words: Words) -> Words:
    """Up to a stop, or to a comma after which the sentence only adds to what it has said."""
    for i, (word, following) in enumerate(pairwise(words)):
        adds = word.text == "," and (following.lower in _ADDS or following.tag == "ing")
        has_verb = any(earlier.tag in _FINITE for earlier in words[:i])
        ends_list = following.lower == "and" and any(w.text == "," for w in words[:i])
        if word.text in _STOPS or (adds and has_verb and i >= _WHOLE and not ends_list):
            return words[:i]
    return words[:-1] if words and words[-1].text in ".,;" else words
