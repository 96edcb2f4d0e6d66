"""Chooses a paper's claims: its contributions, each once."""

import re
from collections.abc import Sequence
from dataclasses import replace

from graphmind.core.engines.local.extraction.candidates import (
    candidate_claims,
    listed_contributions,
)
from graphmind.core.engines.local.extraction.drafts import Draft, in_order
from graphmind.core.engines.local.extraction.outline import Part
from graphmind.core.engines.local.extraction.own_work import own_lines
from graphmind.core.engines.local.extraction.title import named_in_title
from graphmind.core.engines.local.labels.headings import heading_label
from graphmind.core.engines.local.labels.phrases import LIMIT
from graphmind.core.engines.local.labels.sentences import label_for
from graphmind.core.language.cues import AFTERTHOUGHT, OFFER, OWN
from graphmind.core.language.filler import is_filler
from graphmind.core.models.terms import likeness, shared_share, specific_terms
from graphmind.core.support.text import fold
from graphmind.core.works.names import introduces

MAX_CLAIMS = 5
_ITEM_NEEDS = 1.8
_SCORE_NEEDED = (-9.0, 1.5, 3.0, 3.8, 4.4)  # By the first claim, the second, and so on.
_REPEAT_IN_ABSTRACT, _REPEAT = 0.68, 0.42  # Authors seldom repeat themselves within an abstract.
_ALREADY_SAID = 0.75  # The share of a sentence's terms that the claims so far have.
_NAMES_IT = 0.85  # The share of a phrase's terms in a text that names the same thing.


def find_claims(title: str, parts: Sequence[Part], name: str) -> list[Draft]:
    """The main claim first, and the rest in the paper's order."""
    listed = listed_contributions(parts)
    ranked = candidate_claims(title, parts, listed, name)
    if not ranked:  # The authors may still speak, in sentences that yield no label.
        spoken = [line for line in own_lines(parts, name, "abstract") if OWN.search(line.text)]
        label = heading_label(title, parts[0].text)
        return [Draft(label, line) for line in spoken[:1] if label]
    main = max(ranked[:3], key=lambda draft: _prominence(draft, name))
    claims = [main]
    # The authors' own list comes before our reading of their prose.
    positions = {line.position for line in listed} if len(listed) > 1 else set()
    for item in (d for d in ranked if d.line.position in positions and d.score > _ITEM_NEEDS):
        if len(claims) < MAX_CLAIMS and _is_new(item, claims, name, leeway=0.12):
            claims.append(item)
    rest = [draft for draft in ranked if len(claims) < 3 or draft.line.role == "abstract"]
    claims = _pick(rest, claims, name, wanted=MAX_CLAIMS, leeway=0.0)
    claims = _with_title(title, claims, ranked, parts, name)
    rest = [draft for draft in ranked if draft.line.role != "conclusion"]  # It only sums up.
    claims = _pick(rest, claims, name, wanted=2, leeway=0.12)
    return [_or_title(_more_than_a_name(claims[0], name), title), *in_order(claims[1:])]


def _pick(
    ranked: Sequence[Draft], chosen: Sequence[Draft], name: str, wanted: int, leeway: float
) -> list[Draft]:
    """Add the best drafts to those chosen, while they are good enough and say something new."""
    claims = list(chosen)
    for draft in ranked:
        if len(claims) >= wanted or draft.score < _SCORE_NEEDED[len(claims)]:
            break
        if _is_new(draft, claims, name, leeway):
            claims.append(draft)
    return claims


def _with_title(
    title: str, claims: Sequence[Draft], ranked: Sequence[Draft], parts: Sequence[Part], name: str
) -> list[Draft]:
    """Each contribution that the title names gets a claim, if need be in place of the weakest."""
    kept, added = list(claims), list[Draft]()
    for phrase in named_in_title(title):
        if any(shared_share(phrase, claim.label) > _NAMES_IT for claim in (*kept, *added)):
            continue
        said = " ".join(claim.line.text for claim in (*kept, *added))
        naming = [i for i, claim in enumerate(kept) if fold(phrase) in fold(claim.line.text)]
        if naming and naming[0]:
            kept[naming[0]] = _labelled_as(phrase, kept[naming[0]])
        elif shared_share(phrase, said) < _NAMES_IT:
            added += _claims_about(phrase, ranked, parts, name)[:1]
    added = added[: MAX_CLAIMS - 2]
    return [*kept[: MAX_CLAIMS - len(added)], *added]


def _claims_about(
    phrase: str, ranked: Sequence[Draft], parts: Sequence[Part], name: str
) -> list[Draft]:
    """The authors' sentences that name it, the best first."""
    lines = own_lines(parts, name, "abstract", "introduction", "method")
    lines = [line for line in lines if fold(phrase) in fold(line.text)]
    lines.sort(key=lambda line: (is_filler(line.text, name), not OFFER.search(line.text)))
    drafts = [
        *(draft for draft in ranked if shared_share(phrase, draft.label) > _NAMES_IT),
        *(_labelled_as(phrase, Draft("", line)) for line in lines),
    ]
    return [draft for draft in drafts if draft.label and not introduces(draft.line.text, name)]


def _labelled_as(phrase: str, draft: Draft) -> Draft:
    return replace(draft, label=heading_label(phrase, draft.line.text) or draft.label)


def _is_new(draft: Draft, claims: Sequence[Draft], name: str, leeway: float) -> bool:
    said = " ".join(claim.line.text for claim in claims)
    if shared_share(draft.line.text, said) > _ALREADY_SAID + leeway:
        return False
    return not any(_repeats(draft, claim, name, leeway) for claim in claims)


def _repeats(draft: Draft, earlier: Draft, name: str, leeway: float) -> bool:
    texts = draft.line.text, earlier.line.text
    if fold(texts[0]) in fold(texts[1]) or fold(texts[1]) in fold(texts[0]):
        return True
    if draft.line.position == earlier.line.position:  # Components that were announced together.
        return False
    if all(introduces(text, name) for text in texts):
        return True
    alike = float(likeness([draft.text], [earlier.text])[0, 0]) - leeway
    if draft.line.role == earlier.line.role == "abstract":
        return alike > _REPEAT_IN_ABSTRACT or shared_share(draft.label, earlier.label) > 0.8
    return alike > _REPEAT or shared_share(draft.label, earlier.text) > 0.65 + leeway


def _prominence(claim: Draft, name: str) -> float:
    """The main claim comes early, names the method, and is no afterthought or component."""
    text = claim.line.text
    is_component = len(text) < len(claim.sentence) and not OWN.search(text)
    is_added = is_component or bool(AFTERTHOUGHT.search(text[:50]))
    place = 0.15 * min(claim.line.position, 12)
    return claim.score - place - 1.5 * is_added + 0.8 * introduces(text, name)


def _more_than_a_name(main: Draft, name: str) -> Draft:
    """A slightly long label is better than a bare "Refusal Index (RI)"."""
    is_bare = len(main.label.split()) < 4 and not main.sentence
    longer = label_for(main.line.text, name, LIMIT + 2) if is_bare else None
    return replace(main, label=longer.text) if longer else main


def _or_title(main: Draft, title: str) -> Draft:
    """Where the main claim yields only "Approach to this problem", the title says more."""
    vague = len(specific_terms(main.label)) < 3 or re.search(r" th(is|ese) ", main.label)
    if not vague or "?" in title or shared_share(title, main.line.text) < 0.45:
        return main
    label = heading_label(title, main.line.text)
    return replace(main, label=label) if len(specific_terms(label)) > 2 else main
