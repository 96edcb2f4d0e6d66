"""The labeller of references' fields.

It is fitted on the labelled references of GROBID (Apache-2.0) and AnyStyle (BSD), and on library
records printed in the usual styles.
"""

import json
import re
import tempfile
import zipfile
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import pycrfsuite

from graphmind.core.lab.measure._reference_strings import (
    Example,
    Works,
    labelled_references,
    library_works,
)
from graphmind.core.lab.training._printed_references import Printer
from graphmind.core.models.reference_fields import FIRST, SHIPPED, Features, split_words
from graphmind.core.reading.references import tidied
from graphmind.core.support.text import fold

PRINTED = 45_000
SETTINGS = {
    "c1": 0.15,
    "c2": 0.1,
    "max_iterations": 80,
    "num_memories": 15,
    "feature.minfreq": 3,
    "feature.possible_transitions": True,
}
_MARKED_AT_START = ("title", "venue", "publisher", "other", "stray")
_NUMBER_WORDS = ("pp", "p", "pages", "vol", "volume", "no")
_FEWEST_USES = 4  # Of a word, for it to be in the lexicon.


def train(data: Path, out: Path) -> None:
    real, works = list(labelled_references(data, "train")), library_works(data)
    printer = Printer(works, _known_values(real), seed=0)
    examples = [*real, *(printer.example() for _ in range(PRINTED))]
    fit(examples, lexicon(works, real), out / SHIPPED.name)


def fit(examples: Sequence[Example], groups: Mapping[str, str], path: Path) -> None:
    """Train the model, and save it with the lexicon that its features use."""
    features, trainer = Features(groups), pycrfsuite.Trainer(params=SETTINGS, verbose=False)
    for example in examples:
        words = split_words(tidied(example.text))
        if labels := word_labels(words, example):
            trainer.append(features(words), labels)
    by_group = {
        group: " ".join(sorted(word for word in groups if groups[word] == group))
        for group in sorted(set(groups.values()))
    }
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(str(model := Path(folder, "model.crfsuite")))
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
            file.write(model, model.name)
            file.writestr("lexicon.json", json.dumps(by_group))


def word_labels(words: Sequence[str], example: Example) -> list[str]:
    """Each word's label, by its first letter or digit. Empty if the pieces are not in the text."""
    folded = [fold(word) for word in words]
    text, at = "".join(folded), 0
    by_letter = ["other"] * len(text)
    for label, piece in example.pieces:
        if (start := text.find(letters := fold(piece), at)) < 0:
            return []
        at = start + len(letters)
        by_letter[start:at] = [label] * len(letters)
    labels: list[str] = []
    at = 0
    for word in folded:
        before = labels[-1] if labels else ""
        labels.append(_refined(by_letter[at], word, before) if word else before or "other")
        at += len(word)
    return [
        label + FIRST * (label in _MARKED_AT_START and label != before)
        for before, label in zip(["", *labels], labels, strict=False)
    ]


def _refined(label: str, word: str, before: str) -> str:
    """Settle what the sources label differently, and give a date before the title its own label."""
    if before == "author" and word in ("ed", "eds", "editor", "editors", "et", "al"):
        return "author"
    if before in ("", "author", "early") and label in ("date", "other") and word != "in":
        return "early"
    if label in ("venue", "editor") and before != label and word == "in":
        return "other"
    return "numbers" if label == "other" and word in _NUMBER_WORDS else label


def lexicon(works: Works, real: Sequence[Example]) -> dict[str, str]:
    """For each common word, the field in which it mostly occurs."""
    names = [name.split() for work in works for name in work["authors"] if name.strip()]
    printed = {
        "given": Counter(word for name in names for word in name[:-1]),
        "family": Counter(name[-1] for name in names),
        "title": Counter(word for work in works for word in work["title"].split()),
        "venue": Counter(word for example in real for word in example.first("venue").split()),
    }
    printed["title"].update(word for example in real for word in example.first("title").split())
    uses: dict[str, Counter[str]] = {}
    for group, counts in printed.items():
        for word, count in counts.items():
            uses.setdefault(fold(word), Counter())[group] += count
    groups = {}
    for word, counts in uses.items():
        if word.isalpha() and counts.total() >= _FEWEST_USES:
            counts["venue"] *= 5 * (counts["venue"] > 1)  # There are far fewer venues to count.
            named = counts["given"] + counts["family"]
            is_mixed = 0.15 < named / max(counts.total(), 1) < 0.85
            groups[word] = "mixed" if is_mixed else counts.most_common(1)[0][0]
    return groups


def _known_values(real: Sequence[Example]) -> dict[str, list[str]]:
    def values(label: str) -> list[str]:
        found = (text for example in real for own, text in example.pieces if own == label)
        return sorted({re.sub(r"^[Ii]n:? ", "", text).strip(' ,.;:()“”"') for text in found} - {""})

    venues, publishers = values("venue"), values("publisher")
    meetings = {v for v in venues if re.search("Proc|Conf|Workshop|Sympos", v)}
    towns = {p for p in publishers if re.fullmatch(r"[A-Z][\w ]{3,14}, [A-Z]\w+", p)}
    return {
        "known_conference": sorted(meetings),
        "known_journal": [venue for venue in venues if venue not in meetings and len(venue) < 60],
        "short_journal": [venue for venue in venues if re.match(r"\w+\. \w+\.? \w+", venue)],
        "known_publisher": [p for p in publishers if re.search("Press|Publ|Verlag|Books|&|-", p)],
        "known_title": [title for title in values("title") if title.isascii()],
        "town": sorted(towns),
    }
