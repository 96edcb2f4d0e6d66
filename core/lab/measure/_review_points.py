"""Model-labelled groups of objections that make one point, in ICLR 2026's reviews."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from graphmind.core.chair.objections.analysis import ReviewAnalysis
from graphmind.core.chair.objections.named_works import Resolver
from graphmind.core.chair.objections.points import voices_of
from graphmind.core.chair.objections.voices import Voice
from graphmind.core.chair.opinions import from_review
from graphmind.core.lab.measure._forums import replied_forums
from graphmind.core.records.policy import Policy
from graphmind.core.works.screen import Screen

LABELS = Path(__file__).with_name("review_points.csv")


def labelled_points(data: Path, split: str) -> Iterator[dict[Voice, str]]:
    """For each paper, its labelled objections, each with the number of its point."""
    labels: dict[str, dict[tuple[str, int], str]] = defaultdict(dict)
    for row in csv.DictReader(LABELS.read_text().splitlines()):
        labels[row["forum"]][row["reviewer"], int(row["start"])] = row["point"]
    for forum in (forum for forum in replied_forums(data, split) if forum.id in labels):
        resolver = Resolver(Screen(forum.paper, Policy()), [], [r.text for r in forum.reviews])
        voices = voices_of([ReviewAnalysis(from_review(r), resolver) for r in forum.reviews])
        points = (labels[forum.id].get((v.review.reviewer, v.objection.span.start)) for v in voices)
        yield {voice: point for voice, point in zip(voices, points, strict=True) if point}
