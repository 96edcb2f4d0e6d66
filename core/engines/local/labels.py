"""A short label for what a sentence says."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

from graphmind.core.engines.local.phrases import (
    Words,
    capitalised,
    cut,
    plain,
    spell,
    topic_of,
    without_opening,
)
from graphmind.core.engines.local.tagger import Word, tag
from graphmind.core.engines.local.terms import specific_terms

Act = Literal["offers", "finds", "studies", "does", "states"]

LIMIT = 10
_OFFERS = re.compile(
    r"(propos|introduc|present|develop|design|initiat|devis|describ|provid|contribut|releas|creat|deriv"
    r"|construct|establish|offer|formulat|defin|curat|obtain|collect|suggest)(e|es|s|ed)?|buil[dt]s?|gives?"
)
_OFFERED = re.compile(r"proposed|introduced|presented|developed|designed|derived")
_FINDS = re.compile(
    r"(show|demonstrat|prov|observ|reveal|argu|discover|confirm|indicat|suggest|establish|verif"
    r"|conclud|conjectur|illustrat|uncover|identif|highlight)(e|es|s|ed|n|y|ies|ing)?|finds?|found"
)
_TRIES = re.compile(r"(aim|seek|attempt|choose|strive)s?|try")
_USES = re.compile(r"(us|adopt|employ|utili[sz]|leverag)(e|es|s|ed)?")
_STUDIES = {
    r"stud(y|ies|ied)|(investigat|examin|explor|consider|revisit|focus|delv|address|tackl)(e|es|s|ed)?": "Study of",
    r"analy[sz](e|es|ed)": "Analysis of",
    r"(survey|review)(s|ed)?": "Review of",
    r"(evaluat|assess|benchmark|test|validat)(e|es|s|ed)?": "Evaluation of",
    r"compar(e|es|ed)": "Comparison of",
    r"characteri[sz](e|es|ed)": "Characterisation of",
}
_PAPER = ("paper", "work", "study", "article", "survey", "thesis", "research")
_BEFORE_VERB = ("have", "first", "can", "then", "also", "further", "will")
_OWN_METHOD = re.compile(
    r"(?:it|(?:our|this|the)(?: proposed| resulting| new| novel)? "
    r"(?:method|approach|model|framework|algorithm|system|technique|architecture)) "
)
_NAMING = ("called", "named", "dubbed", "termed", "coined", "namely")
_KEY_POINT = ("contribution", "idea", "insight", "innovation", "finding", "novelty", "goal", "aim")
_VAGUE = ("this", "these", "they", "that", "those", "such", "it", "its", "their", "them", "doing")


class Label(NamedTuple):
    text: str
    act: Act  # What the authors do in the sentence.
    whole: bool = True  # False where it names only the sentence's topic.


def label_for(sentence: str, name: str = "", limit: int = LIMIT) -> Label | None:
    """None where no whole, telling phrase can be had. `name` stands in for "our method"."""
    words = tag(plain(sentence))
    readings = _readings(words, name, limit)
    labels = [label for label in readings if _says_something(label.text)]
    if not labels:
        topic = spell(topic_of(words[_after_authors(words) :], limit - 2))
        return Label(capitalised(topic), readings[0].act, False) if _says_something(topic) else None
    # In "we build on X and propose Y", the offer is the news.
    text, act, _ = next((label for label in labels if label.act == "offers"), labels[0])
    short = re.search(rf"{re.escape(text.split()[-1])} ?\(([\w-]{{2,12}})\)", sentence)
    if act == "offers" and short and short[1] == name and name not in text:
        text = f"{text} ({name})"
    return Label(capitalised(text), act)


def means_in(sentence: str) -> str:
    """The label of how something is done, as in "... by pruning the graph". It may be empty."""
    words = tag(plain(sentence))
    for i, word in enumerate(words[:-2]):
        by_doing = word.lower == "by" and words[i + 1].lower.endswith("ing")
        based_on = word.lower == "on" and words[i - 1].lower in ("based", "relies")
        if by_doing or based_on or word.lower in ("via", "using", "leveraging", "uses", "through"):
            text = _thing(words[i + 1 :], "", LIMIT)
            if _says_something(text):
                return capitalised(text)
    return ""


def looks_like_name(word: str) -> bool:
    """As "BERT", "SciFact" and "S2ORC" do."""
    return bool(re.search(r"[^\W\d_][A-Z]|^[A-Z][\w-]*\d|[A-Z]-[A-Z]", word))


def _after_authors(words: Words) -> int:
    return next((i + 1 for i in range(len(words)) if _is_authors_verb(words, i)), 0)


def _says_something(text: str) -> bool:
    return len(specific_terms(text)) > 1 and " " in text


def _readings(words: Words, name: str, limit: int) -> list[Label]:
    """Possible labels, in the order of the sentence."""
    found: list[Label] = []
    for i, word in enumerate(words[:-2]):
        after = _skip(words, i + 1, "adv")
        following = words[min(after, len(words) - 1)]
        if _FINDS.fullmatch(word.lower) and following.lower == "that":
            found.append(Label(_clause(words[after + 1 :], name, limit), "finds"))
        elif _is_authors_verb(words, i) or (found and _is_further_verb(words, i)):
            rest = words[i + 1 :] if following.tag in ("adj", "ed") else words[after:]
            found.append(_action(word, rest, name, limit))
        elif word.lower in _KEY_POINT and words[i + 1].lower == "is":
            found.append(_key_point(words[i + 2 :], name, limit))
    return found or [
        _passive_offer(words, name, limit) or Label(_clause(words, name, limit), "states")
    ]


def _passive_offer(words: Words, name: str, limit: int) -> Label | None:
    """The label of "a new method is proposed for X"."""
    words = _without_lead_in(words)
    for i, (auxiliary, verb) in enumerate(pairwise(words)):
        if auxiliary.lower in ("is", "are") and _OFFERED.fullmatch(verb.lower):
            rest = words[i + (5 if spell(words[i + 2 : i + 4]) == "in this" else 2) :]
            return Label(_thing([*words[:i], *rest], name, limit), "offers")
    return None


def _is_further_verb(words: Words, i: int) -> bool:
    """The later verbs of "we describe X, provide Y and extend Z"."""
    if words[i - 1].lower not in (",", "and"):
        return False
    if re.fullmatch(r"(propose|introduce|develop)s?", words[i].lower):
        return True
    is_bare_verb = words[i].tag in ("verb", "base") and not words[i].lower.endswith("s")
    return is_bare_verb and all(word.tag != "sub" for word in words[:i])


def _is_authors_verb(words: Words, i: int) -> bool:
    if words[i].tag == "adv" or words[i].lower in (*_BEFORE_VERB, ","):
        return False
    start = i
    while start and (words[start - 1].tag == "adv" or words[start - 1].lower in _BEFORE_VERB):
        start -= 1
    *_, earlier, before, subject = (*[Word("", "")] * 3, *words[:start])
    if subject.lower == "we":  # Not in "the data we use", nor in "which we call".
        in_relative = before.tag in ("sub", "noun") and before.lower not in _PAPER
        ends_lead_in = words[0].tag in ("prep", "to") and "," not in spell(words[:start])
        return ends_lead_in or not in_relative
    is_paper = before.lower in ("this", "our", "present") and subject.lower in _PAPER
    return is_paper and words[i].tag == "verb" and earlier.tag != "prep"


def _action(verb: Word, rest: Words, name: str, limit: int) -> Label:
    """The label of "we VERB REST"."""
    if len(rest) < 2 or verb.tag == "aux":
        return Label("", "does")
    if means := _means(rest, name, limit):
        return means
    offers = bool(_OFFERS.fullmatch(verb.lower))
    if rest[0].lower == "to" and (offers or _TRIES.fullmatch(verb.lower)):
        plan = rest[_skip(rest, 1, "adv") :]
        uses = plan and _USES.fullmatch(plan[0].lower)
        text = _thing(plan[1:], name, limit) if uses else _deed(plan, limit)
        return Label(text, "offers" if offers else "studies")
    if rest[0].tag == "and":  # "We propose and analyse ..."
        second = min(_skip(rest, 1, "adv"), len(rest) - 1)
        return _action(verb if offers else rest[second], rest[second + 1 :], name, limit)
    if rest[0].text == ",":  # "We show, on three tasks, that ..."
        close = next((i for i, word in enumerate(rest) if i and word.text == ","), len(rest))
        return _action(verb, rest[close + 1 :], name, limit)
    return _with_object(verb, rest, name, limit)


def _with_object(verb: Word, rest: Words, name: str, limit: int) -> Label:
    if _USES.fullmatch(verb.lower) and not _OWN_METHOD.match(spell(rest[:4]).lower()):
        return Label(_thing(rest, name, limit), "does")
    recasts = re.match(
        r"(defin|formulat)\w+ (\S+ ){1,6}as |introduc\w+ (\S+ ){1,4}into ", spell([verb, *rest])
    )
    if (
        _OFFERS.fullmatch(verb.lower)
        and rest[0].lower not in ("on", "upon", "that")
        and not recasts
    ):
        return Label(_thing(rest, name, limit), "offers")
    if verb.lower.startswith(("discuss", "highlight", "report", "summari", "conduct", "perform")):
        return Label(_thing(rest, name, limit), "states")
    if _FINDS.fullmatch(verb.lower) or rest[0].lower == "that":
        return Label(_finding(rest, name, limit), "finds")
    if noun := next((n for verbs, n in _STUDIES.items() if re.fullmatch(verbs, verb.lower)), ""):
        return Label(_study(noun, rest, name, limit), "studies")
    return Label(_deed([verb, *_renamed(rest, name)], limit), "does")


def _study(noun: str, topic: Words, name: str, limit: int) -> str:
    topic = _renamed(topic[1:] if topic[0].lower in ("on", "into") else topic, name)
    if _is_vague(topic) or topic[0].tag in ("prep", "mark"):
        return ""
    if re.match(r"the (problem|task|question|challenge) of \w", spell(topic[:4])):
        topic = topic[3:]
    return f"{noun} {spell(cut(without_opening(topic) if topic[0].lower == 'a' else topic, limit - 2))}"


def _key_point(rest: Words, name: str, limit: int) -> Label:
    """The label of "our main contribution is REST"."""
    if rest[0].lower == "that":
        return Label(_clause(rest[1:], name, limit), "finds")
    if rest[0].lower == "to" and len(rest) > 2 and _OFFERS.fullmatch(rest[1].lower):
        rest = rest[2:]
    return Label(
        _deed(rest[1:], limit) if rest[0].lower == "to" else _thing(rest, name, limit), "offers"
    )


def _finding(rest: Words, name: str, limit: int) -> str:
    if rest[0].lower in ("how", "why", "when"):
        return spell(cut(rest, limit, after=2))
    if rest[0].lower == "that":
        return _clause(rest[1:], name, limit)
    first_break = next((i for i, w in enumerate(rest) if w.tag in ("sub", "mark", "and")), None)
    if any(word.tag in ("verb", "aux") for word in rest[:first_break]):
        return _clause(rest, name, limit)
    return _thing(_renamed(rest, name), name, limit)


def _means(rest: Words, name: str, limit: int) -> Label | None:
    """In "we address this problem by proposing X", only X is news."""
    at = next((i for i, w in enumerate(rest[:8]) if w.lower in ("by", "with", "through")), None)
    if at is None:
        return None
    means = rest[_skip(rest, at + 1, "adv") :]
    if means and re.fullmatch(r"(propos|introduc|present|develop|design)ing", means[0].lower):
        return Label(_thing(means[1:], name, limit), "offers")
    if at and not any(word.lower in ("this", "these") for word in rest[:at]):
        return None
    return Label(_thing(means, name, limit), "offers" if at else "does")


def _deed(words: Words, limit: int) -> str:
    """A verb and its object, as in "Learn the graph from data"."""
    if len(words) < 3 or _is_vague(words[1:]) or words[1].tag == "sub":
        return ""
    return spell(cut(words, limit, after=1))


def _thing(words: Words, name: str, limit: int) -> str:
    """A noun phrase, as "Name: what it is" where the sentence gives both."""
    words = without_opening(words)
    if not words or _is_vague(words) or words[0].tag in ("prep", "sub", "mark", "and"):
        return ""
    head = next((i for i, w in enumerate(words) if w.text in ",:—–" or w.lower in _NAMING), 0)
    if not 0 < head < len(words) - 2:
        return spell(cut(words, limit))
    first, second = words[:head], words[head + 1 :]
    is_name = _is_name(first)
    if second[0].lower in ("a", "an") or (is_name and second[0].lower == "the"):
        short = [Word(name, "noun")] if len(first) > 2 and _abbreviates(name, first) else first
        if len(short) < 5:
            return _named(short, without_opening(second), limit)
    given, rest = _given_name(words[head:])
    is_list = first[-1].text[0].isupper() and words[head].text == "," and head > 7
    if given and not is_list:
        return _named(given, [*first, *rest], limit) if len(given) < 4 else spell(given)
    if second[0].lower == "which" and second[1].lower != "we" and head < 4:
        link = [] if is_name else [Word("that", "sub")]
        return spell(cut([*first, *link, *second[1:]], limit, after=head + 1) or first)
    return spell(cut(words, limit))


def _abbreviates(name: str, words: Words) -> bool:
    return bool(name) and name[0] == words[0].text[0]


def _given_name(words: Words) -> tuple[Words, Words]:
    """The name in ", called X," or ", X,", and what goes on to describe the thing named."""
    lead = (*_NAMING, "call", "as", "the", "which", "we", "refer", "referred", "to", ",", ":", "it")
    start = next((i for i, word in enumerate(words) if word.lower not in lead), len(words))
    rest = words[start:]
    end = next((i for i, w in enumerate(rest) if w.text.islower() or w.text in ",.:;"), len(rest))
    if not _is_name(rest[:end]) or any(w.tag == "noun" or w.lower == "of" for w in rest[end:][:1]):
        return [], []
    after = rest[end + (end < len(rest) and rest[end].text == ",") :]
    if after and after[0].lower == "which":
        after = [Word("that", "sub"), *after[1:]]
    return rest[:end], after if after and after[0].tag in ("sub", "to", "prep") else []


def _named(name: Words, description: Words, limit: int) -> str:
    text = spell(cut(description, limit - len(name)))
    return f"{spell(name)}: {text}" if " " in text else spell(name)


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
    if len(subject) > limit - 2:
        subject = list(cut(subject, limit - 5))
    if not subject or any(word.tag == "mark" or word.lower == "we" for word in subject):
        return ""
    subject = (
        subject[1:] if subject[0].lower in ("a", "an", "the") and len(subject) > 2 else subject
    )
    predicate = words[verb:]
    if [word.lower for word in subject[-2:]] == ["not", "only"]:
        subject = subject[:-2]
    return spell(cut([*subject, *predicate], limit, after=len(subject) + 1))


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
    """With the method's name in place of an opening "our method", "it" or "the proposed X"."""
    texts = [word.text for word in words[:4]]
    if name in texts and all(
        t.lower() in ("our", "the", "proposed") for t in texts[: texts.index(name)]
    ):
        return words[texts.index(name) :]
    own = _OWN_METHOD.match(" ".join(texts).lower() + " ")
    size = len(own[0].split()) if own else 0
    if not 0 < size < len(words) or words[size].tag == "noun" or words[size].lower in ("of", "for"):
        return words
    if size == 1 and (words[1].lower in ("is", "was", "has", "turns") or words[1].tag == "adv"):
        return words  # "It is possible to ..."
    noun = words[size - 1] if size > 1 else Word("method", "noun")
    subject = [Word(name, "noun")] if name else [Word("the", "det"), noun]
    return [*subject, *words[size:]]


def _is_vague(words: Words) -> bool:
    """Whether it opens by pointing back to something that a label will not show."""
    return words[0].lower in _VAGUE


def _skip(words: Words, start: int, word_class: str) -> int:
    return next((i for i in range(start, len(words)) if words[i].tag != word_class), len(words))
