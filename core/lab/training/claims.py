"""The models that choose claims and methods, fitted on model-labelled submissions."""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

import numpy as np

from graphmind.core.engines.local.extraction.claims import MAX_CLAIMS, main_claim, sameness
from graphmind.core.engines.local.extraction.methods import section_features, sentence_features
from graphmind.core.engines.local.extraction.outline import Line
from graphmind.core.engines.local.extraction.statements import KINDS, Candidates, Statements
from graphmind.core.experiments.network import Matrix
from graphmind.core.lab.measure._claims import Labelled, submissions
from graphmind.core.lab.training._linear import logistic, to_linear, vectorise
from graphmind.core.lab.training._networks import fit_linear, fit_network
from graphmind.core.models.linear import Features

Examples = Sequence[tuple[Matrix, Sequence[int]]]  # For each paper, rows and their classes.


def train(data: Path, out: Path) -> None:
    papers = list(submissions(data))
    fit_claims(papers, out)
    fit_methods(papers, out)


def fit_claims(papers: Sequence[Labelled], out: Path) -> None:
    """Saves the four models of claims. Each learns from the out-of-fold output of those before."""
    found = _fit_wording(papers, out)
    pairs = [
        (c.pairs(), [_pair_class(p, a, b) for a, b in product(c.lines, repeat=2)])
        for p, c in zip(papers, found, strict=True)
    ]
    same = list(map(sameness, _fit(pairs, out / "claims_pairs.npz", members=1, epochs=5)))
    mains = [
        (c.in_context(s), [_grade(p, line) * (p.contribution(line) == 0) for line in c.lines])
        for p, c, s in zip(papers, found, same, strict=True)
    ]
    firsts = map(main_claim, found, _fit(mains, out / "claims_main.npz", members=3, epochs=30))
    further = list(map(_further_examples, papers, found, same, firsts))
    _fit(further, out / "claims_further.npz", members=3, epochs=12)


def fit_methods(papers: Sequence[Labelled], out: Path) -> None:
    """Saves the model of sections on own methods, and that of sentences that describe one."""
    sections = [
        (features, paper.parts[i] in paper.methods)
        for paper in papers
        if paper.methods is not None
        for i, features in section_features(paper.parts, paper.name).items()
    ]
    sentences = [example for p in papers if p.describes for example in _sentence_examples(p)]
    for name, examples in (("method_sections", sections), ("method_sentences", sentences)):
        matrix, names = vectorise([features for features, _ in examples], 3)
        model = logistic(1.5).fit(matrix, [label for _, label in examples])
        to_linear(model, names, keep=10_000, step=1 / 64).save(out / f"{name}.npz")


def _fit_wording(papers: Sequence[Labelled], out: Path) -> list[Candidates]:
    statements = [Statements(paper.title, paper.parts, paper.name) for paper in papers]
    kinds = [
        KINDS.index(_kind(paper, line))
        for paper, found in zip(papers, statements, strict=True)
        for line in found.lines
    ]
    owners = np.repeat(np.arange(len(papers)), [len(found.lines) for found in statements])
    features = vectorise([row for found in statements for row in found.wording()], 3)
    model, held_out = fit_linear(features, np.array(kinds), owners, c=1)
    model.save(out / "claims_wording.npz")
    return [Candidates(found, held_out[owners == i]) for i, found in enumerate(statements)]


def _fit(examples: Examples, path: Path, members: int, epochs: int) -> list[Matrix]:
    """Saves a network, and returns each paper's out-of-fold probabilities."""
    owners = np.repeat(np.arange(len(examples)), [len(rows) for rows, _ in examples])
    matrix, labels = (np.concatenate(column) for column in zip(*examples, strict=True))
    network, held_out = fit_network(matrix, labels, owners, members, epochs, alpha=0.5)
    network.save(path)
    return [held_out[owners == i] for i in range(len(examples))]


def _further_examples(
    paper: Labelled, candidates: Candidates, same: Matrix, first: int
) -> tuple[Matrix, list[int]]:
    """Every candidate after each step of a simple choice, with whether it would add anything."""
    chosen, rows, labels = [first], [], []
    for _ in range(MAX_CLAIMS - 1):
        stated = {paper.contribution(candidates.lines[i]) for i in chosen}
        rest = [i for i in range(len(candidates.lines)) if i not in chosen]
        rows.append(candidates.after(chosen, same)[rest])
        for line in (candidates.lines[i] for i in rest):
            labels.append(_grade(paper, line) * (paper.contribution(line) not in stated))
        new = candidates.states * (1 - same[chosen]).prod(axis=0)
        chosen.append(max(rest, key=new.__getitem__, default=first))
    return np.vstack(rows), labels


def _sentence_examples(paper: Labelled) -> Iterator[tuple[Features, bool]]:
    """The labelled sentences, and the opening of related work, which describes no own method."""
    related = next((part for part in paper.parts if part.role == "background" and part.lines), None)
    known = dict.fromkeys(related.lines[:3] if related else (), False) | paper.describes
    for part in paper.parts:
        if any(line in known for line in part.lines):
            rows = sentence_features(part, paper.parts[0].text, paper.name)
            yield from ((row, known[line]) for line, row in rows.items() if line in known)


def _kind(paper: Labelled, line: Line) -> str:
    return ("filler" if line in paper.filler else "other", *KINDS[2:])[_grade(paper, line)]


def _grade(paper: Labelled, line: Line) -> int:
    """2 for the best statement of a contribution, 1 for another, and 0 for any other sentence."""
    return (paper.contribution(line) is not None) + paper.is_best(line)


def _pair_class(paper: Labelled, a: Line, b: Line) -> int:
    """2 for the same contribution, 1 for two, 0 if either is none, and -1 for a pair met before."""
    first, second = paper.contribution(a), paper.contribution(b)
    if a.position >= b.position:
        return -1
    return 0 if first is None or second is None else 1 + (first == second)
