"""Finding the works that the reviewer names, and adding them to a paper's related work."""

from collections.abc import Sequence

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.screening import Screen
from graphmind.core.library import Library
from graphmind.core.records.neighbours import GROUP_NAMES, Neighbourhood, Stance, Work
from graphmind.core.records.paper import Paper, Reference
from graphmind.core.support.errors import BadInput, EditRefused, NotPermitted, ServiceUnavailable
from graphmind.core.support.identifiers import doi_key, parse_arxiv_id, same_arxiv_id
from graphmind.core.support.settings import load_settings
from graphmind.core.support.text import fold
from graphmind.core.workflows import gates, papers
from graphmind.core.workflows.setup import make_sources
from graphmind.core.works.titles import closest_title

SUGGESTIONS = 5


def find_work(dossier: Dossier, text: str) -> Work:
    """By title, DOI or arXiv id: in the last run's results, the library, then online if allowed."""
    known = (candidate.work for candidate in dossier.found.candidates) if dossier.found else ()
    work = next((w for w in known if w.key == fold(text)), None) or _look_up(dossier, text)
    if _screen(dossier).is_version(work):
        raise NotPermitted("That may be a version of this very paper, so it is not shown.")
    return work


def suggest_works(dossier: Dossier, title: str) -> list[Work]:
    """Works in the library with a title like this one, but no version of the paper itself."""
    screen, works = _screen(dossier), Library.default().search_title(title, SUGGESTIONS)
    return [work for work in works if not screen.is_version(work)]


def add_work(shown: Dossier, work: Work, stance: Stance, replacing: Work | None = None) -> Dossier:
    """Add a work, or correct one that was added. It is one step to undo."""
    history = shown.choices.neighbour_edits
    edits = history.now.remove(replacing) if replacing else history.now
    present = edits.apply(shown.found or Neighbourhood(), shown.choices.added_works).neighbours
    if twin := next((n for n in present if n.work.key == work.key), None):
        raise EditRefused(f"{twin.work.titled} is already here, under {GROUP_NAMES[twin.group]}.")
    if _screen(shown).is_version(work):
        raise NotPermitted(
            "That may be a version of this very paper, so it cannot count against it."
        )
    return papers.choose(shown, neighbour_edits=history.then(edits.add(work, stance)))


def citations_among(works: Sequence[Work]) -> dict[str, list[str]]:
    """For each work whose reference list the library holds, the others that it cites. By key."""
    texts = Library.default().full_texts(works)
    return {
        key: [work.key for work in works if work.key != key and _cites(text, work)]
        for key, text in texts.items()
        if text.references
    }


def _cites(paper: Paper, work: Work) -> bool:
    """Only by its title or an id, as a doubtful link is worse than a missing one."""
    titles = [fold(reference.title) for reference in paper.references]
    return closest_title(work.key, titles) is not None or any(
        same_arxiv_id(work.arxiv_id, reference.arxiv_id)
        or bool(work.doi and work.doi.lower() == (reference.doi or "").lower())
        for reference in paper.references
    )


def _screen(dossier: Dossier) -> Screen:
    return Screen(dossier.paper, dossier.choices.policy)


def _look_up(dossier: Dossier, text: str) -> Work:
    gate = gates.for_paper(dossier.id)
    doi, arxiv_id = doi_key(text), parse_arxiv_id(text)
    title = "" if doi or arxiv_id else text.strip()
    reference = Reference(id="", title=title, doi=doi, arxiv_id=arxiv_id)
    skipped, outages = [], []
    for source in make_sources(load_settings(), gate):
        if reason := source.skip_reason():
            skipped.append(f"{source.name} was not asked: {reason}")
            continue
        try:
            if work := source.find([reference])[0]:
                return work
        except ServiceUnavailable as error:  # The next service may answer.
            outages.append(str(error))
    if outages:
        raise ServiceUnavailable(" ".join(outages))
    raise BadInput(" ".join([f"“{text}” was not found.", *skipped, "You can add it by hand."]))
