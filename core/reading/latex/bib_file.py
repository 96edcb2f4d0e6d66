"""A .bib file by itself, read as it is when a LaTeX paper cites all of it."""

from html import unescape

from graphmind.core.reading.archives import SourceTree
from graphmind.core.reading.latex.bibtex import Entry
from graphmind.core.reading.latex.commands import COMMANDS, RESERVED
from graphmind.core.reading.latex.expansion import Expander
from graphmind.core.reading.latex.marks import plain
from graphmind.core.reading.latex.project import Project
from graphmind.core.reading.latex.rendering import Renderer
from graphmind.core.reading.latex.tokens import Budget
from graphmind.core.reading.references import MAX_REFERENCES
from graphmind.core.records.paper import Reference
from graphmind.core.support.bibtex import read_bibtex
from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import decode

MAX_BIB_BYTES = 10 * 2**20
_BROKEN = "broken on line "  # A key that no entry has, as keys hold no spaces.


def read_bib_file(data: bytes, name: str) -> list[Reference]:
    """One reference for each entry, in the file's order. That of a broken entry has no title."""
    too_long = BadInput(
        f"{name} is over the limit of {MAX_REFERENCES:,} entries or {MAX_BIB_BYTES // 2**20} MB. "
        "Split it, or give the paper that cites it."
    )
    if len(data) > MAX_BIB_BYTES:
        raise too_long
    text = decode(data, name)
    entries, broken_lines = read_bibtex(text)
    if len(entries) + len(broken_lines) > MAX_REFERENCES:
        raise too_long
    if broken_lines:
        entries, _ = read_bibtex(_with_stand_ins(text, broken_lines))
    budget = Budget(name)
    expander = Expander(Project(SourceTree({}), name, main=name), budget, RESERVED)
    renderer = Renderer(COMMANDS, budget)

    def render(source: str) -> str:
        source = unescape(source)  # DBLP's records write an apostrophe as "&apos;".
        tokens = expander.tokens(source.replace("\\%", "%").replace("%", "\\%"))  # No comment.
        return plain(renderer.render(expander.expand(tokens)))

    return [
        Reference(id=key, title="", raw=f"The entry is {key}.", doubtful=True)
        if key.startswith(_BROKEN)
        else Entry(key, fields).reference(render)
        for key, fields in entries
    ]


def _with_stand_ins(text: str, broken_lines: list[int]) -> str:
    """The text with an empty entry before each broken one, to hold its place."""
    lines = text.split("\n")
    for number in broken_lines:
        lines[number - 1] = f"@misc{{{_BROKEN}{number},}} {lines[number - 1]}"
    return "\n".join(lines)
