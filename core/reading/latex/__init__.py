"""LaTeX source. It is read as text: nothing is executed, and only the project's files are opened.

tokens -> expansion (inputs, macros, conditionals) -> rendering (text with marks) -> assembly
"""

import datetime as dt
import re
from contextlib import suppress

from graphmind.core.errors import BadInput
from graphmind.core.paper import HiddenText, Paper, Reference, Section
from graphmind.core.reading import headings
from graphmind.core.reading.archives import SourceTree
from graphmind.core.reading.citations import link_citations
from graphmind.core.reading.latex.assembly import Assembler, Part, split_parts
from graphmind.core.reading.latex.bibliography import collect_references
from graphmind.core.reading.latex.commands import COMMANDS, RESERVED
from graphmind.core.reading.latex.expansion import BEGIN_DOCUMENT, END_DOCUMENT, Expander
from graphmind.core.reading.latex.marks import Cite, Document, plain
from graphmind.core.reading.latex.project import Project
from graphmind.core.reading.latex.rendering import Renderer
from graphmind.core.reading.latex.tokens import Budget, Tokens
from graphmind.core.reading.markdown.bibliography import read_references
from graphmind.core.reading.pdf.spelling import Spelling
from graphmind.core.text import shorten

_DATE_FORMATS = ("%Y %m %d", "%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y", "%B %Y", "%b %Y")


def read_latex(tree: SourceTree, name: str, main: str | None = None) -> Paper:
    """`main` is the file to start from, if the user chose one."""
    project, budget = Project(tree, name, main), Budget(name)
    expander, renderer = Expander(project, budget, RESERVED), Renderer(COMMANDS, budget)
    text, document = (
        _render(expander.expand(expander.file(project.main)), renderer),
        renderer.document,
    )
    items = document.within("".join([*document.front.values(), text]))
    cited = list(
        dict.fromkeys(key for item in items if isinstance(item, Cite) for key in item.keys)
    )

    def render(source: str) -> str:
        return plain(renderer.render(expander.expand(expander.tokens(source))))

    references = collect_references(project, document, cited, render)
    paper = _assemble(text, document, references)
    if not (paper.title or paper.abstract or paper.sections):
        raise BadInput(
            f"{name} has no readable text. Give the paper's main .tex file, its whole source folder, or its PDF."
        )
    unknown = [key for key in cited if key.lower() not in references]
    return paper.but(
        title=paper.title or shorten(paper.abstract or paper.sections[0].text, 100) or name,
        hidden_text=(*(item for item in items if isinstance(item, HiddenText)), *expander.hidden),
        warnings=(*project.warnings, *_warnings(paper, project.missing, unknown)),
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
    assembler, front = Assembler(document, references), document.front
    opening, parts = split_parts(text, document)
    abstract = front.get("abstract") or "".join(
        p.text for p in parts if headings.is_abstract(plain(p.heading))
    )
    typed_list = "".join(p.text for p in parts if headings.is_bibliography(plain(p.heading)))
    lines = [plain(line) for line in opening.split("\n\n") if re.search(r"\w", plain(line))]
    title = _title(front) or next((line for line in lines[:1] if len(line) < 200), "")
    prose = "\n\n".join(block for block in opening.split("\n\n") if _is_prose(plain(block)))
    summary = " ".join(assembler.paragraphs(abstract, "Abstract"))
    sections = [
        assembler.section(part) for part in (Part("", pieces=[prose]), *parts) if _is_section(part)
    ]
    return Paper(
        title=title,
        abstract=summary,
        date=_date(plain(front.get("date", ""))),
        sections=tuple(sections),
        references=_linked(assembler.references(), sections, typed_list),
    )


def _title(front: dict[str, str]) -> str:
    title, subtitle = plain(front.get("title", "")), plain(front.get("subtitle", ""))
    return f"{title}{'' if title[-1:] in ':?!.' else ':'} {subtitle}".strip() if subtitle else title


def _is_prose(text: str) -> bool:
    """Tells an opening paragraph from authors and addresses typed by hand."""
    words = text.split()
    return (
        text.endswith(".") and "@" not in text and sum(map(str.islower, words)) > 0.6 * len(words)
    )


def _is_section(part: Part) -> bool:
    heading = plain(part.heading)
    if headings.is_abstract(heading) or headings.is_bibliography(heading):
        return False
    if heading == "Appendix":
        return bool(re.search(r"\w{3}.{40}|\ue000", part.text, re.DOTALL))
    return bool(heading) or len(plain(part.text)) > 20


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
        numbered = read_references(lines, Spelling(lines))
    return link_citations(sections, numbered)


def _date(text: str) -> dt.date | None:
    words = " ".join(re.findall(r"\d+|[A-Za-z]{3,}", text))
    for layout in _DATE_FORMATS:
        with suppress(ValueError):
            return dt.datetime.strptime(words, layout).date()
    return None


def _warnings(paper: Paper, missing: list[str], unknown: list[str]) -> list[str]:
    warnings = (
        [] if paper.title else ["No title was found, so the first words stand in. Correct it."]
    )
    if missing:
        warnings.append(
            f"Files missing from the source, or outside its folder, were skipped: {_some(missing)}. "
            "Give the whole project as a folder or a .zip."
        )
    if unknown:
        warnings.append(
            f"Cited, but in no bibliography: {_some(unknown)}. Add the .bib or .bbl file that has them."
        )
    return warnings


def _some(names: list[str]) -> str:
    names = [shorten(name, 60) for name in dict.fromkeys(names)]
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
