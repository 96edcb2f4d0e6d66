"""The novelty section of a review, as Markdown for OpenReview.

Every judgement in it is a ruling of the reviewer's. The machine's findings take no part.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.rulings import ClaimRuling, Novelty
from graphmind.core.export.escaping import escape, safe_link
from graphmind.core.records.assessment import Passage
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.support.text import listing, shorten, squeeze
from graphmind.core.works import dates

QUOTE_LENGTH = 180
_OVERALL = {
    "novel": "Overall, I find the work novel.",
    "not_novel": "Overall, I do not find the work novel.",
}
# How a ruling reads alone, and before the works that it rests on.
_WORDING: dict[Novelty, tuple[str, str]] = {
    "new": ("is new", "is new relative to"),
    "incremental": ("is incremental", "is incremental over"),
    "already_done": ("has already been done", "has already been done in"),
}
_GAPS = {
    "not_cited": "not cited",
    "mentioned": "only mentioned",
    "discussed": "discussed, but not compared with",
}


@dataclass
class _References:
    """Numbers works in the order in which they are first cited."""

    works: dict[str, Work] = field(default_factory=dict)

    def cite(self, candidates: Iterable[Candidate]) -> str:
        keys = [self.works.setdefault(c.work.id, c.work).id for c in candidates]
        numbers = sorted({list(self.works).index(key) + 1 for key in keys})
        return f"[{', '.join(map(str, numbers))}]"

    def entries(self) -> str:
        return "  \n".join(f"[{n}] {_entry(w)}" for n, w in enumerate(self.works.values(), 1))


def compose(dossier: Dossier) -> str:
    """Empty until something is ruled or pinned."""
    rulings, pinned = dossier.rulings.claims, dossier.rulings.pinned
    ruled = [ruling for ruling in rulings if ruling.novelty]
    if not (ruled or pinned):
        return ""
    references = _References()
    judgements = [_judgement(ruling, n, references) for n, ruling in enumerate(ruled, 1)]
    unruled = "; ".join(_name(ruling) for ruling in rulings if not ruling.novelty)
    missing = [c for c in pinned if c.overlooked]
    parts = {
        "Novelty": " ".join([_OVERALL.get(dossier.choices.own_verdict, ""), *judgements]).strip(),
        "Not assessed": _sentence(unruled),
        "Missing comparisons": " ".join(_missing_comparisons(missing, references)),
        "Also relevant": _sentence("; ".join(_others(pinned, references))),
        "Questions for the authors": " ".join(_questions(ruled, missing, references)),
    }
    paragraphs = [f"**{name}.** {text.rstrip()}" for name, text in parts.items() if text]
    return "\n\n".join(filter(None, [*paragraphs, references.entries()]))


def as_written(dossier: Dossier) -> str:
    """The reviewer's own version, if they have edited it."""
    draft = dossier.choices.rulings.draft
    return draft.text if draft else compose(dossier)


def _judgement(ruling: ClaimRuling, number: int, references: _References) -> str:
    assert ruling.novelty
    alone, with_works = _WORDING[ruling.novelty]
    evidence = _earlier_evidence(ruling)
    said = f"{with_works} {references.cite(p.candidate for p in evidence)}" if evidence else alone
    ending = "." if ruling.novelty == "new" else _quotation(evidence, references)
    note = squeeze(ruling.note)  # The reviewer's own Markdown, which may hold formulas.
    return f"({number}) {_name(ruling)} {said}{ending} {_sentence(note)}".rstrip()


def _quotation(evidence: Sequence[Passage], references: _References) -> str:
    """Ends the sentence that cites `evidence`, with one passage so that the section stays short."""
    quotable = [p for p in evidence if p.verified and p.place != "Title"]
    if not quotable:
        return "."
    passage = next((p for p in quotable if p.section or p.page), quotable[0])
    source = references.cite([passage.candidate])
    lead = ", which" if source == references.cite(p.candidate for p in evidence) else f". {source}"
    words = escape(shorten(passage.sentence, QUOTE_LENGTH))
    return f"{lead} states ({escape(passage.place)}): “{words}”"


def _missing_comparisons(missing: Sequence[Candidate], references: _References) -> Iterator[str]:
    for treatment, gap in _GAPS.items():
        if works := [c for c in missing if c.treatment == treatment]:
            yield f"{references.cite(works)} {'is' if len(works) == 1 else 'are'} {gap}."


def _others(pinned: Sequence[Candidate], references: _References) -> Iterator[str]:
    """Pinned works that nothing above has cited."""
    left = [c for c in pinned if c.work.id not in references.works]
    if earlier := [c for c in left if c.came_first]:
        yield references.cite(earlier)
    for timing in ("concurrent", "later"):
        if works := [c for c in left if c.timing == timing]:
            yield f"{references.cite(works)} ({timing} work)"


def _questions(
    ruled: Sequence[ClaimRuling], missing: Sequence[Candidate], references: _References
) -> Iterator[str]:
    gains = [
        f"({number}) add to {references.cite(p.candidate for p in evidence)}"
        for number, ruling in enumerate(ruled, 1)
        if ruling.novelty != "new" and (evidence := _earlier_evidence(ruling))
    ]
    if gains:
        yield f"What does {listing(gains)}?"
    if missing:
        yield f"Can you compare with {references.cite(missing)}, or say why that does not apply?"


def _earlier_evidence(ruling: ClaimRuling) -> list[Passage]:
    """Work that did not come first is never held against a claim."""
    return [passage for passage in ruling.evidence if passage.candidate.came_first]


def _name(ruling: ClaimRuling) -> str:
    """In italics, as a label is no quotation."""
    return f"*{escape(ruling.claim.label.rstrip('.'))}*"


def _entry(work: Work) -> str:
    fields = work.byline, work.title, dates.when(work) if work.year or work.date else ""
    text = " ".join(_sentence(escape(field)) for field in fields if field)
    return f"{text} <{link}>" if (link := safe_link(work)) else text


def _sentence(text: str) -> str:
    return text if not text or re.search(r"[.?!][\"”’)]?$", text) else f"{text}."
