"""Asking a model what a paper and an earlier work share, and what differs."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
from pydantic import create_model
from pydantic_core import from_json

from graphmind.core.dossier.differences import Contrast, Difference
from graphmind.core.engines.excerpts import CITES, excerpts_of
from graphmind.core.engines.llm.client import Ask, LlmClient
from graphmind.core.engines.llm.picking import BORNE_OUT, list_of, one_of, text_of
from graphmind.core.engines.llm.quotes import mark_unverified
from graphmind.core.engines.llm.replies import OnText, parse
from graphmind.core.language.cues import OFFER, OWN
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.models.terms import shared_share
from graphmind.core.records.assessment import Overlap
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper, Quote
from graphmind.core.support.errors import BadInput, EngineFailed
from graphmind.core.support.settings import LlmMethod

_SENTENCES = {"quick": 3, "full": 20}  # Shown of each paper.
_POINTS = {"quick": {"shared": 2, "differs": 1}, "full": {"shared": 3, "differs": 3}}
# A small model readily says of both papers what only one says, so that needs nearly every term.
_BORNE_OUT = {"shared": 0.8, "differs": BORNE_OUT}
_SAME_SENTENCE = 0.8  # The cosine of two topic vectors.


@dataclass(frozen=True)
class Question:
    """The numbered sentences that the model is shown. Each was checked against its paper."""

    ours: Mapping[int, Quote]
    theirs: Mapping[int, Quote]
    focus: str
    method: LlmMethod

    @classmethod
    def about(
        cls, paper: Paper, earlier: Paper, claim: Node | None, method: LlmMethod
    ) -> "Question":
        """Without a claim, the first thing that the paper says of its own work stands for one."""
        sentences, topic = _SENTENCES[method], claim.statement if claim else ""
        ours = _closest(paper, topic, sentences)
        if claim and claim.quote and claim.quote.verified:
            ours = [claim.quote, *(quote for quote in ours if quote.text != claim.quote.text)]
        theirs = _closest(earlier, topic or " ".join(quote.text for quote in ours), sentences)
        numbered = dict(enumerate(ours, 1)), dict(enumerate(theirs, len(ours) + 1))
        return cls(*numbered, claim.label if claim else "", method)

    @cached_property
    def citable(self) -> dict[str, tuple[list[int], list[int]]]:
        """The numbers in each paper that each kind of point may name.

        A sentence that the other paper also says shows no difference. Given the chance, a small
        model makes one of it all the same.
        """
        ours, theirs = (
            topic_vectors([quote.text for quote in side.values()])
            for side in (self.ours, self.theirs)
        )
        same = ours @ theirs.T >= _SAME_SENTENCE
        only_ours = list(compress(self.ours, (not row.any() for row in same)))
        only_theirs = list(compress(self.theirs, (not column.any() for column in same.T)))
        return {
            "shared": (list(self.ours), list(self.theirs)),
            "differs": (only_ours, only_theirs or list(self.theirs)),
        }

    def ask(self) -> Ask[Any]:
        most, (ours, theirs) = _POINTS[self.method], self.citable["differs"]
        words = text_of(300) if self.method == "quick" else str
        shared = create_model(
            "Shared", paper=one_of(self.ours), earlier=one_of(self.theirs), both_involve=words
        )
        # Asked for one sentence, a small model says only that the two have different names.
        differs = create_model(
            "Differs",
            paper=one_of(ours or self.ours),
            paper_works_by=words,
            earlier=one_of(theirs),
            earlier_works_by=words,
        )
        schema = create_model(
            "Difference",
            shared=list_of(shared, 0, most["shared"]),
            differs=list_of(differs, 0, most["differs"] if ours else 0),
            overlap=Overlap,
        )
        # The paper comes first, so a server reuses it from one earlier work to the next.
        data = {
            "paper": {number: quote.text for number, quote in self.ours.items()},
            "earlier": {number: quote.text for number, quote in self.theirs.items()},
            **({"claim_in_question": self.focus} if self.focus else {}),
        }
        return Ask("difference", data, schema, "assessment", by_example=True)

    def contrasts(self, reply: Mapping[str, Any]) -> dict[str, list[Contrast]]:
        """The points of a reply that rest on a sentence of each paper."""
        found = {}
        for kind in self.citable:
            points = (self._contrast(kind, point) for point in reply[kind])
            distinct = {point.text: point for point in points if point}
            found[kind] = list(distinct.values())[: _POINTS[self.method][kind]]
        return found

    def _contrast(self, kind: str, point: Mapping[str, Any]) -> Contrast | None:
        ours, theirs = point["paper"], point["earlier"]
        of_ours, of_theirs = _words(point)
        if not (of_ours and of_theirs and ours in self.ours and theirs in self.theirs):
            return None
        if self.method == "quick":
            # A small model gives much the same numbers whatever it writes, so its words decide.
            ours = _bearing_out(of_ours, self.ours, ours, _BORNE_OUT[kind])
            theirs = _bearing_out(of_theirs, self.theirs, theirs, _BORNE_OUT[kind])
        if ours not in self.citable[kind][0] or theirs not in self.citable[kind][1]:
            return None
        sources = [quote.text for quote in (*self.ours.values(), *self.theirs.values())]
        marked = mark_unverified(_text(point), sources)
        return Contrast(text=marked, paper=self.ours[ours], earlier=self.theirs[theirs])


def explain_difference(
    client: LlmClient,
    paper: Paper,
    claim: Node | None,
    work: Work,
    earlier: Paper,
    on_draft: OnText,
) -> Difference:
    """`earlier` is the text of `work`. `on_draft` sees the points grow, before they are checked."""
    if not (earlier.abstract or earlier.body):
        raise BadInput(f"Only the title of {work.titled} is known, so there is nothing to compare.")
    method, model = client.settings.method, client.model("assessment")
    question = Question.about(paper, earlier, claim, method)
    # Not cached: a good answer is stored with the paper, and whoever asks again wants a new one.
    ask = question.ask()
    reply = parse(client.send(ask, (), lambda text: on_draft(_draft(text))).text, ask.schema, model)
    points = question.contrasts(reply.model_dump())
    if (reply.shared or reply.differs) and not any(points.values()):
        raise EngineFailed(
            f"No point that {model} made rests on a sentence of each paper, so none is shown. "
            "Compare the two yourself, or choose a more capable model."
        )
    return Difference(
        work=work.but(abstract="", authors=()),
        claim_id=claim.id if claim else "",
        claim=claim.statement if claim else "",
        shared=tuple(points["shared"]),
        differs=tuple(points["differs"]),
        # A small model's label is no better than chance: see docs/maintainers/language-models.md.
        overlap=reply.overlap if method == "full" else None,
        full_text=bool(earlier.body),
        model=model,
        created=dt.datetime.now(dt.UTC),
    )


def _words(point: Mapping[str, Any]) -> tuple[str, str]:
    """What a point, finished or not, says of the paper and of the earlier work."""
    ours, theirs = (
        point.get("both_involve", point.get(f"{side}_works_by", "")).strip().rstrip(".")
        for side in ("paper", "earlier")
    )
    return ours, theirs


def _text(point: Mapping[str, Any]) -> str:
    ours, theirs = _words(point)
    if "both_involve" in point:
        return f"Both involve {ours}."
    sides = {"This paper": ours, "The earlier work": theirs}
    return " ".join(f"{side}: {words}." for side, words in sides.items() if words)


def _draft(unfinished: str) -> str:
    """The words of the points so far, one on each line."""
    try:
        reply = from_json(unfinished[unfinished.index("{") :], allow_partial="trailing-strings")
        points = [*reply.get("shared", ()), *reply.get("differs", ())]
        return "\n".join(map(_text, points)).strip()
    except (ValueError, TypeError, AttributeError):
        return ""  # The whole reply is validated at its end.


def _closest(paper: Paper, topic: str, limit: int) -> Sequence[Quote]:
    """The sentence that introduces the paper's work, then those on its method most like `topic`."""
    excerpts, vectors = excerpts_of(paper)
    if not excerpts:
        return [paper.quote(paper.title)]
    texts = [excerpt.quote.text for excerpt in excerpts]
    opening = next((n for cue in (OFFER, OWN) for n, t in enumerate(texts) if cue.search(t)), 0)
    # A small model credits a paper with whatever it is shown. What precedes the opening, or cites
    # someone, may be other people's work.
    foreign = np.array([n < opening or bool(CITES.search(t)) for n, t in enumerate(texts)])
    telling = np.array([3 * e.weight + (e.aspect == "method") for e in excerpts])
    merit = vectors @ topic_vectors([topic or paper.title])[0] + telling - 2 * foreign
    merit[opening] = np.inf
    return [excerpts[n].quote for n in sorted(np.argsort(-merit, kind="stable")[:limit])]


def _bearing_out(
    words: str, sentences: Mapping[int, Quote], cited: int, least: float
) -> int | None:
    """The sentence that has most of the terms in `words`. None if the paper lacks too many."""
    if shared_share(words, " ".join(quote.text for quote in sentences.values())) < least:
        return None
    return max(sentences, key=lambda n: (shared_share(words, sentences[n].text), n == cited))
