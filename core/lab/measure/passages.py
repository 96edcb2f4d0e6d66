"""Whether the works that are shown for a claim bear on it, in submissions that were held out."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from graphmind.core.engines.local import LocalEngine
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._bearing import compared_submissions
from graphmind.core.lab.measure._grades import HELD_OUT
from graphmind.core.lab.measure._prior_art import reference_library
from graphmind.core.pipeline.stages import Pipeline
from graphmind.core.records.assessment import Assessment, Finding
from graphmind.core.records.neighbours import Candidate


def measure(data: Path) -> list[Figure]:
    shown: dict[str, list[bool | None]] = defaultdict(list)
    with reference_library(data) as library:
        for compared in compared_submissions(data, [HELD_OUT]):
            report = Pipeline(LocalEngine(), [library], compared.policy).run(compared.paper)
            for finding in report.assessment.findings:
                for where, candidate in _shown(finding, report.assessment):
                    shown[where].append(compared.bears(candidate, finding.claim))
    return [
        Figure(
            name=f"{where} bears on the claim",
            value=mean(known := [label for label in labels if label is not None]),
            note=f"{len(known)} of the {len(labels)} shown have a label",
        )
        for where, labels in shown.items()
    ]


def _shown(finding: Finding, assessment: Assessment) -> Iterator[tuple[str, Candidate]]:
    yield from (("A card's first work", match.candidate) for match in finding.matches[:1])
    yield from (("Any work of a card", match.candidate) for match in finding.matches)
    for suggestion in assessment.read_first:
        if finding.claim.id in suggestion.claims:
            yield "A listed work that is linked to it", suggestion.candidate
