"""The data sets and baselines that a paper's experiments name."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from graphmind.core.engines.local.labels import looks_like_name
from graphmind.core.engines.local.phrases import plain
from graphmind.core.text import fold

_WORD = r"(?:[A-Z]|[a-z\d]{1,3}-?[A-Z])[\w+]*(?:(?:-|\.(?=\d))[\w+]+)*"
_NAME = rf"(?<![\w-]){_WORD}(?: {_WORD}){{0,3}}(?: (?:19|20)\d\d)?"
_LIST = rf"({_NAME}(?:(?:,? and |,? or |, )(?:the )?{_NAME}){{0,9}})"
_DATA = r"(?:data ?sets?|benchmarks?|corpus|corpora|environments?|suite|tasks?|(?:test|validation) sets?)"
_SUCH_AS = r"(?:[:,]|,? (?:such as|including|namely|like|are|include)[:,]?)"
_DATA_CUES = {
    rf"{_LIST} {_DATA}\b": 2,
    rf"\b{_DATA}{_SUCH_AS} (?:the )?{_LIST}": 2,
    rf"(?<!based )(?<!build )(?<!rely )\b[Oo]n (?:the |both )?{_LIST}(?![\w-])": 1,
}
_BASELINE_CUES = {
    rf"\b[Cc]ompar\w+ (?:[\w-]+ ){{0,4}}?(?:with|to|against) (?:the )?{_LIST}": 2,
    rf"\b(?:outperform\w*|surpass\w*|beats?|than|over) (?:the |both )?{_LIST}": 2,
    rf"\b(?:baselines?|methods|approaches|algorithms|models){_SUCH_AS} (?:the )?{_LIST}": 2,
    rf"{_LIST} baselines?\b": 2,
}
_NOT_A_NAME = re.compile(
    r"(Tab(le)?|Fig(ure)?|Sec(tion)?|App(endix)?|Eq(uation|n)?|Alg(orithm)?|Theorem|Lemma|The|This"
    r"|These|Our|We|In|For|On|All|Each|Both|As|To|It|A|An|Two|Three|Other|Different|Most|Some)s?\b"
    r"|.*(GPU|CPU|TPU|NVIDIA|Nvidia|RTX|[AVH]100|Intel)|(NLP|ML|RL|AI|CV|OOD|ID|IID|SOTA|SoTA|[23]D"
    r"|QA|NER|LLMs?|BLEU|F1|AUC|FID|MSE|English|GitHub|PyTorch|TensorFlow)$|.$"
)


class Names(NamedTuple):
    data: tuple[str, ...]
    baselines: tuple[str, ...]

    def within(self, text: str) -> "Names":
        def found(names: Sequence[str]) -> tuple[str, ...]:
            return tuple(n for n in names if re.search(rf"(?<![\w-]){re.escape(n)}(?![\w-])", text))

        return Names(found(self.data), found(self.baselines))


def find_names(lines: Iterable[str], own_name: str) -> Names:
    """Each name goes to the kind that its surroundings speak for most, the commonest first."""
    text = " ".join(map(plain, lines))
    data, baselines = _votes(text, _DATA_CUES), _votes(text, _BASELINE_CUES)

    def winners(votes: Counter[str], rival: Counter[str]) -> tuple[str, ...]:
        names = [
            name
            for name, count in votes.most_common()
            if count > max(rival[name], 1) and not (own_name and own_name in name)
        ]
        return tuple({fold(name): name for name in names}.values())

    return Names(winners(data, baselines), winners(baselines, data))


def _votes(text: str, cues: dict[str, int]) -> Counter[str]:
    votes: Counter[str] = Counter()
    for pattern, weight in cues.items():
        for match in re.finditer(pattern, text):
            if not text.startswith((" et al", "'s", "’s"), match.end(1)):
                votes.update(dict.fromkeys(_names_in(match[1], text), weight))
    return votes


def _names_in(listed: str, text: str) -> Iterator[str]:
    for item in re.split(r"(?:,? and |,? or |, )(?:the )?", listed):
        name = re.sub(r"^(The|On|For|In) ", "", item)
        is_ordinary_word = not looks_like_name(name) and f" {name.lower()}" in text
        if not _NOT_A_NAME.match(name) and not is_ordinary_word and not name.endswith("-based"):
            yield name
