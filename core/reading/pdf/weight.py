"""Telling bold fonts by their ink, where their names say nothing: "CIDFont+F2", "AdvTT99c4c969"."""

import re
from collections import defaultdict
from statistics import median

from graphmind.core.reading.pdf.hidden import Picture
from graphmind.core.reading.pdf.layout import Page, commonest

_NAMELESS = re.compile(r"Adv|CIDFont|^(?:F|TT?E?|Font)[\d_-]|^MSTT")
_BOLDER = 1.33  # Than the running text.


def measure_ink(page: Page, picture: Picture) -> None:
    """Note how much of its box each word in such a font covers."""
    nameless = set(filter(_NAMELESS.search, {word.style.font for word in page.words}))
    for word in (word for word in page.words if word.style.font in nameless):
        style = word.style
        plain = style.upright and style.lightness < 0.7 and word.right > word.left
        if plain and len(word.text) > 3 and word.text.isalpha():
            greys = picture.patch(word.left, word.y - 0.8 * style.size, word.right, word.y) or b"\0"
            paper = max(greys)
            ink = (paper * len(greys) - sum(greys)) / max(paper - 255 * style.lightness, 40)
            area = (word.right - word.left) * style.size * picture.scale**2
            page.ink.append((style.font, ink / area))


def mark_bold(pages: list[Page]) -> None:
    inks = defaultdict(list)
    for font, ink in (pair for page in pages for pair in page.ink):
        inks[font].append(ink)
    early = pages[: len(pages) // 2 + 1]  # The references may be set in a lighter font.
    if text_font := commonest(((font, 1) for page in early for font, _ in page.ink), ""):
        usual = median(inks[text_font])
        bold = {font for font, own in inks.items() if median(own) > _BOLDER * usual}
        for word in (word for page in pages for word in page.words if word.style.font in bold):
            word.style = word.style._replace(bold=True)
