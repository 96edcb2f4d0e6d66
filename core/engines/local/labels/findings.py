"""Labels a finding with its whole clause. A shorter cut names only its topic, or reverses it."""

from collections.abc import Iterator
from itertools import dropwhile, pairwise

from graphmind.core.engines.local.labels.phrases import Words, spell
from graphmind.core.engines.local.labels.tagger import Word
from graphmind.core.language.cues import OFFER
from graphmind.core.language.words import singular, stem

LONGEST, _CUT_AT = 28, 22  # Words. A clause is not cut short only to save two or three.
_SHORTEST, _WHOLE = 4, 8  # A comma that comes sooner stands in a list or after the subject.
_FINDS = ("show", "shown", "find", "found", "reveal", "prove", "demonstrate", "establish")
_REPORTS = frozenset(map(stem, (*_FINDS, "observe", "discover", "indicate", "argue", "confirm")))
_DROPPED = (",", "the", "a", "an", "our")  # From its start.
_ADDS = ("while", "whereas", "especially", "thereby", "which", "where", "and")  # After a comma.
_GOES_ON = ("and that ", ", and that ", ", i . e", ", e . g")
_STOPS = (";", ":", "—")
_FINITE = ("verb", "aux", "base")
_LEADS_IN = ("prep", "to", "adv", "and", "ing", "ed")  # Not "when" or "if": a condition stays.
_COUNTS = ("first", "second", "third")
_FRAMES = frozenset(map(stem, ("idea", "finding", "contribution", "study", "paper", "work")))
_UNNAMED = ("method", "approach", "framework", "model", "algorithm")  # They keep their article.
_OTHERS = ("previous", "prior", "earlier", "recent", "others", "they")
_CONCEDES = ("while", "although", "though")
_BETWEEN = (",", "both", "and")  # As in "show, both formally and empirically, that".
_LINKS = ("prep", "to", "and", "sub")
_DENIALS = ("not", "cannot", "never")
_MARKS = (",", "-", "–", "'", "’", "/", "&", "+", "%")


def finding_in(words: Words) -> str:
    """What follows "we show that", or else what a sentence without "we" states.

    Empty where the sentence first offers something, and for a formula.
    """
    start = next(_starts(words), _subject(words))
    if start is None or OFFER.search(spell(words[:start])):
        return ""
    clause = _clause(words[start:])
    if clause[:1] and clause[0].lower in ("it", "they"):
        return ""
    # A cut would leave only what is conceded, or the reason.
    if len(clause) > LONGEST and clause[0].lower in (*_CONCEDES, "despite", "since"):
        clause = _clause(list(dropwhile(lambda word: word.text != ",", clause)))
    is_prose = all(word.text[0].isalnum() or word.text in _MARKS for word in clause[:LONGEST])
    is_clause = len(clause) >= _SHORTEST and any(word.tag in (*_FINITE, "ed") for word in clause)
    if not (is_prose and is_clause):
        return ""
    text = spell(clause) if len(clause) <= LONGEST else f"{spell(_opening(clause))}…"
    return f"the {text}" if clause[0].text in _UNNAMED and clause[1].tag != "noun" else text


def _starts(words: Words) -> Iterator[int]:
    """Where each of the authors' own findings starts. One that is denied keeps its opening.

    What an opening "while" concedes is not the sentence's point.
    """
    verb, is_theirs, is_conceded = 0, False, False
    for i, (word, following) in enumerate(pairwise(words)):
        is_conceded = (i == 0 and word.lower in _CONCEDES) or (is_conceded and word.text != ",")
        is_theirs = word.lower in _OTHERS or (is_theirs and word.lower not in ("we", "our"))
        verb = verb if word.tag == "adv" or word.lower in _BETWEEN else i
        if following.lower == "that" and _root(words[verb]) in _REPORTS:
            is_denied = any(before.lower in _DENIALS for before in words[max(verb - 2, 0) : i + 1])
            yield from () if is_theirs or is_conceded else [0 if is_denied else i + 2]


def _subject(words: Words) -> int | None:
    """Where the main clause starts, after a lead-in such as "On three data sets,".

    None if the authors or their study act in it, or a heading or a bare noun phrase opens it.
    """
    if any(word.lower in ("we", ":") for word in words) or OFFER.search(spell(words)):
        return None
    verb = next((i for i, word in enumerate(words) if word.tag in ("verb", "aux")), 0)
    commas = [i + 1 for i, word in enumerate(words[:verb]) if word.text == ","]
    leads_in = verb and (words[0].tag in _LEADS_IN or words[0].lower in _COUNTS)
    start = max(commas, default=0) if leads_in else 0
    subject = words[start:verb]
    is_frame = any(w.tag == "sub" for w in subject[1:]) or _FRAMES & {*map(_root, subject)}
    return start if subject and not is_frame else None


def _root(word: Word) -> str:
    return stem(singular(word.lower))


def _clause(words: Words) -> Words:
    """Up to a stop, or to where the sentence only adds to what it has said."""
    words = list(dropwhile(lambda word: word.lower in _DROPPED, words))
    for i, (word, following) in enumerate(pairwise(words)):
        adds = word.text == "," and (following.lower in _ADDS or following.tag == "ing")
        has_verb = any(earlier.tag in _FINITE for earlier in words[:i])
        ends_list = following.lower == "and" and any(w.text == "," for w in words[:i])
        goes_on = has_verb and spell(words[i : i + 4]).lower().startswith(_GOES_ON)
        if word.text in _STOPS or goes_on or (adds and has_verb and i >= _WHOLE and not ends_list):
            return words[:i]
    return words[:-1] if words and words[-1].text in ".,;" else words


def _opening(clause: Words) -> Words:
    """The first words of a clause that is too long, up to a noun at which a phrase ends."""
    ends = (
        i
        for i, (last, word) in enumerate(pairwise(clause[: _CUT_AT + 1]), start=1)
        if last.tag == "noun" and (word.tag in _LINKS or word.text == ",") and word.lower != "of"
    )
    whole = (i for i in ends if i >= _WHOLE and any(w.tag in _FINITE for w in clause[:i]))
    return clause[: max(whole, default=_CUT_AT)]
