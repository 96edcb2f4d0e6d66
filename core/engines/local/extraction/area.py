"""The paper's primary area."""

from pathlib import Path

from graphmind.core.models.linear import Features, bag, load, tokenize, with_pairs
from graphmind.core.models.topics import WEIGHTS


def primary_area(title: str, abstract: str, weights: Path = WEIGHTS) -> str:
    return load("primary_area", weights).predict(area_features(title, abstract))


def area_features(title: str, abstract: str) -> Features:
    def singular(text: str) -> list[str]:
        return [word.removesuffix("s") for word in tokenize(text) if len(word) > 3 or word == "rl"]

    return bag("", with_pairs(singular(f"{title} {abstract}"))) | bag("t ", singular(title), 0.35)
