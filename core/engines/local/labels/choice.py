"""Chooses a label among a sentence's likeliest spans, with a model of which read well."""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate, groupby, takewhile

from graphmind.core.engines.local.labels.phrases import Words
from graphmind.core.engines.local.labels.spans import Span, shape, word_features
from graphmind.core.language.terms import terms
from graphmind.core.models.linear import Features, bag, load, with_pairs
from graphmind.core.models.terms import specific_terms

_LIKELIEST, _STARTS = 6, 3
_LINKS = ("prep", "to", "and", "sub", "mark", "aux")
_DENIALS = ("no", "not", "never", "cannot", "neither", "nor", "without")
_VERBS = ("verb", "base", "ing", "ed", "aux")


def shortlist(words: Words, chances: Mapping[Span, float]) -> list[Span]:
    """The likeliest spans, and a bolder end for each of the likeliest starts. Each has a term."""
    before = list(accumulate((len(terms(word.text)) for word in words), initial=0))  # Terms so far.

    def merit(span: Span, caution: float) -> float:
        """A span with more terms is worth a risk: "learning framework" is likely, and empty."""
        return float(chances[span] ** caution * min(before[span[1]] - before[span[0]], 5) ** 2)

    usable = (s for s in chances if s[1] - s[0] > 1 and merit(s, 0) and not _misleads(words, s))
    ranked = sorted(usable, key=lambda span: -merit(span, 0.6))
    starts = list(dict.fromkeys(start for start, _ in ranked))[:_STARTS]
    bolder = (max((s for s in ranked if s[0] == at), key=lambda s: merit(s, 0.45)) for at in starts)
    return list(dict.fromkeys([*ranked[:_LIKELIEST], *bolder]))


def best_span(words: Words, chances: Mapping[Span, float]) -> Span | None:
    spans = shortlist(words, chances)
    odds = load("label_choice").log_odds(choice_features(words, chances, spans))
    return spans[odds.index(max(odds))] if spans else None


def choice_features(
    words: Words, chances: Mapping[Span, float], spans: Sequence[Span]
) -> list[Features]:
    """For each span: how likely it is, how much it says, its edges, and what it leaves open."""
    by_word, whole = word_features(words), _rarity(words)
    return [
        {
            **_likelihood(chances, (start, end)),
            "rarity": min(rarity := _rarity(words[start:end]), 30) / 10,
            "share": 2 * rarity / (whole or 1),
            **dict.fromkeys(shape(words, (start, end)), 0.4),
            **{f"first {name}": 0.25 for name in by_word[start]},
            **{f"last {name}": 0.25 for name in by_word[end - 1]},
            **_grammar(words[:start], words[start:end], words[end:]),
        }
        for start, end in spans
    ]


def _misleads(words: Words, span: Span) -> bool:
    """Whether it leaves out a denial, or says of all what its subject said of some."""
    start, end = span
    if start > 0 and words[start - 1].lower in _DENIALS:
        return True
    tags = [word.tag for word in words[start:end]]
    is_clause = any(tag in ("verb", "aux") for tag in takewhile(lambda tag: tag != "sub", tags))
    return is_clause and start > 0 and words[start - 1].tag == "adj"


def _likelihood(chances: Mapping[Span, float], span: Span) -> dict[str, float]:
    def log(chance: float) -> float:
        return math.log(chance + 0.001) / 3

    ends = {end: chance for (start, end), chance in chances.items() if start == span[0]}
    own, start = log(chances[span]), log(sum(ends.values()))
    return {
        "span": own,
        "span against the best": own - log(max(chances.values())),
        "start": start,
        "end": log(sum(chance for (_, end), chance in chances.items() if end == span[1])),
        "end from this start": own - start,
        "goes on": log(sum(chance for end, chance in ends.items() if end > span[1])) - start,
    }


def _grammar(before: Words, inside: Words, after: Words) -> dict[str, float]:
    """Its pattern, and its linking words with what stands outside, as in "map X | into Y"."""
    pattern = [kind for kind, _ in groupby(w.lower if w.tag in _LINKS else w.tag for w in inside)]
    triples = (" ".join(pattern[i : i + 3]) for i in range(len(pattern) - 2))
    links = [w.lower for w in inside if w.tag in (*_LINKS, *_VERBS) or w.lower in ("both", "not")]
    verb = next((word.lower[:5] for word in reversed(before) if word.tag in _VERBS), "")
    entry = " ".join(word.tag for word in before[-2:])
    following, its_tag = (after[0].lower, after[0].tag) if after else ("", "")
    leaves = [*(f"{x} {following}" for x in links), *(f"{x} {its_tag}" for x in links[-2:])]
    enters = [*(f"{verb} {x}" for x in links), *(f"{entry} {x}" for x in links[:2])]
    return {
        **bag("pattern ", [*with_pairs(pattern), *triples]),
        **bag("word ", (word.lower for word in inside)),
        **bag("leaves ", leaves),
        **bag("enters ", enters),
    }


def _rarity(words: Words) -> float:
    return sum(specific_terms(" ".join(word.text for word in words)).values())
