"""Titles, abstracts and names as plain text. Records hold whatever the authors typed."""

import re
import unicodedata
from functools import cache

from graphmind.core.support.text import squeeze

# Each pattern starts with a literal and then looks behind, as `re` skips quickly to a literal.
# As in Pandoc, "$5 or $10" is no formula.
_FORMULA = re.compile(r"\$(?<!\\\$)\$?(?=[^\s$])([^$]{1,300})(?<=[^\s\\])\$\$?(?!\d)")
_LOOSE_FORMULA = re.compile(
    r"\$(?<!\\\$)([<>=]|[^$]{0,300}(?:\\[A-Za-z]|[_^])[^$]{0,300})(?<!\\)\$"
)
_EMPHASIS = re.compile(
    r"\*\*(\w[^*]{0,200})\*\*|\*(?<![\w*]\*)([^\W\d][^*]{0,200})(?<=\S)\*(?![\w*])|</?ETX>"
)
_GROUP = r"\s*\{((?:[^{}]|\{[^{}]*\})*)\}"
_REWRITES = (
    (r"\\(?:emph|text(?:bf|it|tt|sc)|math(?:bb|bf|cal|rm))(?=[A-Za-z])", ""),  # Lost braces.
    (r"\\(?:wide)?tilde\s*\{?\s*(?:\\mathcal\s*\{?)?O", "Õ"),
    (rf"(?:~\\|\\)(?:cite[a-z]*|footnote|label|begin|end|[hv]space)\*?(?:\[[^\]]*\])?{_GROUP}", ""),
    (r"\\(?:href|textcolor|color)\s*\{[^{}]*\}", ""),
    (rf"\\[dt]?frac{_GROUP}{_GROUP}", r"(\1)/(\2)"),
    (rf"\\sqrt{_GROUP}", r"√(\1)"),
    (r"\((?:(?<=√\()|(?<=\)/\())([\w.]+|\\[A-Za-z]+)\)", r"{\1}"),
    (r"\(([\w.]+|\\[A-Za-z]+)\)/", r"{\1}/"),
    (r"([_^])\{([^{}]*[-+/][^{}]*)\}", r"\1(\2)"),
)
_ACCENTS = dict(zip("\"'`^~", "\u0308\u0301\u0300\u0302\u0303", strict=True))
_TOKEN = re.compile(r"\\([\"'`^~])\{?([A-Za-z])\}?|\\([A-Za-z]+)(\s*\{)?|\\(.)|[{}]", re.DOTALL)
_SILENT = re.compile(
    r"(text|math)(rm|it|bf|sf|tt|sc|up|cal|bb|frak)|em|it|bf|rm|sc|tt|sf|cal|small|item|textstyle"
    r"|displaystyle|left|right|[Bb]igg?[lr]?|(wide)?(tilde|hat)|bar|vec|xspace"
)
_NAME_ACCENTS = _ACCENTS | dict(
    zip("=.uvHckrdb", "\u0304\u0307\u0306\u030c\u030b\u0327\u0328\u030a\u0323\u0331", strict=True)
)
_IN_NAME = re.compile(
    r"\\+(?:([\"'`^~=.]|[uvHckrdb](?![A-Za-z]))[\s{]*(\\[ij]\b ?|[^\W\d_])"  # An accented letter.
    r"|([A-Za-z]+)( (?![A-Z]))?|.)"  # A command takes the space after it, unless a name follows.
)
_FOOTNOTE_MARK = re.compile(r"\$\^[^$]*\$|\\(?:textsuperscript|inst|thanks)\{[^{}]*\}")
_WORDS = {"sqrt": "√", "eg": "e.g.", "ie": "i.e.", "etal": "et al.", "eps": "ε", "to": "→"}


def plain_text(text: str) -> str:
    """Without LaTeX commands, the signs around formulas, and Markdown's emphasis."""
    if not ("\\" in text or "$" in text or "*" in text or "ETX>" in text):
        return text
    plain = _EMPHASIS.sub(r"\1\2", text) if "*" in text or "ETX>" in text else text
    unwrapped = _LOOSE_FORMULA.sub(r"\1", _FORMULA.sub(r"\1", plain))
    if "\\" in unwrapped or unwrapped != plain:
        for pattern, replacement in _REWRITES:
            unwrapped = re.sub(pattern, replacement, unwrapped)
        plain = _TOKEN.sub(_spelt, unwrapped)
    return text if plain == text else squeeze(plain)


def plain_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """People's names with TeX's accents and letters as Unicode, and without its braces."""
    together = "".join(names)
    if not any(sign in together for sign in "\\{$~"):
        return names
    return tuple(filter(None, map(_plain_name, names)))


def _plain_name(name: str) -> str:
    spelt = _IN_NAME.sub(_letters, _FOOTNOTE_MARK.sub("", name))
    return squeeze(spelt.translate(str.maketrans("~", " ", "{}$")))


def _letters(token: re.Match[str]) -> str:
    """What a command in a name stands for. An unknown one keeps its letters."""
    accent, letter, command, space = token.groups("")
    if accent:
        return unicodedata.normalize("NFC", letter.strip("\\ ") + _NAME_ACCENTS[accent])
    if not command:
        return {"&": "&", " ": " ", ",": " "}.get(token[0][-1], "")
    if _SILENT.fullmatch(command) or command in _symbols():
        return _symbols().get(command, "")
    # An accent that has lost its braces, as in \vcevic.
    first = unicodedata.normalize("NFC", command[1:2] + _NAME_ACCENTS.get(command[0], "?"))
    return (first + command[2:] if len(first) == 1 and command[1:] else command) + space


def _spelt(token: re.Match[str]) -> str:
    accent, letter, command, argument, escaped = token.groups()
    if accent:
        return unicodedata.normalize("NFC", letter + _ACCENTS[accent])
    if escaped:
        return escaped if escaped in "%&#$_{}|" else "" if escaped in "()[]!-/" else " "
    if not command or _SILENT.fullmatch(command):
        return ""
    # An unknown command formats its argument. Without one, it is a name, such as \log or \ours.
    return _WORDS.get(command) or _symbols().get(command) or ("" if argument else command)


@cache
def _symbols() -> dict[str, str]:
    """The letters and signs that pylatexenc knows. Its parser is too slow for a whole library."""
    from pylatexenc.latex2text import get_default_latex_context_db

    spellings = {
        macro.macroname: macro.simplify_repl
        for macro in get_default_latex_context_db().iter_macro_specs()
    }
    return {
        name: text
        for name, text in spellings.items()
        if isinstance(text, str) and not {"%", "\\"} & set(text)
    }
