"""The files of a LaTeX project: which is the main one, and what a path in it refers to."""

import posixpath
import re
from contextlib import suppress

from graphmind.core.errors import BadInput
from graphmind.core.files import decode
from graphmind.core.reading.archives import SourceTree

MAX_SOURCE_CHARACTERS = 5_000_000  # All the .tex that one paper reads: about 1,300 pages.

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
        self._characters = 0
        self.main = main or self._choose_main()
        self._folders = [posixpath.dirname(self.main)]

    def find(self, path: str, suffix: str) -> str | None:
        """TeX looks beside the main file; \\import and subfiles also look beside the others."""
        path = path.strip().strip('"')
        for folder in (*self._folders, ""):
            for candidate in (path + suffix, path):
                if found := self.tree.find(posixpath.join(folder, candidate)):
                    if posixpath.dirname(found) not in self._folders:
                        self._folders.insert(1, posixpath.dirname(found))
                    return found
        return None

    def source(self, path: str) -> str:
        """A file that will be tokenized, and so counts towards the limit."""
        text = self.text(path)
        self._characters += len(text)
        if self._characters > MAX_SOURCE_CHARACTERS:
            raise BadInput(
                f"{self.name} is over the limit of {MAX_SOURCE_CHARACTERS:,} characters of LaTeX. "
                "Leave out generated tables and plots, or give the PDF."
            )
        return text

    def text(self, path: str) -> str:
        data = self.tree.files[path]()
        with suppress(BadInput):
            return decode(data, path)
        if b"\0" in data:
            raise BadInput(f"{path} is not a text file. Save it as UTF-8 and try again.")
        return data.decode("utf-8", "replace")  # Shared .bib files mix encodings.

    def _choose_main(self) -> str:
        sources = {}
        for path in self.tree.ending(".tex", ".ltx"):
            data = self.tree.files[path]()[:MAX_SOURCE_CHARACTERS].replace(b"\0", b"")
            sources[path] = _COMMENT.sub("", data.decode("latin-1").replace("\r", "\n"))
        documents = [path for path, source in sources.items() if _is_document(source)]
        ranks = {path: self._rank(path, sources) for path in documents[:100] or sources}
        main = max(ranks, key=ranks.__getitem__)
        if rivals := [
            path
            for path in documents
            if path != main and ranks.get(path, ())[:2] == ranks[main][:2]
        ]:
            self.warnings.append(
                f"Read {main} as the main file. If it should be {rivals[0]}, "
                "give that file, or remove the other."
            )
        return main

    def _rank(self, path: str, sources: dict[str, str]) -> tuple[int, ...]:
        """A paper before slides or a template, then one with a title, then the longest."""
        whole, seen = [sources[path]], {path}
        for source in whole:
            for name in _INPUT.findall(source):
                beside = posixpath.join(posixpath.dirname(path), name)
                found = self.tree.find(beside + ".tex") or self.tree.find(beside)
                if found and found in sources and found not in seen:
                    seen.add(found)
                    whole.append(sources[found])
        text, kind = "".join(whole), _CLASS.search(sources[path])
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
