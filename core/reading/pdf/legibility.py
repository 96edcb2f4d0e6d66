"""Telling text from what scans and broken fonts give in its place."""

import re
from collections import Counter
from collections.abc import Iterable

from graphmind.core.reading.pdf.layout import Page
from graphmind.core.support.errors import BadInput

_COMMON_LETTERS = frozenset("etaoinsr")  # Over half of any text in the Latin alphabet.
_VOWELS = frozenset("aeiouyáéíóúàèäöüý")  # About two fifths.
_LOST_LETTERS = re.compile("[a-z]\ufffd[a-z]{2}")  # A ligature that the font does not name.
_OCR = "Run OCR on it (for example with ocrmypdf), or paste the title and abstract."


def keep_legible(pages: list[Page], name: str) -> list[str]:
    """Empty the pages that are gibberish, and return warnings. Refuse a file with little else."""
    written = [page for page in pages if any(not word.text.isdecimal() for word in page.words)]
    garbled = [page for page in written if _is_garbled(page)]
    scans = [page for page in pages if page.scanned and len(page.words) < 20]
    if len(garbled) > len(written) / 2:
        raise BadInput(
            f"{name} has an unreadable font: it does not say which letters it draws. "
            f"Export the PDF again with its fonts embedded. Otherwise: {_OCR}"
        )
    if len(scans) > 0.8 * len(pages):
        raise BadInput(f"{name} is a scanned image with no text layer. {_OCR}")
    if not written:
        raise BadInput(
            f"{name} has no visible text: it is blank, scanned or drawn as shapes. {_OCR}"
        )
    recognised = [page for page in written if page.scanned and page not in scans]
    for page in garbled:
        page.words = []
    lossy = list(filter(_loses_letters, written))
    problems = [
        (lossy, "A font does not name all its letters, so words lack some, such as “fi”: {}."),
        (garbled, "An unreadable font kept this out of the analysis: {}."),
        (scans, "Only an image, with no text to read: {}."),
        (recognised, "Text read from a scan's OCR layer may differ from what is shown: {}."),
    ]
    return [
        message.format(name_pages(page.number for page in found))
        for found, message in problems
        if found
    ]


def name_pages(numbers: Iterable[int]) -> str:
    pages = list(map(str, numbers))
    more = f" and {len(pages) - 8} more" if len(pages) > 8 else ""
    return f"page{'s' * (len(pages) > 1)} {', '.join(pages[:8])}{more}"


def _loses_letters(page: Page) -> bool:
    own = (word.text for word in page.words if not word.style.in_figure)
    return sum(bool(_LOST_LETTERS.search(text)) for text in own) > 2


def _is_garbled(page: Page) -> bool:
    """Whether a font lacks its Unicode map, and so gives control codes or shifted letters."""
    own = [word for word in page.words if not word.style.in_figure] or page.words
    text = "".join(word.text for word in own if not word.style.maths).lower()
    if len(text) < 40:
        return False
    counts = Counter(text)
    latin = sum(n for letter, n in counts.items() if letter.isalpha() and letter < "\u0250")
    alphanumeric = sum(n for character, n in counts.items() if character.isalnum())
    if counts["\ufffd"] > 0.3 * len(text) or alphanumeric < 0.35 * len(text):
        return ". . . ." not in " ".join(word.text for word in own)  # A table of contents.
    if latin < max(150, 0.6 * len(text)):
        return False
    common, vowels = (sum(counts[letter] for letter in own) for own in (_COMMON_LETTERS, _VOWELS))
    return common < 0.42 * latin or vowels < 0.27 * latin
