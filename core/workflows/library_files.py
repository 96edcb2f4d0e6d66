"""Adding lists and papers on disk to the library."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from graphmind.core import reading
from graphmind.core.library import Added, Library, formats, origins
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper
from graphmind.core.store.workspace import paper_id
from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import write_atomically
from graphmind.core.support.text import encodable


def add(path: Path) -> Added:
    """One list or paper, as the import that is named after its path."""
    content, name = _read(path), encodable(str(path.resolve()))
    if not isinstance(content, Paper):
        return _add(content, name, path.name)
    marks = origins.of_text(content)
    if path.is_file():  # The workspace gives this file the same id, before or after this import.
        marks += f" {origins.of_paper(paper_id(path.read_bytes()))}"
    return _add([formats.work_of(content)], name, path.name, [marks])


def add_upload(name: str, content: bytes) -> Added:
    """One list, as the import of that name."""
    with TemporaryDirectory() as folder:
        path = Path(folder, Path(name).name)
        write_atomically(path, content)
        try:
            return _add(formats.read_works(path), name, name)
        except BadInput as error:
            raise BadInput(str(error).replace(str(path), name)) from error


def files_in(path: Path) -> Iterator[Path]:
    """A LaTeX folder is one paper. Any other folder stands for the files in it."""
    if not path.is_dir() or any(path.glob("*.tex")):
        yield path
        return
    known = {*formats.SUFFIXES, *reading.SUFFIXES, ".xz"}
    inside = sorted(entry for entry in path.iterdir() if not entry.name.startswith("."))
    if not (inside := [e for e in inside if e.is_dir() or e.suffix.lower() in known]):
        yield path  # Reading it says what is missing.
    for entry in inside:
        yield from files_in(entry)


def _add(
    works: Iterable[Work], import_name: str, file_name: str, marks: Iterable[str] = ()
) -> Added:
    gaps: Counter[str] = Counter()

    def counted(work: Work) -> Work:
        if work.title:
            gaps.update(undated=not work.year, without_abstract=not work.abstract)
        return work

    added = Library.default().add(map(counted, works), import_name, origins=marks)
    if added == Added(untitled=added.untitled):
        raise BadInput(f"No record in {file_name} has a title. Name that field “title”.")
    return added.but(**{name: int(number) for name, number in gaps.items()})


def _read(path: Path) -> Iterable[Work] | Paper:
    """Read a file as a list of works, or else as one paper."""
    suffix = Path(path.name.lower().removesuffix(".gz").removesuffix(".xz")).suffix
    if suffix in formats.SUFFIXES and not path.is_dir():
        return formats.read_works(path)
    if not path.is_dir() and (suffix == ".txt" or suffix not in reading.SUFFIXES):
        try:
            return list(formats.read_works(path))
        except BadInput:
            may_be_paper = suffix == ".txt" or path.suffix == ".gz"  # As arXiv's 1234.5678.gz.
            if not may_be_paper or formats.is_exported_list(path):
                raise
    return reading.read_path(path)
