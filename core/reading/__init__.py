"""From a file to a Paper. Each reader is imported when its format turns up."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from graphmind.core.records.paper import Paper, Reference
from graphmind.core.support.errors import BadInput
from graphmind.core.support.markup import plain_text
from graphmind.core.support.text import shorten, squeeze

SUFFIXES = (".pdf", ".tex", ".zip", ".tar", ".gz", ".tgz", ".md", ".markdown", ".txt")
MAX_FILE_BYTES = 100 * 2**20


def read_bytes(data: bytes, name: str) -> Paper:
    """Read a paper in any format. The content decides which, and `name` is for messages."""
    from graphmind.core.reading.formats import read_any

    _check_size(len(data), name)
    return _with_warnings(read_any(data, name))


def read_path(path: Path) -> Paper:
    """Read a file or a LaTeX folder. A .tex file finds its inputs in its own folder."""
    from graphmind.core.reading.formats import read_any, read_folder

    with _failure_reported(path):
        if path.is_dir():
            return _with_warnings(read_folder(path))
        return _with_warnings(read_any(file_content(path), path.name, folder=path.parent))


def file_content(path: Path) -> bytes:
    """A file's bytes, unless it is over the size limit."""
    with _failure_reported(path), path.open("rb") as file:
        _check_size(path.stat().st_size, path.name)
        data = file.read(MAX_FILE_BYTES + 1)  # A pipe or a device has no size.
    _check_size(len(data), path.name)
    return data


def read_markdown(text: str) -> Paper:
    """Read Markdown or plain text, as people and PDF converters write it."""
    from graphmind.core.reading.markdown import parse_markdown

    return _with_warnings(parse_markdown(text))


def from_abstract(title: str, abstract: str) -> Paper:
    """A paper of which only the title and the abstract are known."""
    from graphmind.core.reading.hidden import drop_invisible

    if not title.strip() or not abstract.strip():
        raise BadInput("Give both a title and an abstract.")
    (title, in_title), (abstract, in_abstract) = drop_invisible(title), drop_invisible(abstract)
    return Paper(
        title=squeeze(plain_text(title)),
        abstract=squeeze(plain_text(abstract)),
        hidden_text=(*in_title, *in_abstract),
        warnings=("Only the title and abstract were given, so there are no citations to follow.",),
    )


@contextmanager
def _failure_reported(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def _check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise BadInput(
            f"{name} is over the limit of {MAX_FILE_BYTES // 2**20} MB. "
            "Remove large figures or supplementary files and try again."
        )


def _with_warnings(paper: Paper) -> Paper:
    """Say what is missing or doubtful, whatever the format."""
    from graphmind.core.reading.banner import is_borrowed
    from graphmind.core.reading.doubts import doubts, warnings

    opening = paper.abstract or " ".join(section.text for section in paper.sections[:3])
    return paper.but(
        title=paper.title or shorten(opening, 100) or "Untitled",
        venue="" if paper.venue and is_borrowed(paper) else paper.venue,
        references=_without_checklist(paper),
        doubts=(*paper.doubts, *doubts(paper)),
        warnings=tuple(dict.fromkeys((*paper.warnings, *warnings(paper)))),
    )


def _without_checklist(paper: Paper) -> list[Reference]:
    """The references without the sentences of a venue's form, which only give licences."""
    form = " ".join(section.text for section in paper.sections if section.kind == "checklist")
    return [
        reference.but(citations=[c for c in reference.citations if c.sentence not in form])
        for reference in paper.references
    ]
