"""Questions that the paper's own tables raise."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby, permutations
from typing import NamedTuple

from graphmind.core.experiments.questions.submission import Submission, table_place, table_text
from graphmind.core.experiments.results import Comparison, Margin
from graphmind.core.experiments.results.measures import COST
from graphmind.core.experiments.results.methods import OURS, named
from graphmind.core.language.cues import cue
from graphmind.core.records.experiments import Entry
from graphmind.core.records.questions import Question
from graphmind.core.records.tables import PaperTable
from graphmind.core.support.text import fold, listing, sentences

MIN_SHARE = 0.25  # Of a table's results. A rare loss or tie is not worth the authors' time.
MIN_LOSS = 0.01  # As a share of the score.
MIN_SHARED_BASELINES = 2  # With fewer, two tables are different experiments.
_TESTED = cue(r"t-tests?|p-values?|wilcoxon|significance tests?|p ?< ?0?\.\d+")
_EXCUSED = cue(
    r"omit\w*|exclud\w*|cannot|unable|(not|in|un) ?(applicable|available|feasible|include\w*)",
    r"(do|does|did) not (\w+ )?(report|support|provide|release|scale|apply)|out.of.memory|only",
)


class Contest(NamedTuple):
    """A margin, and the rows that it was found in."""

    comparison: Comparison
    margin: Margin

    def __str__(self) -> str:
        """As in "71.2 against 70.4 under “CIFAR-10” (ResNet-50)", with the better score first."""
        measure, own, rival, lead = self.margin
        first, second = (own, rival) if lead >= 0 else (rival, own)
        condition = self.comparison.condition and f" ({self.comparison.condition})"
        return f"{first.score} against {second.score} under “{measure.name}”{condition}"


def baseline_wins(submission: Submission) -> Question | None:
    """The first table in which baselines often beat the method by more than the deviation."""
    for table, lost in _tables_where(submission, _is_lost):
        rival = Counter(c.margin.rival.method.name for c in lost).most_common(1)[0][0]
        theirs = [contest for contest in lost if contest.margin.rival.method.name == rival]
        widest = min(theirs, key=lambda contest: _relative(contest.margin))
        if -_relative(widest.margin) < MIN_LOSS:
            continue
        others = "" if len(lost) < 2 else f" A baseline leads in {_more(len(lost) - 1)} there."
        return Question(
            kind="baseline_wins",
            subject=table.label,
            opening=f"In Table {table.label}, {rival} is ahead of {_own_name(widest.margin)}, with "
            f"{widest}.{others} Could the authors discuss when and why this happens?",
            places=[table_place(table)],
        )
    return None


def within_deviation(submission: Submission) -> Question | None:
    """The first table in which the method's lead is often less than the ± beside it."""
    for table, close in _tables_where(submission, _is_narrow):
        if _TESTED.search(submission.experimental_text):
            return None
        margin = (first := close[0]).margin
        others = "" if len(close) < 2 else f" The same holds in {_more(len(close) - 1)} there."
        return Question(
            kind="within_deviation",
            subject=table.label,
            opening=f"In Table {table.label}, the lead of {_own_name(margin)} over "
            f"{margin.rival.method.name} is smaller than the reported ± value, with {first}."
            f"{others} Could the authors test whether such differences are significant?",
            places=[table_place(table)],
        )
    return None


def missing_baseline(submission: Submission) -> Question | None:
    """The strongest baseline of one table, where a like table on other data lacks it."""
    tables = {table: list(found) for table, found in _by_table(submission)}
    for (source, here), (target, there) in permutations(tables.items(), 2):
        shared = _baselines(here) & _baselines(there)
        datasets = _datasets(there) - _datasets(here)
        is_like = len(shared) >= max(MIN_SHARED_BASELINES, len(_baselines(here)) / 2)
        best = Counter(contest.margin.rival.method.entry for contest in _contests(submission, here))
        if not (is_like and datasets and _datasets(here) and best):
            continue
        if (entry := best.most_common(1)[0][0]) and _is_left_out(
            submission, entry, target, datasets
        ):
            return Question(
                kind="missing_baseline",
                subject=f"{target.label} {fold(entry.name)}",
                opening=f"{entry.name} is among the strongest baselines in Table {source.label}, "
                f"but it is not in Table {target.label} ({listing(sorted(datasets)[:3])}). "
                "Could the authors add it there, or say why it does not apply?",
                places=[table_place(source), table_place(target)],
            )
    return None


def _by_table(submission: Submission) -> Iterator[tuple[PaperTable, Iterator[Comparison]]]:
    return groupby(submission.comparisons, key=lambda comparison: comparison.table)


def _contests(submission: Submission, comparisons: list[Comparison]) -> list[Contest]:
    """The margins of quality, not of cost, over a baseline that is named and not concurrent."""
    return [
        Contest(comparison, margin)
        for comparison in comparisons
        for margin in filter(None, comparison.margins)
        if (entry := margin.rival.method.entry)
        and not submission.is_concurrent(entry)
        and not COST.search(f"{margin.measure.name} {margin.measure.metric}")
    ]


def _tables_where(
    submission: Submission, holds: Callable[[Contest], bool]
) -> Iterator[tuple[PaperTable, list[Contest]]]:
    for table, comparisons in _by_table(submission):
        contests = _contests(submission, list(comparisons))
        if (found := list(filter(holds, contests))) and len(found) >= MIN_SHARE * len(contests):
            yield table, found


def _is_lost(contest: Contest) -> bool:
    """No variant may match the baseline either, in case one was the method itself."""
    comparison, margin = contest
    column, sign = comparison.margins.index(margin), margin.measure.direction or 0
    ours = (score for line in comparison.lines if line.is_ours and (score := line.scores[column]))
    is_behind = all(sign * score.value < sign * margin.rival.score.value for score in ours)
    return is_behind and not margin.is_within_deviation


def _is_narrow(contest: Contest) -> bool:
    return contest.margin.lead > 0 and contest.margin.is_within_deviation


def _relative(margin: Margin) -> float:
    return float(margin.lead / max(abs(margin.rival.score.value), abs(margin.own.score.value)))


def _own_name(margin: Margin) -> str:
    name = re.sub(r"(?i) ?\( ?(ours?|proposed) ?\)", "", margin.own.method.name).lstrip("+ ")
    return "the proposed method" if OURS.fullmatch(name) or not name else name


def _more(number: int) -> str:
    """A lower bound, as some columns may have no margin."""
    return "at least one more case" if number == 1 else f"at least {number} more cases"


def _baselines(comparisons: list[Comparison]) -> set[Entry]:
    return {line.method.entry for c in comparisons for line in c.lines if line.method.entry}


def _datasets(comparisons: list[Comparison]) -> set[str]:
    return {measure.dataset for c in comparisons for measure in c.measures if measure.dataset}


def _is_left_out(
    submission: Submission, baseline: Entry, target: PaperTable, datasets: set[str]
) -> bool:
    """Whether no table has the baseline with these data sets, and no sentence excuses that."""
    for table in submission.paper.tables:
        text = fold(table_text(table))
        is_related = table.label == target.label or any(fold(name) in text for name in datasets)
        if is_related and (not table.rows or any(fold(name) in text for name in baseline.names)):
            return False
    excuses = filter(_EXCUSED.search, sentences(submission.experimental_text))
    return not any(named(sentence, [baseline]) for sentence in excuses)
