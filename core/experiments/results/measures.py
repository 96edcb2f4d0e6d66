"""Tells what a column of numbers measures, on which data set, and whether more is better."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from graphmind.core.experiments.results.methods import all_named, named
from graphmind.core.language.cues import cue
from graphmind.core.records.experiments import Entry, Experiments
from graphmind.core.support.text import fold, sentences, squeeze

Direction = Literal[1, -1]  # 1 where higher is better.

# What describes a method or its conditions, and is no result.
SETTING = cue(
    r"#.*|param\w*|size|year|venue|pub\w*|ref(erence)?|epochs?|steps|nfe|layers|depth|dim\w*",
    r"res(olution)?|bits?|shots?|sparsity|ratio|budget|ipc|rows|samples|seeds?|batch|lr|p$|p.value",
)
COST = cue(
    r"(run)?time|latency|[gtm]?flops?|[gm]?macs|mem(ory)?|vram|cost|tokens?|params?|parameters",
    r"speed(.?up)?|fps|throughput|hours?|ms|gb|mb",
)
AVERAGE = cue(r"avg|average|mean|overall|total|all")
_HIGHER = cue(
    r"acc|accurac(y|ies)|top.?[15]|f-?1|f.?score|precision|recall|[ma]?auc|auroc|aupr[c]?|m?ap\d*",
    r"m?iou|dice|dsc|bleu\d?|rouge|meteor|cider|psnr|ssim|ndcg|mrr|(r|hr|hits?|pass|avg)@\w+|em",
    r"exact match|(?<!attack )success( rates?)?|win.?rates?|rewards?|returns?|nmi|ari|mcc",
    r"pearson|spearman|fps|throughput|speed.?up",
)
_LOWER = cue(
    r"(?<!standard )err(ors?)?(?! bars?)",
    r"[nr]?mse|mae|s?mape|loss|nll|ppl|perplexity|fid|fvd|kid|lpips|[wce]er|ece|brier",
    r"fpr(@?95)?|crps|regret|(min)?[af]de|mpjpe|rmsd|hd95|chamfer|latency|(run)?time|memory",
    r"[gtm]?flops",
)
_SAID_HIGHER = cue(r"(higher|larger)( \w+){0,3} (is|are|the|indicates?|means?) better")
_SAID_LOWER = cue(r"(lower|smaller)( \w+){0,3} (is|are|the|indicates?|means?) better")
# Under these, the usual direction of a metric may be turned round.
_ADVERSE = cue(r"forget\w*|unlearn\w*|attack\w*|drops?|degradation")
_DERIVED = cue(r"gap|diff(erence)?|std|var(iance)?|rank|[∆Δ]\w*")
_COUNT = r"number of|episodes|epochs|iterations|steps|queries"
_QUANTITY = cue(_HIGHER.pattern, _LOWER.pattern, _COUNT, r"rates?|ratios?|distances?|lengths?")
_REPORTS = cue(r"report\w*|results|shows?|measur\w+|evaluat\w+|metrics?|compar\w+")
_ARROW = re.compile(r"\( ?[↑↓] ?\)|,? ?[↑↓]")


class Measure(NamedTuple):
    name: str  # The column's heading.
    dataset: str = ""
    metric: str = ""
    direction: Direction | None = None
    is_marked: bool = False  # The paper itself gives the direction.


def read_measures(
    headings: Sequence[str], condition: str, caption: str, experiments: Experiments
) -> tuple[Measure, ...]:
    """Each fact comes from the nearest text that gives it: heading, row group, then caption.

    Where the headings name metrics, the caption may tell of another column, and gives no direction.
    """
    metrics, quality = experiments.metrics, [h for h in headings if not COST.search(h)]
    by_heading = any(_usual(heading) or named(heading, metrics) for heading in quality)
    measures, subject = [], _subject(caption)
    for heading in headings:
        texts = [heading, condition, subject]
        told = texts[:2] if by_heading or heading not in quality else texts
        dataset, metric = _nearest(texts, experiments.datasets), _nearest(told, metrics)
        marks = [*told, caption] if subject in told else told
        marked = next(filter(None, map(_marked, marks)), None)
        usual = next(filter(None, map(_usual, told)), None)
        if subject in told and not (named(caption, metrics) or _QUANTITY.search(caption)):
            usual = usual or (_of_all(metrics) if dataset or AVERAGE.search(heading) else None)
        nearby = f"{heading} {condition}"
        is_doubtful = _ADVERSE.search(f"{nearby} {caption}") or _DERIVED.search(nearby)
        direction = marked or (None if is_doubtful else usual)
        name = squeeze(_ARROW.sub("", heading)).strip("/ ")
        measures.append(Measure(name, dataset, metric, direction, is_marked=bool(marked)))
    return tuple(measures)


def _subject(caption: str) -> str:
    """The sentences that say what the table holds, without the notes on single rows or terms."""
    parts = sentences(caption)
    return " ".join([*parts[:1], *filter(_REPORTS.search, parts[1:])])


def _nearest(texts: Sequence[str], entries: Sequence[Entry]) -> str:
    """The name in the first text that has any. Empty if a caption has several."""
    for i, text in enumerate(texts):
        if found := all_named(text, entries):
            is_one = all(fold(entry.name) in fold(found[0].name) for entry in found)
            return found[0].name if i < 2 or is_one else ""
    return ""


def _of_all(metrics: Sequence[Entry]) -> Direction | None:
    """The direction that a paper's metrics of quality share, as far as their names tell."""
    directions = {_usual(" ".join(m.names)) for m in metrics if not COST.search(m.name)}
    return 1 if directions - {None} == {1} else -1 if directions == {-1} else None


def _marked(text: str) -> Direction | None:
    higher, lower = _SAID_HIGHER.search(text), _SAID_LOWER.search(text)
    return _one_of(bool("↑" in text or higher), bool("↓" in text or lower))


def _usual(text: str) -> Direction | None:
    return _one_of(bool(_HIGHER.search(text)), bool(_LOWER.search(text)))


def _one_of(higher: bool, lower: bool) -> Direction | None:
    return None if higher == lower else 1 if higher else -1
