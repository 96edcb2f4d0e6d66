"""Short names of works and methods, such as "LoRA": telling one, and finding a work's."""

import re

from graphmind.core.language.cues import OFFER
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Citation
from graphmind.core.support.text import sentences

_NAME = r"([A-Z][\w+-]*[\w+](?: [A-Z][a-z]+){0,2}|[a-z]+-?[A-Z][\w+-]*)"
_PROPOSE = r"\b(?:propose|introduce|present|develop|design|construct)s?"
_CALLED = r"\b(?:called|named|dubbed|termed|coined|namely|we call)(?: as)?(?: the)?"
_SPELT_OUT = r"(?:(?!for |of |to |in )[^(),. ]+ ){1,8}"
_NAMINGS = (
    rf"{_CALLED} [^(),.]{{0,70}}\({_NAME}\)",
    rf"{_CALLED} {_NAME}(?:[,.:]| \(| (?:that|which|to|for) )",
    rf"{_PROPOSE} {_NAME}(?:[,:]| \(| [-–—])",
    rf"{_PROPOSE} [^(),.]{{0,60}}, (?:the )?{_NAME},",
)
_ABBREVIATION = rf"{_PROPOSE} (?:[^(),.]{{0,80}}, )?{_SPELT_OUT}\({_NAME}\)"
_COINED = re.compile(r"[^\W\d_][A-Z]|^[A-Z][\w-]*\d|[A-Z]-[A-Z]|-[A-Z]$")
_BEFORE_COLON = re.compile(r"([^:]{2,24}):")
_PROPOSED = re.compile(
    r"\b(?:propose|introduce|present|call(?:ed)?|named?|dubbed|termed)\b[^.]{0,90}?"
    r"[ ({]([A-Za-z][a-z\d-]*[A-Z][\w-]*)[),}]"
)
_WORD = r"[^\W_][\w+#]*(?:[-.][\w+#]+)*"
_BEFORE_MARKER = re.compile(rf"({_WORD})\)? ?[(\[]? ?$")
# As in "Ox et al. [3] proposed a Very Deep Network (VDN)".
_AFTER_MARKER = re.compile(
    rf"(?: (?!we\b)\w+){{0,4}} (?:propos|introduc|present)\w+ [\w -]{{3,70}}\(({_WORD})\)"
)
_GENERIC = re.compile(
    r"(?:[MLV]?LL?M|VLA|LRM|[CGRDS]?NN|GAN|VAE|MLP|ViT|MoE|RL|RAG|CoT|NLP|CV|AI|ML|OOD|SSL|[OPS]DE|"
    r"MDP|SOTA|SoTA|GPU|QA|FL|SGD|SFT|KL|KV|[1-4]D)s?|[A-Z]+s"
)


def is_coined(word: str) -> bool:
    """Whether a word is spelt like a made-up name: LoRA, T5, U-Net, but not Fine-Tuning."""
    return bool(_COINED.search(word))


def is_generic_name(word: str) -> bool:
    """Whether a coined word names a field or a kind of model, as "LLM" does, and so no work."""
    return bool(_GENERIC.fullmatch(word))


def title_name(title: str) -> str:
    """The name before a title's colon: "DivideMix" in "DivideMix: Learning with Noisy Labels"."""
    found = _BEFORE_COLON.match(title)
    return found[1].strip() if found and found[1] != "Position" else ""


def short_name(work: Work) -> str:
    """The name that a work gives itself in its title, or else in its abstract. May be empty."""
    return title_name(work.title) or proposed_name(work.abstract)


def proposed_name(abstract: str) -> str:
    """The coined name that an abstract proposes: "LoRA" in "We propose ... (LoRA), which"."""
    found = _PROPOSED.search(abstract)
    return found[1] if found else ""


def cited_name(citation: Citation) -> str:
    """The coined name that a citing sentence gives the work, as in "REBAR (Tucker et al., 2017)".

    Empty where the name heads a list of citations, and so belongs to none of them.
    """
    before, marker, after = citation.sentence.partition(citation.marker or "\n")
    if not marker or after[:1] == ";" or re.search(r";|\d, ?\d", marker + after[:3]):
        return ""
    found = _BEFORE_MARKER.search(before[-40:]), _AFTER_MARKER.match(after)
    return next((m[1] for m in found if m and is_coined(m[1]) and not is_generic_name(m[1])), "")


def method_name(title: str, abstract: str, body: str) -> str:
    """What a paper calls its own method, if it has a short name."""
    if (name := title_name(title)) and " " not in name and name in abstract:
        return name
    if (opening := re.match(r"(\w+) is an? ", abstract)) and is_coined(opening[1]):
        return opening[1]
    text = re.sub(r"\\\w+\{|[*}$]", "", abstract)
    # An abbreviation after the first proposal is that of a part, not of the whole.
    first_offer = next(filter(OFFER.search, sentences(text)), "")
    matches = [re.search(pattern, text) for pattern in _NAMINGS]
    names = (found[1] for found in (*matches, re.search(_ABBREVIATION, first_offer)) if found)
    return next((n for n in names if is_coined(n) or f"{text} {body}".count(n) > 1), "")


def introduces(sentence: str, name: str) -> bool:
    """Whether it is a sentence such as "We propose NAME, a ..."."""
    naming = rf"({_CALLED}|introduction of) \S{{0,20}}"
    before = rf"{_PROPOSE}(e?d)?\b.{{0,90}}|{naming}|th(is|ese) \w+ with "
    after = r"\W{0,4}([,():.]| (and|that|for|to) )"
    escaped = re.escape(name)
    return bool(name and re.search(rf"({before}){escaped}{after}|^{escaped} ?:", sentence))
