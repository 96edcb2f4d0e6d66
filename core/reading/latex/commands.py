"""Commands that do more than pass their text through."""

import re

from graphmind.core.reading.latex import environments, hiding, vocabulary
from graphmind.core.reading.latex.marks import (
    Aside,
    Boundary,
    Caption,
    Cite,
    CrossReference,
    Heading,
    plain,
    tidy,
)
from graphmind.core.reading.latex.rendering import Command, Renderer, skip_length
from graphmind.core.reading.latex.tokens import Stream, source_of

_TO_PARENTHESIS = re.compile(r"[^)]*\)")
_LISTING_OPTIONS = re.compile(r"^(?:\[[^\]]*\])?(?:\{\w+\})?")
_FRONT = {
    **dict.fromkeys(("\\title", "\\icmltitle", "\\aistatstitle", "\\mlsystitle"), "title"),
    "\\subtitle": "subtitle",
    "\\date": "date",
}
_DINGBATS = {"51": "✓", "52": "✓", "55": "✗", "56": "✗"}
_BLACKBOARD = dict(zip("CNPQRZE", "ℂℕℙℚℝℤ𝔼", strict=True))


def _heading(renderer: Renderer, token: str, stream: Stream) -> str:
    level = vocabulary.HEADING_LEVELS[token.rstrip("*")]
    text = renderer.arguments("o+", stream)
    if not token.endswith("*"):
        renderer.numbering.section(level)
    return renderer.document.mark(Heading(text, level))


def _paragraph(renderer: Renderer, token: str, stream: Stream) -> str:
    text = tidy(renderer.arguments("o+", stream))
    runs_on = stream.peek().lstrip()[:1].islower() or not text or text[-1] in ".:?!"
    return f"\n\n{text}{'' if runs_on else '.'} "


def _item(renderer: Renderer, token: str, stream: Stream) -> str:
    label = renderer.render(stream.optional())
    return f"\n\n{label} " if re.search(r"\w", label) else "\n\n"


def _line_break(renderer: Renderer, token: str, stream: Stream) -> str:
    stream.take("*")
    skip_length(stream)
    return " "


def _front_matter(renderer: Renderer, token: str, stream: Stream) -> str:
    text, front = renderer.arguments("o+", stream), renderer.document.front
    if not front.get(_FRONT[token.rstrip("*")]):  # A supplement may set a second title.
        front[_FRONT[token.rstrip("*")]] = text
    return ""


def _byline(renderer: Renderer, token: str, stream: Stream) -> str:
    """Drop the authors' block, after rendering it to find any text that is hidden there."""
    text, front = renderer.arguments("o+", stream), renderer.document.front
    while stream.peek() == "{":
        stream.argument()
    front["authors"] = front.get("authors", "")[-10_000:] + text
    return ""


def _abstract(renderer: Renderer, token: str, stream: Stream) -> str:
    if stream.take("{"):
        return environments.abstract(renderer, stream.balanced("{", "}"))
    tokens = stream.until("\\endabstract", "\\section", "\\maketitle", keep=True)
    return environments.abstract(renderer, tokens or [])


def _acknowledgements(renderer: Renderer, token: str, stream: Stream) -> str:
    return renderer.document.mark(Heading("Acknowledgements", 1))


def _footnote(renderer: Renderer, token: str, stream: Stream) -> str:
    return renderer.document.mark(Aside(tidy(renderer.arguments("o+", stream))))


def _listing(renderer: Renderer, token: str, stream: Stream) -> str:
    code = _LISTING_OPTIONS.sub("", source_of(stream.argument()), 1).strip("\n")
    return renderer.document.mark(Aside(f"```\n{code}\n```", verbatim=True)) if code.strip() else ""


def _caption(renderer: Renderer, token: str, stream: Stream) -> str:
    kind = source_of(stream.argument()).title() if "captionof" in token else renderer.float
    if not (kind and token in ("\\caption", "\\captionof")):
        return renderer.document.mark(Aside(tidy(renderer.arguments("o+", stream))))
    name, number = renderer.numbering.step(kind), renderer.numbering.current[1]
    words = tidy(renderer.arguments("o+", stream))
    return renderer.document.mark(
        Caption(
            f"{name}: {words}", kind=kind, number=number, words=words, float=renderer.float_edges
        )
    )


def _panel(renderer: Renderer, token: str, stream: Stream) -> str:
    caption = stream.argument() if token == "\\subcaptionbox" else stream.optional()
    return renderer.document.mark(Aside(tidy(renderer.render(caption)))) + renderer.arguments(
        "o", stream
    )


def _tikz_style(renderer: Renderer, token: str, stream: Stream) -> str:
    stream.argument()
    stream.take_text(re.compile(" *= *"))
    return renderer.arguments("o", stream)


def _cite(renderer: Renderer, token: str, stream: Stream) -> str:
    name = token.rstrip("*")
    marks: list[str] = []
    while not marks or (name.endswith("cites") and stream.peek() in ("{", "[")):
        first, second = stream.optional(), stream.optional()
        notes = (None, first) if second is None else (first, second)
        before, after = (plain(renderer.render(note)) for note in notes)
        cite = Cite(_keys(stream), vocabulary.CITATIONS[name], before, after)
        marks.append(renderer.document.mark(cite))
    return " ".join(marks)


def _no_cite(renderer: Renderer, token: str, stream: Stream) -> str:
    renderer.document.uncited += _keys(stream)
    return ""


def _bibliography(renderer: Renderer, token: str, stream: Stream) -> str:
    stream.optional()
    if token != "\\printbibliography":
        renderer.document.bib_files += _keys(stream)
    return renderer.document.mark(Boundary("references"))


def _appendix(renderer: Renderer, token: str, stream: Stream) -> str:
    return environments.start_appendix(renderer)


def _label(renderer: Renderer, token: str, stream: Stream) -> str:
    stream.optional()
    renderer.document.labels[source_of(stream.argument())] = renderer.numbering.current
    return ""


def _cross_reference(renderer: Renderer, token: str, stream: Stream) -> str:
    form = vocabulary.CROSS_REFERENCES[token.rstrip("*")]
    return renderer.document.mark(CrossReference(_keys(stream), form))


def _new_theorem(renderer: Renderer, token: str, stream: Stream) -> str:
    name, shared = source_of(stream.argument()), source_of(stream.optional())
    renderer.theorems[name] = (renderer.argument(stream), "" if "*" in token else shared or name)
    if stream.optional():
        renderer.numbering.count_within_sections(name)
    return ""


def _partial_rule(renderer: Renderer, token: str, stream: Stream) -> str:
    stream.optional()
    _parenthesised_options(renderer, token, stream)
    return renderer.arguments("-", stream)


def _parenthesised_options(renderer: Renderer, token: str, stream: Stream) -> str:
    if stream.peek().lstrip().startswith("("):
        while stream and not stream.take_text(_TO_PARENTHESIS):
            stream.pop()
    return ""


def _fraction(renderer: Renderer, token: str, stream: Stream) -> str:
    parts = renderer.argument(stream).strip(), renderer.argument(stream).strip()
    return "/".join(f"({part})" if re.search("[-+ /]", part) else part for part in parts)


def _keys(stream: Stream) -> tuple[str, ...]:
    return tuple(filter(None, (key.strip() for key in source_of(stream.argument()).split(","))))


def _each(names: str, command: Command) -> dict[str, Command]:
    return {f"\\{name}": command for name in names.split()}


# A paper cannot redefine these, since its version would only restyle them.
STRUCTURE: dict[str, Command] = {
    **dict.fromkeys(vocabulary.HEADING_LEVELS, _heading),
    **dict.fromkeys(vocabulary.CITATIONS, _cite),
    **dict.fromkeys(vocabulary.CROSS_REFERENCES, _cross_reference),
    **dict.fromkeys(_FRONT, _front_matter),
    **_each("paragraph subparagraph", _paragraph),
    **_each("footnote footnotetext tablefootnote", _footnote),
    **_each("caption captionof subcaption", _caption),
    **_each("bibliography addbibresource printbibliography", _bibliography),
    **_each("appendix appendices", _appendix),
    **_each("author thanks keywords", _byline),
    **_each("maketitle", lambda r, _, s: "\n\n"),
    "\\abstract": _abstract,
    "\\item": _item,
    "\\label": _label,
    "\\nocite": _no_cite,
    "\\begin": environments.environment,
    "\\\\": _line_break,
}
COMMANDS: dict[str, Command] = {
    **dict.fromkeys(vocabulary.BYLINE, _byline),
    **STRUCTURE,
    **hiding.COMMANDS,
    **_each("acks acknowledgments acknowledgements", _acknowledgements),
    **_each("frac dfrac tfrac nicefrac sfrac", _fraction),
    **_each("newtheorem", _new_theorem),
    **_each("cmidrule", _partial_rule),
    **_each("Title TITLE", lambda r, _, s: _front_matter(r, "\\title", s)),
    **_each("Abstract ABSTRACT", _abstract),
    **_each("listing", _listing),
    **_each("subfigure subfloat subtable subcaptionbox", _panel),
    **_each("tikzstyle", _tikz_style),
    **_each("ListProperties", _parenthesised_options),
    **_each("newline", _line_break),
    **_each("twocolumn", lambda r, _, s: r.render(s.optional())),
    **_each("ensuremath", lambda r, _, s: r.maths(s.argument())),
    **_each("sqrt", lambda r, _, s: f"√({r.arguments('o+', s)})"),
    **_each("mathbb", lambda r, _, s: _BLACKBOARD.get(letter := r.argument(s), letter)),
    **_each("enquote say", lambda r, _, s: f"“{r.argument(s)}”"),
    **_each("SI qty", lambda r, _, s: f"{r.arguments('o+', s)} {r.argument(s)}"),
    **_each("ding", lambda r, _, s: _DINGBATS.get(r.argument(s), "")),
    "\\(": lambda r, _, s: r.maths(s.until("\\)")),
    "\\[": lambda r, _, s: environments.display(r, s.until("\\]") or [], numbered=False),
    "$$": environments.double_dollar,
}
RESERVED = {
    *STRUCTURE,
    *(f"\\{name}" for name in ("bibitem", "newblock", "bibinfo", "bibfield", "showarticletitle")),
    *(f"\\{name}" for name in ("url", "href", "color", "textcolor", "input", "end", "xspace")),
    *("\\csname", "\\expandafter"),
    *(f"\\begin{{{name}}}" for name in environments.RESERVED),
}
