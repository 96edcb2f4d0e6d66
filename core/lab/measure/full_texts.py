"""Whether an earlier work's body comes closer to a reviewer's objection than its abstract does.

The best of many sentences beats the best of few by chance alone. So each figure sets one sentence
against one, chosen by topic vectors and judged by the sentence encoder, with controls for size.
"""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from graphmind.core import reading
from graphmind.core.engines.excerpts import excerpts_of
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._home import scratch_home
from graphmind.core.lab.measure._prior_art import rows_of
from graphmind.core.models.embeddings import SentenceEmbedder, topic_vectors
from graphmind.core.records.paper import Paper
from graphmind.core.support.text import sentences

_SETTINGS = (
    "the body",
    "as many sentences of the body as the abstract has",
    "the body of the most similar other work",
    "the body, both chosen by the submission's abstract",
)


def measure(data: Path) -> list[Figure]:
    bodies = {row["work"]: row for row in rows_of(data / "prior-art", "bodies")}
    objections = [
        (row["abstract"], work["work"], " ".join(said))
        for row in rows_of(data / "prior-art", "named")
        if row["split"] != "train"
        for work in row["named"]
        if work["relation"] == "overlap" and work["work"] in bodies
        if (said := [s for m in work["mentions"] if m["relation"] == "overlap" for s in m["said"]])
    ]
    topics = topic_vectors([f"{row['title']} {row['text'][:1500]}" for row in bodies.values()])
    ids, chance, gains = list(bodies), random.Random(0), []
    with scratch_home():
        for submission, work, objection in objections:
            paper = reading.read_markdown(bodies[work]["text"])
            nearest = ids[np.argsort(-topics @ topics[ids.index(work)])[1]]
            abstract, body = sentences(paper.abstract), _body(paper)
            other = _body(reading.read_markdown(bodies[nearest]["text"]))
            if abstract and other and len(body) >= len(abstract):
                sample = chance.sample(body, len(abstract))
                chosen = [_closest(objection, pool) for pool in (abstract, body, sample, other)]
                chosen += [_closest(submission, pool) for pool in (abstract, body)]
                vectors = SentenceEmbedder().embed([objection, *chosen])
                cosines = vectors[1:] @ vectors[0]
                gains.append([*(cosines[1:4] - cosines[0]), cosines[5] - cosines[4]])
    return [
        _figure(name, column) for name, column in zip(_SETTINGS, np.array(gains).T, strict=True)
    ]


def _body(paper: Paper) -> list[str]:
    return [e.quote.text for e in excerpts_of(paper).items if e.quote.section != "Abstract"]


def _closest(text: str, pool: Sequence[str]) -> str:
    return pool[int(np.argmax(topic_vectors(pool) @ topic_vectors([text])[0]))]


def _figure(name: str, gains: Sequence[float]) -> Figure:
    wins = np.array(gains) > 0
    margin = 1.96 * wins.std() / len(wins) ** 0.5
    note = f"± {margin:.2f}, {len(wins)} objections, mean gain in cosine {np.mean(gains):+.3f}"
    return Figure(name=f"closer than the abstract: {name}", value=wins.mean(), note=note)
