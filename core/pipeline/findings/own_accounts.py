"""The authors' own account of each claim: where they say how it stands to earlier work."""

import re
from collections.abc import Sequence

import numpy as np

from graphmind.core.models.terms import likeness
from graphmind.core.pipeline.related.positioning import Positioning, find_positioning
from graphmind.core.records.assessment import OwnAccount
from graphmind.core.records.graph import Node, PaperGraph
from graphmind.core.records.neighbours import Candidate
from graphmind.core.records.paper import Paper
from graphmind.core.support.text import sentences

MAX_ACCOUNTS = 3
MAX_CLAIMS = 2  # For one sentence.
LINK_NEEDED = 0.25
SECTION_BONUS = 0.12  # For standing in the section that explains the claim's method.
CLOSE_WORK = 0.55
NEARLY_AS_CLOSE = 0.92


def find_own_accounts(
    paper: Paper, graph: PaperGraph, candidates: Sequence[Candidate]
) -> dict[str, tuple[OwnAccount, ...]]:
    """By claim id, the most telling first. A sentence goes to the claims that it is most about."""
    claims = graph.of_type("claim")
    counting = tuple(candidate for candidate in candidates if candidate.timing != "later")
    remarks = find_positioning(paper, counting) if claims else []
    if not remarks:
        return dict.fromkeys((claim.id for claim in claims), ())
    links = np.array([_links(claim, graph, remarks) for claim in claims])
    for i, remark in enumerate(remarks):
        # A remark on close work that fits no one claim is about the paper, and so its main claim.
        is_adrift = links[:, i].max() < LINK_NEEDED and remark.similarity >= CLOSE_WORK
        if remark.relation == "closest" or is_adrift:
            links[0, i] = max(links[:, i].max(), LINK_NEEDED)
    belongs = (links >= LINK_NEEDED) & (links >= NEARLY_AS_CLOSE * links.max(axis=0))
    belongs &= (-links).argsort(axis=0).argsort(axis=0) < MAX_CLAIMS
    accounts = {}
    for claim, row, mask in zip(claims, links, belongs, strict=True):
        ranked = sorted(np.flatnonzero(mask), key=lambda i: -row[i] - remarks[i].weight)
        accounts[claim.id] = tuple(
            OwnAccount(
                quote=paper.quote(remark.text),
                relation=remark.relation,
                predecessors=remark.predecessors,
            )
            for remark in _without_repeats([remarks[i] for i in ranked])
        )
    return accounts


def _links(claim: Node, graph: PaperGraph, remarks: Sequence[Positioning]) -> list[float]:
    """How much each remark is about the claim or about one of its methods."""
    methods = graph.children(claim.id)
    with_methods = " ".join(f"{node.label}. {node.statement}" for node in (claim, *methods))
    alike = likeness([claim.statement, with_methods], [remark.context for remark in remarks])
    sections = {method.quote.section for method in methods if method.quote}
    sections = {name for name in sections if not re.search("abstract|introduction", name, re.I)}
    return [
        float(score) + SECTION_BONUS * (remark.section in sections)
        for remark, score in zip(remarks, alike.mean(axis=0), strict=True)
    ]


def _without_repeats(ranked: Sequence[Positioning]) -> list[Positioning]:
    """The first few. Each after the first names a new work, or says something new of one."""
    kept: list[Positioning] = []
    said: set[tuple[str, str]] = set()
    for remark in ranked:
        says = {(remark.relation, candidate.work.id) for candidate in remark.predecessors}
        is_quoted = any(set(sentences(remark.text)) & set(sentences(k.text)) for k in kept)
        if not kept or (says - said and not is_quoted):
            kept.append(remark)
            said |= says
    return kept[:MAX_ACCOUNTS]
