"""The earlier works to read first, from the search and the paper's own bibliography together."""

import math
from collections.abc import Sequence

from graphmind.core.pipeline.reading_list.phrases import has_phrase
from graphmind.core.pipeline.reading_list.suggestions import explain, explain_use
from graphmind.core.pipeline.reading_list.techniques import Use
from graphmind.core.records.assessment import Finding, Suggestion
from graphmind.core.records.graph import PaperGraph
from graphmind.core.records.neighbours import Candidate
from graphmind.core.records.paper import Paper

LIMIT = 10
# From `graphmind train read-first`, in the order of `signals`.
WEIGHTS = (0.67, 2.03, -0.13, 0.72)
_UNRANKED = 50  # The place given to a work that the search did not return.
_UNRELATED = 0.25  # Under this similarity a work is not worth a reviewer's time.


def read_first(
    paper: Paper,
    graph: PaperGraph,
    candidates: Sequence[Candidate],
    findings: Sequence[Finding],
    uses: Sequence[Use] = (),
) -> tuple[Suggestion, ...]:
    """Best first. Every work given has been screened, and is not one that the reviewer excluded.

    A work that anticipates a claim leads. The last place goes to an uncited use of a method.
    """
    matched = [match.candidate for finding in findings for match in finding.matches]
    pool = {candidate.work.id: candidate for candidate in (*matched, *candidates)}
    leading = {f.matches[0].candidate.work.id for f in findings if f.overlap == "anticipated"}
    related = [c for key, c in pool.items() if c.similarity >= _UNRELATED or key in leading]
    best = sorted(related, key=lambda c: (c.work.id not in leading, -priority(c)))[:LIMIT]
    # A name that the listed titles already have is the paper's subject, or is covered.
    titles = " | ".join(candidate.work.title for candidate in best)
    others = [u for u in uses if not u.candidate.cited and not has_phrase(titles, u.name)][:1]
    return (
        *(explain(candidate, paper, findings) for candidate in best[: LIMIT - len(others)]),
        *(
            explain_use(use.candidate, use.name, graph.path_through(use.method.id), findings)
            for use in others
        ),
    )


def priority(candidate: Candidate) -> float:
    return math.fsum(w * signal for w, signal in zip(WEIGHTS, signals(candidate), strict=True))


def signals(candidate: Candidate) -> tuple[float, ...]:
    rank = _UNRANKED if candidate.rank is None else candidate.rank
    attended = candidate.treatment in ("compared", "discussed")
    return -math.log(2 + rank), candidate.similarity, bool(candidate.cited), attended
