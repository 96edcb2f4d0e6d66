"""Finding the works that the reviewer names, and adding them to a paper's related work."""

from collections.abc import Sequence

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.library import Library
from graphmind.core.records.neighbours import GROUP_NAMES, Stance, Work
from graphmind.core.records.paper import Reference
from graphmind.core.support.errors import BadInput, EditRefused, NotPermitted, ServiceUnavailable
from graphmind.core.support.identifiers import doi_key, parse_arxiv_id
from graphmind.core.support.settings import load_settings
from graphmind.core.support.text import fold
from graphmind.core.workflows import gates, papers
from graphmind.core.workflows.setup import make_sources
from graphmind.core.works.identity import same_work
from graphmind.core.works.references import ReferenceList

SUGGESTIONS = 5


def find_work(dossier: Dossier, text: str) -> Work:
    """By title, DOI or arXiv id: in the last run's results, the library, then online if allowed."""
    known = (candidate.work for candidate in dossier.found.candidates) if dossier.found else ()
    work = next((w for w in known if fold(w.title) == fold(text)), None) or _look_up(dossier, text)
    if dossier.works.is_version(work):
        raise NotPermitted("That may be a version of this very paper, so it is not shown.")
    return work


def suggest_works(dossier: Dossier, title: str) -> list[Work]:
    """Works in the library with a title like this one, but no version of the paper itself."""
    works = Library.default().search_title(title, SUGGESTIONS)
    return [work for work in works if not dossier.works.is_version(work)]


def add_work(shown: Dossier, work: Work, stance: Stance, replacing: Work | None = None) -> Dossier:
    """Add a work, or correct one that was added. It is one step to undo."""
    history = shown.choices.neighbour_edits
    edits = history.now.remove(replacing) if replacing else history.now
    without = shown.but(choices=shown.choices.but(neighbour_edits=history.then(edits)))
    present = edits.apply(without.works).neighbours
    if twin := next((n for n in present if same_work(n.work, work)), None):
        raise EditRefused(f"{twin.work.titled} is already here, under {GROUP_NAMES[twin.group]}.")
    if shown.works.is_version(work):
        raise NotPermitted(
            "That may be a version of this very paper, so it cannot count against it."
        )
    return papers.choose(shown, neighbour_edits=history.then(edits.add(work, stance)))


def citations_among(works: Sequence[Work]) -> dict[str, list[str]]:
    """For each work whose reference list the library holds, the others that it cites. By id."""
    texts = Library.default().full_texts(works)
    lists = {id_: ReferenceList(text.references) for id_, text in texts.items() if text.references}
    return {
        id_: [work.id for work in works if work.id != id_ and entries.sure_entry_for(work)]
        for id_, entries in lists.items()
    }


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
