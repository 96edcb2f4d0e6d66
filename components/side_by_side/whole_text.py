"""The whole of the earlier work, to read, to search and to take evidence from."""

from graphmind.components.notices import notify
from graphmind.components.open_paper.session import remember
from graphmind.components.read import component
from graphmind.core.records.assessment import Passage
from graphmind.core.records.graph import Node
from graphmind.core.records.paper import Quote
from graphmind.core.support.record import fingerprint
from graphmind.core.workflows import rulings
from graphmind.core.workflows.comparing import SideBySide


def whole_text(view: SideBySide, claim: Node | None) -> None:
    """Draw the work's text beside the claim, with the claim's evidence from it highlighted."""
    dossier, work = view.dossier, view.candidate.work
    attached = dossier.rulings.on(claim).evidence if claim else ()
    evidence = {fingerprint(p.sentence): p for p in attached if p.candidate.work.id == work.id}
    obstacle = _obstacle(view, claim)

    def apply(event: component.Event) -> None:
        match event:
            case {"type": "add", "text": text, "heading": heading} if claim:
                passage = view.selection(text, heading)
                remember(rulings.attach(dossier.id, claim, passage))
                notify(f"Added to your evidence ({passage.place}).")
            case {"type": "act", "node": id_} if claim and id_ in evidence:
                remember(rulings.detach(dossier.id, claim, evidence[id_]))

    quotes = {id_: Quote(text=p.sentence, section=p.section) for id_, p in evidence.items()}
    component.mount(
        "earlier-text",
        apply,
        paper=work.id,
        text=component.text_of(view.text, quotes),
        nodes=[_item(id_, passage, n) for n, (id_, passage) in enumerate(evidence.items(), 1)],
        selected=None,
        panel={
            "heading": "Evidence for this claim" if claim else "Evidence",
            "quote": claim.statement if claim else "",
            "hint": obstacle or "Select any passage of the earlier work to use it as evidence.",
            "action": "Remove",
        },
        offer=None if obstacle else {"lead": "", "kinds": {"evidence": "Use as evidence"}},
    )


def _obstacle(view: SideBySide, claim: Node | None) -> str:
    if claim is None:
        return "The paper has no claim yet to attach a passage to."
    if view.candidate.timing == "later":
        return "This work appeared after the submission, so it is no evidence against it."
    return ""


def _item(id_: str, passage: Passage, number: int) -> dict[str, object]:
    return {
        "id": id_,
        "kind": "claim",
        "name": f"Passage {number}",
        "tag": f"P{number}",
        "label": passage.sentence,
        "tags": [],
        "quote": passage.sentence,
        "place": passage.place,
    }
