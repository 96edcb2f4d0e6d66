"""The model of whether a part of a reply answers an objection.

reply_answers.csv has model-labelled pairs from ICLR 2026's training papers: a span of a review, a
place in a reply, and whether the part at that place answers it.
"""

import csv
import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import cast

import numpy as np

from graphmind.core.chair.objections.kinds import Kind
from graphmind.core.chair.objections.replies import Exchange
from graphmind.core.lab.measure._forums import replied_forums
from graphmind.core.lab.training._linear import logistic, to_linear, vectorise
from graphmind.core.models.linear import Features

OTHERS = 2  # Other parts of the same reply, drawn at random, that are taken not to answer.
OTHERS_WEIGHT = 0.2
SURE = 0.75  # The log-odds that a part needs, since a wrong passage is worse than none.


def train(data: Path, out: Path) -> None:
    examples, labels, is_labelled = zip(*_examples(data), strict=True)
    matrix, names = vectorise(examples, 1)
    fitted = logistic(0.5).fit(matrix, labels, np.where(is_labelled, 1, OTHERS_WEIGHT))
    model = to_linear(fitted, names, keep=len(names), step=1e-3)
    replace(model, bias=model.bias - np.float32(SURE)).save(out / "reply_answers.npz")


def _examples(data: Path) -> Iterator[tuple[Features, bool, bool]]:
    forums, chance = {f.id: f.reviews for f in replied_forums(data, "train")}, random.Random(0)
    for row in csv.DictReader(Path(__file__).with_suffix(".csv").read_text().splitlines()):
        reviews = forums[row["forum"]]
        review = next(review for review in reviews if review.reviewer == row["reviewer"])
        exchange = Exchange.of(review, reviews)
        span, others = range(int(row["start"]), int(row["stop"])), []
        rows = exchange.features(span, cast(Kind, row["kind"])) if exchange.candidates else ()
        for (part, reply), features in zip(exchange.candidates, rows, strict=True):
            if reply.note_id == row["reply"] and part.start <= int(row["at"]) < part.end:
                yield features, row["answers"] == "1", True
            else:
                others.append(features)
        yield from ((f, False, False) for f in chance.sample(others, min(OTHERS, len(others))))
