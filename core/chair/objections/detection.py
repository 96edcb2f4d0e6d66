"""A review's objections: the sentences that complain, with those that explain them."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, takewhile
from math import inf
from typing import NamedTuple

from rapidfuzz import fuzz

from graphmind.core.chair.objections.entries import cited_labels, own_list
from graphmind.core.chair.objections.kinds import KINDS, OMISSIONS, Kind
from graphmind.core.chair.objections.remarks import Remark, remarks_in
from graphmind.core.records.reviews import Decision, Review, Ruling
from graphmind.core.support.text import fold

NOVELTY: tuple[Kind, ...] = ("novelty",)
CONTEXT = 3  # Sentences of the same paragraph, on either side of an objecting one.
LEAD_IN_WORDS = 9
LONGEST_LIST = 6
SAME_WORDS = 70  # Out of 100, between an objection and the words that were ruled on.

_LIST_MARK = re.compile(r"[ \t]*(?:[-*+•](?= )|#+|[*(\[]{0,3}[WQ]?\d{1,2}[.):\]])?")
_REFERENCE = re.compile(r"\W{0,4}\[(\w{1,4})\\?\]")
_MARKUP = re.compile(r"\*\*+|__+|^#+ |^(?:[-*+•]|\(?\d{1,2}[.)])(?: +|$|(?=[A-Z]))")


class Objection(NamedTuple):
    remarks: tuple[Remark, ...]  # Empty for one that was ruled on and has since left the review.
    ruling: Ruling | None = None

    @property
    def text(self) -> str:
        if self.ruling and not self.remarks:
            return self.ruling.words
        paragraphs = (
            " ".join(without_markup(remark.text) for remark in paragraph).strip()
            for _, paragraph in groupby(self.remarks, lambda remark: remark.passage)
        )
        return re.sub(r"(?<=\w)\n", ". ", "\n".join(paragraphs)).replace("\n", " ").strip()

    @property
    def span(self) -> range:
        return range(self.remarks[0].start, self.remarks[-1].end) if self.remarks else range(0)

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """All that it raises: novelty first, then the clearest. Failing any, the likeliest."""
        said = self._sentences
        raised = {kind for remark in said for kind in remark.kinds}
        clearest = sorted(KINDS, key=lambda kind: -_best_score(said, kind))
        ordered = (kind for kind in dict.fromkeys([*NOVELTY, *clearest]) if kind in raised)
        return tuple(ordered) or (clearest[0],)

    @property
    def kind(self) -> Kind:
        return self.kinds[0]

    @property
    def strength(self) -> float:
        """How clearly it is of its kind, in log-odds above the threshold."""
        return _best_score(self.remarks, self.kind) if self.remarks else 0

    @property
    def point(self) -> str:
        """The one sentence that says it most clearly."""
        kind = self.kind
        clearest = max(self._sentences, key=lambda r: _best_score([r], kind), default=None)
        return without_markup(clearest.text).strip() if clearest else ""

    @property
    def _sentences(self) -> tuple[Remark, ...]:
        return self.remarks or remarks_in(self.text)

    @property
    def decision(self) -> Decision | None:
        return self.ruling.decision if self.ruling else None

    @property
    def note(self) -> str:
        return self.ruling.note if self.ruling else ""

    @property
    def stands(self) -> bool:
        """It is still in the review, and the chair has not called it a misreading."""
        return bool(self.remarks) and self.decision != "dismissed"

    @property
    def is_open(self) -> bool:
        return self.stands and (self.decision is None or self.is_reworded)

    @property
    def is_reworded(self) -> bool:
        """Whether it has changed since the chair decided on it."""
        return bool(self.ruling and self.decision and fold(self.ruling.words) != fold(self.text))


def objections_in(text: str, kinds: Collection[Kind] = NOVELTY) -> list[Objection]:
    """One for each paragraph or list item that makes a complaint of these kinds.

    No two overlap. Those about novelty take their sentences first, so they read the same whichever
    kinds are asked for.
    """
    found = list(_objections(text, paragraphs_in(text), NOVELTY))
    if not set(kinds).isdisjoint(OMISSIONS):
        taken = {remark for objection in found for remark in objection.remarks}
        parts = groupby(remarks_in(text), lambda remark: (remark.passage, remark in taken))
        rest = [[] if is_taken else list(part) for (_, is_taken), part in parts]
        below = {objection.remarks[0].passage - 1: objection for objection in found}
        others = _objections(text, rest, OMISSIONS)
        found += [o for o in others if not _heads(text, o, below.get(o.remarks[0].passage))]
    return sorted((o for o in found if o.kind in kinds), key=lambda o: o.span.start)


def with_rulings(review: Review, kinds: Collection[Kind] = NOVELTY) -> list[Objection]:
    """The objections found, and those that the chair added. No ruling is ever left out."""
    objections, rulings = objections_in(review.text, kinds), list(review.rulings)
    pairs = [(_likeness(o.text, r.words), i, r) for i, o in enumerate(objections) for r in rulings]
    for likeness, i, ruling in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness >= SAME_WORDS and ruling in rulings and not objections[i].ruling:
            objections[i] = Objection(objections[i].remarks, ruling)
            rulings.remove(ruling)
    for ruling in rulings:
        objections.append(Objection(_saying(ruling.words, review.text), ruling))
    return sorted(objections, key=lambda objection: (not objection.remarks, objection.span.start))


def passed_over(text: str, objections: Sequence[Objection]) -> list[Objection]:
    """The other paragraphs, the likeliest first, for a chair to add what was missed."""
    taken = {remark for objection in objections for remark in objection.remarks}
    listed = {item.end for item in own_list(text) if item.sure}
    prose = (each for each in paragraphs_in(text) if each[-1].end not in listed)
    rests = ([r for r in each if r not in taken and not r.heading] for each in prose)
    return sorted((Objection(tuple(rest)) for rest in rests if rest), key=lambda o: -o.strength)


def paragraphs_in(text: str) -> list[list[Remark]]:
    return [list(group) for _, group in groupby(remarks_in(text), lambda remark: remark.passage)]


def without_markup(sentence: str) -> str:
    return _MARKUP.sub("", _MARKUP.sub("", sentence))


def _heads(text: str, objection: Objection, below: Objection | None) -> bool:
    """Whether it is only the title of the objection below it, as "2. Limited baselines" is."""
    written = objection.remarks[-1].text
    if not below or len(objection.text.split()) > LEAD_IN_WORDS:
        return False
    is_sibling = _list_mark(text, objection.remarks) == _list_mark(text, below.remarks)
    return written.rstrip(":").endswith("**") or not (is_sibling or written.endswith((".", "?")))


def _saying(words: str, text: str) -> tuple[Remark, ...]:
    """The longest run of the review's sentences that are all among these words."""
    said = fold(words)
    runs = groupby(remarks_in(text), lambda remark: fold(without_markup(remark.text)) in said)
    found = (Objection(tuple(run)) for among, run in runs if among)
    best = max(found, key=lambda objection: len(objection.text), default=Objection(()))
    return best.remarks if 2 * len(best.text) > len(words) else ()


def _likeness(text: str, words: str) -> float:
    """A reviewer may add to an objection, or cut it short."""
    return max(fuzz.ratio(text, words), 0.8 * fuzz.partial_ratio(text, words))


def _best_score(remarks: Sequence[Remark], kind: Kind) -> float:
    return max((remark.scores.get(kind, -inf) for remark in remarks), default=-inf)


def _objections(
    text: str, paragraphs: Sequence[list[Remark]], kinds: Sequence[Kind]
) -> Iterator[Objection]:
    """An empty paragraph stands for one that another objection has taken."""
    taken = -1
    for number, paragraph in enumerate(paragraphs):
        for run in _runs(paragraph, kinds) if number > taken else ():
            if run[-1] == paragraph[-1]:
                following = list(takewhile(bool, paragraphs[number + 1 :][:LONGEST_LIST]))
                continuation = list(_continuation(text, paragraph, following))
                run += [remark for more in continuation for remark in more]
                taken = number + len(continuation)
            yield Objection(tuple(run))


def _runs(paragraph: Sequence[Remark], kinds: Sequence[Kind]) -> Iterator[list[Remark]]:
    """Usually the whole paragraph. A review that lost its line breaks gives several runs."""
    objecting = [i for i, remark in enumerate(paragraph) if set(remark.kinds) & set(kinds)]
    near = [any(abs(i - at) <= CONTEXT for at in objecting) for i in range(len(paragraph))]
    for kept, run in groupby(zip(near, paragraph, strict=True), lambda pair: pair[0]):
        if kept:
            yield [remark for _, remark in run]


def _continuation(
    text: str, paragraph: Sequence[Remark], following: Sequence[list[Remark]]
) -> Iterator[list[Remark]]:
    """What a lead-in such as "Limited novelty:" announces, and references listed right below.

    A reference that is cited by its number belongs where it is cited.
    """
    own, last = _list_mark(text, paragraph), without_markup(paragraph[-1].text)
    announces = last.endswith(":")
    leads_in = announces or sum(len(remark.text.split()) for remark in paragraph) <= LEAD_IN_WORDS
    is_plain_sentence = not own and last.endswith(".") and "**" not in paragraph[-1].text
    first = _list_mark(text, following[0]) if following else ""
    for i, more in enumerate(following):
        mark = _list_mark(text, more)
        is_sibling = mark == own and not announces and (own or is_plain_sentence)
        explains = leads_in and not is_sibling and (i == 0 or (first and mark == first != own))
        if (reference := _REFERENCE.match(more[0].text)) and not announces:
            explains = reference[1] not in cited_labels(text)
        is_listed = announces and not mark and more[-1].end in {item.end for item in own_list(text)}
        if more[0].heading or not (explains or is_listed):
            return
        yield more


def _list_mark(text: str, paragraph: Sequence[Remark]) -> str:
    """The same for the items of one list, and empty for plain prose."""
    mark = _LIST_MARK.match(text, text.rfind("\n", 0, paragraph[0].start) + 1)
    return re.sub(r"\d+", "0", mark[0]) if mark and mark[0].strip() else ""
