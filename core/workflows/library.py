"""Adding to the library of earlier work, searching it, and removing from it."""

import datetime as dt
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from graphmind.core.library import Added, Import, Library, formats, origins
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper
from graphmind.core.records.query import Query
from graphmind.core.support.errors import BadInput
from graphmind.core.support.jobs import Job, long_jobs
from graphmind.core.support.text import count
from graphmind.core.workflows import library_download, library_files, papers

JOB = library_download.JOB


def size() -> int:
    return len(Library.default())


def folder() -> Path:
    return Library.default().folder


def why_unusable() -> str | None:
    return Library.default().skip_reason()


def similar(query: Query, limit: int) -> list[Work]:
    """Undated works count only for a query that has no date either."""
    return Library.default().similar(query, limit, undated=query.before == dt.date.max)


def version() -> str:
    """Changes whenever the library does."""
    library = Library.default()
    return f"{library.folder} {library.version()}"


def start_import(files: Sequence[tuple[str, bytes]]) -> None:
    """Each file is a name and its content."""
    long_jobs.start(JOB, partial(_import, files))


def add_papers(paper_ids: Sequence[str]) -> Added:
    """Put the titles and abstracts of papers in the workspace into the library."""
    dossiers = [papers.get(id_) for id_ in paper_ids]
    if unread := [dossier.name for dossier in dossiers if dossier.as_read is None]:
        raise BadInput(f"“{unread[0]}” has not been read yet. Assess it first.")
    dated = [d.paper.but(date=d.choices.policy.date or d.paper.date) for d in dossiers]
    works, marks = map(formats.work_of, dated), [origins.of_paper(d.id) for d in dossiers]
    return Library.default().add(works, "Papers from the workspace", origins=marks)


def has_copies(paper_id: str) -> bool:
    """Whether a paper of the workspace is in the library, as a record or as a full text."""
    return Library.default().has_copies(_origins(paper_id))


def erase_copies(paper_id: str) -> list[Work]:
    """Erase all that the library took from a paper. Returns the works that held it."""
    return Library.default().erase_copies(_origins(paper_id))


def imports() -> list[Import]:
    return Library.default().imports()


def listed_by(import_id: int, limit: int = -1) -> list[Work]:
    return Library.default().listed_by(_import_numbered(import_id).id, limit)


def titled(words: str, limit: int = 10) -> list[Work]:
    """By id, DOI, arXiv id or some words of the title."""
    library = Library.default()
    return library.get([words.strip()]) or library.search_title(words, limit)


def with_full_text() -> list[Work]:
    return Library.default().with_full_text()


def remove_works(ids: Iterable[str]) -> int:
    return Library.default().remove(ids)


def remove_import(import_id: int) -> int:
    """Undo an import, and say how many works went. Those that another import lists stay."""
    library_download.forget(_import_numbered(import_id).name)
    return Library.default().remove_import(import_id)


def start_removal(remove: Callable[[], int]) -> None:
    """In the background, since removing a large import rewrites the catalogue."""

    def work(job: Job) -> None:
        job.report("Removing", 0.3)
        job.stage, job.fraction = f"{count(remove(), 'paper')} removed.", 1

    long_jobs.start(JOB, work)


def full_texts(works: Iterable[Work]) -> dict[str, Paper]:
    """The full texts of those of the works that have one, by their ids."""
    return Library.default().full_texts(works)


def text_of(work: Work) -> Paper:
    """The work's full text if the library has it, else its title and abstract."""
    return full_texts([work]).get(work.id) or Paper(title=work.title, abstract=work.abstract)


def _origins(paper_id: str) -> set[str]:
    dossier = papers.get(paper_id)
    return origins.of_any_copy(paper_id, *filter(None, [dossier.paper, dossier.as_read]))


def _import_numbered(import_id: int) -> Import:
    if found := next((entry for entry in imports() if entry.id == import_id), None):
        return found
    raise BadInput(f"The library has no import number {import_id}.")


def _import(files: Sequence[tuple[str, bytes]], job: Job) -> None:
    outcomes, failed = [], False
    for number, (name, content) in enumerate(files):
        job.report(f"Importing {name}", number / len(files))
        try:
            outcomes.append(f"{name}: {library_files.add_upload(name, content)}.")
        except BadInput as error:
            outcomes.append(str(error))
            failed = True
    if failed:
        raise BadInput("\n".join(outcomes))
    job.report("\n".join(outcomes), 1)
