"""The files of a LaTeX project: which is the main one, and what a path in it refers to."""

import posixpath
import re
import unicodedata
from contextlib import suppress
from pathlib import PurePosixPath

from graphmind.core.reading.archives import SourceTree
from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import decode

MAX_SOURCE_CHARACTERS = 5_000_000  # All the .tex that one paper reads: about 1,300 pages.

_LEAST_CHARGE = 1_000  # Opening a file takes time, however small it is.
_COMMENT = re.compile(r"%(?<!\\%).*")
_CLASS = re.compile(r"\\document(?:class|style)\s*(?:\[[^\]]{0,1000}\])?\s*\{([^}]{0,200})\}")
_INPUT = re.compile(r"\\(?:input|include|subfile)\s*\{([^{}]{1,200})\}")
_SIDE_CLASSES = ("subfiles", "standalone", "beamer", "letter", "tikzposter")
_SIDE_NAMES = re.compile(
    r"(?i)(?<![a-z])(?:suppl?(?:ement[a-z]*)?|appendix|rebuttal|response|reply|cover|slides|poster"
    r"|backup|diff|old)(?![a-z])"
)
_TEMPLATE_TITLE = re.compile(
    r"(?i)title(?:\[.{0,80}\])?\{.{0,40}"
    r"(?:formatting instructions|instructions for|author guidelines)"
)


class Project:
    def __init__(self, tree: SourceTree, name: str, main: str | None = None) -> None:
        self.tree, self.name = tree, name
        self.warnings: list[str] = []
        self.missing: list[str] = []
        self._bytes_read = 0
        self.main = main or self._choose_main()
        self._last_folder = ""

    def find(self, path: str, suffix: str) -> str | None:
        """The file that a path means. It may be beside the main file, or beside an imported one."""
        path = path.strip().strip('"')
        imported = [self._last_folder, *map(str, PurePosixPath(self._last_folder).parents[:-1])]
        for folder in (posixpath.dirname(self.main), *imported, ""):
            if found := self._in(folder, path, suffix):
                self._last_folder = posixpath.dirname(found)
                return found
        return None

    def source(self, path: str) -> str:
        """A file's text, counted towards the size limit each time that it is read."""
        data = self.tree.files[path]()
        self._bytes_read += max(len(data), _LEAST_CHARGE)
        if self._bytes_read > MAX_SOURCE_CHARACTERS:
            raise BadInput(
                f"{self.name} is over the limit of {MAX_SOURCE_CHARACTERS:,} characters of LaTeX. "
                "Leave out generated tables and plots, or give the PDF."
            )
        return _composed(data, path)

    def text(self, path: str) -> str:
        return _composed(self.tree.files[path](), path)

    def _in(self, folder: str, path: str, suffix: str) -> str | None:
        joined = posixpath.join(folder, path)
        return self.tree.find(joined + suffix) or self.tree.find(joined)

    def _choose_main(self) -> str:
        sources = {}
        for path in self.tree.ending(".tex", ".ltx"):
            sources[path] = ""
            with suppress(BadInput):  # A stray binary file must not spoil the project.
                sources[path] = _COMMENT.sub("", self.text(path)[:MAX_SOURCE_CHARACTERS])
        documents = [path for path, source in sources.items() if _is_document(source)]
        ranks = {path: self._rank(path, sources) for path in (documents or list(sources))[:200]}
        main, *others = sorted(ranks, key=ranks.__getitem__, reverse=True)
        if documents and others and ranks[others[0]][:3] == ranks[main][:3]:
            self.warnings.append(
                f"Read {main} as the main file. If it should be {others[0]}, "
                "give that file, or remove the other."
            )
        return main

    def _rank(self, path: str, sources: dict[str, str]) -> tuple[int, ...]:
        """A sort key: a titled paper beats slides, templates and the like, then length decides."""
        reached = [path]
        for name in (name for file in reached for name in _INPUT.findall(sources[file])[:200]):
            found = self._in(posixpath.dirname(path), name, ".tex")
            if found and found in sources and found not in reached and len(reached) < 200:
                reached.append(found)
        text, kind = (
            "".join(sources[file][:200_000] for file in reached),
            _CLASS.search(sources[path]),
        )
        is_side = (kind and kind[1] in _SIDE_CLASSES) or _TEMPLATE_TITLE.search(text)
        return (
            not is_side and "title" in text.lower(),
            not _SIDE_NAMES.search(path),
            "abstract" in text.lower(),
            self.tree.find(posixpath.splitext(path)[0] + ".bbl") is not None,
            len(text),
        )


def _is_document(source: str) -> bool:
    return "\\begin{document}" in source or bool(_CLASS.search(source) and _INPUT.search(source))


def _composed(data: bytes, path: str) -> str:
    """With each accent on its letter. Text pasted on a Mac may keep them apart."""
    return unicodedata.normalize("NFC", decode(data, path))
