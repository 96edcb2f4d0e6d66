"""Submissions labelled with how they treat each cited work, and what each citing sentence says.

The labels in `citations.jsonl` are model-labelled. A work is where its title stands in the source
text, the initial of its treatment, and its sentences. A sentence is where it stands, a letter for
its function, and a grade as a quote: 0 says nothing of the work, 1 something, and 2 is telling.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from graphmind.core.experiments.cited import TREATMENTS
from graphmind.core.experiments.treatment import treatments
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._prior_art import rows_of
from graphmind.core.models.citations import FUNCTIONS
from graphmind.core.reading import read_markdown
from graphmind.core.records.neighbours import Treatment
from graphmind.core.records.paper import Citation, Paper, Reference
from graphmind.core.support.files import read_jsonl
from graphmind.core.support.text import fold

LABELS = Path(__file__).parents[1] / "training" / "citations.jsonl"
_TREATMENTS = {treatment[0].upper(): treatment for treatment in TREATMENTS}
_FUNCTIONS = dict(zip("mdubcx", FUNCTIONS, strict=True))


class Citing(NamedTuple):
    reference: Reference
    citation: Citation
    function: str
    grade: int


@dataclass(frozen=True)
class Treated:
    paper: Paper
    treatments: dict[str, Treatment]  # By the reference's id.
    sentences: Sequence[Citing] = ()


def treated_submissions(data: Path, files: Sequence[str]) -> Iterator[Treated]:
    labels = {row["id"]: row["works"] for row in read_jsonl(LABELS)}
    for row in (row for name in files for row in rows_of(data / "reviews", name)):
        if works := labels.get(row["id"]):
            paper, by_id, sentences = read_markdown(text := row["text"]), {}, []
            for start, end, treatment, labelled in works:
                if reference := titled(paper, text[start:end]):
                    by_id[reference.id] = _TREATMENTS[treatment]
                    for begin, stop, label in labelled:
                        sentences += _citing(reference, fold(text[begin:stop]), label)[:1]
            yield Treated(paper, by_id, sentences)


def titled(paper: Paper, title: str) -> Reference | None:
    """The reference that was read with this title, or else one that prints it."""
    key = fold(title)
    printing = (r for r in paper.references if key in fold(r.raw or r.title))
    return next((r for r in paper.references if fold(r.title) == key), None) or next(printing, None)


def treatment_figures(split: str, papers: Sequence[Treated]) -> Iterator[Figure]:
    """Discussed and mentioned count as one."""
    pairs = [
        (given[id], label)
        for treated, given in ((p, treatments(p.paper, {})) for p in papers)
        for id, label in treated.treatments.items()
    ]
    passing = ("discussed", "mentioned")
    hits = {
        "Treatment right": [a == b or (a in passing and b in passing) for a, b in pairs],
        "Baselines that read compared": [a == b for a, b in pairs if b == "compared"],
        "Read compared, and are baselines": [a == b for a, b in pairs if a == "compared"],
        "Baselines that read as passing": [a in passing for a, b in pairs if b == "compared"],
        "Used works that read as passing": [a in passing for a, b in pairs if b == "uses"],
    }
    for (name, found), target in zip_longest(hits.items(), (0.88, 0.9)):
        note = f"{sum(found)} of {len(found)}"
        yield Figure(name=f"{name}, {split}", value=mean(found), target=target, note=note)


def _citing(reference: Reference, words: str, label: str) -> list[Citing]:
    found = (citation for citation in reference.citations if words in fold(citation.sentence))
    return [Citing(reference, citation, _FUNCTIONS[label[0]], int(label[1])) for citation in found]
