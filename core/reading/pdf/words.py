"""PDFium's characters, gathered into words with their accents and ligatures mended."""

import ctypes
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from statistics import median_low
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from graphmind.core.reading.pdf.layout import Style, Word

_BOLD = re.compile(
    r"bold|black|heavy|demi|-medi|cmbx|cmb\d|sf[bs]x|ssbx|(?-i:[a-z.]T?B[IO]?\d*$)", re.I
)
_ITALIC = re.compile(r"ital|obli|slant|cmti|cmsl|sfti|bxti|(?-i:-It$|-i$|[a-z.]T?B?I\d*$)", re.I)
_MATHS = re.compile(
    r"math|cmmi|cmb?sy|cmex|ms[ab]m|eu[fsr]m|rsfs|symbol|[tp]x(mi|sy|ex)|mt(mi|sy)", re.I
)
_SUBSET = re.compile(r"^[A-Z]{6}\+|\+[\da-f]{2}$")  # Marks a part of a font.
_ACCENTS = {
    "`": "\u0300",
    "ˆ": "\u0302",
    "ˇ": "\u030c",
    **{accent: unicodedata.normalize("NFKD", accent)[-1] for accent in "´˜¯˘˙¨˚˝¸˛"},
}
_SOFT_HYPHEN = 0x02  # What PDFium gives for a hyphen at the end of a line.
_HYPHENS = "\x02\xad\u2010\u2011\ufffe"
# TeX's bitmap fonts have no Unicode map, so their ligatures and dashes arrive as slot numbers.
_TEX_SLOTS = {
    **dict(enumerate(["ff", "fi", "fl", "ffi", "ffl"], start=0x0B)),
    **dict(enumerate(["ff", "fi", "fl", "ffi", "ffl"], start=0x1B)),
    **dict(zip(b"\x10\x11\x15\x16\x88", "“”–—•", strict=True)),
}
# Older TeX maths fonts pass these off as letters.
_LARGE_OPERATORS = dict(zip("PXQYRZ", "∑∑∏∏∫∫", strict=True))
_SYMBOLS = dict(zip("khip0", "‖⟨⟩√′", strict=True))
_TALL, _TALL_HEIGHT = frozenset(b"bdhklBDEFHIKLMNPRT"), 0.7  # In ems.

Face = tuple[int | None, float, float, float, float, float]  # A font, its size and its matrix.


def _unchecked(function: Any, result: Any = ctypes.c_int) -> Any:
    """A PDFium function without ctypes' conversion of arguments, which is most of its cost."""
    return ctypes.cast(function, ctypes.PYFUNCTYPE(result))


# These are called for every character.
_get_unicode = _unchecked(raw.FPDFText_GetUnicode, ctypes.c_uint)
_get_object = _unchecked(raw.FPDFText_GetTextObject, ctypes.c_void_p)
_get_origin = _unchecked(raw.FPDFText_GetCharOrigin)
_get_box = _unchecked(raw.FPDFText_GetLooseCharBox)


@dataclass(slots=True)
class _Glyph:
    text: str
    left: float
    right: float
    y: float
    style: Style
    after_space: bool


def read_words(text: pdfium.PdfTextPage, view: pdfium.PdfMatrix, own: set[int]) -> list[Word]:
    """The words in drawing order. `own` has the text objects that are in no graphic."""
    words: list[Word] = []
    for glyph in _with_accents(list(_glyphs(text, view, own))):
        glued = False
        if words:
            last, size = words[-1], glyph.style.size
            gap, rise = glyph.left - last.right, abs(glyph.y - last.y)
            follows = -size < gap < 0.1 * size and not (rise or glyph.after_space)
            if follows and glyph.style is last.style:  # Most letters, which need no more thought.
                last.text += glyph.text
                last.right = glyph.right
                continue
            space = 0.1 if _may_be_narrow(last, glyph) else 0.2
            touching = -size < gap < space * size and rise < 0.7 * max(size, last.style.size)
            stacked = touching and gap < 0 and rise > 0.2 * size  # A subscript under a superscript.
            in_ligature = (glyph.right, glyph.y) == (last.right, last.y)  # Some spell "T h".
            turned = not glyph.style.upright and abs(gap) < 1.2 * size
            unspaced = not glyph.after_space and (touching or turned)
            glued = stacked or in_ligature or unspaced
            level = rise < 0.1 * size or not glyph.style.upright
            if glued and level and glyph.style == last.style:
                last.text += glyph.text
                last.right = glyph.right
                continue
        words.append(Word(glyph.text, glyph.left, glyph.right, glyph.y, glyph.style, glued))
    return words


def _may_be_narrow(word: Word, glyph: _Glyph) -> bool:
    """Whether PDFium may miss a space: after punctuation, or before a slanted letter."""
    if word.text[-1] in ",.;:" and not word.style.maths:
        return glyph.text.isalpha() and not glyph.style.maths
    slanted = glyph.style.maths or glyph.style.italic
    return slanted and not (word.style.maths or word.style.italic) and word.text.isalpha()


def _glyphs(text: pdfium.PdfTextPage, view: pdfium.PdfMatrix, own: set[int]) -> Iterator[_Glyph]:
    handle, box, x, y = text.raw, raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    to_box, to_x, to_y = map(ctypes.byref, (box, x, y))
    a, b, c, d, e, f = view.get()
    current, style, after_space = 0, Style(0), False
    bitmap_sizes = cache(lambda: _bitmap_sizes(text))
    for index in range(text.count_chars()):
        code = _get_unicode(handle, index)
        address = None if code in (0x20, 0xA0) else _get_object(handle, index)
        if not address or code in (0x09, 0x0A, 0x0D):
            after_space = after_space or code not in (0x0A, 0x0D)
            continue
        if address != current:
            current, style = address, _style(text, index, view, in_figure=address not in own)
            if not style.font:  # A bitmap font, whose nominal size can mean anything.
                drawn = bitmap_sizes().get(_face(text, index), 0)
                credible = 0.4 * style.size < drawn < 2.5 * style.size
                style = style if credible else style._replace(size=drawn)
        if code == _SOFT_HYPHEN and not raw.FPDFText_IsHyphen(handle, index):
            code = 0xFFFD  # The second glyph of a font without a Unicode map.
        if character := _character(code, style.font):
            _get_origin(handle, index, to_x, to_y)
            _get_box(handle, index, to_box)
            left, baseline = a * x.value + c * y.value + e, b * x.value + d * y.value + f
            right = max(a * box.left + c * box.top, a * box.right + c * box.bottom) + e
            if math.isfinite(left + right + baseline):
                yield _Glyph(character, left, right, baseline, style, after_space)
                after_space = False


@cache
def _character(code: int, font: str) -> str:
    if not font and code in _TEX_SLOTS:
        return _TEX_SLOTS[code]
    if code < 0x7F and font.startswith("CMEX"):
        return _LARGE_OPERATORS.get(chr(code), "")
    if code < 0x7F and font.startswith("CMSY") and chr(code) in _SYMBOLS:
        return _SYMBOLS[chr(code)]
    character = chr(code) if code < 0x110000 else "\ufffd"
    if character in _HYPHENS:
        return "-"
    if character in "\uf0b7\uf0a7":  # Word's bullets.
        return "•"
    if 0xFB00 <= code <= 0xFB06 or 0x1D400 <= code <= 0x1D7FF:  # Ligatures, maths letters.
        return unicodedata.normalize("NFKC", character)
    if 0xD800 <= code <= 0xDFFF:
        return character  # Half a character, joined to its other half by `_with_accents`.
    category = unicodedata.category(character)
    return "" if category == "Cf" else "\ufffd" if category[0] == "C" else character


def _with_accents(glyphs: list[_Glyph]) -> list[_Glyph]:
    """Put each accent on its letter. TeX draws them apart, and PDFium lists them in any order."""
    if not any(c in _ACCENTS or "\ud800" <= c <= "\udfff" for c in {g.text for g in glyphs}):
        return glyphs
    kept: list[_Glyph] = []
    accents: list[_Glyph] = []
    rows: defaultdict[int, list[_Glyph]] = defaultdict(list)
    after_accent = False
    for glyph in glyphs:
        if glyph.text in _ACCENTS:
            accents.append(glyph)
        elif "\ud800" <= glyph.text <= "\udfff":
            _add_surrogate(glyph, kept)
        else:
            if after_accent and kept:
                glyph.after_space = glyph.left - kept[-1].right > 0.15 * glyph.style.size
            kept.append(glyph)
            rows[int(glyph.y // 4)].append(glyph)
        after_accent = glyph.text in _ACCENTS
    for accent in accents[:2000]:
        row, middle = int(accent.y // 4), (accent.left + accent.right) / 2
        near = (glyph for step in (0, 1, -1) for glyph in rows[row + step][:500])
        if base := next((g for g in near if g.left < middle < g.right and g.text.isalpha()), None):
            letter = base.text.replace("ı", "i")
            base.text = unicodedata.normalize("NFC", letter + _ACCENTS[accent.text])
    for glyph in kept:
        if "\ud800" <= glyph.text <= "\udfff":
            glyph.text = "\ufffd"
    return kept


def _add_surrogate(half: _Glyph, kept: list[_Glyph]) -> None:
    if kept and "\ud800" <= kept[-1].text <= "\udbff" and half.text >= "\udc00":
        whole = (kept[-1].text + half.text).encode("utf-16", "surrogatepass").decode("utf-16")
        kept[-1].text = _character(ord(whole), half.style.font)
    else:
        kept.append(half)


def _face(text: pdfium.PdfTextPage, index: int) -> Face:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text, index, matrix)
    font = raw.FPDFTextObj_GetFont(raw.FPDFText_GetTextObject(text, index))
    address = ctypes.cast(font, ctypes.c_void_p).value
    return address, raw.FPDFText_GetFontSize(text, index), matrix.a, matrix.b, matrix.c, matrix.d


def _bitmap_sizes(text: pdfium.PdfTextPage) -> dict[Face, float]:
    """Each face's size by its tall letters, which are all alike, or else by its tallest sign."""
    heights: defaultdict[Face, list[tuple[float, bool]]] = defaultdict(list)
    for index in range(text.count_chars()):
        if raw.FPDFText_GetTextObject(text, index):
            _, bottom, _, top = text.get_charbox(index)
            is_tall = raw.FPDFText_GetUnicode(text, index) in _TALL
            heights[_face(text, index)].append((top - bottom, is_tall))
    sizes = {}
    for face, own in heights.items():
        tall = [height / _TALL_HEIGHT for height, is_tall in own if is_tall]
        size = median_low(tall) if tall else max(own)[0]
        sizes[face] = round(size, 1) if math.isfinite(size) else 0
    return sizes


def _style(text: pdfium.PdfTextPage, index: int, view: pdfium.PdfMatrix, in_figure: bool) -> Style:
    handle, matrix, name = text.raw, raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    raw.FPDFText_GetMatrix(handle, index, matrix)
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    stretch = math.hypot(matrix.a, matrix.b) or 1
    height = abs(matrix.a * matrix.d - matrix.b * matrix.c) / stretch
    size = abs(raw.FPDFText_GetFontSize(handle, index)) * height
    across = (view.a * matrix.a + view.c * matrix.b) / stretch
    mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(handle, index))
    outlined = mode in (raw.FPDF_TEXTRENDERMODE_STROKE, raw.FPDF_TEXTRENDERMODE_STROKE_CLIP)
    colour = ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint()
    (raw.FPDFText_GetStrokeColor if outlined else raw.FPDFText_GetFillColor)(handle, index, *colour)
    size = round(size, 1) if math.isfinite(size) else 0
    return _style_of(name.value, size, mode, across > 0.98, in_figure, *[c.value for c in colour])


@cache  # A page has hundreds of text objects in a few styles.
def _style_of(
    name: bytes, size: float, mode: int, upright: bool, in_figure: bool, *colour: int
) -> Style:
    font = _SUBSET.sub("", name.decode(errors="replace"))
    red, green, blue, opacity = (channel / 255 for channel in colour)
    return Style(
        size=size,
        font=font,
        bold=bool(_BOLD.search(font)) or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE,
        italic=bool(_ITALIC.search(font)),
        maths=bool(_MATHS.search(font)),
        upright=upright,
        in_figure=in_figure,
        invisible=mode in (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP),
        opacity=opacity,
        lightness=0.3 * red + 0.59 * green + 0.11 * blue,
    )
