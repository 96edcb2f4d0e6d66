"""Earlier works joined to the claims that they bear on, and to the works that they cite."""

from collections.abc import Iterator, Mapping, Sequence

import streamlit as st

from graphmind.components import canvas
from graphmind.components.canvas import Card, Link, Zone
from graphmind.components.open_paper.editing import select, selected
from graphmind.components.open_paper.marks import work_tags
from graphmind.components.structure.views import node_tags
from graphmind.core.dossier.claim_map import ClaimMap, Ground, claim_map
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.neighbours import Candidate
from graphmind.core.workflows import related

_ZONES = [
    Zone("claim", "Claims", "No claims were found."),
    Zone("works", "Earlier work", "No work was found to bear on a claim."),
]
_WIDTHS: dict[Ground, float] = {"attached": 2.8, "overlap": 2.8, "named": 1.6, "suggested": 1.1}


def claims_view(dossier: Dossier) -> None:
    mapped = claim_map(dossier)
    cites = related.citations_among([candidate.work for candidate in mapped.works])
    claim_ids = [claim.id for claim in mapped.claims]
    chosen = selected("work") or selected("node")
    if chosen not in (*claim_ids, *(candidate.work.id for candidate in mapped.works)):
        chosen = None
    links = list(_links(mapped, cites, chosen))
    lit = {chosen, *(end for link in links if link.lit for end in (link.source, link.target))}

    def card(id_: str, zone: str, label: str, tags: list[tuple[str, str]], kind: str = "") -> Card:
        return Card(id_, zone, label, kind, tags=tags, dimmed=bool(chosen) and id_ not in lit)

    def choose(event: canvas.Event) -> None:
        is_claim = event["node"] in claim_ids
        select("node", event["node"] if is_claim else None)
        select("work", None if is_claim else event["node"])

    tags_of = node_tags(dossier)
    cards = [card(c.id, "claim", c.label, tags_of(c)) for c in mapped.claims]
    cards += [
        card(c.work.id, "works", c.work.title, _tags(c), "uncited" if c.cited is False else "")
        for c in mapped.works
    ]
    canvas.draw("claims", _ZONES, cards, links, chosen, choose)
    st.caption(
        "A thick line is a close passage or your own evidence, a thin one a predecessor that the "
        "authors name, and a dashed one a work to read. An arrow leads from a work to one that it "
        f"cites, which takes its full text: you have that for {len(cites)} of {len(mapped.works)}."
    )


def _links(
    mapped: ClaimMap, cites: Mapping[str, Sequence[str]], chosen: str | None
) -> Iterator[Link]:
    rows = {candidate.work.id: row for row, candidate in enumerate(mapped.works)}

    def look(*ends: str) -> tuple[bool, bool]:
        return chosen in ends, bool(chosen) and chosen not in ends

    for claim_id, work_id, ground in mapped.bearings:
        lit, dimmed = look(claim_id, work_id)
        width, dashed = _WIDTHS[ground], ground == "suggested"
        yield Link(claim_id, work_id, width=width, dashed=dashed, lit=lit, dimmed=dimmed)
    for work_id, cited in cites.items():
        for other in cited:
            lit, dimmed = look(work_id, other)
            ends, arc = (work_id, other), rows[other] - rows[work_id]
            yield Link(*ends, ("right", "right"), arrow=True, lit=lit, dimmed=dimmed, arc=arc)


def _tags(candidate: Candidate) -> list[tuple[str, str]]:
    tags: list[tuple[str, str]] = [(str(candidate.work.year or "Undated"), "")]
    return [*tags, *work_tags(candidate)]
