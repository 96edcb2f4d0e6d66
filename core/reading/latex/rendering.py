"""The second pass: from expanded tokens to text. Commands and environments plug in by name."""

import re
import unicodedata
from collections.abc import Callable, Mapping

from graphmind.core.reading.latex import vocabulary
from graphmind.core.reading.latex.marks import Document
from graphmind.core.reading.latex.numbering import Numbering
from graphmind.core.reading.latex.tokens import LITERAL, PAR, Budget, Stream, Tokens, source_of
from graphmind.core.reading.latex.visibility import Palette
from graphmind.core.support.errors import BadInput

MAX_NESTING = 100

Command = Callable[["Renderer", str, Stream], str]

_LENGTH = re.compile(
    r"(?: ?(?:=|to|plus|minus|width|height|depth)? ?-?[\d.]++ ?(?:true)?"
    r"(?:pt|em|ex|in|cm|mm|mu|fil+)?)++ ?| ?= ?|to ?"
)
_BRACKETED_LENGTH = re.compile(r"-?[\d.]* ?(?:pt|em|ex|in|cm|mm|\\\w+skip)\b")
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘"}
_LIGATURE = re.compile("|".join(_LIGATURES))
_RELATIONS = re.compile(" *([=<>~≤≥≠≈∈∉⊂⊆→←↦⇒∝≡≪≫]+) *")


class Renderer:
    def __init__(self, commands: Mapping[str, Command], budget: Budget) -> None:
        self.document = Document()
        self.numbering = Numbering()
        self.palette = Palette()
        self.theorems: dict[str, tuple[str, str]] = {}  # Each one's printed name and counter.
        self.float = ""  # "Figure" or "Table" while inside one.
        self.float_edges = 0  # How many times a float has begun or ended.
        self.on_colour = False  # White text can be read on a coloured box or cell.
        self.in_table = False
        self.budget = budget
        self._commands = commands
        self._symbols = vocabulary.symbols()
        self._in_maths = False
        self._depth = 0

    def render(self, tokens: Tokens | None) -> str:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise BadInput(
                f"{self.budget.name} nests braces or environments more than {MAX_NESTING} deep. "
                "Look for ones that are never closed, or give the PDF."
            )
        stream, pieces = Stream(tokens or [], self.budget), []
        while token := stream.pop():
            pieces.append(self._token(token, stream))
        self._depth -= 1
        return "".join(pieces)

    def argument(self, stream: Stream) -> str:
        return self.render(stream.argument())

    def arguments(self, signature: str, stream: Stream) -> str:
        """Read arguments as `vocabulary.ARGUMENTS` spells them, and render those that are kept."""
        kept = []
        for letter in signature:
            tokens = stream.optional() if letter == "o" else stream.argument()
            if letter == "+":
                kept.append(self.render(tokens))
        return "".join(kept)

    def on_background(self, coloured: bool, tokens: Tokens) -> str:
        outer, self.on_colour = self.on_colour, self.on_colour or coloured
        text = self.render(tokens)
        self.on_colour = outer
        return text

    def maths(self, tokens: Tokens | None) -> str:
        outer, self._in_maths = self._in_maths, True
        text = self.render(tokens)
        self._in_maths = outer
        return _RELATIONS.sub(r" \1 ", " ".join(text.split())).strip()

    def _token(self, token: str, stream: Stream) -> str:
        first = token[0]
        if first == "\\":
            return self._command(token, stream)
        if first == "{":
            return self.render(stream.balanced("{", "}"))
        if first == "$":
            return self._dollar(stream)
        if first in "^_" and self._in_maths:
            return _script(first, self.argument(stream).strip())
        if first in "~&}#":
            return " " if first in "~&" else ""
        if first == LITERAL or self._in_maths:
            return token.removeprefix(LITERAL)
        return _LIGATURE.sub(lambda match: _LIGATURES[match[0]], token)

    def _dollar(self, stream: Stream) -> str:
        if stream.peek() == "$":
            stream.pop()
            return self._commands["$$"](self, "$$", stream)
        formula = stream.until("$", PAR, keep=True)
        if formula is None or stream.peek() == PAR:  # A stray dollar must not swallow the paper.
            stream.push(formula or [])
            return "$"
        stream.pop()
        return self.maths(formula)

    def _command(self, token: str, stream: Stream) -> str:
        name = "\\begin" if token.startswith("\\begin{") else token
        if name in self._commands or name in vocabulary.ARGUMENTS:
            if name[-1].isalpha() and name != "\\begin" and stream.peek() == "*":
                token += stream.pop()
            if name in self._commands:
                return self._commands[name](self, token, stream)
            return self.arguments(vocabulary.ARGUMENTS[name], stream)
        if name in vocabulary.ACCENTS:
            return _accented(self.argument(stream), name)
        if name in vocabulary.TAKES_LENGTH:
            stream.take_text(_LENGTH)
            return " " if name == "\\hskip" else ""
        if name in self._symbols:
            return self._symbols[name]
        if stream.peek() == "[" and not self._in_maths:
            _skip_options(stream)
        return ""  # An unknown command goes, and the text of its arguments stays.


def skip_length(stream: Stream) -> None:
    """Drop the [2pt] after a line break or a rule, but not text in brackets."""
    given = stream.optional()
    if given is not None and not _BRACKETED_LENGTH.match(source_of(given)):
        stream.push([" ", "[", *given, "]"])


def _skip_options(stream: Stream) -> None:
    options = stream.optional()
    if options is not None and stream.peek() != "{" and "=" not in source_of(options):
        stream.push(["[", *options, "]"])
        skip_length(stream)


def _accented(text: str, command: str) -> str:
    if not text.strip():
        return command[1] if command in ("\\~", "\\^") else ""
    letter = text.strip()[0].replace("ı", "i")
    if not letter.isalpha():
        return text
    return unicodedata.normalize("NFC", letter + vocabulary.ACCENTS[command]) + text.strip()[1:]


def _script(sign: str, text: str) -> str:
    if text in ("", "′", "*", "†", "‡", "∘"):
        return text.replace("∘", "°")
    return sign + (text if re.fullmatch(r"-?[\w.]+|.", text) else f"({text})")
