"""The models that read a paper's experiments, fitted on model-labelled submissions."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import numpy as np

from graphmind.core.experiments.cited import TREATMENTS, CitedWorks
from graphmind.core.experiments.company import are_possible, second_pass
from graphmind.core.experiments.evidence import Evidence
from graphmind.core.experiments.lexicon import load_lexicons
from graphmind.core.experiments.names import CLASSES, Names, read_names
from graphmind.core.experiments.passages import Passage, key_of
from graphmind.core.experiments.reports import on_topic, report_features
from graphmind.core.experiments.wording import title_features
from graphmind.core.lab.measure._citations import Treated, treated_submissions
from graphmind.core.lab.measure._experiments import SOURCES, Labelled, submissions
from graphmind.core.lab.training._linear import logistic, to_linear, vectorise
from graphmind.core.lab.training._networks import Numbers, fit_linear, fit_network, span_matrix
from graphmind.core.lab.training.citation_stance import fit_functions
from graphmind.core.records.experiments import KINDS, TOPICS, Topic
from graphmind.core.records.paper import Paper
from graphmind.core.support.text import fold

LABELLED_LENGTH = 60  # A label on a passage marks this many of its first characters.
# In log-odds. One passage of many is enough, so each must be more than just likely.
CUTOFFS: dict[Topic, float] = {"ablation": -0.5, "variance": 0.0, "cost": 0.4}


def train(data: Path, out: Path) -> None:
    papers = list(submissions(data))
    names = fit_names(papers, out)
    fit_treatments(list(treated_submissions(data, SOURCES)), names, out)
    for topic in TOPICS:
        fit_report(topic, papers, [judged.evidence.passages for judged in names], out)


def fit_names(papers: Sequence[Labelled], out: Path) -> list[Names]:
    """Saves the four models of names. Returns each paper as models that never saw it judge it.

    Each paper is also learned from as a bare abstract, which is all that some users give.
    """
    abstracts = [Paper(title=p.paper.title, abstract=p.paper.abstract) for p in papers]
    found = [Evidence(paper) for paper in (*(p.paper for p in papers), *abstracts)]
    labels = np.array([c for pair in zip(found, cycle(papers)) for c in _classes(*pair)])
    owners = _owners([len(evidence.candidates) for evidence in found])
    groups = owners % len(papers)
    sizes = np.array([len(sample) for evidence in found for sample in evidence.samples])
    span_labels, span_owners = np.repeat(labels, sizes), np.repeat(owners, sizes)
    # Most spans name nothing. A third of those, at three times the weight, teach as much.
    is_skipped = (span_labels == 0) & (np.arange(len(span_labels)) % 3 > 0)
    wording, by_span = fit_linear(
        span_matrix([span for evidence in found for span in evidence.spans]),
        np.where(is_skipped | (span_owners >= len(papers)), -1, span_labels),
        span_owners % len(papers),
        c=0.2,
        weights=np.repeat(sizes**-0.5, sizes) * np.where(span_labels == 0, 3, 1),
    )
    spellings = vectorise([features for evidence in found for features in evidence.spellings()], 3)
    spelling, by_spelling = fit_linear(
        spellings, np.where(owners == groups, labels, -1), groups, c=1
    )
    lexicons = load_lexicons(out)
    firsts = {
        i: evidence.first_pass(*lexicons, by_span[span_owners == i], by_spelling[owners == i])
        for i, evidence in enumerate(found)
        if evidence.candidates
    }
    rows = np.vstack([*firsts.values()])
    first, judged = fit_network(rows, labels, groups, members=2, epochs=8, alpha=0.15)
    rows = np.vstack([second_pass(found[i], firsts[i], judged[owners == i]) for i in firsts])
    again = are_possible(judged)
    second, judged[again] = fit_network(
        rows[again], labels[again], groups[again], members=4, epochs=10, alpha=1.3
    )
    wording.save(out / "experiments_wording.npz")
    spelling.save(out / "experiments_spelling.npz")
    first.save(out / "experiments_first.npz")
    second.save(out / "experiments_second.npz")
    return [Names(found[i], judged[owners == i]) for i in range(len(papers))]


def fit_treatments(papers: Sequence[Treated], held_out: Sequence[Names], out: Path) -> None:
    """Saves the models of treatment. `held_out` has the papers that the names were fitted to."""
    names = {judged.evidence.paper: judged for judged in held_out}
    cited = [CitedWorks(names.get(p.paper) or read_names(p.paper, out), {}) for p in papers]
    references = [(i, r) for i, works in enumerate(cited) for r in works.references]
    known = [papers[i].treatments.get(reference.id) for i, reference in references]
    labels = np.array([TREATMENTS.index(label) if label else -1 for label in known])
    groups = _owners([len(works.references) for works in cited])
    sizes = np.array([len(cited[i].citations[reference.id]) for i, reference in references])
    span_groups = np.repeat(groups, sizes)
    citing, by_span = fit_linear(
        span_matrix([span for works in cited for span in works.spans]),
        np.repeat(labels, sizes),
        span_groups,
        c=0.3,
        weights=np.repeat(sizes**-0.5, sizes),
    )
    titles = vectorise([title_features(reference.title) for _, reference in references], 3)
    title, by_title = fit_linear(titles, labels, groups, c=0.5)
    functions = fit_functions(papers, out)
    rows = [
        works.features(by_span[span_groups == i], by_title[groups == i], functions.__getitem__)
        for i, works in enumerate(cited)
    ]
    network, _ = fit_network(np.vstack(rows), labels, groups, members=5, epochs=20, alpha=0.3)
    citing.save(out / "experiments_citing.npz")
    title.save(out / "experiments_title.npz")
    network.save(out / "experiments_treatment.npz")


def fit_report(
    topic: Topic, papers: Sequence[Labelled], passages: Sequence[Sequence[Passage]], out: Path
) -> None:
    """Saves the model of passages that show an ablation, variance or cost.

    "Time" and "memory" have many senses, so cost also learns from all of a paper that has none.
    """
    examples, labels = [], []
    for labelled, its_passages in zip(papers, passages, strict=True):
        shows = {
            fold(start): name == topic
            for name in (topic, f"no {topic}")
            for start in labelled.passages.get(name, ())
        }
        lacks_it = (
            topic == "cost" and labelled.reports is not None and topic not in labelled.reports
        )
        for passage in {p.text: p for p in on_topic(topic, its_passages)}.values():
            if (start := fold(passage.text[:LABELLED_LENGTH])) in shows or lacks_it:
                examples.append(report_features(topic, passage))
                labels.append(shows.get(start, False))
    matrix, names = vectorise(examples, 2)
    model = to_linear(logistic(2.0).fit(matrix, labels), names, keep=len(names))
    replace(model, bias=model.bias - CUTOFFS[topic]).save(out / f"experiments_{topic}.npz")


def _classes(evidence: Evidence, labelled: Labelled) -> list[int]:
    """A name with two labels takes the first: a backbone that is also a rival is a baseline."""
    classes = {
        key_of(spelling): CLASSES.index(kind)
        for kind in reversed(KINDS)
        for spellings in labelled.names[kind]
        for spelling in spellings
    }
    return [classes.get(candidate.key, 0) for candidate in evidence.candidates]


def _owners(sizes: Sequence[int]) -> Numbers:
    """The paper of each row, where the papers have this many rows each."""
    return np.repeat(np.arange(len(sizes)), sizes)
