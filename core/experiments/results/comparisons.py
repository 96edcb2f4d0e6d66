"""A paper's comparisons with baselines, and its margin over the best of them in each column."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from graphmind.core.experiments.results.cells import Score
from graphmind.core.experiments.results.layout import Line, read_blocks
from graphmind.core.experiments.results.measures import Measure, read_measures
from graphmind.core.experiments.results.methods import Identity
from graphmind.core.records.experiments import Experiments
from graphmind.core.records.tables import PaperTable


class Result(NamedTuple):
    method: Identity
    score: Score


class Margin(NamedTuple):
    """The paper's best result in one column, against the best baseline's."""

    measure: Measure
    own: Result
    rival: Result
    lead: Decimal  # Negative where the baseline is better, whichever way the metric runs.

    @property
    def is_within_deviation(self) -> bool:
        """Whether the difference is less than the larger of the two reported deviations."""
        return abs(self.lead) < max(self.own.score.deviation or 0, self.rival.score.deviation or 0)


@dataclass(frozen=True)
class Comparison:
    """The rows of one table that were run under like conditions."""

    table: PaperTable
    condition: str  # As in "ResNet-50". Empty where the table has no groups.
    measures: tuple[Measure, ...]
    lines: tuple[Line, ...]
    margins: tuple[Margin | None, ...]  # One for each measure. None where nothing is concluded.


@lru_cache(maxsize=8)
def read_results(
    tables: tuple[PaperTable, ...], experiments: Experiments
) -> tuple[Comparison, ...]:
    """In the paper's order. An unread table gives none."""
    return tuple(found for table in tables for found in _comparisons(table, experiments))


def _comparisons(table: PaperTable, experiments: Experiments) -> Iterator[Comparison]:
    for condition, headings, lines in read_blocks(table, experiments):
        measures = read_measures(headings, condition, table.caption, experiments)
        if not any(measure.dataset or measure.metric or measure.direction for measure in measures):
            continue  # A table of settings.
        margins = (
            # Two columns with one heading differ in something that was not read.
            _margin(measure, column, lines) if headings.count(headings[column]) == 1 else None
            for column, measure in enumerate(measures)
        )
        yield Comparison(table, condition, measures, tuple(lines), tuple(margins))


def _margin(measure: Measure, column: int, lines: Sequence[Line]) -> Margin | None:
    results = [Result(line.method, score) for line in lines if (score := line.scores[column])]
    own = [result for result in results if result.method.role == "own"]
    rivals = [result for result in results if result.method.role == "baseline"]
    units = {result.score.unit for result in (*own, *rivals)}
    if not (own and rivals and (direction := measure.direction)) or len(units) > 1:
        return None

    def merit(result: Result) -> Decimal:
        return direction * result.score.value

    best, rival = max(own, key=merit), max(rivals, key=merit)
    is_last = len(rivals) > 1 and merit(best) < min(map(merit, rivals))
    if is_last and not measure.is_marked:  # More likely, this paper wants the metric turned round.
        return None
    return Margin(measure, best, rival, merit(best) - merit(rival))
