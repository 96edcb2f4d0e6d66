"""Small pieces that every page uses. All of them show their text as typed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import streamlit as st
from markupsafe import Markup

from graphmind.components.text import html, joined, markup, plain
from graphmind.components.theme import Tone


def page_title(title: str, subtitle: str = "") -> None:
    html('<h1 class="gm-title" dir="auto">{}</h1><p class="gm-muted">{}</p>', title, subtitle)


def section(title: str, hint: str = "") -> None:
    html('<h2 class="gm-section">{}</h2><p class="gm-muted gm-small">{}</p>', title, hint)


def subheading(text: str) -> None:
    html('<h2 class="gm-subheading" dir="auto">{}</h2>', text)


def bullets(lines: Sequence[str]) -> None:
    if lines:
        html('<ul class="gm-list">{}</ul>', joined([markup("<li>{}</li>", line) for line in lines]))


def eyebrow(text: str) -> None:
    """A small heading inside a card."""
    html('<h3 class="gm-eyebrow">{}</h3>', text)


def badge(label: str, tone: Tone = "neutral", hint: str = "") -> Markup:
    return markup('<span class="gm-badge {}" title="{}">{}</span>', tone, hint, label)


def badges(*items: Markup) -> None:
    html('<div class="gm-badges">{}</div>', joined(list(items), " "))


def quotation(text: str, source: str = "", tone: Tone = "neutral") -> Markup:
    """`text` may be markup, to mark a part of it."""
    template = '<figure class="gm-quote {}"><blockquote dir="auto">{}</blockquote>{}</figure>'
    return markup(template, tone, text, source and markup("<figcaption>{}</figcaption>", source))


def link(label: str, url: str | None) -> Markup:
    """Anything but a web address gives the label alone."""
    if not url or not url.startswith(("https://", "http://")):
        return markup("{}", label)
    return markup('<a href="{}" target="_blank" rel="noopener noreferrer">{}</a>', url, label)


# A rerun would replace a file that is made on demand, perhaps before the browser has asked for it.
download_button = partial(st.download_button, icon=":material/download:", on_click="ignore")


def warning(message: str) -> None:
    st.warning(plain(message), icon=":material/warning:")


def note(message: str) -> None:
    st.info(plain(message), icon=":material/info:")


@contextmanager
def empty_state(title: str, next_step: str) -> Iterator[None]:
    """Say what is missing and what to do. The buttons that do it go inside the `with`."""
    with st.container(border=True):
        html('<div class="gm-empty"><h2>{}</h2><p class="gm-muted">{}</p></div>', title, next_step)
        with st.container(horizontal=True, horizontal_alignment="center"):
            yield
        st.space("small")
