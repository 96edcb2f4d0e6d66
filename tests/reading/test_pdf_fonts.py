"""Fonts that say little about themselves. ReportLab has none, so the files are written out."""

import string
from textwrap import wrap

from graphmind.core.reading.pdf import worker
from helpers.pdfs import ABSTRACT, INTRODUCTION, TITLE

SIGNS = string.ascii_letters + string.digits + ".,-[]\x01"


def stream(content):
    return f"<< /Length {len(content)} >>\nstream\n{content}\nendstream"


def read_in_bitmap_font(abstract):
    """As dvips sets it: a nameless font whose unit is one dot. Each glyph is a hollow box."""
    lines = [(TITLE, 2), ("Abstract", 1.3), *((line, 1) for line in wrap(abstract, 50))]
    lines += [("1 Introduction", 1.3), *((line, 1) for line in wrap(INTRODUCTION, 80))]
    content, y = "", 720.0
    for text, scale in lines:
        y, dot = y - 12 * scale**2, 0.1 * scale
        content += (
            f"BT /F 1 Tf {dot} 0 0 {dot} 72 {y} Tm [({text.replace(' ', ')-35000(')})] TJ ET\n"
        )
    names = " ".join(f"{ord(s)} /{s if s.isalpha() else f'a{ord(s)}'}" for s in SIGNS)
    shapes = " ".join(
        f"/{s if s.isalpha() else f'a{ord(s)}'} {7 if s in 'acegmnopqrsuvwxyz.,-' else 6} 0 R"
        for s in SIGNS
    )
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R"
        " /Resources << /Font << /F 5 0 R >> >> >>",
        stream(content),
        "<< /Type /Font /Subtype /Type3 /FontBBox [0 0 1 1] /FontMatrix [1 0 0 1 0 0]"
        f" /FirstChar 0 /LastChar 127 /Widths [{'50 ' * 128}] /CharProcs << {shapes} >>"
        f" /Encoding << /Differences [{names}] >> >>",
        *(
            stream(f"50 0 0 0 48 {top} d1 0 0 48 {top} re 12 8 24 {top - 16} re f*")
            for top in (70, 43)
        ),
    ]
    body = "".join(f"{n} 0 obj\n{text}\nendobj\n" for n, text in enumerate(objects, start=1))
    return worker.read(f"%PDF-1.4\n{body}trailer << /Root 1 0 R >>\n%%EOF".encode(), "paper.pdf")


def test_lines_in_a_bitmap_font_are_of_one_size_whatever_letter_opens_them():
    paper = read_in_bitmap_font(ABSTRACT)
    assert (paper.title, paper.abstract) == (TITLE, ABSTRACT)
    assert paper.sections[0].text == INTRODUCTION
    assert paper.problems == ()


def test_letters_that_a_font_does_not_name_are_warned_of():
    paper = read_in_bitmap_font(f"{ABSTRACT} The so\x01ware is e\x01ective and e\x01cient.")
    assert paper.problems == (
        "A font does not name all its letters, so words lack some, such as “fi”: page 1.",
    )
