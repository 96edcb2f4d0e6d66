"""Finds the part of the authors' reply that answers an objection, or says that none does."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import log, sqrt
from typing import NamedTuple, Self

import numpy as np

from graphmind.core.chair.objections.detection import paragraphs_in
from graphmind.core.chair.objections.kinds import Kind
from graphmind.core.chair.objections.reply_parts import Part, parts_of, word_runs
from graphmind.core.experiments.passages import split_words
from graphmind.core.language.cues import cue
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.models.linear import Features, load
from graphmind.core.models.terms import shared_share, specific_terms
from graphmind.core.models.topics import Vectors
from graphmind.core.records.reviews import Reply, Review
from graphmind.core.works.names import is_coined, is_generic_name

READ = 1200  # Characters of a part that are compared with an objection.
LEAD = 160  # Those that say what a part without a heading is about.
SAME_NUMBER = 2.0  # Log-odds added where "W2" heads the part and the objection is weakness 2.
_SPEAKS_OF: dict[Kind, re.Pattern[str]] = {
    "novelty": cue(
        r"novel\w*|original\w*|incremental|differ\w*|distin\w+|contributions?|position\w*"
    ),
    "baseline": cue(r"baselines?|compar(e|ed|isons?)"),
    "dataset": cue(r"data ?sets?|benchmarks?|generali[sz]\w+|real.world|scal(e|ing|ability)"),
    "citation": cue(r"related works?|prior works?|cit(e|ed|ations?)|literature"),
    "ablation": cue(r"ablat\w+|sensitivity"),
    "variance": cue(r"variance|seeds|error bars|standard (dev|err)\w+|statistical\w*|intervals?"),
    "cost": cue(r"costs?|efficiency|run.?time|latency|overhead|memory|complexity|flops|comput\w+"),
}
_COURTESY = cue(r"thank\w*|appreciat\w+|grateful|encouraged|recogni\w+|prais\w+|highlighted|hope")
_ACTS = cue(
    r"add(ed)?|clarif\w+|conducted|expanded|included|revised|updated|in response|to address",
    r"we (\w+ )?(agree|report|compare|emphasi[sz]e|note|perform|provide)\w*",
)
_NUMBER = re.compile(r"\W{0,5}[WQ]?(\d{1,2})\b")


class Answer(NamedTuple):
    part: Part
    reply: Reply


class _Profile(NamedTuple):
    """What each of some texts is about."""

    topics: Vectors
    terms: Sequence[Mapping[str, float]]

    def fit(self, others: "_Profile") -> Vectors:
        """A row for each text and a column for each other: shared terms, and half the topic."""
        shared = [
            [sum(a[term] * b[term] for term in a.keys() & b.keys()) for b in others.terms]
            for a in self.terms
        ]
        topic = self.topics @ others.topics.T
        return np.asarray(topic / 2 + np.reshape(shared, topic.shape), dtype=np.float32)


@dataclass(frozen=True)
class Exchange:
    """One review and the replies to it. An objection is given as a span of the review."""

    review: str
    replies: tuple[Reply, ...]
    reviewer: str = ""
    colleagues: tuple[str, ...] = ()  # The other reviewers, whom a reply to all may name.

    @classmethod
    def of(cls, review: Review, panel: Sequence[Review]) -> Self:
        colleagues = [other.reviewer for other in panel if other.reviewer != review.reviewer]
        return cls(review.text, review.replies, review.reviewer, tuple(sorted(colleagues)))

    def answer(self, span: range, kind: Kind) -> Answer | None:
        """The part that quotes the objection, or else one that is very likely to answer it."""
        said = word_runs(self.review[span.start : span.stop])
        quoting = [a for a in self.candidates if a.part.quotes and _quotes(a.part, said)]
        if quoting or not self.candidates:
            return next(iter(quoting), None)
        odds = load("reply_answers").log_odds(self.features(span, kind))
        label = self._label_at(span.start)
        scored = [
            (score + SAME_NUMBER * (not a.reply.to_all and label == (a.part.label or ())), a)
            for score, a in zip(odds, self.candidates, strict=True)
            if not a.part.quotes  # It answers what it quotes, which is something else.
        ]
        score, best = max(scored, key=lambda pair: pair[0], default=(0, None))
        return best if score > 0 else None

    @cached_property
    def candidates(self) -> list[Answer]:
        return [
            Answer(p, reply) for reply in self.replies for p in parts_of(reply.text, self.review)
        ]

    def features(self, span: range, kind: Kind) -> Iterator[Features]:
        """For each candidate: how well it fits, and whether other points fit it better."""
        objection = self.review[span.start : span.stop]
        said = self._profile([objection])
        [fit], [lead_fit] = (said.fit(parts) for parts in self._parts)
        is_other = [p.stop <= span.start or p.start >= span.stop for p in self._points]
        rival = self._points_fit[is_other].max(axis=0, initial=0)
        names = {w for w in split_words(objection) if is_coined(w) and not is_generic_name(w)}
        rare = {n.lower() for n in names if self.review.count(n) <= 2 * objection.count(n)}
        best = fit.max()
        for i, (body, lead) in enumerate(zip(self._bodies, self._leads, strict=True)):
            yield self._traits[i] | {
                "fit": 5 * float(fit[i]),
                "terms shared": 4 * shared_share(objection, body),
                "fit of the lead": 5 * float(lead_fit[i]),
                "above other points": 5 * float(fit[i] - rival[i]),
                "below the best part": 5 * float(best - fit[i]),
                "shared names": log(1 + sum(name in body.lower() for name in rare)),
                "kind in the lead": float(bool(_SPEAKS_OF[kind].search(lead))),
                "kind in the body": float(bool(_SPEAKS_OF[kind].search(body))),
            }

    @cached_property
    def _traits(self) -> list[dict[str, float]]:
        """The features of each candidate that are the same for any objection."""
        traits = []
        for (part, reply), body, lead in zip(
            self.candidates, self._bodies, self._leads, strict=True
        ):
            to_them = _names(self.reviewer, body) or not reply.to_all
            traits.append(
                {
                    "to this reviewer": float(to_them),
                    "to others": float(
                        not to_them and any(_names(c, body) for c in self.colleagues)
                    ),
                    "courtesy": float(not part.is_whole and bool(_COURTESY.search(lead))),
                    "acts": float(bool(_ACTS.search(body))),
                    "whole section": float(part.is_whole),
                    "length": log(len(body)) - 6,
                    "parts": log(len(self.candidates)) - 2,
                }
            )
        return traits

    @cached_property
    def _bodies(self) -> list[str]:
        return [f"{p.heading * p.is_whole}\n{p.text[:READ]}" for p, _ in self.candidates]

    @cached_property
    def _leads(self) -> list[str]:
        return [(p.is_whole and p.heading) or p.text[:LEAD] for p, _ in self.candidates]

    @cached_property
    def _points(self) -> list[range]:
        return [range(each[0].start, each[-1].end) for each in paragraphs_in(self.review)]

    @cached_property
    def _points_fit(self) -> Vectors:
        return self._profile([self.review[p.start : p.stop] for p in self._points]).fit(
            self._parts[0]
        )

    @cached_property
    def _parts(self) -> tuple[_Profile, _Profile]:
        return self._profile(self._bodies), self._profile(self._leads)

    @cached_property
    def _spread(self) -> Counter[str]:
        """In how many of the review's paragraphs and the reply's parts each term stands."""
        points = (self.review[p.start : p.stop] for p in self._points)
        return Counter(term for text in (*points, *self._bodies) for term in specific_terms(text))

    def _profile(self, texts: Sequence[str]) -> _Profile:
        return _Profile(topic_vectors(texts), list(map(self._weighted, texts)))

    def _weighted(self, text: str) -> Mapping[str, float]:
        """Of length one. Terms that run through the whole exchange count little."""
        terms = specific_terms(text)
        weights = {term: rarity / sqrt(self._spread[term] or 1) for term, rarity in terms.items()}
        length = sqrt(sum(weight**2 for weight in weights.values())) or 1
        return {term: weight / length for term, weight in weights.items()}

    def _label_at(self, start: int) -> tuple[str, int] | None:
        """("W", 2) within the weakness that is numbered 2, or is the second of a plain list."""
        letter, number, is_numbered = "", 0, False
        for first, *_ in paragraphs_in(self.review):
            if first.start > start:
                break
            if first.heading:
                letter, number, is_numbered = first.text.strip("#* ")[:1].upper(), 0, False
            elif self.review[first.start - 1 : first.start] not in (" ", "\t"):
                printed = _NUMBER.match(self.review, first.start)
                is_numbered |= bool(printed)
                number = int(printed[1]) if printed else number + (not is_numbered)
        return (letter, number) if number else None


def answer_to(review: Review, panel: Sequence[Review], span: range, kind: Kind) -> Answer | None:
    """The answer to the objection at this span. It is remembered, as every click asks again."""
    return _answer(_first_equal(Exchange.of(review, panel)), span, kind) if review.replies else None


def part_naming(review: Review, names: Sequence[str]) -> tuple[list[str], Answer] | None:
    """The first part of the replies that has the most of these names, and which it has."""
    parts = (
        Answer(p, reply) for reply in review.replies for p in parts_of(reply.text, review.text)
    )
    found = (([name for name in names if _has(a.part, name)], a) for a in parts)
    return max((pair for pair in found if pair[0]), key=lambda pair: len(pair[0]), default=None)


def _has(part: Part, name: str) -> bool:
    return bool(re.search(rf"(?i)(?<![\w-]){re.escape(name)}(?![\w-])", part.text))


@lru_cache(maxsize=16)
def _first_equal(exchange: Exchange) -> Exchange:
    """The equal exchange that has already compared the review with the replies."""
    return exchange


_answer = lru_cache(maxsize=256)(Exchange.answer)


def _quotes(part: Part, said: set[tuple[str, ...]]) -> bool:
    """Whether a line of the heading is mostly from these words, or they are mostly in it."""
    lines = map(word_runs, part.heading.split("\n"))
    return any(3 * len(runs & said) > min(len(runs), len(said)) for runs in lines)


def _names(reviewer: str, text: str) -> bool:
    """Whether a text names "Reviewer HgQy" as "HgQy", or "Reviewer 2" as that or as "R2"."""
    if not (tag := reviewer.rpartition(" ")[2]):
        return False
    title = r"R(?:eviewers?)?\W{0,2}" if len(tag) < 3 else ""
    return bool(re.search(rf"\b{title}{re.escape(tag)}\b", text))
