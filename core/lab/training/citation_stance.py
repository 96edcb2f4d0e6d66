"""The three models of citing sentences.

Their functions and their worth as quotes are fitted on model-labelled submissions. A second opinion
on contrasts is fitted on the sets of Jurgens et al. (2018) and Athar (2011), and on model-written
examples, so that other fields' wording is known too. MultiCite may not be trained on.
"""

import re
import tarfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from graphmind.core.experiments.network import Matrix
from graphmind.core.lab.measure._citations import Treated, treated_submissions
from graphmind.core.lab.measure._experiments import SOURCES
from graphmind.core.lab.training._linear import fit_ordinal, logistic, to_linear, vectorise
from graphmind.core.lab.training._networks import fit_linear
from graphmind.core.models.citations import FUNCTIONS, citation_features, quote_features
from graphmind.core.records.paper import Citation
from graphmind.core.support.files import read_text
from graphmind.core.support.text import sentences

OWN_WEIGHT = 8.0
_OTHER_FUNCTIONS = ("Compares", "Uses", "Extends", "Background", "Motivation", "Future")
_MARKER = re.compile(r"[A-Z][\w-]+(?: et al\W*| and [A-Z][\w-]+\W*|\W+)(?:19|20)\d\d|\[\d[\d, ]*\]")


class Example(NamedTuple):
    citation: Citation
    contrasts: bool
    weight: float = 1.0


def train(data: Path, out: Path) -> None:
    papers = list(treated_submissions(data, SOURCES))
    fit_functions(papers, out)
    labelled = (sentence for paper in papers for sentence in paper.sentences)
    quotes = [(quote_features(s.citation, s.reference.title), s.grade) for s in labelled]
    fit_ordinal(quotes, least=1, min_count=8).save(out / "citation_quotes.npz")
    gold = data / "gold"
    _fit_contrasts([*_own_examples(), *_citation_functions(gold), *_sentiments(gold)], out)


def fit_functions(papers: Sequence[Treated], out: Path) -> dict[Citation, Matrix]:
    """Saves the model of functions. Returns every citing sentence's out-of-fold probabilities."""
    known = {s.citation: FUNCTIONS.index(s.function) for paper in papers for s in paper.sentences}
    owners = {
        citation: number
        for number, treated in enumerate(papers)
        for reference in treated.paper.references
        for citation in reference.citations
    }
    features = vectorise(list(map(citation_features, owners)), min_count=3)
    labels = np.array([known.get(citation, -1) for citation in owners])
    model, held_out = fit_linear(features, labels, np.array([*owners.values()]), c=1)
    model.save(out / "citation_functions.npz")
    return dict(zip(owners, held_out, strict=True))


def _fit_contrasts(examples: Sequence[Example], out: Path) -> None:
    citations, labels, weights = zip(*examples, strict=True)
    matrix, names = vectorise(list(map(citation_features, citations)), min_count=3)
    model = logistic(0.5).fit(matrix, labels, np.array(weights))
    to_linear(model, names, keep=6000).save(out / "stance_contrasting.npz")


def _own_examples() -> Iterator[Example]:
    label = ""
    for line in read_text(Path(__file__).with_suffix(".txt")).splitlines():
        if line.startswith("["):
            label = line.strip("[]")
        elif line and label:
            yield Example(Citation(sentence=line, marker="@"), label == "contrasting", OWN_WEIGHT)


def _citation_functions(gold: Path) -> Iterator[Example]:
    with tarfile.open(gold / "citation-function-brat.tar.xz") as archive:
        files = {m.name: f.read().decode() for m in archive if (f := archive.extractfile(m))}
    for name in sorted(name for name in files if name.endswith(".ann")):
        text = files[name.removesuffix(".ann") + ".txt"]
        for function, start, end in re.findall(r"^T\d+\t(\S+) (\d+) (\d+)\t", files[name], re.M):
            contrasts = function.startswith("Contrasts")
            is_clear = contrasts or function.startswith(_OTHER_FUNCTIONS)
            if is_clear and function != "Compares-Results":  # That one goes both ways.
                window = f"{text[: int(start)][-500:]}@@{text[int(end) :][:500]}"
                sentence = next(line for line in sentences(window) if "@@" in line)
                yield Example(Citation(sentence=sentence, marker="@@"), contrasts)


def _sentiments(gold: Path) -> Iterator[Example]:
    lines = read_text(gold / "athar-citation-sentiment.tsv.gz").splitlines()
    rows = [cells for line in lines if len(cells := line.split("\t")) == 4]
    negative = {sentence for _, _, sentiment, sentence in rows if sentiment == "n"}
    for sentence in dict.fromkeys(row[3] for row in rows):
        # Many of the neutral sentences state a difference, so they count for little.
        contrasts = sentence in negative
        yield Example(_with_first_marker(sentence), contrasts, 0.5 if contrasts else 0.1)


def _with_first_marker(sentence: str) -> Citation:
    marker = _MARKER.search(sentence)
    return Citation(sentence=sentence, marker=marker.group() if marker else "")
