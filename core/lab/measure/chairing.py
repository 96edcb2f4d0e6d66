"""How well objections are joined, answers found, and reviews of other papers noticed."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, pairwise
from pathlib import Path
from statistics import fmean
from typing import Any

from graphmind.core.chair.objections.detection import objections_in
from graphmind.core.chair.objections.grouping import grouped
from graphmind.core.chair.objections.kinds import KINDS
from graphmind.core.chair.objections.misplaced import doubt_about
from graphmind.core.chair.objections.replies import READ, Exchange
from graphmind.core.chair.objections.voices import Voice
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._forums import Forum, full_forums, replied_forums, swapped
from graphmind.core.lab.measure._review_points import labelled_points
from graphmind.core.records.reviews import Reply
from graphmind.core.support.files import read_jsonl


def measure(data: Path) -> list[Figure]:
    return [*points(data), *answers(data), *misplaced(data)]


def points(data: Path) -> Iterator[Figure]:
    """Over the pairs of a paper's objections."""
    joined, same = set[frozenset[Voice]](), set[frozenset[Voice]]()
    for labels in labelled_points(data, "dev"):
        joined |= {frozenset(pair) for row in grouped(labels) for pair in combinations(row, 2)}
        same |= {frozenset((a, b)) for a, b in combinations(labels, 2) if labels[a] == labels[b]}
    right, note = len(joined & same), f"{len(joined)} pairs share a row, and {len(same)} a point"
    yield Figure(name="Pairs in a row that make one point", value=right / len(joined), note=note)
    yield Figure(name="Pairs with one point that share a row", value=right / len(same))


def answers(data: Path) -> Iterator[Figure]:
    """On DISAPERE, whose annotators linked each sentence of a reply to those that it answers."""
    right, answered = [], 0
    for row in read_jsonl(data / "gold" / "disapere.jsonl.xz"):
        (review, said), (reply, replied) = _joined(row["review"]), _joined(row["reply"])
        exchange = Exchange(review, (Reply(text=reply),))
        for objection in objections_in(review, KINDS):
            meant = {i for i, sentence in enumerate(said) if _is_within(sentence, objection.span)}
            links = (sentence["alignment"][1] or () for sentence in row["reply"])
            gold = [at for at, to in zip(replied, links, strict=True) if meant.intersection(to)]
            answered += bool(gold)
            if answer := exchange.answer(objection.span, objection.kind):
                shown = range(answer.part.start, min(answer.part.end, answer.part.start + READ))
                right.append(any(_is_within(sentence, shown) for sentence in gold))
    note = f"{len(right)} passages were shown, and {answered} objections have an answer"
    yield Figure(name="Passages shown that answer the objection", value=fmean(right), note=note)
    yield Figure(name="Answered objections whose answer is shown", value=sum(right) / answered)


def misplaced(data: Path) -> Iterator[Figure]:
    sets = {"abstract": replied_forums, "full text": full_forums}
    for known, read in sets.items():
        forums = list(read(data, "dev", "test"))
        for name, pairs in (
            ("True reviews", forums),
            ("Reviews of the nearest paper", swapped(forums, nearest=True)),
            ("Reviews of a random paper", swapped(forums, nearest=False)),
        ):
            raised = _raised(pairs)
            note = f"{sum(raised)} of {len(raised):,}"
            yield Figure(name=f"{name} questioned, by the {known}", value=fmean(raised), note=note)


def _raised(forums: Sequence[Forum]) -> list[bool]:
    return [bool(doubt_about(review.text, f.paper)) for f in forums for review in f.reviews]


def _joined(sentences: Sequence[dict[str, Any]]) -> tuple[str, list[range]]:
    """The text, and where each sentence stands in it."""
    texts = [sentence["text"] + (sentence["suffix"] or " ") for sentence in sentences]
    return "".join(texts), [range(*ends) for ends in pairwise([0, *accumulate(map(len, texts))])]


def _is_within(sentence: range, span: range) -> bool:
    return (sentence.start + sentence.stop) // 2 in span
