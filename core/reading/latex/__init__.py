"""LaTeX source. It is read as text: nothing is executed, and only the project's files are opened.

tokens -> expansion (inputs, macros, conditionals) -> rendering (text with marks) -> assembly
"""

import re
from collections.abc import Callable, Iterator

from graphmind.core.reading.archives import SourceTree
from graphmind.core.reading.banner import venue_of_style
from graphmind.core.reading.citations import link_citations
from graphmind.core.reading.headings import is_abstract, is_bibliography
from graphmind.core.reading.latex import front
from graphmind.core.reading.latex.assembly import Assembler, Part, split_parts
from graphmind.core.reading.latex.bibliography import collect_references
from graphmind.core.reading.latex.commands import COMMANDS, RESERVED
from graphmind.core.reading.latex.expansion import BEGIN_DOCUMENT, END_DOCUMENT, Expander
from graphmind.core.reading.latex.marks import Cite, Document, plain
from graphmind.core.reading.latex.project import Project
from graphmind.core.reading.latex.rendering import Renderer
from graphmind.core.reading.latex.tokens import Budget, Tokens
from graphmind.core.reading.markdown.bibliography import read_entries
from graphmind.core.reading.reference_list import to_references
from graphmind.core.reading.spelling import Spelling
from graphmind.core.records.paper import HiddenText, Paper, Reference, Section
from graphmind.core.support.errors import BadInput
from graphmind.core.support.text import shorten


def read_latex(tree: SourceTree, name: str, main: str | None = None) -> Paper:
    """Read a LaTeX project, starting from `main` if the user chose a file."""
    project, budget = Project(tree, name, main), Budget(name)
    expander, renderer = Expander(project, budget, RESERVED), Renderer(COMMANDS, budget)
    source = expander.file(project.main)
    text = _render(expander.expand(source), renderer)
    document = renderer.document
    items = document.within("".join([*document.front.values(), text]))
    cited = [key for item in items if isinstance(item, Cite) for key in item.keys]

    def render(source: str) -> str:
        return plain(renderer.render(expander.expand(expander.tokens(source))))

    references = collect_references(project, document, cited, render)
    paper = _assemble(text, document, references)
    if not (paper.title or paper.abstract or paper.sections):
        raise BadInput(
            f"{name} has no readable text. "
            "Give the paper's main .tex file, its whole source folder, or its PDF."
        )
    final_copy = any(token[0] == "\\" and token.endswith("finalcopy") for token in source)
    return paper.but(
        venue=venue_of_style(expander.packages, final_copy),
        hidden_text=(*(item for item in items if isinstance(item, HiddenText)), *expander.hidden),
        warnings=tuple(_warnings(project, [key for key in cited if key.lower() not in references])),
    )


def _render(tokens: Tokens, renderer: Renderer) -> str:
    """The document's text. The preamble is rendered only for its title, colours and theorems."""
    if END_DOCUMENT in tokens:
        tokens = tokens[: tokens.index(END_DOCUMENT)]
    start = tokens.index(BEGIN_DOCUMENT) + 1 if BEGIN_DOCUMENT in tokens else 0
    renderer.render(tokens[: max(0, start - 1)])
    renderer.numbering.restart(lettered=False)
    return renderer.render(tokens[start:])


def _assemble(text: str, document: Document, references: dict[str, Reference]) -> Paper:
    assembler = Assembler(document, references)
    opening, parts = split_parts(text, document)

    def under(is_wanted: Callable[[str], bool]) -> str:
        return "".join(part.text for part in parts if is_wanted(plain(part.heading)))

    abstract = assembler.paragraphs(
        document.front.get("abstract") or under(is_abstract), "Abstract"
    )
    sections = [
        assembler.section(part)
        for part in (Part("", pieces=[front.opening_prose(opening)]), *parts)
        if _is_section(part)
    ]
    return Paper(
        title=front.find_title(document, opening),
        abstract=" ".join(abstract),
        date=front.find_date(document),
        sections=tuple(sections),
        tables=tuple(assembler.tables),
        references=_linked(assembler.references(), sections, under(is_bibliography)),
    )


def _is_section(part: Part) -> bool:
    if heading := plain(part.heading):
        return not is_abstract(heading) and not is_bibliography(heading)
    return bool(re.search("[.\ue000]", part.text))  # A sentence or an aside, not a lone title.


def _linked(
    references: tuple[Reference, ...], sections: list[Section], typed_list: str
) -> tuple[Reference, ...]:
    """Where a paper types its citations out instead of using \\cite, read them as in a PDF."""
    if any(reference.citations for reference in references):
        return references
    if references:
        numbered = [reference.but(id=str(n)) for n, reference in enumerate(references, start=1)]
    else:
        lines = [line for entry in typed_list.split("\n\n") for line in (plain(entry), "")]
        numbered = to_references(read_entries(lines, Spelling(lines)))
    return link_citations(sections, numbered)


def _warnings(project: Project, unknown_keys: list[str]) -> Iterator[str]:
    yield from project.warnings
    if project.missing:
        yield (
            f"Skipped files that are missing or outside the source: {_some(project.missing)}. "
            "Give the whole project as a folder or a .zip."
        )
    if unknown_keys:
        yield (
            f"Cited, but in no bibliography: {_some(unknown_keys)}. "
            "Add the .bib or .bbl file that has them."
        )


def _some(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    shown = ", ".join(shorten(name, 60) for name in names[:5])
    return f"{shown} and {len(names) - 5} more" if len(names) > 5 else shown
