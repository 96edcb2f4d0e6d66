"""Chooses the works to read: the closest that the paper cites, and close ones that it does not."""

from collections.abc import Sequence
from typing import NamedTuple

from graphmind.core.dossier.reading_list import READ_FIRST, closest
from graphmind.core.pipeline.findings.bearing import BearingJudge
from graphmind.core.pipeline.reading_list.phrases import has_phrase
from graphmind.core.pipeline.reading_list.suggestions import explain, explain_use
from graphmind.core.pipeline.reading_list.techniques import Use
from graphmind.core.pipeline.related.ranking import Ranking
from graphmind.core.records.assessment import Finding, Suggestion
from graphmind.core.records.graph import PaperGraph
from graphmind.core.records.neighbours import Candidate
from graphmind.core.works.identity import distinct

_READ_NEXT = 30
_NEXT_CITED = 0.35  # Their share of those. Reviewers mostly object with uncited work.
_FINDS_A_CLAIM = 2  # Of its own search's finds, so many are ranked with the rest.
_UNRELATED = 0.25  # Under this topic similarity a work is not even offered behind "more".


class ReadingList(NamedTuple):
    first: list[Suggestion]
    next: list[Suggestion]


def reading_list(
    ranking: Ranking,
    bearing: BearingJudge,
    graph: PaperGraph,
    candidates: Sequence[Candidate],
    findings: Sequence[Finding],
    uses: Sequence[Use] = (),
) -> ReadingList:
    """The works above the cut-off, and the next best. All have been screened and are not dismissed.

    A work that anticipates a claim leads. An uncited use of a method's name in another subject may
    be a mere namesake, so it only leads the next best.
    """
    matched = [m.candidate for finding in findings for m in finding.matches[:_FINDS_A_CLAIM]]
    finds = [c for c in distinct([*candidates, *matched])[len(candidates) :] if not c.cited]
    pool = [*candidates, *ranking.uncited(finds)]
    leading = distinct(f.matches[0].candidate for f in findings if f.overlap == "anticipated")
    close = [c for c in distinct([*leading, *pool])[len(leading) :] if c.close]
    first = [*leading, *closest(close, READ_FIRST - len(leading))]
    # A name that the listed titles already have is the paper's subject, or is covered.
    titles = " | ".join(candidate.work.title for candidate in first)
    used = [u for u in uses if not u.candidate.cited and not has_phrase(titles, u.name)][:1]
    listed = {c.work.id for c in (*first, *(use.candidate for use in used))}
    others = [c for c in pool if c.work.id not in listed and c.similarity >= _UNRELATED]
    rest = closest(others, _READ_NEXT - len(used), _NEXT_CITED)
    return ReadingList(
        first=list(explain(first, ranking.paper, bearing, findings)),
        next=[
            *(explain_use(use, graph, findings) for use in used),
            *explain(rest, ranking.paper, bearing, findings),
        ],
    )
