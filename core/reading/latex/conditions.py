"""Conditionals, with which authors switch between drafts, venues and anonymous versions."""

import operator
import re
from collections.abc import Callable

from graphmind.core.reading.latex.macros import Definitions, Macro
from graphmind.core.reading.latex.tokens import STEPS_A_COMMAND, Stream, Tokens, source_of

_COMPARISON = re.compile(r" *(-?\d{1,9}) *([<=>]) *(-?\d{1,9}) ?")
_OPERATORS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_SETTERS = ("\\toggletrue", "\\togglefalse", "\\booltrue", "\\boolfalse")
_ASSIGNERS = ("\\setboolean", "\\settoggle", "\\setbool")
# These take their two branches as arguments, and have no \fi.
_CHOOSERS = (
    *("\\ifthenelse", "\\iftoggle", "\\ifbool", "\\ifdef", "\\ifdefempty", "\\ifstrempty"),
    *("\\ifblank", "\\ifcsdef", "\\ifundef", "\\ifstrequal", "\\ifdefstring", "\\IfFileExists"),
    *("\\IfBooleanTF", "\\IfValueTF", "\\IfNoValueTF", "\\@ifundefined"),
)


class Conditions:
    """A test that only TeX could decide, such as one on lengths, counts as false."""

    def __init__(self, macros: Definitions, expand: Callable[[Tokens], Tokens]) -> None:
        self._macros, self._expand = macros, expand
        self._flags = {"true": True, "pdf": True}

    def handle(self, token: str, stream: Stream) -> bool:
        """Act on `token` if it is part of a conditional."""
        if token in _CHOOSERS:
            self._choose(token, stream)
        elif self._opens(token):
            if not self._test(token, stream):
                self._skip(stream, "\\else")
        elif token == "\\else":
            self._skip(stream)
        elif token == "\\newif":
            self._flags[source_of(stream.argument())[3:]] = False
        elif token in _SETTERS:
            self._flags[source_of(stream.argument())] = token.endswith("true")
        elif token in _ASSIGNERS:
            name = source_of(stream.argument())
            self._flags[name] = source_of(stream.argument()) == "true"
        elif token.endswith(("true", "false")):
            self._flags[re.sub("(true|false)$", "", token[1:])] = token.endswith("true")
        else:
            return token == "\\fi"
        return True

    def _opens(self, token: str) -> bool:
        is_other = token == "\\iff" or token in _CHOOSERS or token in self._macros
        return token.startswith("\\if") and not is_other

    def _test(self, token: str, stream: Stream) -> bool:
        if token == "\\ifdefined":
            return source_of(stream.argument()) in self._macros
        if token == "\\ifx":
            return self._meaning(stream.argument()) == self._meaning(stream.argument())
        if token == "\\if":
            return self._expand(stream.argument()) == self._expand(stream.argument())
        if token == "\\ifnum":
            operands = ""
            while stream and not _COMPARISON.match(operands) and len(operands) < 30:
                operands += "".join(self._expand([stream.pop()])) or "?"
                if re.search(r"[\\{?]", operands):
                    break
            if match := _COMPARISON.match(operands):
                stream.push([rest] if (rest := operands[match.end() :]) else [])
            return _compare(operands)
        return self._flags.get(token[3:], False)

    def _meaning(self, argument: Tokens) -> object:
        name = source_of(argument)
        unknown = Macro() if name == "\\empty" else None if name.startswith("\\") else name
        return self._macros.get(name, unknown)

    def _choose(self, token: str, stream: Stream) -> None:
        test = stream.argument()
        name = source_of(test)
        if token in ("\\ifstrequal", "\\ifdefstring"):
            holds = source_of(self._expand(test)) == source_of(stream.argument())
        elif token == "\\ifthenelse":
            holds = self._if_then_else(test)
        else:
            holds = {
                "\\iftoggle": self._flags.get(name, False),
                "\\ifbool": self._flags.get(name, False),
                "\\ifdef": name in self._macros,
                "\\ifundef": name not in self._macros,
                "\\@ifundefined": f"\\{name}" not in self._macros,
                "\\IfFileExists": True,
                "\\IfBooleanTF": bool(name),
                "\\IfValueTF": bool(name),
            }.get(token, not name)
        branches = stream.argument(), stream.argument()
        stream.push(branches[0] if holds else branches[1])

    def _if_then_else(self, test: Tokens) -> bool:
        if undefined := re.search(r"\\isundefined\{(.*)\}", source_of(test)[:200]):
            return undefined[1] not in self._macros
        text = source_of(self._expand(test))[:200]
        if flag := re.search(r"\\boolean\{(\w+)\}", text):
            holds = self._flags.get(flag[1], False)
        else:
            holds = bool(re.search(r"\\equal\{(.*)\}\{\1\}|\\isempty\{\}", text)) or _compare(text)
        return holds != text.startswith(("\\not", "\\NOT"))

    def _skip(self, stream: Stream, *stops: str) -> None:
        """Drop a branch. If it never ends, this was no conditional, and nothing is dropped."""
        skipped: Tokens = []
        depth = 0
        while token := stream.pop():
            if depth == 0 and (token == "\\fi" or token in stops):
                return
            depth += (self._opens(token) and skipped[-1:] != ["\\newif"]) - (token == "\\fi")
            skipped.append(token)
        stream.budget.spend(STEPS_A_COMMAND * len(skipped))
        stream.push(skipped)


def _compare(text: str) -> bool:
    match = _COMPARISON.match(text)
    return match is not None and bool(_OPERATORS[match[2]](int(match[1]), int(match[3])))
