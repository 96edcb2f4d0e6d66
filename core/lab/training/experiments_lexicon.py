"""Counts the library's papers that use each name as data, a rival, a model or a measure."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from graphmind.core.experiments.candidates import is_capitalised
from graphmind.core.experiments.lexicon import IN_ABSTRACTS, save_lexicon
from graphmind.core.experiments.passages import key_of, split_words
from graphmind.core.support.files import read_jsonl

COLUMNS = ("any", "capitalised", "titled", "named", "data", "rival", "model", "measure")
MIN_PAPERS, MIN_PAPERS_IN_LOWER_CASE = 2, 8
_IN_A_LIST = frozenset((",", "and", "the", "(", ")", "/", ":", "both", "such", "as", "including"))
# The words that count for each column, when they come before or after a list of names.
_BEFORE = {
    "data": "on across datasets benchmarks dataset benchmark corpora tasks environments",
    "rival": "than over outperforms outperform outperforming surpasses against baselines methods "
    "algorithms approaches",
    "model": "models architectures backbones pretrained pre-trained llms fine-tuning networks",
    "measure": "metrics in higher lower average mean 0",
}
_AFTER = {
    "data": "dataset datasets benchmark benchmarks corpus data test validation challenge suite "
    "environments tasks show demonstrate",
    "rival": "algorithm method baseline baselines approach by",
    "model": "model models architecture architectures backbone backbones encoder",
    "measure": "score scores metric metrics points improvement of",
}


def train(data: Path, out: Path) -> None:
    counts: Counter[tuple[str, str]] = Counter()
    cues = [
        {word: c for c, words in side.items() for word in words.split()}
        for side in (_BEFORE, _AFTER)
    ]
    for path in sorted((data / "library").glob("*.jsonl.xz")):
        for paper in read_jsonl(path):
            counts.update({*_in_title(paper["title"]), *_in_abstract(paper["abstract"], *cues)})
    keys = sorted(
        key
        for (key, column), count in counts.items()
        if column == "any" and key and not key.isdigit()
        if count >= MIN_PAPERS_IN_LOWER_CASE or counts[key, "capitalised"] >= MIN_PAPERS
    )
    save_lexicon(out / IN_ABSTRACTS, keys, [[counts[key, c] for c in COLUMNS] for key in keys])


def _in_title(title: str) -> Iterator[tuple[str, str]]:
    yield from ((key_of(word), "titled") for word in split_words(title))
    if ":" in title:
        yield key_of(title.partition(":")[0]), "named"


def _in_abstract(
    abstract: str, before: dict[str, str], after: dict[str, str]
) -> Iterator[tuple[str, str]]:
    words = split_words(abstract)
    yield from ((key_of(word), "any") for word in set(words))
    listed: list[str] = []  # The names since the last ordinary word.
    run: list[str] = []
    anchor = "."
    for word in [*words, "."]:
        opens_sentence = anchor == "." and not run and word[1:].islower()
        if (is_capitalised(word) and not opens_sentence) or (run and word.isdigit()):
            run.append(key_of(word))
            continue
        if run:
            listed.append("".join(run))
            yield from ((key, column) for key in (listed[-1], *run) for column in COLUMNS[:2])
            run = []
        if word not in _IN_A_LIST:
            if listed:
                columns = filter(None, (before.get(anchor), after.get(word)))
                yield from ((key, column) for column in columns for key in listed)
                listed = []
            anchor = "0" if word == "%" else word.lower()
