"""The first pass: reading inputs and expanding the paper's own macros. Nothing is executed."""

import re
from collections.abc import Callable, Container

from graphmind.core.reading.hidden import drop_invisible
from graphmind.core.reading.latex.conditions import Conditions
from graphmind.core.reading.latex.macros import DEFINERS, Definitions, Macro
from graphmind.core.reading.latex.marks import MARKS
from graphmind.core.reading.latex.project import Project
from graphmind.core.reading.latex.tokens import (
    PAR,
    STEPS_A_COMMAND,
    Budget,
    Stream,
    Tokens,
    source_of,
    tokenize,
)
from graphmind.core.reading.latex.vocabulary import BYLINE
from graphmind.core.records.paper import HiddenText
from graphmind.core.support.errors import BadInput

MAX_MACRO_DEPTH = 100
BEGIN_DOCUMENT, END_DOCUMENT = "\\begin{document}", "\\end{document}"

_DRAWINGS = {
    f"\\begin{{{name}}}" for name in ("tikzpicture", "picture", "pspicture", "forest", "tikzcd")
}
_DRAWING_FILES = (".pgf", ".tikz", ".pdf_tex", ".pdf_t", ".eps_tex", ".pdf", ".png", ".sty")
_INTERNAL = re.compile(r"\\(?:\w+@|@\w|(?:fontdimen|futurelet|catcode|afterassignment|loop)$)")
_NEW_DEFINITIONS = ("\\new", "\\New", "\\provide", "\\Declare", "\\def")
_FILE_NAME = re.compile(r" *[^ ]+")


class Expander:
    def __init__(self, project: Project, budget: Budget, reserved: Container[str]) -> None:
        """`reserved` commands keep their usual meaning, however a paper restyles them."""
        self.hidden: list[HiddenText] = []
        self.packages: dict[str, str] = {}  # Those that the paper uses, with their options.
        self._project, self._budget, self._reserved = project, budget, reserved
        self._macros: Definitions = {}
        self._conditions = Conditions(self._macros, self.expand)
        self._styles_read: set[str] = set()
        self._depth = 0
        self._commands: dict[str, Callable[[Stream], Tokens]] = {
            **dict.fromkeys(("\\input", "\\include", "\\subfile"), self._input),
            **dict.fromkeys(("\\import", "\\subimport", "\\inputfrom"), self._import),
            **dict.fromkeys(("\\usepackage", "\\RequirePackage"), self._use_package),
            **dict.fromkeys(("\\newacronym", "\\acrodef", "\\acro"), self._acronym),
            **dict.fromkeys(("\\gls", "\\Gls", "\\ac", "\\acs", "\\acrshort"), self._short_form),
            **dict.fromkeys(("\\glspl", "\\Glspl", "\\acp"), lambda s: [*self._short_form(s), "s"]),
            "\\csname": lambda s: ["\\" + source_of(self.expand(s.until("\\endcsname") or []))],
            "\\expandafter": self._expand_after,
            "\\begin": lambda s: [f"\\begin{{{self._name(s)}}}"],
            "\\end": lambda s: [f"\\end{{{self._name(s)}}}"],
            "\\excludecomment": self._exclude,
        }
        self._excluded = set(_DRAWINGS)

    def file(self, path: str) -> Tokens:
        tokens = self.tokens(self._project.source(path), package=path.endswith(".sty"))
        return tokens[: tokens.index("\\endinput")] if "\\endinput" in tokens else tokens

    def tokens(self, source: str, package: bool = False) -> Tokens:
        source, hidden = drop_invisible(MARKS.sub("", source))
        self.hidden += hidden
        return tokenize(source, package)

    def expand(self, tokens: Tokens) -> Tokens:
        stream, done = Stream(tokens, self._budget), []
        outer = self._depth
        open_until: list[
            int
        ] = []  # For each expansion in progress, the stream's length at its end.
        while token := stream.pop():
            if token[0] != "\\":
                done.append(token)
                continue
            while open_until and open_until[-1] > len(stream):
                open_until.pop()
            self._depth = outer + len(open_until) + 1
            if self._depth > MAX_MACRO_DEPTH:
                raise BadInput(
                    f"{self._project.name} has a macro loop: {token[:60]} is nested more than "
                    f"{MAX_MACRO_DEPTH} deep, so a macro or an \\input calls itself. "
                    "Fix its definition, or give the PDF."
                )
            replacement = self._step(token, stream, done)
            if replacement:
                open_until.append(len(stream))
                stream.push(replacement)
        self._depth = outer
        return done

    def _step(self, token: str, stream: Stream, done: Tokens) -> Tokens:
        """Act on one command, and return the tokens to read in its place."""
        self._budget.spend(STEPS_A_COMMAND)
        macro = self._macros.get(token)
        if macro and not macro.built_in:
            return macro.apply(stream)
        token = macro.built_in if macro else token
        if token in self._commands:
            return self._commands[token](stream)
        if token in DEFINERS:
            self._define(token, DEFINERS[token](stream))
        elif token in self._excluded:
            stream.balanced(token, token.replace("begin", "end", 1))
        elif not self._conditions.handle(token, stream):
            done.append(token)
        return []

    def _define(self, definer: str, definitions: Definitions) -> None:
        if any(map(self._is_typesetting, definitions.items())):
            return
        for name, macro in definitions.items():
            if definer in ("\\edef", "\\xdef") and not macro.parameters:
                macro = Macro(tuple(self.expand(list(macro.body))))
            if definer != "\\providecommand" or name not in self._macros:
                self._macros[name] = self._macros.get(macro.built_in, macro)

    def _is_typesetting(self, definition: tuple[str, Macro]) -> bool:
        """Whether a macro uses LaTeX's internals. Those may loop unless TeX itself runs them."""
        name, macro = definition
        internal = any(_INTERNAL.match(token) for token in macro.body)
        return internal or name in self._reserved or name in DEFINERS or name == PAR

    def _name(self, stream: Stream) -> str:
        return source_of(self.expand(stream.argument()))

    def _input(self, stream: Stream) -> Tokens:
        return self._included(stream.take_text(_FILE_NAME).strip() or self._name(stream))

    def _import(self, stream: Stream) -> Tokens:
        stream.take("*")
        return self._included(f"{self._name(stream) or '.'}/{self._name(stream)}")

    def _included(self, name: str) -> Tokens:
        name = name.replace("\\jobname", self._project.main.rsplit("/")[-1].removesuffix(".tex"))
        if name.endswith(_DRAWING_FILES) or not re.match(r"(?!glyphtounicode).*\w", name):
            return []
        if not (path := self._project.find(name, ".tex")):
            self._project.missing.append(name)
            return []
        tokens = self.file(path)
        if BEGIN_DOCUMENT in tokens and END_DOCUMENT in tokens and "\\documentclass" in tokens:
            start = tokens.index(BEGIN_DOCUMENT)
            if "\\maketitle" not in tokens:  # A subfile, and not the paper behind a thin wrapper.
                self._take_definitions(tokens[:start])
                return tokens[start + 1 : tokens.index(END_DOCUMENT)]
        return tokens

    def _use_package(self, stream: Stream) -> Tokens:
        options = source_of(stream.optional())
        for name in self._name(stream).split(","):
            self.packages[name.strip()] = options
            path = self._project.find(name, ".sty")
            if path and path.endswith(".sty") and path not in self._styles_read:
                self._styles_read.add(path)
                self._take_definitions(self.file(path))
        return []

    def _take_definitions(self, tokens: Tokens) -> None:
        """Learn the plain new commands of a style file, and ignore the rest of it."""
        stream = Stream(tokens, self._budget)
        while token := stream.pop():
            if token == "{":
                stream.balanced("{", "}")
            elif token in DEFINERS:
                found = DEFINERS[token](stream)
                if token.startswith(_NEW_DEFINITIONS) and all(map(_is_plain, found.items())):
                    self._define(token, found)

    def _expand_after(self, stream: Stream) -> Tokens:
        first, second = stream.pop(), stream.pop()
        if second == "\\csname":
            return [first, *self._commands[second](stream)]
        if second in ("\\else", "\\fi"):
            self._conditions.handle(second, stream)
            return [first]
        macro = self._macros.get(second)
        later = macro.apply(stream) if macro and not macro.built_in else [second]
        return [token for token in (first, *later) if token]

    def _acronym(self, stream: Stream) -> Tokens:
        stream.optional()
        key = self._name(stream)
        short, first = stream.optional(), stream.argument()
        has_both = stream.take("{")  # glossaries gives the short form too; acronym uses the key.
        if has_both:
            stream.balanced("{", "}")
        self._macros[f"\\acronym:{key}"] = Macro(
            tuple(first if has_both else short or [key or " "])
        )
        return []

    def _short_form(self, stream: Stream) -> Tokens:
        stream.take("*")
        key = self._name(stream)
        return list(self._macros.get(f"\\acronym:{key}", Macro((key or " ",))).body)

    def _exclude(self, stream: Stream) -> Tokens:
        self._excluded.add(f"\\begin{{{self._name(stream)}}}")
        return []


def _is_plain(definition: tuple[str, Macro]) -> bool:
    name, macro = definition
    logic = ("\\if", "\\expandafter")
    return name not in BYLINE and not any(t == name or t.startswith(logic) for t in macro.body)
