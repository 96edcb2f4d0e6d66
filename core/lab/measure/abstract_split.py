"""Background against the rest, on CSAbstruct (Cohan et al. 2019)."""

from collections.abc import Callable
from pathlib import Path
from statistics import mean

from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._gold import labelled_abstracts
from graphmind.core.models.abstracts import is_background, is_only_background


def measure(data: Path) -> list[Figure]:
    classifier = [
        Figure(
            name=f"Abstract split, {split} accuracy",
            value=_accuracy(data, split, is_background),
            baseline=baseline,
            target=target,
            note="The baseline is TF-IDF with position.",
        )
        for split, baseline, target in (("dev", 0.848, 0.86), ("test", 0.882, 0.89))
    ]
    as_used = [
        Figure(
            name=f"The same without likely contributions, {split} accuracy",
            value=_accuracy(data, split, is_only_background),
        )
        for split in ("dev", "test")
    ]
    return classifier + as_used


def _accuracy(data: Path, split: str, predict: Callable[[list[str]], list[bool]]) -> float:
    return mean(
        float(predicted == actual)
        for lines, labels in labelled_abstracts(data, split)
        for predicted, actual in zip(predict(lines), labels, strict=True)
    )
