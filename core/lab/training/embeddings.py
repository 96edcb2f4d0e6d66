"""Train the topic vectors on the library, without labels.

Two views of one subject are pulled together and the rest of the batch is pushed away (InfoNCE).
The views are a title and its abstract, a passage and the rest of its paper, or two related papers
that share an author. What reviewers named is never seen here, so the ranker can learn from it all.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from graphmind.core.lab.measure._prior_art import files_in
from graphmind.core.language.words import words
from graphmind.core.models.topics import DIMENSIONS, TermIds, TopicModel, Vectors, Vocabulary
from graphmind.core.support.files import read_jsonl
from graphmind.core.support.text import fold

WORDS, PHRASES = 28_000, 22_000
EPOCHS, EPOCHS_BEFORE_PAIRING, BATCH = 14, 3, 2048
LEARNING_RATE, WEIGHT_DECAY, SHARPNESS = 0.2, 0.03, 14.0
PASSAGE, KEPT_TERMS, COMPANION_SHARE = 20, 0.6, 0.3
RELATED = (0.35, 0.9)  # Similarity of two papers by one author: on one subject, but not copies.


def train(data: Path, out: Path) -> None:
    """Writes topics.npz. The ranker depends on it, so train that next."""
    papers = training_papers(data)
    vocabulary = _vocabulary(papers)
    views = _Views(papers, vocabulary)
    rarity = views.rarity(len(vocabulary))
    noise = views.random.standard_normal((len(vocabulary), DIMENSIONS), dtype=np.float32)
    start = noise * np.minimum(rarity / 6, 1)[:, None]  # A random projection of TF-IDF.
    _fit(TopicModel(vocabulary, start, rarity), views).save(out / "topics.npz")


def training_papers(data: Path) -> list[dict[str, Any]]:
    """The library without any paper that something is chosen or measured on."""
    held_out = {
        fold(paper["title"])
        for folder in ("benchmark", "prior-art", "blind")
        for paper in _read(data / folder)
        if folder == "blind" or paper.get("split", "train") != "train"
    }
    return [paper for paper in _read(data / "library") if fold(paper["title"]) not in held_out]


def _read(folder: Path) -> Iterator[dict[str, Any]]:
    for path in files_in(folder):
        yield from read_jsonl(path)


def _vocabulary(papers: list[dict[str, Any]]) -> Vocabulary:
    """Phrases are taken from titles, where they name subjects rather than turns of speech."""
    singles: Counter[str] = Counter()
    phrases: Counter[str] = Counter()
    for paper in papers:
        title = words(paper["title"])
        singles.update(dict.fromkeys(title + words(paper["abstract"])).keys())
        phrases.update(map(" ".join, pairwise(title)))
    chosen = singles.most_common(WORDS) + phrases.most_common(PHRASES)
    return Vocabulary({term: number for number, (term, _) in enumerate(chosen)})


class _Views:
    """Draws the pairs of term lists that should be close."""

    def __init__(self, papers: list[dict[str, Any]], vocabulary: Vocabulary) -> None:
        self.random = np.random.default_rng(0)
        self.papers: list[tuple[TermIds, TermIds]] = []
        self.by_author: dict[str, list[int]] = defaultdict(list)
        self.companions: dict[int, list[int]] = defaultdict(list)
        for paper in papers:
            both = map(vocabulary.terms, (paper["title"], paper["abstract"]))
            title, abstract = (terms[terms < len(vocabulary)] for terms in both)
            if len(title) and len(abstract) > PASSAGE:
                for author in paper["authors"]:
                    self.by_author[author].append(len(self.papers))
                self.papers.append((title, abstract))

    def rarity(self, terms: int) -> Vectors:
        counts = np.ones(terms, dtype=np.float32)
        for paper in self.papers:
            counts[np.concatenate(paper)] += 1
        return np.asarray(np.log((len(self.papers) + 2) / counts), np.float32)

    def pair_by_author(self, model: TopicModel) -> None:
        vectors = model.embed_papers(self.papers)
        for own in self.by_author.values():
            alike = vectors[own] @ vectors[own].T
            for one, other in np.argwhere((alike > RELATED[0]) & (alike < RELATED[1])):
                self.companions[own[one]].append(own[other])

    def batches(self) -> Iterator[list[TermIds]]:
        """Each batch is its first views, then its second views in the same order."""
        order = self.random.permutation(len(self.papers))
        for chosen in np.array_split(order, max(1, len(order) // BATCH)):
            first, second = zip(*map(self._pair, chosen.tolist()), strict=True)
            yield [*first, *second]

    def _pair(self, number: int) -> tuple[TermIds, TermIds]:
        title, abstract = self.papers[number]
        companions = self.companions.get(number)
        if companions and self.random.random() < COMPANION_SHARE:
            other_title, other = self.papers[companions[self.random.integers(len(companions))]]
            return self._thin(title, title, abstract), self._thin(other_title, other_title, other)
        if self.random.random() < 0.5:
            return title, self._thin(abstract)
        start = self.random.integers(len(abstract) - PASSAGE)
        end = start + PASSAGE
        return abstract[start:end], self._thin(title, title, abstract[:start], abstract[end:])

    def _thin(self, *parts: TermIds) -> TermIds:
        terms = np.concatenate(parts)
        return terms[self.random.random(len(terms)) < KEPT_TERMS]


def _fit(start: TopicModel, views: _Views) -> TopicModel:
    import torch
    from sentence_transformers.sentence_transformer.modules import StaticEmbedding
    from tokenizers import Tokenizer, models
    from torch.nn.functional import cross_entropy, normalize

    encoder = StaticEmbedding(Tokenizer(models.WordLevel(dict(start.vocabulary))), start.table)
    optimiser = torch.optim.AdamW(encoder.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    model = start
    for epoch in range(EPOCHS):
        if epoch == EPOCHS_BEFORE_PAIRING:
            views.pair_by_author(model)
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(1, 2 * (1 - epoch / EPOCHS))
        for batch in views.batches():
            offsets = np.cumsum([0, *map(len, batch[:-1])], dtype=np.int32)
            bags = {"input_ids": np.concatenate(batch), "offsets": offsets}
            encoded = encoder({name: torch.from_numpy(array) for name, array in bags.items()})
            first, second = normalize(encoded["sentence_embedding"]).chunk(2)
            loss = cross_entropy(SHARPNESS * first @ second.T, torch.arange(len(first)))
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        model = TopicModel(
            start.vocabulary, encoder.embedding.weight.numpy(force=True), start.rarity
        )
        print(f"Epoch {epoch + 1} of {EPOCHS}: loss {loss.item():.2f}", file=sys.stderr)
    return model
