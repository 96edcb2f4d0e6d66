"""Showing text from papers, reviews and models exactly as it was typed."""

import re
from collections.abc import Sequence
from html import escape

import streamlit as st
from markdown_it import MarkdownIt
from markupsafe import Markup

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit looks for emoji, web addresses and arrows after it has undone the escapes. An empty
# directive shows nothing, and splits the text so that none of them is found.
_SPLIT = ":small[]"
_FOUND_LATE = re.compile(r"(?i)(\\:(?=\S)|\\@|www(?=\\\.)|(?<!\S)\\[-<>~](?=\\[-<>=]))")


def plain(text: str) -> str:
    """For whatever Streamlit reads as Markdown: st.markdown, labels, help, alerts and toasts."""
    escaped = _PUNCTUATION.sub(r"\\\g<0>", text)
    lines = _FOUND_LATE.sub(rf"\1{_SPLIT}", escaped).splitlines()
    return re.sub(r"(  \n){2,}", "\n\n", "  \n".join(line.strip() for line in lines)).strip()


def chart_text(text: str) -> str:
    """For plotly, which reads tags in labels and `%{...}` in templates."""
    return escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def markup(template: str, *values: object) -> Markup:
    """Fill each `{}` of our own HTML. Values are escaped, unless they are markup themselves."""
    return Markup(template).format(*values)


def joined(parts: Sequence[str], separator: str = "") -> Markup:
    return Markup(separator).join(part for part in parts if part)


def rendered(markdown: str) -> Markup:
    """Markdown as HTML. Tags stay text, no image is loaded, and links open in a new tab."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    tokens = parser.parse(markdown)
    for token in (child for block in tokens for child in block.children or ()):
        if token.type == "link_open":
            token.attrs.update(target="_blank", rel="noopener noreferrer")
    return Markup(parser.renderer.render(tokens, parser.options, {}))


def html(template: str, *values: object) -> None:
    st.html(str(markup(template, *values)))


def prose(text: str, *, muted: bool = False) -> None:
    """A paragraph, with its line breaks kept."""
    html('<p class="gm-prose {}" dir="auto">{}</p>', "gm-muted" if muted else "", text)
