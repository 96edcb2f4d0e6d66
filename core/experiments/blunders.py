"""Overrules the networks where a wrong answer would embarrass a reviewer who repeats it."""

from graphmind.core.experiments.candidates import FUNCTION_WORDS, Candidate, Span
from graphmind.core.experiments.cells import fills_cell
from graphmind.core.experiments.evidence import Evidence
from graphmind.core.experiments.known import usual_kinds
from graphmind.core.experiments.network import Matrix
from graphmind.core.experiments.passages import Grid, key_of, split_words
from graphmind.core.records.experiments import KINDS
from graphmind.core.works.names import is_coined

BASELINE, DATASET, OWN = (KINDS.index(kind) + 1 for kind in ("baselines", "datasets", "own"))
MIN_HEADINGS = 2  # An uncited method with this many sections of its own is the paper's.
_PROPOSES = ("propose", "introduce", "present", "call", "called", "dubbed", "named", "termed")
_TURNS = FUNCTION_WORDS - {"a", "an", "the"}  # After one of these, a name is something else.


def without_blunders(evidence: Evidence, probabilities: Matrix) -> Matrix:
    """The paper's method and its variants are no baselines, and a metric or model no data set."""
    chances = probabilities.copy()
    candidates = evidence.candidates
    for i in (chances[:, DATASET] > 0.1).nonzero()[0]:
        kinds = usual_kinds(candidates[i].name)
        if "data" not in kinds and kinds & {"measure", "model"}:
            chances[i, DATASET] = 0
    rivals = [i for i in (chances[:, BASELINE] > 0.1).nonzero()[0] if not evidence.references[i]]
    for i in rivals:
        if _is_claimed(candidates[i]):
            chances[i, OWN] += chances[i, BASELINE]
            chances[i, BASELINE] = 0
    if not (chances[:, OWN] > 0.5).any():
        for i in (chances[:, DATASET] < 0.5).nonzero()[0]:
            if not evidence.references[i] and _is_proposed_row(candidates[i]):
                chances[i] = 0
                chances[i, OWN] = 1
    own = {candidates[i].key for i in (chances[:, OWN] > 0.5).nonzero()[0]}
    cells = (p for p in evidence.passages if p.grid and "ours" in (w.key for w in p.words))
    ours = {(cell.grid, cell.form == "header") for cell in cells if cell.grid}
    for i in rivals:
        if _is_variant(candidates[i], own) or _heads_results(candidates[i], ours):
            chances[i, BASELINE] = 0
    return chances


def _is_claimed(candidate: Candidate) -> bool:
    """Whether the paper proposes it, marks it "(ours)", or names its method's sections after it."""
    spans = candidate.spans
    headings = sum(s.passage.form == "heading" and s.passage.zone == "method" for s in spans)
    is_new = is_coined(candidate.name) and not usual_kinds(candidate.name)
    is_marked = any(
        fills_cell(span) and [w.key for w in span.passage.words[span.end :] if w.key] == ["ours"]
        for span in spans
    )
    is_proposed = not candidate.name.islower() and any(map(_is_proposed, spans))
    return is_marked or is_proposed or (is_new and headings >= MIN_HEADINGS)


def _is_proposed_row(candidate: Candidate) -> bool:
    """Whether the abstract proposes it and a table has it, however common its name has become."""
    rows = (span for span in candidate.spans if span.passage.form != "header")
    is_proposed = not candidate.name.islower() and any(map(_is_proposed, candidate.spans))
    return is_proposed and any(map(fills_cell, rows))


def _is_proposed(span: Span) -> bool:
    """Whether it stands in the abstract as in "We propose a new network, the Transformer"."""
    before = (word.key for word in reversed(span.passage.words[: span.start]))
    nearest = next((key for key in before if key in _PROPOSES or key in _TURNS), None)
    return span.passage.zone == "abstract" and nearest in _PROPOSES


def _is_variant(candidate: Candidate, own: set[str]) -> bool:
    """Whether it is "Sift-small" beside Sift, or the tables have it only as part of an ablation."""
    words = split_words(candidate.name.replace("-", " "))
    if len(words) > 1 and not {"ours", *own}.isdisjoint(map(key_of, words)):
        return True
    ablated = [
        "ablat" in passage.grid.caption[:80].lower()
        or "".join(word.key for word in passage.words[:start]).endswith(("wo", "without"))
        for passage, start, _ in candidate.spans
        if passage.grid
    ]
    return bool(ablated) and all(ablated)


def _heads_results(candidate: Candidate, ours: set[tuple[Grid, bool]]) -> bool:
    """Whether it only heads columns of tables that have the methods in their rows."""
    grids = [(s.passage.grid, s.passage.form) for s in candidate.spans if fills_cell(s)]
    return bool(grids) and all(
        form == "header" and (grid, False) in ours and (grid, True) not in ours
        for grid, form in grids
    )
