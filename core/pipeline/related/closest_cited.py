"""Scores how likely a reviewer is to read each cited work to judge the paper's novelty."""

import datetime as dt
import math
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache

from graphmind.core.language.cues import OWN
from graphmind.core.language.sections import section_roles
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.models.linear import Features, bag, load, tokenize, with_pairs
from graphmind.core.models.terms import shared_share
from graphmind.core.pipeline.related.focus import Focus
from graphmind.core.records.neighbours import Candidate
from graphmind.core.records.paper import Paper
from graphmind.core.works.names import cited_name, title_name

MODEL = "closest_cited"
_UNRANKED = 50  # The place given to a work that the search did not return.
_OLDEST = 15  # Years.
_SENTENCES = 4  # Of a work's citing sentences, so many give their words as features.


def closest_cited(paper: Paper, cited: Sequence[Candidate], submitted: dt.date) -> list[float]:
    """The log-odds for each work, from a logistic regression on `cited_features`."""
    return _log_odds(paper, tuple(cited), submitted)


@lru_cache(maxsize=4)  # The quick ranking, the transformer's, and a run after an edit all ask.
def _log_odds(paper: Paper, cited: tuple[Candidate, ...], submitted: dt.date) -> list[float]:
    return load(MODEL).log_odds(cited_features(paper, cited, submitted))


def cited_features(paper: Paper, cited: Sequence[Candidate], submitted: dt.date) -> list[Features]:
    """How like the paper each work is, and how much attention the paper pays it."""
    context, focus = _Context(paper, submitted), Focus(paper, [c.work for c in cited])
    rows = [context.likeness(c) | context.attention(c) | focus.features(c.work) for c in cited]
    for name in ("title topic", "sentence topic", "citations"):  # Papers differ in all three.
        best = max((row[name] for row in rows), default=0)
        for row in rows:
            row[f"{name}, against the best"] = row[name] - best
    return [row | _wording(candidate) for row, candidate in zip(rows, cited, strict=True)]


def _wording(candidate: Candidate) -> dict[str, float]:
    """The words of the citing sentences, which tell a rival from a data set or a tool."""
    sentences = (tokenize(citation.sentence) for citation in candidate.citations[:_SENTENCES])
    return bag("says ", (word for sentence in sentences for word in with_pairs(sentence)))


class _Context:
    def __init__(self, paper: Paper, submitted: dt.date) -> None:
        self.paper, self.year = paper, submitted.year
        self.summary = f"{paper.title}. {paper.abstract}"
        [self.vector] = topic_vectors([self.summary])
        self.company = Counter(c.sentence for r in paper.references for c in r.citations)
        headings = (section.heading for section in paper.sections)
        self.roles = dict(zip(headings, section_roles(paper.sections), strict=True))

    def likeness(self, candidate: Candidate) -> dict[str, float]:
        work = candidate.work
        rank = _UNRANKED if candidate.rank is None else candidate.rank
        citing = [citation.sentence for citation in candidate.citations]
        title, *sentences = map(float, topic_vectors([work.title, *citing]) @ self.vector)
        return {
            "title topic": title,
            "title terms": shared_share(work.title, self.summary),
            "abstract": bool(work.abstract),
            "abstract topic": candidate.similarity if work.abstract else title,
            "sentence topic": max(sentences, default=0),
            "mean sentence topic": sum(sentences) / max(len(sentences), 1),
            "search": math.log((2 + _UNRANKED) / (2 + rank)),
            "age": math.log1p(min(max(self.year - (work.year or 0), 0), _OLDEST)),
        }

    def attention(self, candidate: Candidate) -> dict[str, float]:
        """A sentence that cites n works counts 1/n for each."""
        shares: Counter[str] = Counter()
        for citation in candidate.citations:
            kinds = ["citations", f"in {self.roles.get(citation.section)}"]
            kinds += ["beside own work"] if OWN.search(citation.sentence) else []
            shares.update(dict.fromkeys(kinds, 1 / max(self.company[citation.sentence], 1)))
        names = {title_name(candidate.work.title), *map(cited_name, candidate.citations)} - {""}
        return {
            "citations": 0,
            **{kind: math.log1p(share) for kind, share in shares.items()},
            "sentences": math.log1p(len(candidate.citations)),
            "named": math.log1p(max(map(self._text.count, names), default=0)) / 3,
            "named in the abstract": any(name in self.summary for name in names),
            f"treatment {candidate.treatment}": 1,
            f"stance {candidate.polarity}": 1,
        }

    @cached_property
    def _text(self) -> str:
        return " ".join(section.text for section in self.paper.body)
