"""Scores how likely a reviewer is to read each cited work to judge the paper's novelty."""

import datetime as dt
import math
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from graphmind.core.language.cues import OWN
from graphmind.core.language.sections import section_roles
from graphmind.core.language.words import words
from graphmind.core.models.citations import FUNCTIONS, function_chances, telling
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.models.linear import Features, Scores, bag, load
from graphmind.core.models.terms import shared_share
from graphmind.core.pipeline.related.focus import Focus
from graphmind.core.pipeline.related.positioning import RELATIONS, relation_chances
from graphmind.core.pipeline.related.renown import renown
from graphmind.core.records.neighbours import Candidate
from graphmind.core.records.paper import Paper
from graphmind.core.works.names import cited_name, title_name

MODEL = "closest_cited"
_UNRANKED = 50  # The place given to a work that the search did not return.


def closest_cited(paper: Paper, cited: Sequence[Candidate], submitted: dt.date) -> list[float]:
    """The log-odds for each work, from a logistic regression on `cited_features`."""
    return _log_odds(paper, tuple(cited), submitted)


@lru_cache(maxsize=4)  # The quick ranking, the transformer's, and a run after an edit all ask.
def _log_odds(paper: Paper, cited: tuple[Candidate, ...], submitted: dt.date) -> list[float]:
    return load(MODEL).log_odds(cited_features(paper, cited, submitted))


def cited_features(paper: Paper, cited: Sequence[Candidate], submitted: dt.date) -> list[Features]:
    """How like the paper each work is, what the paper says of it, and who else cites it."""
    works = [candidate.work for candidate in cited]
    context, focus = _Context(paper), Focus(paper, works)
    relations = relation_chances(paper, cited)
    rows = [
        context.likeness(candidate)
        | context.attention(candidate)
        | focus.features(candidate.work)
        | focus.sentence_features([citation.sentence for citation in candidate.citations])
        | _functions(candidate)
        | _account(relations[candidate.work.id])
        | standing
        | bag("title ", words(candidate.work.title))
        for candidate, standing in zip(cited, renown(paper, works, submitted), strict=True)
    ]
    for name in ("title topic", "sentence topic", "citations"):  # Papers differ in all three.
        best = max((row[name] for row in rows), default=0)
        for row in rows:
            row[f"{name}, against the best"] = row[name] - best
    return list(rows)


def _functions(candidate: Candidate) -> dict[str, float]:
    """What the citing sentences do, which tells a rival from a data set or a tool."""
    if not (citations := candidate.citations):
        return {}
    chances = np.array(list(map(function_chances, citations)))
    features = {"telling": max(telling(c, candidate.work.title) for c in citations) / 3}
    for name, column in zip(FUNCTIONS, chances.T.tolist(), strict=True):
        features |= {f"one {name}": max(column), f"how many {name}": math.log1p(sum(column))}
    return features


def _account(chances: Scores) -> dict[str, float]:
    """What the authors say of their own work beside it, as in "we extend" or "unlike"."""
    by_name = {f"account {name}": 2 * float(p) for name, p in zip(RELATIONS, chances, strict=True)}
    return by_name | {"account": 2 * math.sqrt(chances.sum())}


class _Context:
    def __init__(self, paper: Paper) -> None:
        self.paper = paper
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
