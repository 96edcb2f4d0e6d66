"""How likely each sentence of a paper is to state a contribution."""

import re
from collections.abc import Sequence
from pathlib import Path

from graphmind.core.models.linear import Features, bag, in_context, load, tokenize, with_pairs
from graphmind.core.models.topics import WEIGHTS

Passage = tuple[str, Sequence[str]]  # A heading and the sentences under it.

_PARTS = {
    "title": r"^title$",
    "abstract": r"^abstract$",
    "introduction": r"introduction",
    "related": r"related|background|previous|prior",
    "conclusion": r"conclu|future|acknowledg",
    "ablation": r"ablation",
    "baselines": r"baseline|compar",
    "setup": r"set ?-? ?up|setting|detail|implementation|parameter|training",
    "results": r"result|performance",
    "data": r"data|corpus",
    "experiments": r"experiment|evaluation|analysis",
}


def contribution_scores(passages: Sequence[Passage], weights: Path = WEIGHTS) -> list[float]:
    """Log-odds for every sentence, in order. Above zero counts as a contribution."""
    first = load("contributions", weights).log_odds(sentence_features(passages))
    return load("contributions_context", weights).log_odds(in_context(first))


def sentence_features(passages: Sequence[Passage]) -> list[Features]:
    total = sum(len(lines) for _, lines in passages)
    title = set(tokenize(passages[0][1][0])) if total and passages[0][1] else set()
    rows: list[Features] = []
    last_named = "none"
    for heading, lines in passages:
        part = next((p for p, cue in _PARTS.items() if re.search(cue, heading.lower())), "other")
        last_named = last_named if part == "other" else part
        of_heading = bag("h ", tokenize(heading), 0.5)
        previous: list[str] = []
        has_turned = False
        for i, line in enumerate(lines):
            tokens = tokenize(line)
            is_own = "we" in tokens or "our" in tokens
            flags = [
                f"{part} after {last_named}",
                f"{part} index {min(i, 12) // 2}",
                f"{part} fifth {5 * i // len(lines)}",
                f"{part} own {is_own} turned {has_turned}",
                f"tenth {10 * len(rows) // total} after {last_named}",
                f"length {min(len(tokens) // 5, 9)}",
                f"title words {min(len(title.intersection(tokens)), 6)} {part}",
                f"starts {' '.join(tokens[:2])}",
                f"ends {line[-1:]}",
            ]
            rows.append(
                bag("w ", with_pairs(tokens))
                | bag(f"{part} w ", tokens, 0.7)
                | bag("p ", previous, 0.4)
                | of_heading
                | dict.fromkeys(flags, 0.3)
            )
            previous = tokens
            has_turned |= is_own and any(word.startswith(("propos", "paper")) for word in tokens)
    return rows
