"""The runs of capitalised words in a sentence that may be names, and the features of each."""

import re
from collections.abc import Iterator, Sequence
from math import tanh
from typing import NamedTuple

from graphmind.core.chair.objections.kinds import Kind, omission_scores
from graphmind.core.chair.objections.tone import read_tone
from graphmind.core.chair.objections.wording import groups_of, stems
from graphmind.core.experiments.known import known_as
from graphmind.core.experiments.lexicon import load_lexicons
from graphmind.core.experiments.passages import key_of
from graphmind.core.models.linear import Features, bag, with_pairs
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.records.venues import conferences
from graphmind.core.works.names import is_coined, is_generic_name

LONGEST = 5  # Words. A longer run is a heading or a title.
WINDOW = 6  # Words on either side that are read with a name.

_NOT_PROSE = re.compile(r"\$[^$]{1,200}\$|https?://\S+|\[\w{1,4}\]")
_WORD = re.compile(r"(?:Dr\. ?)?[^\W_]+(?:(?:[-‑–]|\.(?=\d))[^\W_]+)*(?:\++(?!\w))?")
_PLACES = frozenset(
    "Table Tab Figure Fig Section Sec Eq Eqn Equation Theorem Lemma Appendix Line Algorithm".split()  # noqa: SIM905
)
_TELLING: tuple[Kind, ...] = ("novelty", "baseline", "dataset", "citation")
_OTHER_VENUES = ("NIPS", "KDD", "WSDM", "WWW", "SIGIR", "ICRA", "TMLR", "JMLR", "TPAMI", "arXiv")
_CLASSES = (" Methods", " Baselines", " Approaches", " Works", " Datasets", " Benchmarks")
_ADDRESSING = ("Please", "You")  # Ordinary in a review, though not in an abstract.


class Span(NamedTuple):
    start: int
    end: int


def spans_in(sentence: str) -> list[Span]:
    """As "Gemini 2.5 Pro", "Tree of Thoughts" and "iSTFTNet". Formulas and links hold none."""
    prose = _NOT_PROSE.sub(lambda match: "|" * len(match[0]), sentence)
    runs = (run for run in _runs(prose) if len(run) <= LONGEST)
    named = (run for run in runs if run[0][0].rstrip("s") not in _PLACES)
    spans = (Span(run[0].start(), run[-1].end()) for run in named)
    return [span for span in spans if _may_be_name(prose[span.start : span.end])]


def span_features(sentence: str, spans: Sequence[Span]) -> Iterator[Features]:
    """For each span: its spelling, how papers use it, and the words around it and its list."""
    if not spans:
        return
    scores: dict[Kind, float] = {**omission_scores(sentence), "novelty": read_tone(sentence)[1]}
    whole = {group for word in stems(sentence) for group in groups_of(word)}
    for members in _lists(sentence, spans):
        before = stems(sentence[: members[0].start])
        after = stems(sentence[members[-1].end :])
        usages = [_usage(sentence[slice(*span)]) for span in members]
        shared = {
            **_side("before", before[::-1]),
            **_side("after", after),
            **{str(kind): tanh(scores[kind] / 3) for kind in _TELLING},
            **bag("sentence ", sorted(whole)),
            f"list of {min(len(members), 3)}": 1.0,
        }
        for usage in usages:
            for feature, value in usage.items():
                shared[f"list {feature}"] = shared.get(f"list {feature}", 0) + value / len(members)
        for span, usage in zip(members, usages, strict=True):
            yield {**shared, **usage, **_spelling(sentence, span)}


def _may_be_name(words: str) -> bool:
    """Two letters are too ambiguous, "WSDM23" is a conference, and "RL Methods" are many."""
    if words.endswith(_CLASSES) or words.lower().startswith("non-"):
        return False
    venues = (*(conference.name for conference in conferences()), *_OTHER_VENUES)
    is_venue = words.rstrip("0123456789 -") in venues
    return not is_venue and (len(words) > 2 or words[-1].isdigit())


def _runs(prose: str) -> Iterator[list[re.Match[str]]]:
    run: list[re.Match[str]] = []
    for word in _WORD.finditer(prose):
        gap = prose[run[-1].end() : word.start()] if run else ""
        is_capitalised = word[0] != word[0].lower()
        is_version = word[0][0].isdigit() and len(word[0].partition(".")[0]) <= 2
        if run and (gap == " " or (gap == " of " and is_capitalised and run[-1][0].istitle())):
            if is_capitalised or (is_version and gap == " "):
                run.append(word)
                continue
            if word[0] == "of":
                continue
        if run:
            yield run
        opens = (
            not prose[max(0, word.start() - 4) : word.start()].rstrip(" *_")[-1:].strip(".:)-•#")
        )
        run = [word] if is_capitalised and not (opens and is_ordinary(word[0])) else []
    if run:
        yield run


def is_ordinary(word: str) -> bool:
    """Whether the word is usually written in lower case."""
    [[papers, capitalised, *_]] = load_lexicons(WEIGHTS)[0].log_counts([key_of(word)])
    return not is_coined(word) and bool(papers > capitalised + 1 or word in _ADDRESSING)


def _lists(sentence: str, spans: Sequence[Span]) -> Iterator[list[Span]]:
    """The names of one list, such as "A [1], B, and C", share its introduction and its fate."""
    members: list[Span] = []
    for span in spans:
        between = stems(sentence[members[-1].end : span.start]) if members else []
        if not {"and", "or", "xwork", "0", "et", "al"}.issuperset(between):
            yield members
            members = []
        members.append(span)
    if members:
        yield members


def _side(side: str, words: Sequence[str]) -> Features:
    """The words on one side of a list, the nearest first."""
    near = [group for word in words[:WINDOW] for group in groups_of(word)]
    return {
        f"{side} is {' '.join(words[:1])}": 1.0,
        f"{side} are {' '.join(words[:2])}": 1.0,
        **bag(f"{side} near ", with_pairs(words[:WINDOW]), 1.5),
        **bag(f"{side} near ", near, 1.5),
        **bag(f"{side} ", [*words, *(group for word in words for group in groups_of(word))], 1.5),
    }


def _usage(name: str) -> Features:
    """How often earlier papers use the name, and its first word, as data, a rival and so on."""
    keys = [key_of(name), key_of(name.split()[0].split("-")[0])]
    found = {f"known {at}": 1.0 for at, known in enumerate(known_as(name)) if known}
    for source, lexicon in enumerate(load_lexicons(WEIGHTS)):
        for part, (papers, *columns) in enumerate(lexicon.log_counts(keys).tolist()):
            found[f"papers {source} {part}"] = papers / 5
            for column, count in enumerate(columns):
                found[f"share {source} {part} {column}"] = count / (papers + 1)
    return found


def _spelling(sentence: str, span: Span) -> Features:
    name = sentence[slice(*span)]
    words, key = name.split(), key_of(name)
    facts = {
        "coined": is_coined(name),
        "generic": is_generic_name(words[-1]),
        "capitals": name.isupper(),
        "title case": name.istitle(),
        "digit": any(map(str.isdigit, name)),
        "opens": not stems(sentence[: span.start]),
        f"{len(words)} words": True,
        f"name {key}": True,
        f"follows {sentence[: span.start].rstrip()[-1:]}": True,
        f"precedes {sentence[span.end :].lstrip()[:1]}": True,
        f"next {' '.join(stems(sentence[span.end :][:20])[:1])}": True,
    }
    pieces = (f"<{key}>"[at : at + 4] for at in range(len(key) - 1))
    return {
        **{fact: 1.0 for fact, holds in facts.items() if holds},
        **bag("piece ", pieces),
        **bag(
            "word ", [group for word in stems(name.lower()) for group in (word, *groups_of(word))]
        ),
    }
