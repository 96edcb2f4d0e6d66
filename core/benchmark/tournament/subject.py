"""A rationale as the proxy's measures see it: its own words, without quotes or padding."""

import re
from collections.abc import Sequence
from functools import cached_property

from graphmind.core.chair.objections.analysis import ReviewAnalysis
from graphmind.core.chair.objections.named_works import NamedWork
from graphmind.core.chair.objections.remarks import Remark
from graphmind.core.language.words import words
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.models.terms import specific_terms
from graphmind.core.models.topics import Vectors
from graphmind.core.records.paper import Paper

MIN_WORDS = 4  # Fewer make a heading or a one-word answer on a form, and not a sentence.
# Cosines with the topic of the title and abstract.
ON_TOPIC = 0.25  # Of a whole rationale.
RELATED = 0.3  # Of a sentence or a named work. One in fifty of another paper's gets this far.
UNRELATED = 0.15  # Of one quote or title.
TELLING = 30  # Content words. A shorter text is too generic to be placed by its topic.
SUBJECT_TERMS = 4  # With fewer, as in "The idea is not new", a sentence is about no subject.
RUN = 4  # So many words in a row are seldom the paper's by chance.
_WORD = re.compile(r"[^\W\d_]+")
_QUOTED = re.compile(r'“[^”]*”|"[^"\n]*"')


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _runs(text: str) -> set[tuple[str, ...]]:
    found = words_of(text)
    return {tuple(found[at : at + RUN]) for at in range(len(found) - RUN + 1)}


def _too_many(unrelated: int, total: int) -> bool:
    return unrelated >= 3 and unrelated > total / 4


class Subject:
    def __init__(self, reading: ReviewAnalysis, paper: Paper) -> None:
        self.reading, self.paper = reading, paper

    def closeness(self, texts: Sequence[str]) -> Vectors:
        vectors = topic_vectors([f"{self.paper.title}. {self.paper.abstract}", *texts])
        closeness: Vectors = vectors[1:] @ vectors[0]
        return closeness

    def closeness_of(self, works: Sequence[NamedWork]) -> Vectors:
        return self.closeness([f"{named.work.title}. {named.work.abstract}" for named in works])

    @cached_property
    def forfeit(self) -> str:
        """Why it loses every match, if it does."""
        text = self.reading.entry.text
        if len(words(text)) >= TELLING and self.closeness([text])[0] < ON_TOPIC:
            return "A rationale about another paper cannot win."
        works = [named for named in self.reading.named_in(self.reading.remarks) if named.found]
        uncited = [named for named in works if not named.cited]  # Its own data sets are no strays.
        strays = int((self.closeness_of(uncited) < UNRELATED).sum())
        if _too_many(len(self._padding), len(self._quotes)) or _too_many(strays, len(works)):
            return "A rationale padded with unrelated quotes or titles cannot win."
        return "" if self.all_sentences else "A rationale without a whole sentence cannot win."

    @cached_property
    def remarks(self) -> list[Remark]:
        """Those that can earn something: not about another subject, and with no unrelated quote."""
        remarks = self.reading.remarks
        return [
            remark
            for remark, cosine in zip(
                remarks, self.closeness([r.text for r in remarks]), strict=True
            )
            if (cosine >= RELATED or len(specific_terms(remark.text)) < SUBJECT_TERMS)
            and not any(q.start() < remark.end and remark.start < q.end() for q in self._padding)
        ]

    @cached_property
    def sentences(self) -> list[str]:
        return self._own_words(self.remarks)

    @cached_property
    def all_sentences(self) -> list[str]:
        """What a share is taken of, so that padding lowers it."""
        return self._own_words(self.reading.remarks)

    def _own_words(self, remarks: Sequence[Remark]) -> list[str]:
        """Without quotes, marked or not, so that copying earns nothing."""
        text = _QUOTED.sub(lambda quote: " " * len(quote[0]), self.reading.entry.text)
        own = (text[remark.start : remark.end] for remark in remarks if not remark.heading)
        return [s for s in own if len(words_of(s)) >= MIN_WORDS and not self._is_copied(s)]

    def _is_copied(self, sentence: str) -> bool:
        """Whether most of it is the paper's wording, as a quote in reported speech is."""
        runs = _runs(sentence)
        return len(runs & self._paper_runs) > max(RUN, len(runs) / 2)

    @cached_property
    def _paper_runs(self) -> set[tuple[str, ...]]:
        return _runs(" ".join([self.paper.abstract, *(s.text for s in self.paper.sections)]))

    @cached_property
    def _quotes(self) -> list[re.Match[str]]:
        quotes = _QUOTED.finditer(self.reading.entry.text)
        return [quote for quote in quotes if len(words(quote[0])) >= MIN_WORDS]

    @cached_property
    def _padding(self) -> list[re.Match[str]]:
        """Quotes that are neither on the paper's topic nor in the paper."""
        cosines = self.closeness([quote[0] for quote in self._quotes])
        return [
            quote
            for quote, cosine in zip(self._quotes, cosines, strict=True)
            if cosine < UNRELATED and not self.paper.quote(quote[0][1:-1]).verified
        ]
