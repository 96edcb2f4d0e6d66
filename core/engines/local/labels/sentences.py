"""A short label for what a sentence says."""

import re
from itertools import pairwise, takewhile

from graphmind.core.engines.local.labels import forms
from graphmind.core.engines.local.labels.actions import FINDS, Label, action, past_adverbs, plan
from graphmind.core.engines.local.labels.phrases import (
    LIMIT,
    Words,
    capitalised,
    plain,
    spell,
    topic_of,
)
from graphmind.core.engines.local.labels.tagger import Word, tag
from graphmind.core.language.cues import OWN
from graphmind.core.models.terms import specific_terms

_OFFERED = ("proposed", "introduced", "presented", "developed", "designed", "derived")
_RUN_IN_HEADING = re.compile(r"^(?!.{0,20}\b[Ww]e )(?:[\w&-]+ ){1,6}[\w-]+ ?: (?=[A-Z][a-z]* )")
_PAPER = ("paper", "work", "study", "article", "survey", "thesis", "research")
_BEFORE_VERB = ("have", "first", "can", "then", "also", "further", "will")
_KEY_POINT = ("contribution", "idea", "insight", "innovation", "finding", "novelty", "goal", "aim")


def label_for(sentence: str, name: str = "", limit: int = LIMIT) -> Label | None:
    """A short phrase for the sentence, or None. `name` stands in for "our method"."""
    words = tag(plain(sentence))
    readings = _action_labels(words, name, limit) or [_statement(words, name, limit)]
    labels = [label for label in readings if _says_something(label.text)]
    if not labels:
        start = next((i + 1 for i in range(len(words)) if _is_authors_verb(words, i)), 0)
        topic = spell(topic_of(words[start:], limit - 2))
        return Label(capitalised(topic), readings[0].act, False) if _says_something(topic) else None
    # In "we build on X and propose Y", the offer is the news.
    text, act, _ = next((label for label in labels if label.act == "offers"), labels[0])
    abbreviated = re.search(rf"{re.escape(text.split()[-1])} ?\({re.escape(name)}\)", sentence)
    if act == "offers" and abbreviated and name not in text and len(text.split()) < limit:
        text = f"{text} ({name})"
    return Label(capitalised(text), act)


def label_for_item(item: str, name: str = "") -> Label | None:
    """The label of an item of a list, which may be a noun phrase or a verb phrase."""
    item = _RUN_IN_HEADING.sub("", item)
    words = tag(plain(item))
    if not words or OWN.search(item[:40]) or ", we " in item:
        return label_for(item, name)
    if re.match(r"(then |further |also )?(propose|introduce|design|develop) ", item, re.I):
        return label_for(f"We {item[0].lower()}{item[1:]}", name)
    before_verb = takewhile(lambda word: word.tag not in ("sub", "mark", "to"), words)
    is_clause = any(word.tag in ("verb", "aux") for word in before_verb)
    text = "" if is_clause else forms.noun_phrase(words, name, LIMIT)
    return Label(capitalised(text), "offers") if _says_something(text) else label_for(item, name)


def means_in(sentence: str) -> str:
    """The label of how something is done, as in "... by pruning the graph". It may be empty."""
    words = tag(plain(sentence))
    for i, word in enumerate(words[:-2]):
        by_doing = word.lower == "by" and words[i + 1].lower.endswith("ing")
        based_on = word.lower == "on" and words[i - 1].lower in ("based", "relies")
        if by_doing or based_on or word.lower in ("via", "using", "leveraging", "uses", "through"):
            text = forms.noun_phrase(words[i + 1 :], "", LIMIT)
            if _says_something(text):
                return capitalised(text)
    return ""


def _says_something(text: str) -> bool:
    is_lead_in = re.match(r"(to|building on|based on) ", text, re.IGNORECASE)
    return len(specific_terms(text)) > 1 and " " in text and not is_lead_in


def _action_labels(words: Words, name: str, limit: int) -> list[Label]:
    """A label for each thing that the authors say they do, in the order of the sentence."""
    found: list[Label] = []
    for i, word in enumerate(words[:-2]):
        rest = past_adverbs(words[i + 1 :]) or words[i + 1 :]
        if FINDS.fullmatch(word.lower) and rest[0].lower == "that":
            found.append(Label(forms.clause(rest[1:], name, limit), "finds"))
        elif _is_authors_verb(words, i) or (found and _is_further_verb(words, i)):
            modifies = rest[0].tag in ("adj", "ed")  # As in "differentially private training".
            found.append(action(word, words[i + 1 :] if modifies else rest, name, limit))
        elif word.lower in _KEY_POINT and words[i + 1].lower == "is":
            found.append(_key_point(words[i + 2 :], name, limit))
    return found


def _statement(words: Words, name: str, limit: int) -> Label:
    """The label of a sentence in which the authors do not appear."""
    words = forms.without_lead_in(words)
    if re.match(rf"{re.escape(name)}(,| is) an? ", spell(words[:4])):
        return Label(
            forms.noun_phrase([words[0], Word(",", "mark"), *words[2:]], name, limit), "offers"
        )
    for i, (auxiliary, verb) in enumerate(pairwise(words)):
        if auxiliary.lower in ("is", "are") and verb.lower in _OFFERED:
            rest = words[i + (5 if spell(words[i + 2 : i + 4]) == "in this" else 2) :]
            return Label(forms.noun_phrase([*words[:i], *rest], name, limit), "offers")
    return Label(forms.clause(words, name, limit), "states")


def _key_point(rest: Words, name: str, limit: int) -> Label:
    """The label of "our main contribution is REST"."""
    if rest[0].lower == "that":
        return Label(forms.clause(rest[1:], name, limit), "finds")
    if rest[0].lower == "to":
        return Label(plan(rest[1:], name, limit), "offers")
    return Label(forms.noun_phrase(rest, name, limit), "offers")


def _is_authors_verb(words: Words, i: int) -> bool:
    if words[i].tag == "adv" or words[i].lower in (*_BEFORE_VERB, ","):
        return False
    start = i
    while start and (words[start - 1].tag == "adv" or words[start - 1].lower in _BEFORE_VERB):
        start -= 1
    earlier, before, subject = ([Word("", "")] * 3 + list(words[:start]))[-3:]
    if subject.lower == "we":  # Not in "the data we use", nor in "which we call".
        in_relative = before.tag in ("sub", "noun") and before.lower not in _PAPER
        ends_lead_in = words[0].tag in ("prep", "to") and "," not in spell(words[:start])
        return ends_lead_in or not in_relative
    is_paper = before.lower in ("this", "our", "present") and subject.lower in _PAPER
    return is_paper and words[i].tag == "verb" and earlier.tag != "prep"


def _is_further_verb(words: Words, i: int) -> bool:
    """The later verbs of "we describe X, provide Y and extend Z"."""
    if words[i - 1].lower not in (",", "and"):
        return False
    if re.fullmatch(r"(propose|introduce|develop)s?", words[i].lower):
        return True
    is_bare_verb = words[i].tag in ("verb", "base") and not words[i].lower.endswith("s")
    return is_bare_verb and all(word.tag != "sub" for word in words[:i])
