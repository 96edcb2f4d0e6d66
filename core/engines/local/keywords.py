"""The terms that a paper is about."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from graphmind.core.engines.local.labels.headings import sentence_case
from graphmind.core.engines.local.labels.phrases import lowered, plain
from graphmind.core.engines.local.labels.tagger import Word, tag
from graphmind.core.language.words import words
from graphmind.core.models.terms import shared_share, specific_terms
from graphmind.core.models.topics import topic_model
from graphmind.core.support.text import sentences
from graphmind.core.works.names import is_coined

MAX_KEYWORDS = 5
_MAX_ABSTRACT = 5000  # Characters. More than this is a whole paper, pasted as an abstract.
_MAY_OPEN_A_TERM = ("large language ", "data ", "model ")
_MAY_END_A_TERM = ("model", "data", "system", "analysis", "algorithm", "design", "evaluation")
_ADJECTIVE = re.compile(
    r"(-(level|based|purpose|wise|aware|free|like|world|scale|time|shot|driven|specific|modal|task)"
    r"|[cnur]al|ous|ive|able|ed|ic|dependent)$"
    r"(?<!signal)(?<!objective)(?<!variable)(?<!logic)(?<!metric)"
)


def find_keywords(title: str, abstract: str, body: str) -> list[str]:
    terms = _unrepeated(ranked_terms(title, abstract, body), MAX_KEYWORDS)
    return [sentence_case(term, f"{abstract} {body}") for term in terms]


@lru_cache(maxsize=16)
def ranked_terms(title: str, abstract: str, body: str = "") -> tuple[str, ...]:
    """The noun phrases of a title and an abstract, first those that the paper keeps using."""
    text = f" {' '.join(words(f'{title} {abstract} {body}'))} "
    in_title = f" {' '.join(words(title))} "
    scores = {}
    for phrase in _noun_phrases(f"{abstract[:_MAX_ABSTRACT]}\n\n{sentence_case(title, abstract)}"):
        key = f" {' '.join(words(phrase))} "
        if key not in scores and not _is_part_of_a_term(key, text):
            uses = math.log(1 + text.count(key)) + 1.2 * (key in in_title)
            scores[key] = (uses * _termhood(phrase), phrase)
    return tuple(phrase for _, phrase in sorted(scores.values(), key=lambda pair: -pair[0]))


def _is_part_of_a_term(key: str, text: str) -> bool:
    """Whether the same word nearly always stands beside it, as "pose" does after "3D human"."""
    pieces = text.split(key)
    before = Counter(piece[-40:].rpartition(" ")[2] for piece in pieces[:-1])
    after = Counter(piece[:40].partition(" ")[0] for piece in pieces[1:])
    companions = (before | after).most_common(1)
    return any(n > 2 and n > 0.85 * (len(pieces) - 1) and specific_terms(w) for w, n in companions)


def _noun_phrases(text: str) -> Iterator[str]:
    """Each run of modifiers and nouns, and its shorter forms, that names something specific."""
    for sentence in sentences(text):
        tagged = list(tag(plain(sentence)))
        if tagged and not re.search(rf"[a-z,] {re.escape(tagged[0].text)}", text):
            tagged[0] = tagged[0]._replace(text=lowered(tagged[0].text))
        for nominal, group in groupby(tagged, _is_nominal):
            run = [word.text for word in group] if nominal else []
            while run and (_ADJECTIVE.search(run[-1]) or not _may_end(run[-1])):
                run.pop()
            is_bound = len(run) < 3 or _is_known(run[-2:]) or _ADJECTIVE.search(run[-2])
            can_spare = not is_bound and not specific_terms(run[-1])
            heads = [run, run[:-1]] if can_spare else [run]
            yield from filter(_is_term, (form for head in heads for form in _endings(head)))


def _endings(run: list[str]) -> Iterator[str]:
    """The last four words, the last three and so on, unless that would split a known term."""
    for start in range(max(0, len(run) - 4), len(run)):
        splits_a_term = start > 0 and _is_known(run[start - 1 : start + 1])
        if not splits_a_term or _is_known(run[start : start + 2]):
            yield " ".join(run[start:])


def _is_known(pair: list[str]) -> bool:
    return " ".join(words(" ".join(pair))) in topic_model().vocabulary


def _is_nominal(word: Word) -> bool:
    return word.tag in ("noun", "adj") or (word.tag == "ing" and word.lower.endswith("learning"))


def _may_end(token: str) -> bool:
    return bool(specific_terms(token)) or "".join(words(token)) in _MAY_END_A_TERM


def _is_term(phrase: str) -> bool:
    first, last = phrase.split()[0], phrase.split()[-1]
    opens = bool(specific_terms(first)) or phrase.lower().startswith(_MAY_OPEN_A_TERM)
    return opens and _may_end(last) and bool(re.fullmatch(r"[\w -]{3,}", phrase))


def _termhood(phrase: str) -> float:
    """A score that is highest for an established phrase, unless it is a very common one."""
    model, parts = topic_model(), words(phrase)
    if " " not in phrase:
        is_name = (is_coined(phrase) or "-" in phrase) and not re.search(r"-\d", phrase)
        weight = 0.11 if is_name else 0.06
        return weight * max(specific_terms(phrase).values(), default=0.0) + 0.2 * (len(parts) > 1)
    pairs = [model.vocabulary.get(" ".join(pair)) for pair in pairwise(parts)]
    rarity = max((min(model.rarity[pair], 6.0) if pair else 5.0 for pair in pairs), default=0.0)
    known = sum(pair is not None for pair in pairs) / max(len(pairs), 1)
    is_plain = sum(specific_terms(phrase).values()) < 3  # As "training data" is.
    return float(0.3 + 0.12 * rarity + 0.4 * known + 0.12 * (len(parts) == 3) - 0.4 * is_plain)


def _unrepeated(terms: Sequence[str], limit: int) -> list[str]:
    """The first terms, less any that repeats or abbreviates an earlier one."""
    kept: list[str] = []
    for term in terms:
        if len(kept) == limit:
            break
        if not any(_says_again(term, other) or _says_again(other, term) for other in kept):
            kept.append(term)
    return kept


def _says_again(term: str, other: str) -> bool:
    abbreviates = len(initials := _initials(other)) > 1 and term.removesuffix("s") == initials
    share = shared_share(term, other)
    return abbreviates or share > 0.9 or min(share, shared_share(other, term)) > 0.55


def _initials(term: str) -> str:
    return "".join(word[0] for word in term.replace("-", " ").split()).upper()
