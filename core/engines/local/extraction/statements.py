"""Describes, for the claim models, the sentences in which a paper may state its contributions."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from graphmind.core.engines.local.extraction.outline import Line, Part, lines_of
from graphmind.core.experiments.network import Matrix
from graphmind.core.language.clauses import leans_back
from graphmind.core.language.cues import AFTERTHOUGHT, HOUSEKEEPING, OFFER, OWN, PERFORMANCE, cue
from graphmind.core.language.filler import is_filler
from graphmind.core.language.terms import terms
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.models.linear import Features, bag, tokenize, with_pairs
from graphmind.core.models.terms import specific_terms
from graphmind.core.models.topics import unit
from graphmind.core.works.names import introduces

MAX_LINES = 120
_WORTH_A_LOOK = 0.12  # The least probability, by its wording, of a candidate.
_ANNOUNCES = cue(r"(our|main|key|following|paper's) (\w+ )?contributions?|^contributions?")
KINDS = ("other", "filler", "restatement", "statement")  # "statement": a contribution's best one.


class Statements:
    """The whole sentences of the abstract and the introduction."""

    def __init__(self, title: str, parts: Sequence[Part], name: str) -> None:
        self.title, self.name = title, name
        self._all = lines_of(parts, "abstract", "introduction")[:MAX_LINES]
        self.lines = [line for line in self._all if _is_whole(line)]
        self.items = _list_items(self._all)

    def wording(self) -> list[Features]:
        """For each sentence: its words, the words before it, its place, and its echo."""
        echoes = dict(zip(self.lines, _echoes(self.lines), strict=True))
        rows: list[Features] = []
        own_so_far, since_list = 0, None
        previous: list[str] = []
        for i, line in enumerate(self._all):
            if i and line.role != self._all[i - 1].role:
                own_so_far = 0
            text = line.text.replace(self.name, "ourmethod") if self.name else line.text
            tokens, is_own = tokenize(text), bool(OWN.search(text) or "ourmethod" in text)
            listed = "no" if since_list is None else min((i - since_list) // 3, 4)
            flags = [
                f"{line.role} own {is_own} after {min(own_so_far, 3)}",
                f"{line.role} background {line.background} own {is_own}",
                f"{line.role} score {round(np.clip(line.contribution, -5, 3))}",
                f"listed {listed} opens {line.opens}",
                f"fifth {5 * i // len(self._all)} {line.role}",
                f"length {min(len(tokens) // 7, 7)}",
                f"terms {min(len(terms(text)) // 3, 5)}",
                *(f"starts {' '.join(tokens[:n])}" for n in (1, 2)),
                *(f"{key} {line.role}" for key, found in self._cues(line.text).items() if found),
            ]
            if _is_whole(line):
                rows.append(
                    bag("w ", with_pairs(tokens), 1.5)
                    | bag("o ", tokens[:10], 0.7)
                    | bag("p ", previous, 0.4)
                    | dict.fromkeys(flags, 0.3)
                    | {f"{line.role} echo": echoes[line]}
                )
            if line.role != "abstract" and {"contribution", "contributions"} & {*tokens}:
                since_list = i
            previous, own_so_far = tokens, own_so_far + is_own
        return rows

    def traits(self, line: Line) -> list[float]:
        title, own = terms(self.title).keys(), terms(line.text).keys()
        place = [line.role == "abstract", line.opens, line in self.items]
        wording = [np.log1p(len(own)), len(title & own) / max(len(title), 1)]
        return [*self._cues(line.text).values(), *place, *wording]

    def _cues(self, text: str) -> dict[str, bool]:
        return {
            "offers": bool(OFFER.search(text)),
            "adds": bool(AFTERTHOUGHT.search(text[:50])),
            "performance": bool(PERFORMANCE.search(text)),
            "filler": is_filler(text, self.name),
            "names": bool(self.name and self.name in text),
            "introduces": introduces(text, self.name),
            "finds": any(f"{verb} that" in text for verb in ("show", "find", "prove", "reveal")),
            "refers back": text.startswith(("This ", "These ", "It ", "Specifically")),
            "leans": leans_back(text),
        }


class Candidates:
    """The sentences that may well state a contribution, alone and in pairs."""

    def __init__(self, statements: Statements, kinds: Matrix) -> None:
        """`kinds` has each sentence's probability of each of KINDS."""
        states = kinds[:, 2:].sum(axis=1)
        kept = np.flatnonzero(states >= min(_WORTH_A_LOOK, states.max()))
        texts = [line.text for line in statements.lines]
        self.lines = [statements.lines[i] for i in kept]
        self.states: Matrix = states[kept]
        self._likeness = _likeness(texts)[np.ix_(kept, kept)]
        self._in_abstract = np.array([line.role == "abstract" for line in self.lines])
        self._is_item = np.array([line in statements.items for line in self.lines])
        self._turns = _turns(self.states, np.where(self._in_abstract, 0, 1 + self._is_item))
        traits = np.column_stack(
            [
                kinds,
                np.log(kinds + 0.01),
                [statements.traits(line) for line in statements.lines],
                topic_vectors(texts) @ topic_vectors([statements.title])[0],
                np.pad(states, 1)[:-2],
                np.pad(states, 1)[2:],
                np.log1p((-states).argsort().argsort()),
                np.log1p(states.cumsum()),
            ]
        )
        listed = np.full(len(kept), np.log1p(self._is_item.sum()))
        self._traits = np.column_stack([traits[kept], self._turns, listed])

    def pairs(self) -> Matrix:
        """A row of features for each two candidates, the first of the two changing slowest."""
        positions = np.array([line.position for line in self.lines])
        distance = abs(positions[:, None] - positions)
        is_earlier = (positions[:, None] < positions)[..., None]
        earlier = np.where(is_earlier, self._traits[:, None], self._traits)
        later = np.where(is_earlier, self._traits, self._traits[:, None])
        # Two sentences are more surely the same if neither is closer to a third.
        alike = self._likeness.mean(axis=2).clip(0) * (distance > 0)
        closest = alike / (alike.max(axis=1, keepdims=True) + 0.01)
        items = np.outer(self._is_item, self._is_item)
        columns = [np.log1p(distance), distance == 1, closest * closest.T, items, earlier, later]
        columns += [abs(self._turns[:, None] - self._turns)]
        return np.dstack([self._likeness, *columns]).reshape(distance.size, -1).astype(np.float32)

    def in_context(self, same: Matrix) -> Matrix:
        """A row for each candidate, given how likely each two state the same contribution."""
        others = same * (1 - np.eye(len(same))) * self.states
        elsewhere = self._in_abstract[:, None] != self._in_abstract
        columns = [
            others.max(axis=1),
            others.sum(axis=1),
            (others * elsewhere).max(axis=1),
            (self._likeness[..., 0] * elsewhere * self.states).max(axis=1),
        ]
        return np.column_stack([self._traits, *columns]).astype(np.float32)

    def after(self, chosen: list[int], same: Matrix) -> Matrix:
        """The rows of `in_context`, with how much each candidate repeats those already chosen."""
        new = self.states * (1 - same[chosen]).prod(axis=0)
        beside = self._in_abstract[chosen][:, None] == self._in_abstract
        columns = [
            new,
            np.log(new + 0.01),
            same[chosen].max(axis=0),
            (same[chosen] * beside).max(axis=0),
            (same[chosen] * ~beside).max(axis=0),
            self._likeness[chosen].max(axis=0),
            beside.mean(axis=0),
            self._is_item * self._is_item[chosen].mean(),
            np.full(len(new), len(chosen)),
        ]
        return np.column_stack([self.in_context(same), *columns]).astype(np.float32)


def _echoes(lines: Sequence[Line]) -> list[float]:
    """How nearly the introduction repeats each sentence of the abstract, and the reverse."""
    vectors = topic_vectors([line.text for line in lines])
    centred = unit(vectors - vectors.mean(axis=0))
    in_abstract = np.array([line.role == "abstract" for line in lines])
    across = centred @ centred.T * (in_abstract[:, None] != in_abstract)
    return list(map(float, across.max(axis=1)))


def _turns(states: Matrix, zones: NDArray[np.int64]) -> Matrix:
    """The contributions that a candidate's zone states before it, their share, and its total.

    The abstract, the introduction and its list mostly give the contributions in the same order.
    """
    beside = (zones[:, None] == zones) * states
    before, total = np.tril(beside, -1).sum(axis=1), beside.sum(axis=1)
    return np.column_stack([np.log1p(before), before / (total + 0.1), np.log1p(total)])


def _likeness(texts: Sequence[str]) -> Matrix:
    """Six measures of how alike each two texts are. What many of them repeat counts less."""
    vectors = topic_vectors(texts)
    centred = unit(vectors - vectors.mean(axis=0))
    measures = [centred @ centred.T, vectors @ vectors.T]
    phrases = [dict.fromkeys(map(" ".join, pairwise(terms(text))), 1.0) for text in texts]
    for weighted in (list(map(specific_terms, texts)), phrases):
        names = sorted({name for row in weighted for name in row})
        weights = np.array([[row.get(name, 0.0) for name in names] for row in weighted])
        weights *= np.log((len(texts) + 1) / (weights > 0).sum(axis=0).clip(1))
        shares = weights @ (weights > 0).T / (weights.sum(axis=1, keepdims=True) + 0.01)
        measures += [np.minimum(shares, shares.T), np.maximum(shares, shares.T)]
    return np.dstack(measures).astype(np.float32)


def _list_items(lines: Sequence[Line]) -> set[Line]:
    """The first whole sentence of each paragraph or item after "our contributions"."""
    announcing = (
        line for line in lines if line.role != "abstract" and _ANNOUNCES.search(line.text)
    )
    start = min((line.position for line in announcing), default=None)
    items, waiting = set(), True
    for line in (line for line in lines if start is not None and line.position > start):
        waiting |= line.opens or bool(AFTERTHOUGHT.match(line.text))
        if waiting and _is_whole(line):
            items.add(line)
            waiting = False
    return items


def _is_whole(line: Line) -> bool:
    """Whether it is a sentence that a reviewer could quote. A theorem's formulas may stay."""
    text = line.text
    is_cut = text.endswith((":", "?", " and")) or (text.split()[0].islower() and text[:3] != "we ")
    has_gap = "[equation]" in text
    return 4 < len(text.split()) < 120 and not (is_cut or has_gap or HOUSEKEEPING.match(text))
