"""Environments: the abstract, floats, tables, display maths, theorems and the bibliography."""

import re

from graphmind.core.reading.latex import vocabulary
from graphmind.core.reading.latex.marks import (
    MARK,
    Aside,
    BibItem,
    Boundary,
    Cite,
    Heading,
    Tabular,
    plain,
    tidy,
)
from graphmind.core.reading.latex.rendering import Renderer, skip_length
from graphmind.core.reading.latex.tables import RULES, spanning
from graphmind.core.reading.latex.tokens import Stream, Tokens, source_of
from graphmind.core.reading.tables import Spanning
from graphmind.core.records.paper import HiddenText

RESERVED = {"abstract", "thebibliography", "document", "ack", "acks", "itemize", "enumerate"}
RESERVED |= {"proof", *vocabulary.FLOATS, *vocabulary.DISPLAY_MATHS, *vocabulary.TABULARS}

_ROW_ENDS = ("\\\\", "\\tabularnewline", "\\cr")
_THEOREMS = ("theorem", "lemma", "proposition", "corollary", "definition", "remark", "assumption")
_TITLE_FIELDS = (
    ["\\showarticletitle"],
    ["\\bibinfo", "{", "title", "}"],
    ["\\bibfield", "{", "title", "}"],
)


def environment(renderer: Renderer, token: str, stream: Stream) -> str:
    full_name = token.removeprefix("\\begin{").removesuffix("}")
    name = full_name.rstrip("*")
    body = Stream(stream.balanced(token, f"\\end{{{full_name}}}"), renderer.budget)
    if name in vocabulary.DISPLAY_MATHS:
        return display(renderer, body.rest(), numbered=name == full_name)
    if name in renderer.theorems or name in (*_THEOREMS, "proof"):
        return _theorem(renderer, name, body)
    if name in ("tcolorbox", "mdframed"):
        options = source_of(body.optional())
        coloured = bool(re.search(r"(?:colback|backgroundcolor) ?= ?(?! ?white)", options))
        return f"\n\n{renderer.on_background(coloured, body.rest())}\n\n"
    if name in ("longtblr", "talltblr"):
        caption = _caption_in_options(body.optional() or [], renderer)
        body.argument()
        return _float(renderer, "longtable", caption + body.rest())
    signatures = vocabulary.ENVIRONMENT_ARGUMENTS
    renderer.arguments(signatures.get(full_name) or signatures.get(name, "o"), body)
    if name in vocabulary.FLOATS:
        return _float(renderer, name, body.rest())
    if name in vocabulary.TABULARS:
        return _table(renderer, body.rest())
    return _other(renderer, name, body.rest())


def _other(renderer: Renderer, name: str, body: Tokens) -> str:
    if name == "abstract":
        return abstract(renderer, body)
    if name == "thebibliography":
        return _bibliography(renderer, body)
    if name in vocabulary.BYLINE_ENVIRONMENTS:
        return ""
    if name in ("appendix", "appendices"):
        return start_appendix(renderer) + renderer.render(body)
    if re.fullmatch("acks?|acknowledge?ments?", name):
        return renderer.document.mark(Heading("Acknowledgements", 1)) + renderer.render(body)
    if name in ("math", "array", "cases") or name.endswith("matrix"):
        return f" {renderer.maths(body)} "
    inline = name in ("subequations", "small", "sloppypar", "CJK", "linenomath", "NoHyper")
    return renderer.render(body) if inline else f"\n\n{renderer.render(body)}\n\n"


def abstract(renderer: Renderer, body: Tokens) -> str:
    text = renderer.render(body)
    if renderer.document.front.setdefault("abstract", text) is not text:
        return text
    return renderer.document.mark(Boundary("abstract"))


def start_appendix(renderer: Renderer) -> str:
    renderer.numbering.restart(lettered=True)
    return renderer.document.mark(Boundary("appendix"))


def display(renderer: Renderer, body: Tokens, numbered: bool) -> str:
    """The placeholder for a displayed formula, with the punctuation that ended it."""
    outer = renderer.numbering.current
    text = ""
    for row in _split(body, _ROW_ENDS):
        if numbered and row and not {"\\nonumber", "\\notag"} & set(row):
            renderer.numbering.step("Equation")
        text += renderer.maths(row)  # For its labels.
    renderer.numbering.current = outer
    stop = plain(text)[-1:]
    kept = renderer.document.marks_of(text, Cite, Aside, HiddenText)
    return f" [equation]{kept}{stop if stop in '.,;' else ''} "


def double_dollar(renderer: Renderer, token: str, stream: Stream) -> str:
    body = stream.until("$") or []
    stream.take("$")
    return display(renderer, body, numbered=False)


def _theorem(renderer: Renderer, name: str, body: Stream) -> str:
    outer = renderer.numbering.current
    printed, counter = renderer.theorems.get(name, (name.title(), name * (name != "proof")))
    opening = renderer.numbering.step(printed, counter) if counter else printed
    if note := renderer.render(body.optional()):
        opening = note if name == "proof" else f"{opening} ({note})"
    text = renderer.render(body.rest())
    renderer.numbering.current = outer
    return f"\n\n{opening}: {text.lstrip()}\n\n"


def _float(renderer: Renderer, name: str, body: Tokens) -> str:
    """Captions and tables become asides, as does any prose that the float holds besides."""
    outer = renderer.float, renderer.numbering.current
    renderer.float = vocabulary.FLOATS[name]
    renderer.float_edges += 1
    body = _with_subcaptions(body)
    text = _table(renderer, body) if name in vocabulary.TABULARS else renderer.render(body)
    renderer.float, renderer.numbering.current = outer
    renderer.float_edges += 1
    document = renderer.document
    rest = MARK.sub(lambda m: "" if isinstance(document.items[int(m[1])], Aside) else m[0], text)
    has_prose = MARK.search(rest) or len(re.findall(r"[a-z]{3,}", rest)) >= 5
    return document.marks_of(text, Aside) + (document.mark(Aside(tidy(rest))) if has_prose else "")


def _caption_in_options(options: Tokens, renderer: Renderer) -> Tokens:
    """The caption of a tabularray table, which is given as [caption={...}, label={...}]."""
    stream, commands = Stream(options, renderer.budget), []
    while token := stream.pop():
        if key := re.search(r"\b(caption|label) ?= ?$", token[-20:]):
            commands += [f"\\{key[1]}", "{", *stream.argument(), "}"]
    return [*commands, "\\\\"]


def _with_subcaptions(body: Tokens) -> Tokens:
    """Turn the captions of a figure's panels into ones that take no number."""
    depth, result = 0, []
    for token in body:
        depth += token.startswith("\\begin{sub") - token.startswith("\\end{sub")
        result.append("\\subcaption" if depth and token == "\\caption" else token)
    return result


def _table(renderer: Renderer, body: Tokens) -> str:
    outer, renderer.in_table = renderer.in_table, True
    caption, rules = "", set()
    rows: list[list[Spanning]] = []
    for tokens in _split(body, _ROW_ENDS):
        if RULES.intersection(tokens):
            rules.add(len(rows))
        row = _cells(renderer, tokens)
        text = "".join(cell.text for cell in row)
        if not rows and "\\caption" in body and not plain(text):
            caption += text
        elif text:
            rows.append(row)
    renderer.in_table = outer
    if renderer.in_table or not rows:  # A table inside a cell only breaks the cell's lines.
        return caption + " ".join(cell.text for row in rows for cell in row)
    tabular = Tabular(_markdown(renderer, rows), rows=rows, rules=rules, float=renderer.float_edges)
    return caption + renderer.document.mark(tabular)


def _markdown(renderer: Renderer, cells: list[list[Spanning]]) -> str:
    rows = [
        [text for c in row for text in (c.text.replace("|", "\\|"), *[""] * (c.columns - 1))]
        for row in cells
    ]
    width = max(map(len, rows))
    renderer.budget.spend(width * len(rows))
    rows.insert(1, ["---"] * width)
    return "\n".join("| " + " | ".join(row + [""] * (width - len(row))) + " |" for row in rows)


def _cells(renderer: Renderer, row: Tokens) -> list[Spanning]:
    stream = Stream(row, renderer.budget)
    stream.take("*")
    skip_length(stream)  # The extra space asked for by the row above.
    row = stream.rest()
    coloured = "\\rowcolor" in row
    return [
        spanning(tidy(renderer.on_background(coloured or "\\cellcolor" in tokens, tokens)), tokens)
        for tokens in _split(row, ("&",))
    ]


def _bibliography(renderer: Renderer, body: Tokens) -> str:
    for tokens in _split(body, ("\\bibitem",))[1:]:
        entry = Stream(tokens, renderer.budget)
        label, key = plain(renderer.render(entry.optional())), source_of(entry.argument())
        rest = entry.rest()
        blocks = [plain(renderer.render(block)) for block in _split(rest, ("\\newblock",))]
        renderer.document.bib_items[key] = BibItem(
            key, label, blocks, _marked_title(renderer, rest)
        )
    return renderer.document.mark(Boundary("references"))


def _marked_title(renderer: Renderer, entry: Tokens) -> str:
    """The title of an entry in ACM's or REVTeX's style, which mark it with a command."""
    for field in _TITLE_FIELDS:
        for place, token in enumerate(entry):
            if token == field[0] and entry[place : place + len(field)] == field:
                return plain(
                    renderer.argument(Stream(entry[place + len(field) :], renderer.budget))
                )
    return ""


def _split(tokens: Tokens, separators: tuple[str, ...]) -> list[Tokens]:
    """Split outside braces and inner environments."""
    parts: list[Tokens] = [[]]
    depth = 0
    for token in tokens:
        if depth <= 0 and token in separators:
            parts.append([])
            continue
        depth += token.startswith(("{", "\\begin{")) - token.startswith(("}", "\\end{"))
        parts[-1].append(token)
    return parts
