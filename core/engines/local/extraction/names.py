"""The data sets and baselines that a paper's experiments name."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graphmind.core.engines.local.labels.phrases import plain
from graphmind.core.support.text import fold
from graphmind.core.works.names import is_coined

_SURE = 3  # The votes that a name needs. A plain "on X" gives one.
_WORD = r"(?:[A-Z]|[a-z\d]{1,3}-?[A-Z])[\w+]*(?:(?:-|\.(?=\d))[\w+]+)*"
_NAME = rf"(?<![\w-]){_WORD}(?: {_WORD}){{0,3}}(?: (?:19|20)\d\d)?"
_LIST = rf"({_NAME}(?:(?:,? and |,? or |, )(?:the )?{_NAME}){{0,9}})"
_DATA = r"(?:data ?sets?|benchmarks?|corpus|corpora|environments?|suite|(?:test|validation) sets?)"
_SUCH_AS = r"(?:[:,]|,? (?:such as|including|namely|like|are|include)[:,]?)"
_DATA_CUES = {
    rf"{_LIST} {_DATA}\b": _SURE,
    rf"\b{_DATA}{_SUCH_AS} (?:the )?{_LIST}": _SURE,
    rf"(?<!based )(?<!build )(?<!rely )\b[Oo]n (?:the |both )?{_LIST}(?![\w-])": 1,
}
_BASELINE_CUES = {
    rf"\b[Cc]ompar\w+ (?:[\w-]+ ){{0,4}}?(?:with|to|against) (?:the )?{_LIST}": _SURE,
    rf"\b(?:outperform\w*|surpass\w*|beats?|than|over) (?:the |both )?{_LIST}": _SURE,
    rf"\b(?:baselines?|methods|approaches|algorithms|models){_SUCH_AS} (?:the )?{_LIST}": _SURE,
    rf"{_LIST} baselines?\b": _SURE,
}
_WELL_KNOWN_DATA = re.compile(
    r"(?<![\w-])(?:(?:Fashion|Tiny|[Mm]ini|[Tt]iered)[- ]?)?(?:[EFK]?MNIST|CIFAR|Image[Nn]et|SVHN"
    r"|STL|COCO|Cityscapes|ADE20K|KITTI|nuScenes|CelebA|FFHQ|LSUN|Omniglot|ShapeNet|ModelNet"
    r"|ScanNet|Kinetics|UCF|DomainNet|PACS|GLUE|SuperGLUE|SQuAD|SNLI|MNLI|WMT|IWSLT|WikiText"
    r"|Penn Treebank|CoNLL|MMLU|GSM8K|HumanEval|TriviaQA|HotpotQA|LibriSpeech|TIMIT|Cora"
    r"|Cite[Ss]eer|QM9|ZINC|Atari|MuJoCo|D4RL|Meta-World|MovieLens|AG News)"
    r"(?:-?\d+[kKN]?)?(?:-[A-Z]+)?(?![\w-])"
)
_NOT_A_NAME = re.compile(
    r"(Tab(le)?|Fig(ure)?|Sec(tion)?|App(endix)?|Eq(uation|n)?|Alg(orithm)?|Theorem|Lemma)s?\b"
    r"|(The|This|These|Ours?|We|In|For|On|All|Each|Both|As|To|It|An?|Two|Three|Other)\b"
    r"|(Different|Most|Some|Existing|Baselines?)\b|.* (We|The)$"
    r"|.*(GPU|CPU|TPU|NVIDIA|Nvidia|RTX|[AVH]100|Intel)"
    r"|(NLP|OOD|IID|SOTA|SoTA|NER|CLS|LLM|BLEU|AUC|AUROC|RMSE|MAE|PSNR|FID|MSE|GitHub|PyTorch"
    r"|TensorFlow|English|Chinese|German|French|[A-Z]+s|\d+[KMGB]+|\w+-to-\w+|..?)$"
)


class Names(NamedTuple):
    data: tuple[str, ...]
    baselines: tuple[str, ...]

    def within(self, text: str) -> "Names":
        def found(names: Sequence[str]) -> tuple[str, ...]:
            return tuple(n for n in names if re.search(rf"(?<![\w-]){re.escape(n)}(?![\w-])", text))

        return Names(found(self.data), found(self.baselines))


def find_names(lines: Sequence[str], own_name: str, summary: str) -> Names:
    """Sorts names into data sets and baselines by the words around them, commonest first.

    An abbreviation that the paper's `summary` defines is a term of the field, and no name.
    """
    winning = re.findall(rf"({_WORD}) (?:\w+ly )?outperforms", " ".join(lines))
    terms = [name for name in winning if name in summary]  # The paper's own methods.
    terms += re.findall(r"\(([A-Z][A-Z\d]{1,3})s?\)", summary)
    text = " ".join(map(plain, lines))
    data, baselines = _votes(text, _DATA_CUES), _votes(text, _BASELINE_CUES)

    data.update(2 * _SURE * _WELL_KNOWN_DATA.findall(text))

    def winners(votes: Counter[str], rival: Counter[str]) -> tuple[str, ...]:
        names = [
            name
            for name, count in votes.most_common()
            if count > max(rival[name], _SURE - 1) and not (own_name and own_name in name)
            if name not in terms
            and not any(v.startswith((f"{name} ", f"{name}-10")) for v in votes)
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
        is_ordinary_word = not is_coined(name) and f" {name.lower()}" in text
        is_ordinary_word |= name.count(" ") > 1 and text.count(name) == 1  # A run-in heading.
        if not _NOT_A_NAME.match(name) and not is_ordinary_word and not name.endswith("-based"):
            yield name
