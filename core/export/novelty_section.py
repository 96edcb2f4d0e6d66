"""Writes the novelty section of a review, as Markdown for OpenReview.

Every judgement and request in it is the reviewer's. The machine's findings take no part, but for
the questions and the references that the reviewer chose.
"""

from collections.abc import Iterable, Iterator, Sequence

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.rulings import ClaimRuling, Novelty
from graphmind.core.export.citing import Bibliography, as_sentence, method_of
from graphmind.core.export.escaping import escape
from graphmind.core.export.reference_checks import review_paragraph
from graphmind.core.language.clauses import quotable_part
from graphmind.core.records.assessment import Passage
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import Candidate, Timing
from graphmind.core.records.questions import Question
from graphmind.core.support.text import listing, squeeze

QUESTIONS = "**Questions for the authors**"
REFERENCES = "**References**"
_OVERALL = {
    "novel": "Overall, I find the work novel.",
    "not_novel": "Overall, I do not find the work novel.",
}
# How a ruling reads alone, and before the works that it rests on.
_WORDING: dict[Novelty, tuple[str, str]] = {
    "new": ("I find this new", "I find this new relative to"),
    "incremental": ("I find this incremental", "I find this incremental over"),
    "already_done": ("I believe this has already been done", "This has already been done in"),
}
_NOT_EARLIER: dict[Timing, str] = {"concurrent": "concurrent work", "later": "later work"}


def compose(dossier: Dossier) -> str:
    """The section that the reviewer's decisions give. Empty until there is one."""
    rulings = dossier.rulings
    ruled = [ruling for ruling in rulings.claims if ruling.novelty]
    evidence = (passage.candidate for ruling in ruled for passage in ruling.evidence)
    asked = dossier.asked
    asked_about = (candidate for question in asked for candidate in question.works)
    names = Bibliography([*evidence, *rulings.cite, *rulings.compare, *asked_about])
    paragraphs = [
        _OVERALL.get(dossier.choices.own_verdict, ""),
        *(_paragraph(ruling, ruled[:at], names) for at, ruling in enumerate(ruled)),
        " ".join(_requests(rulings.cite, rulings.compare, names)),
        _questions(asked, names),
        review_paragraph(dossier.queried_references),
        names.entries() and f"{REFERENCES}\n\n{names.entries()}",
    ]
    return "\n\n".join(filter(None, paragraphs))


def as_written(dossier: Dossier) -> str:
    """The reviewer's own version if they have edited it, else the composed one."""
    draft = dossier.choices.rulings.draft
    return draft.text if draft else compose(dossier)


def _paragraph(ruling: ClaimRuling, above: Sequence[ClaimRuling], names: Bibliography) -> str:
    """The claim, the ruling with its evidence, and the reviewer's reason."""
    not_earlier = [p.candidate for p in ruling.evidence if not p.candidate.came_first]
    sentences = [
        _claim(ruling.claim, "The authors also write" if above else "The authors write"),
        *_judgement(ruling, names, {p.sentence for other in above for p in other.evidence}),
        as_sentence(squeeze(ruling.note)),  # The reviewer's own Markdown, which may hold formulas.
        *(
            f"See also {works}, which I count as {kind}."
            for works, kind in _by_timing(not_earlier, names)
        ),
    ]
    return " ".join(filter(None, sentences))


def _claim(claim: Node, opening: str) -> str:
    """The claim in the authors' words, or in italics where the words are not theirs."""
    if claim.edited or not (claim.quote and claim.quote.verified):
        return f"One claim is *{escape(claim.label.rstrip('.'))}*."
    return f"{opening}: {_quotation(claim.quote.text, claim.quote.section, claim.quote.page)}"


def _judgement(ruling: ClaimRuling, names: Bibliography, said: set[str]) -> Iterator[str]:
    """The ruling and its passages, but for those in `said`, which an earlier paragraph quotes.

    Work that did not come first is never held against a claim.
    """
    assert ruling.novelty
    alone, before_works = _WORDING[ruling.novelty]
    evidence = [passage for passage in ruling.evidence if passage.candidate.came_first]
    works = {passage.candidate.work.id: passage.candidate for passage in evidence}
    judged = f"{before_works} {_listed(works.values(), names)}" if works else alone
    quoted = [p for p in evidence if p.verified and p.place != "Title" and p.sentence not in said]
    if len(works) == 1 and quoted:
        first, *quoted = quoted
        yield f"{judged}, {'who' if _goes_by_authors(first.candidate) else 'which'} {_says(first)}"
    else:
        yield f"{judged}."
    for passage in quoted:
        name = escape(method_of(passage.candidate)) or names.name(passage.candidate)
        yield f"{name} {'also ' * (len(works) == 1)}{_says(passage)}"


def _says(passage: Passage) -> str:
    verb = "write" if len(passage.candidate.work.authors) > 1 else "writes"
    section = passage.section or ("" if passage.page else "Abstract")
    quotation = _quotation(passage.sentence, section, passage.page)
    return f"{verb if _goes_by_authors(passage.candidate) else 'states'}: {quotation}"


def _goes_by_authors(candidate: Candidate) -> bool:
    return bool(candidate.work.authors and not method_of(candidate))


def _quotation(sentence: str, section: str, page: int | None) -> str:
    """A whole sentence or clause with its place, as the end of a sentence."""
    place = "abstract" if section == "Abstract" else f"p. {page}" if page else section
    words = escape(quotable_part(squeeze(sentence)).rstrip(".;, "))
    return f"“{words}” ({escape(place)})." if place else f"“{words}”."


def _requests(
    cite: Sequence[Candidate], compare: Sequence[Candidate], names: Bibliography
) -> Iterator[str]:
    """What the reviewer asks for. For work that did not come first it is only a suggestion."""
    if earlier := [candidate for candidate in cite if candidate.came_first]:
        yield f"The paper should cite {_listed(earlier, names)}."
    if earlier := [candidate for candidate in compare if candidate.came_first]:
        yield f"Please compare with {_listed(earlier, names)}, or explain why this is not needed."
    for works, kind in _by_timing(cite, names):
        yield f"I suggest citing {works}, though I count that as {kind}."
    for works, kind in _by_timing(compare, names):
        yield f"A comparison with {works} would be welcome, though I count that as {kind}."


def _questions(asked: Sequence[Question], names: Bibliography) -> str:
    lines = [f"{n}. {question.worded(names.name, escape)}" for n, question in enumerate(asked, 1)]
    return "\n".join([QUESTIONS, "", *lines]) if lines else ""


def _by_timing(candidates: Sequence[Candidate], names: Bibliography) -> Iterator[tuple[str, str]]:
    """The names of the concurrent works and of the later ones, each with what to call them."""
    for timing, kind in _NOT_EARLIER.items():
        if works := {c.work.id: c for c in candidates if c.timing == timing}:
            yield _listed(works.values(), names), kind


def _listed(candidates: Iterable[Candidate], names: Bibliography) -> str:
    return listing([names.name(candidate) for candidate in candidates])
