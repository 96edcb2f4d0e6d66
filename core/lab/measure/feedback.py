"""Given one work that a paper's reviewers named, how many of the others the search finds."""

import random
from pathlib import Path
from statistics import fmean

from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._prior_art import latest_papers, reference_library
from graphmind.core.lab.measure.search import mean_figure

PAPERS, DEPTH = 300, 10


def measure(data: Path) -> list[Figure]:
    papers = [paper for paper in latest_papers(data, "test") if len(paper.answers) > 1][:PAPERS]
    chance, plain, steered = random.Random(0), list[float](), list[float]()
    with reference_library(data) as library:
        for paper in papers:
            given = chance.choice(paper.answers).id
            others = {work.id for work in paper.answers} - {given}
            for recalls, liked in ((plain, []), (steered, library.get([given]))):
                works = library.similar(paper.query.but(liked=liked), DEPTH + 1, undated=False)
                found = [work.id for work in works if work.id != given][:DEPTH]
                recalls.append(fmean(id_ in found for id_ in others))
    gains = [after - before for before, after in zip(plain, steered, strict=True)]
    return [
        mean_figure(f"Recall@{DEPTH} of the other named works", plain),
        mean_figure("The same, with one named work pinned", steered),
        mean_figure("The gain, paper by paper", gains),
    ]
