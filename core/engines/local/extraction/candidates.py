"""The passages that may be claims, each with a label and a score."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from graphmind.core.engines.local.extraction.components import split_components
from graphmind.core.engines.local.extraction.drafts import Draft
from graphmind.core.engines.local.extraction.outline import Line, Part, lines_of
from graphmind.core.engines.local.extraction.own_work import own_lines
from graphmind.core.engines.local.labels.actions import Label
from graphmind.core.engines.local.labels.phrases import plain
from graphmind.core.engines.local.labels.sentences import label_for, label_for_item
from graphmind.core.language.cues import (
    AFTERTHOUGHT,
    HOUSEKEEPING,
    OFFER,
    OWN,
    PERFORMANCE,
    cue,
    is_vague,
)
from graphmind.core.language.filler import is_filler
from graphmind.core.models.terms import likeness, specific_terms

_MAX_CANDIDATES = 80
_ACT_SCORES = {"offers": 3.0, "finds": 2.5, "studies": 1.5, "does": 1.2, "states": 0.0}
_COMPONENT_BONUS = 0.6
_ANNOUNCES_LIST = cue(r"contributions?|in summary|to summari[sz]e")
_ROUTINE = cue(
    r"(evaluation|comparison|effectiveness|efficacy|superiority) of",
    r"(\w+ )?(experiments|evaluations?)",
)
_POINTER = cue(r"(section|sec\.|figure|fig\.|table|appendix) ?\d+")
_NOVELTY = cue(r"the first(?! step| stage)|novel|new")
_SETS_TOPIC = cue(
    r"^this (paper|work) (studies|considers)|we (focus on|(address|consider|study) the problem)"
)
_PRONOUN_SUBJECT = re.compile(r"(^|, )([Ii]t|[Tt]hey) ")


def listed_contributions(parts: Sequence[Part]) -> list[Line]:
    """The first full sentence of each item that follows "Our contributions are"."""
    introduction = lines_of(parts, "introduction")
    announcing = [
        i
        for i, line in enumerate(introduction)
        if _ANNOUNCES_LIST.search(line.text) and (OWN.search(line.text) or line.text[-1] == ":")
    ]
    with_colon = [i for i in announcing if introduction[i].text[-1] == ":"]
    start = next(iter(with_colon or announcing), len(introduction))
    listed, waiting = [], True
    for line in introduction[start:][:20]:
        waiting |= line.opens or bool(AFTERTHOUGHT.match(line.text))
        is_own = OWN.search(line.text) or (line.opens and with_colon)
        if waiting and is_own and line.readable and not HOUSEKEEPING.search(line.text):
            listed.append(line)
            waiting = not with_colon
    return listed


def candidate_claims(
    title: str, parts: Sequence[Part], listed: Sequence[Line], name: str
) -> list[Draft]:
    """The best first."""
    labelled = list(_labelled(parts, listed, name))
    about = [title, f"{title} {parts[0].text}"]
    centralities = likeness([draft.line.text for draft, _ in labelled], about).mean(axis=1)
    drafts = []
    for (draft, label), centrality in zip(labelled, centralities, strict=True):
        line, is_listed = draft.line, any(draft.line.position == i.position for i in listed)
        score = 2.5 * float(centrality) + _place_score(line, is_listed) + _label_score(label)
        score += 0.8 * (label.act == "offers" and bool(name) and name in line.text)
        # Without a body, the sentences that say how are needed as methods.
        score -= 1.2 * (len(parts) == 1 and label.act in ("does", "states"))
        drafts.append(replace(draft, score=draft.score + score))
    return sorted(drafts, key=lambda draft: -draft.score)


def _labelled(
    parts: Sequence[Part], listed: Sequence[Line], name: str
) -> Iterator[tuple[Draft, Label]]:
    own = own_lines(parts, name, "abstract", "introduction", "conclusion")[:_MAX_CANDIDATES]
    quotable = {*own, *listed}
    lines = lines_of(parts, "abstract", "introduction", "conclusion")
    for i, line in enumerate(lines):
        following = [later for later in lines[i + 1 : i + 7] if later.role == line.role]
        is_own = line in quotable or OWN.search(line.text) or (name and name in line.text)
        if is_own and (split := split_components(line, following)):
            whole = line.text if split.components[0] in line.text else ""
            if OFFER.search(split.lead) and (label := _whole_method(split.lead, name)):
                yield Draft(label.text, replace(line, text=split.lead), sentence=line.text), label
            bonus = _COMPONENT_BONUS * (line.role == "abstract")
            for text in split.components:
                if (label := label_for_item(text, name)) and not is_filler(text, name):
                    piece = replace(line, text=text)
                    sentence = whole if text in whole else ""
                    yield Draft(label.text, piece, bonus, sentence=sentence), label
        elif line in quotable and (label := _claim_label(line, name, line in listed)):
            yield _with_explanation(Draft(label.text, line), following, name), label


def _whole_method(lead: str, name: str) -> Label | None:
    """The label of "We propose X, which has two parts", but not of "We propose two parts"."""
    label = label_for(lead, name)
    return label if label and not re.match(r"(Two|Three|Four) ", label.text) else None


def _claim_label(line: Line, name: str, is_listed: bool) -> Label | None:
    if is_filler(line.text, name) or line.text.endswith((" including", " such as")):
        return None
    label = label_for_item(line.text, name) if is_listed else label_for(line.text, name)
    goes_on = label and label.act == "states" and _PRONOUN_SUBJECT.search(line.text)
    return None if goes_on else label


def _with_explanation(draft: Draft, following: Sequence[Line], name: str) -> Draft:
    """A sentence that only names a method is quoted with the next, which says what it does."""
    line = draft.line
    if not (
        following and line.role == "abstract" and OFFER.search(line.text) and is_vague(line.text)
    ):
        return draft
    after = following[0]
    stands_alone = OFFER.search(after.text) or AFTERTHOUGHT.match(after.text) or after.opens
    says_nothing = is_filler(after.text, name) or HOUSEKEEPING.search(after.text)
    if stands_alone or says_nothing or not after.readable or split_components(after, following[1:]):
        return draft
    return replace(draft, line=replace(line, text=f"{line.text} {after.text}"), sentence=line.text)


def _label_score(label: Label) -> float:
    return (
        _ACT_SCORES[label.act]
        - (0.3 if label.whole else 0.8) * max(4 - len(specific_terms(label.text)), 0)
        - 0.8 * (not label.whole)
        - 0.8 * (len(label.text.split()) < 3)
        - 2.5 * bool(_ROUTINE.match(label.text))
    )


def _place_score(line: Line, is_listed: bool) -> float:
    """What its place and its wording say about a sentence."""
    score = 0.2 * max(-3.0, min(line.contribution, 2.0)) + 0.4 * bool(_NOVELTY.search(line.text))
    score -= 0.4 * bool(PERFORMANCE.search(line.text))
    score -= 1.2 * bool(_SETS_TOPIC.search(line.text))
    if line.role == "abstract":
        return score + (1.0 if line.background else 2.2)
    cites = len(line.text) - len(plain(line.text)) > 25
    points = bool(_POINTER.search(line.text))
    return score + (1.0 if is_listed else -0.4) - 0.5 * cites - 0.7 * points
