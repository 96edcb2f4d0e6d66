"""Citing sentences, in model-labelled submissions and in MultiCite (Lauscher et al. 2022).

No model was fitted to either.
"""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from statistics import mean

from graphmind.core.engines.local.citations import STANCES, classify_citation, stances
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._citations import treated_submissions
from graphmind.core.lab.measure._gold import f1
from graphmind.core.lab.measure._grades import HELD_OUT
from graphmind.core.models.citations import telling
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.records.neighbours import Polarity
from graphmind.core.records.paper import Citation
from graphmind.core.support.files import read_text

_CITE = re.compile(r"<cite>(.*?)</cite>")


def measure(data: Path) -> list[Figure]:
    return [*_multicite(data), *_submissions(data)]


def _submissions(data: Path) -> Iterator[Figure]:
    papers = list(treated_submissions(data, [HELD_OUT]))
    by_paper = (stances(p.paper, [one.citation for one in p.sentences], WEIGHTS) for p in papers)
    given = [stance for found in by_paper for stance in found]
    labelled = [one for paper in papers for one in paper.sentences]
    for polarity in ("contrasting", "supporting"):
        actual = [STANCES[one.function] == polarity for one in labelled]
        score = f1([stance == polarity for stance in given], actual)
        yield Figure(name=f"{polarity.capitalize()} citations in submissions, F1", value=score)
    works = (list(group) for _, group in groupby(labelled, lambda one: one.reference))
    quoted = [
        max(several, key=lambda one: telling(one.citation, one.reference.title)).grade > 0
        for several in works
        if len(several) > 1
    ]
    note = f"Of {len(quoted)} works that several sentences cite"
    yield Figure(name="The chosen quote says something of the work", value=mean(quoted), note=note)


def _multicite(data: Path) -> list[Figure]:
    citations, actual = zip(*labelled_citations(data, "test"), strict=True)
    predicted = [classify_citation(citation) for citation in citations]
    scores = {
        polarity: f1([p == polarity for p in predicted], [a == polarity for a in actual])
        for polarity in ("contrasting", "supporting", "mention")
    }
    note = "The baseline is TF-IDF trained on MultiCite itself."
    macro = sum(scores.values()) / len(scores)
    return [
        Figure(
            name="Contrasting citations, test F1",
            value=scores["contrasting"],
            baseline=0.54,
            target=0.50,
            note=note,
        ),
        Figure(name="Supporting citations, test F1", value=scores["supporting"]),
        Figure(name="Three stances, test macro F1", value=macro, baseline=0.69, note=note),
    ]


def labelled_citations(data: Path, split: str) -> Iterator[tuple[Citation, Polarity]]:
    for row in json.loads(read_text(data / "gold" / "multicite" / f"{split}.json.gz")):
        text = " ".join(row["x"])
        marker = cited.group(1).strip() if (cited := _CITE.search(text)) else ""
        yield Citation(sentence=_CITE.sub(r"\1", text), marker=marker), _polarity(row["y"].split())


def _polarity(intents: list[str]) -> Polarity:
    if "differences" in intents:
        return "contrasting"
    return "supporting" if {"similarities", "uses", "extends"} & set(intents) else "mention"
