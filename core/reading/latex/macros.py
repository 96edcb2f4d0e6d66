"""The macros and environments that a paper defines for itself."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from graphmind.core.reading.latex.tokens import Stream, Tokens, is_text, source_of

_EQUALS = re.compile(r" *=? *")


@dataclass(frozen=True)
class Macro:
    body: tuple[str, ...] = ()
    # For each parameter: "" for an ordinary one, "[" for an optional one, "*" for a star, and
    # "=" followed by the token that ends it for a delimited one.
    parameters: tuple[str, ...] = ()
    default: tuple[str, ...] = ()
    opening: tuple[str, ...] = ()  # What must follow the name, as in \def\ours/{...}.
    built_in: str = ""  # The command that \let made this another name for.

    def apply(self, stream: Stream) -> Tokens:
        """Take the arguments from `stream`, and return the body with them filled in."""
        for token in self.opening:
            if not stream.take(token):
                stream.take_text(re.compile(re.escape(token)))
        arguments = [self._argument(parameter, stream) for parameter in self.parameters]
        filled: Tokens = []
        for token in self.body:
            if token.startswith("##"):
                filled.append(token[1:])
            elif token[0] == "#" and token[1:].isdecimal() and 0 < int(token[1:]) <= len(arguments):
                stream.budget.spend(len(arguments[int(token[1:]) - 1]))
                filled += arguments[int(token[1:]) - 1]
            else:
                filled.append(token)
        return filled

    def _argument(self, parameter: str, stream: Stream) -> Tokens:
        if parameter == "[":
            given = stream.optional()
            return list(self.default) if given is None else given
        if parameter == "*":
            return ["*"] * stream.take("*")
        if not parameter:
            return stream.argument()
        end = parameter[1:]
        if is_text(end):
            return [stream.take_text(re.compile(f".*?{re.escape(end)}")).removesuffix(end) or " "]
        return stream.until(end) or []


Definitions = dict[str, Macro]


def _new_command(stream: Stream) -> Definitions:
    stream.take("*")
    name = source_of(stream.argument())
    return {name: _with_parameters(stream)}


def _with_parameters(stream: Stream) -> Macro:
    count, default = source_of(stream.optional()), stream.optional()
    parameters = [""] * (int(count) if re.fullmatch(r"\d", count) else 0)
    if parameters and default is not None:
        parameters[0] = "["
    return Macro(tuple(stream.argument()), tuple(parameters), tuple(default or ()))


def _new_environment(stream: Stream) -> Definitions:
    stream.take("*")
    name = source_of(stream.argument())
    opening, closing = _with_parameters(stream), stream.argument()
    return {f"\\begin{{{name}}}": opening, f"\\end{{{name}}}": Macro(tuple(closing))}


def _document_command(stream: Stream) -> Definitions:
    name, kinds = source_of(stream.argument()), source_of(stream.argument())
    default = re.search(r"O\{([^{}\\]+)\}", kinds)
    letters = re.findall("[a-zA-Z]", re.sub(r"\{[^{}]*\}", "", kinds))
    parameters = [{"o": "[", "O": "[", "s": "*"}.get(letter, "") for letter in letters]
    return {
        name: Macro(
            tuple(stream.argument()), tuple(parameters), default.groups() if default else ()
        )
    }


def _def(stream: Stream) -> Definitions:
    name = source_of(stream.argument())
    opening: Tokens = []
    parameters: list[str] = []
    for token in stream.until("{") or []:
        if token[0] == "#":
            parameters.append("")
        elif not parameters:
            opening += [token] * (not token.isspace())
        elif not parameters[-1]:
            parameters[-1] = "=" + token
    return {name: Macro(tuple(stream.balanced("{", "}")), tuple(parameters), (), tuple(opening))}


def _let(stream: Stream) -> Definitions:
    name = source_of(stream.argument())
    stream.take_text(_EQUALS)
    return {name: Macro(built_in=source_of(stream.argument()) or "\\relax")}


def _operator(stream: Stream) -> Definitions:
    stream.take("*")
    name = source_of(stream.argument())
    return {name: Macro((" ", *stream.argument(), " "))}


def _paired_delimiter(stream: Stream) -> Definitions:
    name, left, right = source_of(stream.argument()), stream.argument(), stream.argument()
    return {name: Macro((*left, "#3", *right), ("*", "[", ""))}


DEFINERS: dict[str, Callable[[Stream], Definitions]] = {
    f"\\{name}": definer
    for names, definer in [
        ("newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd", _new_command),
        ("newenvironment renewenvironment", _new_environment),
        ("NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand", _document_command),
        ("def gdef edef xdef", _def),
        ("let LetLtxMacro NewCommandCopy", _let),
        ("DeclareMathOperator", _operator),
        ("DeclarePairedDelimiter", _paired_delimiter),
    ]
    for name in names.split()
}
