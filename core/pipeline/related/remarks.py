"""Gathers the sentences in which authors may position their work, with features for two models."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from graphmind.core.language.cues import OWN, ROUTINE, cue
from graphmind.core.language.words import stem
from graphmind.core.models.citations import FUNCTIONS, citation_features, function_chances
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.models.linear import Features, bag, tokenize, with_pairs
from graphmind.core.records.assessment import Relation
from graphmind.core.records.neighbours import Candidate
from graphmind.core.records.paper import Citation, Paper, Section
from graphmind.core.support.text import sentences
from graphmind.core.works.mentions import MentionFinder
from graphmind.core.works.names import method_name

LOOK_BACK = 2  # Sentences before a remark, in its paragraph, whose works it may mean.
_SENTENCE_LENGTH = range(40, 600)
_CLOSEST = cue(r"closest|most (closely )?(close|related|similar|relevant)|closely related")
_EXTENDS = cue(r"extend\w*|extension|generali[sz]es?|buil[dt]\w* (up)?on|improves? (up)?on")
# In a condition, "we" is anyone.
_SPEAKS_OF_OWN = cue(rf"(?<!whether )(?<!\bif ){OWN.pattern}", "ours", _CLOSEST.pattern)
_EARLIER_WORK = cue("prior|previous|existing|earlier|conventional|traditional|unlike")
_REVIEWS = re.compile(
    r"related|(prior|previous|existing) (\w+ ){0,2}(work|art|method|approach)|literature",
    re.IGNORECASE,
)
_REPORTS = re.compile(
    r"experiment|result|ablation|baseline|set-?up|data ?sets?|implementation|metric|future|limitat"
    r"|ethic|evaluation",
    re.IGNORECASE,
)


class Mention(NamedTuple):
    candidate: Candidate
    citation: Citation
    back: int  # How many sentences before the remark it stands.


@dataclass(frozen=True)
class Remark:
    """A sentence in the authors' own voice, near a mention of earlier work."""

    text: str
    own_name: str  # What the paper calls its own method, if anything.
    before: Sequence[str]
    after: str
    section: str
    reviews: bool  # Whether it stands in a review of related work.
    mentions: Sequence[Mention]  # The nearest of each work, and the nearest first.


def find_remarks(paper: Paper, candidates: Sequence[Candidate]) -> Iterator[Remark]:
    name = method_name(paper.title, paper.abstract, " ".join(s.text for s in paper.body))
    cited = MentionFinder(candidates, name)
    for section, reviews in _sections(paper):
        for lines in map(sentences, section.text.split("\n\n")):
            for i, line in enumerate(lines):
                is_own = _SPEAKS_OF_OWN.search(line) or (name and name in line)
                if not is_own or len(line) not in _SENTENCE_LENGTH:
                    continue
                before = lines[max(i - LOOK_BACK, 0) : i]
                mentions = _mentions([line, *reversed(before)], cited)
                is_near = any(mention.back < 2 for mention in mentions)
                if reviews or is_near or _EARLIER_WORK.search(line):
                    after = "".join(lines[i + 1 : i + 2])
                    yield Remark(line, name, before, after, section.heading, reviews, mentions)


def remark_features(remark: Remark) -> Features:
    """Its words and those before it, and what the nearest citations do."""
    text = remark.text.replace(remark.own_name, "our method") if remark.own_name else remark.text
    nearest = remark.mentions[0] if remark.mentions else None
    marker = nearest.citation.marker if nearest and not nearest.back else ""
    place = f"reviews {remark.reviews} nearest {nearest.back if nearest else None}"
    extends = _EXTENDS.search(text)
    flags = [
        place,
        f"first {not remark.before}",
        f"last {not remark.after}",
        f"closest {bool(_CLOSEST.search(text))}",
        f"extends {bool(extends and OWN.search(text[: extends.start()][-25:]))} {bool(marker)}",
        f"routine {bool(ROUTINE.search(text))}",
    ]
    features = {
        **citation_features(Citation(sentence=text, marker=marker, section=remark.section)),
        **bag("before ", _stems("".join(remark.before[-1:])), 0.8),
        **bag("opens ", with_pairs(_stems(text)[:7]), 0.8),
        **dict.fromkeys(flags, 1.0),
    }
    for back in (0, 1):
        if chances := [function_chances(m.citation) for m in remark.mentions if m.back == back]:
            features |= _functions(f"at {back}", np.max(chances, axis=0))
    return features


def mention_features(remark: Remark, relation: Relation, paper: Paper) -> list[Features]:
    """For each mention: where it stands, what its sentence does, and how the remark is worded."""
    titles = [mention.candidate.work.title for mention in remark.mentions]
    ours, said, *theirs = topic_vectors([f"{paper.title}. {paper.abstract}", remark.text, *titles])
    backs = [mention.back for mention in remark.mentions]
    rows: list[Features] = []
    for (candidate, citation, back), title in zip(remark.mentions, theirs, strict=True):
        side = "before" if back else "within"
        nearer = len({other for other in backs if other < back})
        flags = [
            f"back {back}",
            f"{side} {relation}",
            f"{side} {relation} cites {0 in backs}",
            f"back {back} nearer {nearer} cites {0 in backs}",
            f"{side} beside {min(backs.count(back), 5)}",
            f"{side} reviews {remark.reviews}",
            f"{side} named {citation not in candidate.citations}",
        ]
        rows.append(
            {f"{side} {name}": value / 2 for name, value in citation_features(citation).items()}
            | bag(f"{side} remark ", with_pairs(_stems(remark.text)[:12]))
            | _functions(side, function_chances(citation))
            | {"like the paper": 2 * float(title @ ours), "like the remark": float(title @ said)}
            | dict.fromkeys(flags, 0.8)
        )
    return rows


def _functions(prefix: str, chances: Iterable[float]) -> dict[str, float]:
    return {f"{prefix} {name}": float(p) for name, p in zip(FUNCTIONS, chances, strict=True)}


def _stems(text: str) -> list[str]:
    return list(map(stem, tokenize(text)))


def _mentions(lines: Sequence[str], cited: MentionFinder) -> list[Mention]:
    nearest: dict[str, Mention] = {}
    for back, line in enumerate(lines):
        for candidate, citation in cited.within(line):
            nearest.setdefault(candidate.work.id, Mention(candidate, citation, back))
    return list(nearest.values())


def _sections(paper: Paper) -> Iterator[tuple[Section, bool]]:
    """The body without its experiments, each with whether it reviews related work.

    A review in an appendix counts too. A subsection goes with its parent.
    """
    above: list[Section] = []
    for section in paper.sections:
        above = [*(parent for parent in above if parent.level < section.level), section]
        headings = " | ".join(parent.heading for parent in above)
        reviews, reports = bool(_REVIEWS.search(headings)), _REPORTS.search(headings)
        if "related" in headings.lower() or (not reports and (reviews or section.kind == "body")):
            yield section, reviews
