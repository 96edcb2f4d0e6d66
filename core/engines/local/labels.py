"""A short label for what a sentence says."""

import re
from typing import Literal, NamedTuple

from graphmind.core.engines.local.phrases import (
    Words,
    capitalised,
    cut,
    plain,
    spell,
    without_opening,
)
from graphmind.core.engines.local.tagger import Word, tag
from graphmind.core.engines.local.terms import specific_terms

Act = Literal["offers", "finds", "studies", "does", "states"]

LIMIT = 10
_OFFERS = re.compile(
    r"(propos|introduc|present|develop|design|devis|describ|provid|contribut|releas|creat|deriv"
    r"|construct|establish|offer|formulat|defin|curat|collect|suggest)(e|es|s|ed)?|buil[dt]s?|gives?"
)
_FINDS = re.compile(
    r"(show|demonstrat|prov|observ|reveal|argu|discover|confirm|indicat|suggest|establish|verif"
    r"|conclud|illustrat|uncover|identif|highlight)(e|es|s|ed|n|y|ies)?|finds?|found"
)
_STUDIES = {
    r"stud(y|ies|ied)|(investigat|examin|explor|consider|revisit)(e|es|s|ed)?": "Study of",
    r"analy[sz](e|es|ed)": "Analysis of",
    r"(survey|review)(s|ed)?": "Review of",
    r"(evaluat|assess|benchmark|test|validat)(e|es|s|ed)?": "Evaluation of",
    r"compar(e|es|ed)": "Comparison of",
    r"characteri[sz](e|es|ed)": "Characterisation of",
}
_AUTHORS = re.compile(r"(this|our|the present) (paper|work|study|article|survey|thesis)")
_OWN_METHOD = re.compile(
    r"(?:it|(?:our|this|the (?=proposed|resulting))(?: ?(?:proposed|resulting|new|novel))?"
    r" (?:method|approach|model|framework|algorithm|system|technique|architecture))\b"
)
_NAMING = ("called", "named", "dubbed", "termed", "coined", "namely")
_KEY_POINT = ("contribution", "idea", "insight", "innovation", "result", "finding", "novelty")
_VAGUE = ("this", "these", "they", "that", "those", "such", "it", "its", "their", "them")


class Label(NamedTuple):
    text: str
    act: Act  # What the authors do in the sentence.


def label_for(sentence: str, name: str = "", limit: int = LIMIT) -> Label | None:
    """None where no whole, telling phrase can be had. `name` stands in for "our method"."""
    words = tag(plain(sentence))
    for text, act in _readings(words, name, limit):
        if len(specific_terms(text)) > 1 and len(text.split()) > 1:
            return Label(capitalised(text), act)
    return None


def looks_like_name(word: str) -> bool:
    """As "BERT", "SciFact" and "S2ORC" do."""
    return bool(re.search(r"[^\W\d_][A-Z]|^[A-Z][\w-]*\d|[A-Z]-[A-Z]", word))


def _readings(words: Words, name: str, limit: int) -> list[Label]:
    """Possible labels, the best first."""
    found = []
    for i, word in enumerate(words[:-2]):
        after = _skip(words, i + 1, "adv")
        if _FINDS.fullmatch(word.lower) and after < len(words) and words[after].lower == "that":
            found.append(Label(_clause(words[after + 1 :], name, limit), "finds"))
        elif _is_authors_verb(words, i):
            found.append(_action(word, words[after:], name, limit))
        elif word.lower in _KEY_POINT and words[i + 1].lower == "is":
            found.append(_key_point(words[i + 2 :], name, limit))
    return found or [Label(_clause(words, name, limit), "states")]


def _is_authors_verb(words: Words, i: int) -> bool:
    if words[i].tag == "adv" or words[i].lower in ("have", "first", "can", "then", "also", ","):
        return False
    start = i
    while start and (words[start - 1].tag == "adv" or words[start - 1].lower in ("have", "first")):
        start -= 1
    before = [word.lower for word in words[max(0, start - 3) : start]]
    if before[-1:] == ["we"]:
        return before[-2:-1] not in (["which"], ["that"], ["if"], ["when"], ["where"], ["as"])
    return words[i].tag == "verb" and bool(_AUTHORS.fullmatch(" ".join(before[-2:])))


def _action(verb: Word, rest: Words, name: str, limit: int) -> Label:
    """The label of "we VERB REST"."""
    if len(rest) < 2 or verb.tag == "aux":
        return Label("", "does")
    offers = bool(_OFFERS.fullmatch(verb.lower))
    if rest[0].lower == "to" and (offers or verb.lower in ("aim", "seek", "attempt", "choose")):
        return Label(_deed(rest[_skip(rest, 1, "adv") :], limit), "offers" if offers else "studies")
    if rest[0].tag == "and":  # "We propose and analyse ..."
        return _action(verb if offers else rest[1], rest[2:], name, limit)
    if offers:
        return Label(_thing(rest, limit), "offers")
    if _FINDS.fullmatch(verb.lower):
        return Label(_finding(rest, name, limit), "finds")
    for verbs, noun in _STUDIES.items():
        if re.fullmatch(verbs, verb.lower):
            topic = "" if _is_vague(rest) else spell(cut(_renamed(rest, name), limit - 2))
            topic = re.sub(r"^the (problem|task|question) of ", "", topic)
            return Label(f"{noun} {topic}" if rest[0].tag != "prep" else "", "studies")
    return Label(_means(rest, limit) or _deed([verb, *_renamed(rest, name)], limit), "does")


def _key_point(rest: Words, name: str, limit: int) -> Label:
    """The label of "our main contribution is REST"."""
    if rest[0].lower == "that":
        return Label(_clause(rest[1:], name, limit), "finds")
    return Label(_deed(rest[1:], limit) if rest[0].lower == "to" else _thing(rest, limit), "offers")


def _finding(rest: Words, name: str, limit: int) -> str:
    if rest[0].lower in ("how", "why", "when"):
        return spell(cut(rest, limit, after=2))
    first_break = next((i for i, w in enumerate(rest) if w.tag in ("sub", "mark", "and")), None)
    if any(word.tag in ("verb", "aux") for word in rest[:first_break]):
        return _clause(rest, name, limit)
    return _thing(_renamed(rest, name), limit)


def _means(rest: Words, limit: int) -> str:
    """In "we address this problem by doing X", only X is news."""
    at = next((i for i, w in enumerate(rest[:7]) if w.lower in ("by", "with", "through")), None)
    if at is None or not _is_vague(rest[:at] or rest):
        return ""
    rest = rest[_skip(rest, at + 1, "adv") :]
    if rest and re.fullmatch(r"(propos|introduc|present|develop|design)ing", rest[0].lower):
        return _thing(rest[1:], limit)
    return _thing(rest, limit)


def _deed(words: Words, limit: int) -> str:
    """A verb and its object, as in "Learn the graph from data"."""
    if len(words) < 3 or _is_vague(words[1:]) or words[1].tag == "sub":
        return ""
    return spell(cut(words, limit, after=1))


def _thing(words: Words, limit: int) -> str:
    """A noun phrase, as "Name: what it is" where the sentence gives both."""
    words = without_opening(words)
    if not words or words[0].lower in _VAGUE or words[0].tag in ("prep", "sub", "mark", "and"):
        return ""
    head = next((i for i, w in enumerate(words) if w.text in ",:—–" or w.lower in _NAMING), 0)
    if 0 < head < len(words) - 2:
        first, second = words[:head], words[head + 1 :]
        if _is_name(first) and second[0].tag == "det" and len(first) < 5:
            return _named(first, without_opening(second), limit)
        if name := _given_name(words[head:]):
            return _named(name, first, limit) if len(name) < 4 else spell(name)
    return spell(cut(words, limit))


def _given_name(words: Words) -> Words:
    """The name in ", called X," or ", X,"."""
    start = next((i + 1 for i, word in enumerate(words[:4]) if word.lower in (*_NAMING, "call")), 1)
    rest = without_opening(words[start + (start < len(words) and words[start].lower == "as") :])
    end = next((i for i, w in enumerate(rest) if w.text.islower() and w.tag != "noun"), len(rest))
    name = rest[: min(end, next((i for i, w in enumerate(rest) if w.text in ",.:;"), end))]
    return name if _is_name(name) else []


def _named(name: Words, description: Words, limit: int) -> str:
    text = spell(cut(description, limit - len(name)))
    return f"{spell(name)}: {text}" if text else spell(name)


def _is_name(words: Words) -> bool:
    return 0 < len(words) < 8 and all(not word.text.islower() for word in (words[0], words[-1]))


def _clause(words: Words, name: str, limit: int) -> str:
    """A subject, its verb and as much of the rest as fits."""
    words = _renamed(_without_lead_in(words), name)
    verb = next((i for i, w in enumerate(words) if i and _is_main_verb(words, i)), None)
    if verb is None or words[0].lower in _VAGUE:
        return ""
    aside = next((i for i, word in enumerate(words[:verb]) if word.text == ","), verb)
    subject = words[:aside] if words[verb - 1].text == "," else words[:verb]
    subject = [word for word in subject if word.lower not in ("also", "significantly", "still")]
    if any(word.tag == "mark" or word.lower == "we" for word in subject):
        return ""
    subject = (
        subject[1:] if subject[0].lower in ("a", "an", "the") and len(subject) > 2 else subject
    )
    predicate = words[verb:]
    if [word.lower for word in predicate[:2]] == ["not", "only"]:
        predicate = predicate[2:]
    return spell(cut([*subject, *predicate], limit + 1, after=len(subject) + 1))


def _is_main_verb(words: Words, i: int) -> bool:
    """A finite verb that does not belong to a relative clause in the subject."""
    finite = [j for j in range(i + 1) if words[j].tag in ("verb", "aux")]
    return i in finite and len(finite) > sum(word.tag == "sub" for word in words[:i])


def _without_lead_in(words: Words) -> Words:
    """Without "In this paper," or "When the data are few,"."""
    while words and (words[0].text == "," or words[0].tag not in ("noun", "det", "pron", "num")):
        comma = next((i for i, word in enumerate(words) if word.text == ","), None)
        opens_subject = words[0].tag in ("adj", "ing", "adv", "ed") and any(
            word.tag in ("verb", "aux") for word in words[:comma]
        )
        if comma is None or opens_subject:
            return words if opens_subject else []
        words = words[comma + 1 :]
    return words


def _renamed(words: Words, name: str) -> Words:
    """With the method's name in place of an opening "our method" or "it"."""
    own = _OWN_METHOD.match(" ".join(word.lower for word in words[:3]) + " ")
    if not own or not (name or own[0] != "it") or len(own[0].split()) >= len(words):
        return words
    size = len(own[0].split())
    if words[size].tag == "noun" or words[size - 1].lower != own[0].split()[-1]:
        return words
    if size == 1 and words[1].tag == "aux":  # "It is possible to ..."
        return words
    subject = [Word(name, "noun")] if name else [Word("the", "det"), words[size - 1]]
    return [*subject, *words[size:]]


def _is_vague(words: Words) -> bool:
    """Whether it opens by pointing back to something that a label will not show."""
    return words[0].lower in _VAGUE


def _skip(words: Words, start: int, word_class: str) -> int:
    return next((i for i in range(start, len(words)) if words[i].tag != word_class), len(words))
