"""A review's sentence as features for linear models: its stems, their pairs and near pairs."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, combinations, pairwise, repeat
from pathlib import Path

from graphmind.core.language.words import singular, stem
from graphmind.core.models import linear
from graphmind.core.works.names import is_coined

NEAR = 4  # Two words within this many form a feature, in either order.
DAMPING = 0.35  # A feature counts as the size of its bag to the minus this.
CLOSE, GROUP_WEIGHT, GROUP_DAMPING = 5, 0.6, 0.25  # The same for groups of words, which count less.

_FORMULA = re.compile(r"\$[^$]{1,200}\$")
_EMPHASIS = re.compile(r"[*_#`]+")
_CITATION = re.compile(
    r"\[[^\]]{1,200}\]\(http\S+|https?://\S+|(?i:arxiv)[ :]{0,2}[\d.]{9,10}"
    r"|\[(?![WQ]\d)\w{1,4}(?: ?[,;–-] ?\w{1,4}){0,20}\]"
    r"|\b[A-Z][\w-]{1,30},? (?:et\.? ?al\b\.?(?:,? ?\(?(?:19|20)\d\d)?|\(?(?:19|20)\d\d\b)"
    r'|[“"][A-Z][^“”"]{20,250}[”"]'
)
_PLACE = re.compile(
    r"\b(?:Fig(?:ure)?|Tab(?:le)?|Sec(?:tion)?|Eq(?:uation|n)?|Line)s?\.? ?\(?\d[\d.]*"
)
_NAME_OR_WORD = re.compile(r"\w[\w-]*")
_FILLERS = {*map(singular, "the a an of and to in is are be this that it".split())}  # noqa: SIM905
_NEGATIONS = {"not", "no", "never", "hardly", "disagree"}
# A negation reaches further to these: "I do not think it lacks".
_DENIALS = {"lack", "incremental"}


def features(sentence: str) -> linear.Features:
    return {name: len(bag) ** -DAMPING for bag in _bags(sentence) for name in sorted(bag)}


def log_odds(sentence: str, model: str, label: str) -> float:
    """What `Linear.scores` gives for `features`, several times as fast on so few of them."""
    bias, weights = _weights(model, label)
    bags = filter(None, _bags(sentence))
    return bias + sum(sum(map(weights.get, bag, repeat(0.0))) / len(bag) ** DAMPING for bag in bags)


@cache
def _weights(name: str, label: str) -> tuple[float, dict[str, float]]:
    model = linear.load(name)
    column = model.classes.index(label)
    weights = dict(zip(model.rows, model.weights[:, column].tolist(), strict=True))
    return float(model.bias[column]), weights


def group_features(sentence: str) -> linear.Features:
    """The groups of its words, each pair of them, and the order of those that stand close."""
    placed = [(at, group) for at, word in enumerate(stems(sentence)) for group in groups_of(word)]
    groups = sorted({group for _, group in placed})
    close = (
        f"{first}>{second}"
        for i, (at, first) in enumerate(placed)
        for later, second in placed[i + 1 : i + 4 * CLOSE]
        if 0 < later - at <= CLOSE
    )
    bags = (groups, list(map("".join, combinations(groups, 2))), sorted(set(close)))
    return {name: GROUP_WEIGHT * len(bag) ** -GROUP_DAMPING for bag in bags for name in bag}


def groups_of(word: str) -> Sequence[str]:
    """The groups of `word_groups.txt` that a stem is in, such as "[lack]" for "omit"."""
    return _groups().get(word.lstrip("¬"), ())


@cache
def _groups() -> dict[str, list[str]]:
    groups = {"xname": ["[name]"], "xwork": ["[work]"]}
    for line in Path(__file__).with_name("word_groups.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            group, *words = line.split()
            for word in {stem(singular(word)) for word in words}:
                groups.setdefault(word, []).append(group)
    return groups


@lru_cache(maxsize=1)
def _bags(sentence: str) -> list[set[str]]:
    """The stems, their pairs, and their near pairs."""
    words = stems(sentence)
    content = [word for word in words if word not in _FILLERS]
    near = {
        f"{a}~{b}" if a < b else f"{b}~{a}"
        for gap in range(1, NEAR)
        for a, b in zip(content, content[gap:], strict=False)
    }
    return [set(words), set(map(" ".join, pairwise(words))), near]


@lru_cache(maxsize=1)
def stems(sentence: str) -> list[str]:
    """All citations are one word. So are coined names, formulas, and places in the paper."""
    text = _PLACE.sub(" xplace ", _EMPHASIS.sub("", _FORMULA.sub(" xmath ", sentence)))
    text = _CITATION.sub(" xwork ", text.lower() if text.isupper() else text)
    text = text.replace("n't", " not").replace("n’t", " not").replace("cannot", "can not")
    words = list(chain.from_iterable(map(_words_in, text.replace("not only", "both").split())))
    return list(map(stem, words) if _NEGATIONS.isdisjoint(words) else _negated(words))


@lru_cache(maxsize=2**15)
def _words_in(token: str) -> list[str]:
    masked = _NAME_OR_WORD.sub(lambda word: " xname " if is_coined(word[0]) else word[0], token)
    return list(map(singular, linear.tokenize(masked)))


def _negated(words: Sequence[str]) -> Iterator[str]:
    """The stems, with a negated one marked, since "not lack" means the opposite of "lack"."""
    for i, own in enumerate(map(stem, words)):
        reach = 6 if own in _DENIALS else 2
        yield f"¬{own}" if _NEGATIONS.intersection(words[max(0, i - reach) : i]) else own
