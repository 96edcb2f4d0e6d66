"""Checks of a paper against itself, so that a misreading is not a silent one."""

import re
from collections.abc import Iterator

from graphmind.core.reading.citations import unlisted_citations
from graphmind.core.reading.references import prints_no_title
from graphmind.core.reading.years import YEAR
from graphmind.core.records.paper import Doubt, Paper, Reference
from graphmind.core.support.text import fold, shorten

_LONGEST_TITLE = 40  # Words.
_ABSTRACT_WORDS = range(25, 700)
_INITIALS = re.compile(r"[a-z], [A-Z]\.|[a-z] [A-Z]{1,2},|, [A-Z]\. [A-Z]")
_NO_TITLE = re.compile(
    rf"^(?:and|&) |^(?:[A-Z][a-z]+ [A-Z][a-z]+, ){{2}}|\bet al\b|, [“\"].{{15}}|\({YEAR}[a-z]?\)"
    r"|\d ?\(\d+\)|\bpp\. ?\d|\b[Vv]ol\. ?\d+, |\d[:,] ?\d+[-–]\d"
)


def doubts(paper: Paper) -> Iterator[Doubt]:
    """Signs that the title or the abstract is missing or misread."""
    check = "may be misread. Check it, and correct it if need be."
    if not paper.title:
        text = "No title was found, so the first words stand in for it. Correct it."
        yield Doubt(field="title", text=text)
    elif _is_odd_title(paper):
        yield Doubt(field="title", text=f"The title {check}")
    if not paper.abstract:
        text = "No abstract was found. Add it to get better related work."
        yield Doubt(field="abstract", text=text)
    elif _is_odd_abstract(paper):
        yield Doubt(field="abstract", text=f"The abstract {check}")


def warnings(paper: Paper) -> Iterator[str]:
    """Signs that the sections or the references are missing or misread."""
    if not paper.body:
        yield "No sections were found, so only the title and abstract can be used."
    if not paper.references:
        yield "No references were found, so cited work cannot be compared."
    else:
        yield from _about_references(paper)


def _about_references(paper: Paper) -> Iterator[str]:
    references, total = paper.references, len(paper.references)
    linked = sum(bool(r.citations) for r in references)
    if linked < total / 2 or total - linked > max(4, total / 5):
        yield f"Only {linked} of {total} references have a citing sentence."
    if lost := _lost_numbers(references):
        yield f"The reference list skips these numbers, so entries may be lost: {_some(lost)}."
    unlisted = unlisted_citations(paper.body, references)
    if len(unlisted) > max(2, total / 10):
        yield f"Cited, but not found in the reference list: {_some(unlisted)}."
    if (untitled := sum(map(prints_no_title, references))) > total / 4:
        yield (
            f"{untitled} of {total} references print no title, so the journal, volume and page "
            "stand for it. These works may not be recognised as cited."
        )
    odd = [r.title for r in references if _is_odd_reference(r)]
    if len(odd) > max(1, total / 20):
        yield f"The titles of {len(odd)} references may be misread: {_some(odd)}."


def _is_odd_title(paper: Paper) -> bool:
    """Whether it is too long, or a long paper never uses its words, as with a list of names."""
    text = " ".join([paper.abstract, *(section.text for section in paper.body)]).lower()
    words = re.findall(r"[^\W\d_]{4,}", paper.title.lower())
    unused = sum(word[:6] not in text for word in words)
    foreign = len(text) > 5000 and unused > 0.6 * len(words) and paper.title.isascii()
    return foreign or len(paper.title.split()) > _LONGEST_TITLE


def _is_odd_abstract(paper: Paper) -> bool:
    """Whether a full paper's abstract is a fragment, or has run on into the text."""
    is_full = sum(len(section.text) for section in paper.body) > 5000
    cut = paper.abstract[0].islower() and paper.abstract.split()[0].islower()
    unfinished = bool(re.search(r" [a-z]+[,-]?$", paper.abstract))
    return is_full and (cut or unfinished or len(paper.abstract.split()) not in _ABSTRACT_WORDS)


def _lost_numbers(references: tuple[Reference, ...]) -> list[str]:
    numbers = {int(r.id) for r in references if r.id.isdecimal() and len(r.id) < 4}
    if len(numbers) < len(references) / 2:
        return []
    return [str(number) for number in range(1, max(numbers)) if number not in numbers]


def _is_odd_reference(reference: Reference) -> bool:
    """Whether its title is a scrap, opens with a date, or holds authors or a volume."""
    title = reference.title
    scrap = len(fold(title)) < 3
    dated = not reference.year and re.match(YEAR, title)
    more = _NO_TITLE.search(title) and not prints_no_title(reference)
    return bool(scrap or dated or more or len(_INITIALS.findall(title[:60])) > 1)


def _some(items: list[str]) -> str:
    shown = "; ".join(shorten(item, 40) for item in items[:4])
    return f"{shown} and {len(items) - 4} more" if len(items) > 4 else shown
