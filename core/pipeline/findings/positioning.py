"""Finds the sentences in which authors position their work, and the works that they mean."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from graphmind.core.language.cues import ROUTINE, cue
from graphmind.core.records.assessment import Relation
from graphmind.core.records.neighbours import Candidate
from graphmind.core.records.paper import Paper, Section
from graphmind.core.support.text import sentences
from graphmind.core.works.mentions import MentionFinder
from graphmind.core.works.names import method_name

MAX_PREDECESSORS = 3
MIN_SIMILARITY = 0.3  # Less like the paper than this, a cited work is a tool and no predecessor.
_WEIGHTS: dict[Relation, float] = {
    "closest": 0.35,
    "extends": 0.15,
    "differs": 0.12,
    "borrows": 0.0,
    "responds": -0.1,
}
_OURS = r"(ours?|this (paper|work|study)|the (present|proposed) \w+)"
_WE = rf"((?<!whether )(?<!\bif )we|{_OURS})"  # In a condition, "we" is anyone.
_SPEAKS_OF_OWN = cue(_WE, "closest|most (closely )?(related|similar|relevant)")
_CUES: dict[Relation, re.Pattern[str]] = {
    "closest": cue(
        rf"(closest|nearest|most (\w+ )?(close|related|similar|relevant))( \w+){{0,4}} to {_OURS}",
        r"(closest|most (closely )?(related|similar|relevant)) (prior |previous |existing )?"
        r"(works?|approach(es)?|methods?|papers?|stud(y|ies)) (is|are)",
        rf"(closely related|closer|very similar) to {_OURS}",
        rf"{_OURS} (\w+ )?is (most |more )?(closely related|closest|most \w+|close) to",
    ),
    "extends": cue(
        r"we (\w+ )?(extend|generali[sz]e|build (up)?on|improve (up)?on)",
        rf"{_OURS} (\w+ ){{0,3}}(extends|generali[sz]es|builds? (\w+ )?(up)?on|built (up)?on)",
        rf"{_WE}\b.*\b(an? (\w+ )?(extension|generali[sz]ation) of|as a special case)",
        rf"special case of {_OURS}",
        rf"^(building|built) (up)?on\b.*\b{_WE}",
    ),
    "differs": cue(
        r"(unlike|(in|by) contrast|contrary to|as opposed to|different(ly)? (from|to))"
        rf"\b.*\b{_WE}",
        rf"{_WE}\b.*\b(unlike|in contrast (to|with)|as opposed to|(differs?|departs?) (\w+ )?from)",
        rf"(differs?|different|distinct) (\w+ )?from {_OURS}",
        rf"{_OURS} (\w+ )?(differs|is (\w+ )?(different|distinct))",
        rf"contrasts with {_OURS}|different \w+ (than|from) {_OURS}",
        rf"(key|main|major|crucial) (difference|distinction)s?\b.*\b{_WE}",
        rf"(whereas|, while) {_WE}|which ours",
        rf"^(while|whereas|although)\b.*, {_WE}",
        rf"^(instead|in comparison|compared (to|with))\b.*\b{_WE}|we,? (instead|however)",
    ),
    "borrows": cue(
        rf"(inspired by|inspiration from)\b.*\b{_WE}|{_WE}\b.*\b(inspired by|inspiration from)",
        r"we (\w+ )?(adapt|borrow|adopt the idea)",
        rf"similar (in spirit )?to {_OURS}|{_OURS} (\w+ )?is (\w+ )?(similar|related) to",
        rf"like {_OURS}|more related to {_OURS}",
    ),
    "responds": cue(rf"(^|(?<=[,;:] ))({_OURS}|we (\w+ )?(propose|introduce|focus|address|show))"),
}
_ANSWERS = cue(  # What such a sentence cites itself is a tool, and not the work that it answers.
    r"^((in|by) contrast|instead|in comparison|however|differently),|^this contrasts",
    r"^(we|our \w+),? (instead|however|in contrast|differs?)(?! from)",
)
_POINTS_BACK = cue(
    _ANSWERS.pattern,
    r"(these|those|such|the above|aforementioned) ([\w-]+ ){0,2}"
    r"(works?|methods|approaches|models|studies|papers|efforts|techniques|algorithms|benchmarks)",
    r"(unlike|from|to|with|on) (these|them)(?=,)|their (work|approach|method|analysis)|theirs",
    r"^([\w,]+ ){0,4}(they|their)",
    r"(this|that) (\w+ )?(line|approach|method|idea|framework|result)",
)
_EARLIER_WORK = cue(
    r"(prior|previous|existing|earlier|past|conventional|traditional) ([\w-]+ ){0,3}"
    r"(works?|art|approaches|methods?|studies|research|models|benchmarks|analyses|results)",
    r"(unlike|in contrast to|different from) ([\w-]+ ){0,4}(methods|approaches|works|models)",
)
_SIGNPOST = cue(
    r"in (this|the next) section|(section|sec\.|appendix) [A-Z\d][\d.]*\.$",
    r"we (\w+ )?(review|refer)|future work|further work|situated at",
)
_REVIEWS = re.compile(
    r"related|(prior|previous|existing) (\w+ ){0,2}(work|art|method|approach)|literature",
    re.IGNORECASE,
)
_REPORTS = re.compile(
    r"experiment|result|ablation|baseline|set-?up|data ?sets?|implementation|metric|future|limitat"
    r"|ethic|evaluation",
    re.IGNORECASE,
)
_SENTENCE_LENGTH = range(40, 600)


@dataclass(frozen=True)
class Positioning:
    text: str  # With the sentence before it, where that names the works.
    section: str
    relation: Relation
    predecessors: tuple[Candidate, ...]
    context: str  # What it is about: its text, the sentences beside it, the works' titles.

    @property
    def similarity(self) -> float:
        """Of the paper and the closest work named."""
        return max((candidate.similarity for candidate in self.predecessors), default=0.0)

    @property
    def weight(self) -> float:
        """How much it tells a reviewer."""
        return _WEIGHTS[self.relation] + 0.5 * self.similarity


def find_positioning(paper: Paper, candidates: Sequence[Candidate]) -> list[Positioning]:
    name = method_name(paper.title, paper.abstract, " ".join(s.text for s in paper.body))
    cited = MentionFinder(candidates, name)
    return [
        remark
        for section, reviews in _sections(paper)
        for paragraph in section.text.split("\n\n")
        for remark in _in_paragraph(sentences(paragraph), section.heading, name, cited, reviews)
    ]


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


def _in_paragraph(
    lines: Sequence[str], section: str, name: str, cited: MentionFinder, reviews: bool
) -> Iterator[Positioning]:
    relations = [_relation(line, name, reviews=reviews) for line in lines]
    for i, (line, relation) in enumerate(zip(lines, relations, strict=True)):
        if relation is None:
            continue
        names_others = not _ANSWERS.search(line) and (relation != "responds" or ";" in line)
        start, end, works = i, i + 1, cited.within(line) if names_others else []
        if not works and _POINTS_BACK.search(line):
            back, works = _last_cited(lines[max(0, i - (4 if reviews else 1)) : i], cited)
            start -= back == 1
        if relation == "closest" and end < len(lines):  # The difference often follows.
            end += bool(relations[end] or _POINTS_BACK.search(lines[end]))
        close = [c for c in works if c.similarity >= MIN_SIMILARITY or relation == "closest"]
        is_contrast = reviews and relation in ("closest", "differs")
        if close or (not works and (is_contrast or _EARLIER_WORK.search(line))):
            named = tuple(sorted(close, key=lambda c: -c.similarity)[:MAX_PREDECESSORS])
            text = " ".join(lines[start:end])
            context = " ".join([text, *(candidate.work.title for candidate in named)])
            yield Positioning(text, section, relation, named, context)


def _last_cited(lines: Sequence[str], cited: MentionFinder) -> tuple[int, list[Candidate]]:
    """How many sentences back the last mention of a work is, and the works that it mentions.

    Where works are described one a sentence, what follows answers the last two.
    """
    found = [(back, cited.within(line)) for back, line in enumerate(reversed(lines), start=1)]
    mentions = [(back, works) for back, works in found if works][:2]
    if not mentions:
        return 0, []
    one_by_one = all(len(works) == 1 for _, works in mentions)
    meant = mentions if one_by_one else mentions[:1]
    return mentions[0][0], list(dict.fromkeys(c for _, works in meant for c in works))


@lru_cache(maxsize=2048)  # A run after an edit reads the same sentences.
def _relation(sentence: str, name: str, *, reviews: bool) -> Relation | None:
    """`reviews` says that it stands in a review of related work, where less is needed."""
    if len(sentence) not in _SENTENCE_LENGTH or _SIGNPOST.search(sentence):
        return None
    spoken = sentence.replace(name, "our method") if name else sentence
    if not _SPEAKS_OF_OWN.search(spoken):
        return None
    relation = next(
        (relation for relation, pattern in _CUES.items() if pattern.search(spoken)), None
    )
    if relation != "closest" and ROUTINE.search(sentence):
        return None
    return relation if reviews or relation != "responds" else None
