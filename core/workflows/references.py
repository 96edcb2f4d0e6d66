"""Checking the references of a file, and adding an entry to a stored paper's review."""

from pathlib import Path
from typing import NamedTuple

from graphmind.core import reading
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.rulings import CheckedEntry
from graphmind.core.pipeline.references import check_references, discreet
from graphmind.core.records.neighbours import ReferenceCheck
from graphmind.core.store.workspace import paper_id
from graphmind.core.support.errors import BadInput
from graphmind.core.support.text import encodable
from graphmind.core.workflows import gates, paper_files, papers
from graphmind.core.workflows.setup import make_sources
from graphmind.core.works.screen import Screen


class CheckedFile(NamedTuple):
    checks: list[ReferenceCheck]  # One for each entry, in the file's order.
    warnings: list[str]


def check_file(source: str, options: paper_files.Options) -> CheckedFile:
    """Check a .bib file, or the reference list of any paper that can be assessed."""
    if (path := Path(source)).suffix.lower() in (".bib", ".bibtex"):
        from graphmind.core.reading.latex.bib_file import read_bib_file

        file, paper = paper_files.PaperFile(encodable(path.name), reading.file_content(path)), None
        entries = tuple(read_bib_file(file.content, file.name))
    else:
        paper = paper_files.read(file := paper_files.load(source, options))
        entries = paper.references
    if not entries:
        raise BadInput(f"No references were read from {file.name}.")
    policy = options.policy(public=file.public)
    gate = gates.for_user(paper_id(file.content), file.name, policy.sharing)
    sources = make_sources(options.settings, gate)
    checked, outages = check_references(entries, sources)
    checks = [outcome.check for outcome in checked]
    if paper:
        screen = Screen(paper, policy)
        checks = [discreet(check, screen) for check in checks]
    return CheckedFile(checks, list(filter(None, [sources[0].skip_reason(), *outages])))


def add_to_review(paper_id: str, entry: CheckedEntry) -> Dossier:
    return papers.change(
        paper_id, lambda now: now.choices.but(rulings=now.choices.rulings.query(entry))
    )


def take_out(paper_id: str, entry: CheckedEntry) -> Dossier:
    return papers.change(
        paper_id, lambda now: now.choices.but(rulings=now.choices.rulings.unquery(entry))
    )
