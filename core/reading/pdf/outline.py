"""Finding the headings. Those that are numbered or plainly named show how the rest look."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from graphmind.core.reading.headings import (
    is_abstract,
    is_bibliography,
    is_statement,
    is_usual,
    opens_paper,
    roman_value,
    section_kind,
    split_number,
)
from graphmind.core.reading.pdf.blocks import follows, is_caption
from graphmind.core.reading.pdf.layout import Body, Line
from graphmind.core.reading.pdf.lines import cased_text, make_line
from graphmind.core.support.text import fold

Look = tuple[int, bool, bool, bool]  # Size, bold, italic, capitals.

_NUMBERED = re.compile(
    r"(?:(?i:appendix) )?((?:\d{1,2}|[IVX]{1,5}|[A-Z]|S\d)(?:\.\d{1,2}){0,3})[.:]? (?=.*[^\W\d]{2})"
)
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){4}")
_MOST_LINES = 4
_SMALL_CAPS_FONT = re.compile(r"Caps|CSC|SFCC|SC\d*$")


@dataclass(eq=False)
class Part:
    """A heading and the lines under it. The first part has no heading."""

    number: str = ""
    heading: list[Line] = field(default_factory=list)
    level: int = 1
    lines: list[Line] = field(default_factory=list)
    lists_references: bool = False

    @property
    def printed(self) -> str:
        return " ".join(map(cased_text, self.heading))


@dataclass
class _Candidate:
    index: int
    lines: list[Line]
    look: Look
    number: str
    words: str

    @property
    def named(self) -> bool:
        """Whether its words alone make it a heading."""
        return _is_known(self.words) or self.back_matter

    @property
    def back_matter(self) -> bool:
        printed = self.lines[0].text
        short = len(printed) < 70 and self.lines[0].fill < 0.9 and not printed[0].islower()
        return short and section_kind(printed) != "body"


def split_at_headings(lines: list[Line], body: Body) -> list[Part]:
    headings = {found.index: (found, level) for found, level in _headings(lines, body)}
    parts, index = [Part()], 0
    while index < len(lines):
        if index in headings:
            found, level = headings[index]
            parts.append(Part(found.number, found.lines, level))
            index += len(found.lines)
        elif thanks := _run_in_acknowledgements(lines[index]):
            parts.append(thanks)
            index += 1
        else:
            parts[-1].lines.append(lines[index])
            index += 1
    return [part for part in parts if fold(part.printed) not in ("contents", "tableofcontents")]


def _run_in_acknowledgements(line: Line) -> Part | None:
    label, *words = line.words
    if not (
        words and label.text.startswith("Acknowledg") and (label.style.bold or label.style.italic)
    ):
        return None
    heading, first = make_line([label], line.page), make_line(words, line.page)
    first.column, first.left = line.column, line.left
    return Part(heading=[heading], lines=[first] if first.text else [])


def _headings(lines: list[Line], body: Body) -> Iterator[tuple[_Candidate, int]]:
    candidates = list(_candidates(lines, body))
    # Names and addresses above the abstract are often set like headings.
    early = (i for i, c in enumerate(candidates) if c.lines[0].page <= 2 and c.named)
    opening = next((i for i in early if opens_paper(candidates[i].words)), 0)
    candidates = [c for i, c in enumerate(candidates) if i >= opening or is_bibliography(c.words)]
    main, chain = _main_look(candidates, body)
    roman = bool(chain) and not chain[0].number.isdecimal()
    chained, section = {found.index for found in chain}, ""
    for found in candidates:
        level = _level(found, main, section, body) if found.index not in chained else 1
        if roman and re.fullmatch(r"[A-Z]", found.number) and found.look != main:
            level = 2 if "." in found.lines[0].text[:2] and section else 0
        if not chain and not level and _is_plain_subheading(found, main, body):
            level = 2
        if level == 1 and found.number.isdecimal() and chain and found.index < chain[-1].index:
            level = int(found.index in chained or found.look[0] > body.size + 0.5)
        if level == 1:
            section = found.number
        if level:
            yield found, level


def _level(found: _Candidate, main: Look | None, section: str, body: Body) -> int:
    """0 for a line that only looks like a heading."""
    line = found.lines[0]
    if "." in found.number:
        belongs = found.number.split(".")[0] == section or not section
        return min(found.number.count(".") + 1, 3) if belongs and not line.ruled else 0
    if found.look == main:
        plain = line.size < body.size + 0.5 and not found.number and not found.named
        return 0 if plain and (line.ruled or not _stands_alone(found)) else 1
    if line.ruled or found.number.isdecimal():
        return int(is_bibliography(found.words) and not line.ruled)
    if is_abstract(found.words) or is_bibliography(found.words) or found.back_matter:
        return 1
    summary = line.page < 3 and fold(found.words) == "summary"
    if (summary or is_statement(found.words)) and _stands_alone(found):
        return 1
    if main and line.size > body.size + 0.5 and line.bold and _stands_alone(found):
        return 2 if found.look[0] < main[0] else int(line.page > 1)
    return 0


def _is_plain_subheading(found: _Candidate, main: Look | None, body: Body) -> bool:
    line = found.lines[0]
    prominent = line.size > body.size - 0.2 and (line.bold or line.size > body.size + 0.5)
    return bool(main) and prominent and not line.ruled and _stands_alone(found)


def _stands_alone(found: _Candidate) -> bool:
    first, last = found.lines[0], found.lines[-1]
    left, right = first.left - first.column[0], first.column[1] - first.right
    placed = abs(left) < 3 or abs(left - right) < 8
    return placed and last.fill < 0.95 and last.text[-1] not in ".,;:" and found.words[0].isupper()


def _main_look(candidates: list[_Candidate], body: Body) -> tuple[Look | None, list[_Candidate]]:
    """How top-level headings look, and those of them whose numbers count up."""
    groups: defaultdict[Look, list[_Candidate]] = defaultdict(list)
    for found in candidates:
        in_algorithm = found.lines[0].ruled and found.lines[0].text.startswith(f"{found.number}:")
        if "." not in found.number and found.look[0] >= body.size - 1.5 and not in_algorithm:
            groups[found.look].append(found)
    chains = {look: _longest_count(group) for look, group in groups.items()}

    def evidence(look: Look) -> float:
        named = {fold(found.words) for found in groups[look] if found.named}
        larger = look[0] > body.size + 0.5 and len(groups[look]) > 1
        return 3 * len(named) + 3 * ("introduction" in named) + min(len(chains[look]), 5) + larger

    main = max(groups, key=lambda look: (evidence(look), look), default=None)
    if main is None or not evidence(main):
        return None, []
    return main, chains[main] if len(chains[main]) > 1 else []


def _longest_count(group: list[_Candidate]) -> list[_Candidate]:
    best: dict[int, list[_Candidate]] = {}
    for found in group:
        if value := int(found.number) if found.number.isdecimal() else roman_value(found.number):
            before = max(best.get(value - 1, []), best.get(value - 2, []), key=len)
            if len(before) + 1 > len(best.get(value, [])):
                best[value] = [*before, found]
    return max(best.values(), key=len, default=[])


def _candidates(lines: list[Line], body: Body) -> Iterator[_Candidate]:
    taken = 0
    for index, line in enumerate(lines):
        if index < taken or not _may_be_heading(line, body):
            continue
        if is_bibliography(line.text) and _is_cell(line, lines[max(index - 6, 0) : index + 7]):
            continue
        look, numbered = _look(line), _NUMBERED.match(line.text)
        if index > taken and _runs_on_from(lines[index - 1], line, body):
            continue
        own = [line]
        for after in lines[index + 1 : index + 60]:
            if not _wraps(own[-1], after, look, body):
                break
            own.append(after)
        taken = index + len(own)
        if len(own) > _MOST_LINES:  # A paragraph in bold, as some journals set the abstract.
            continue
        text = " ".join(line.text for line in own)
        number, words = (numbered[1], text[numbered.end() :]) if numbered else ("", text)
        if number == "A" and line.words[0].text == "A" and _gap(line) < 0.45 * line.size:
            number, words = "", text  # The article.
        yield _Candidate(index, own, look, number, words)


def _is_cell(line: Line, near: list[Line]) -> bool:
    """Whether other words stand beside it in its column, as in the head of a table."""
    beside = (other for other in near if other is not line and abs(other.y - line.y) < 2)
    return any(
        (other.page, other.column) == (line.page, line.column) and other.text[:2].isalpha()
        for other in beside
    )


def _runs_on_from(above: Line, line: Line, body: Body) -> bool:
    """Whether `line` is merely an emphasised line of the paragraph above."""
    if not follows(above, line, body, 1.12) or line.size > body.size + 0.5:
        return False
    ended = above.fill < 0.9 or above.text.endswith(".")
    return not (ended and (_has_usual_name(line) or (line.bold and _NUMBERED.match(line.text))))


def _is_known(words: str) -> bool:
    named = is_bibliography(words) or is_abstract(words) or is_usual(words)
    return named or fold(words) == "limitations"


def _has_usual_name(line: Line) -> bool:
    if re.fullmatch(r"Appendix(?: [A-Z])?", line.text):
        return True
    words = split_number(line.text)[1]
    return _is_known(words) and words[0].isupper() and words[-1] != "."


def _may_be_heading(line: Line, body: Body) -> bool:
    if line.in_figure or len(line.text) > 130 or is_caption(line):
        return False
    if line.size < 0.78 * body.size:  # Some journals set all their back matter in small print.
        back_matter = line.bold and section_kind(line.text) != "body"
        return line.size > 0.65 * body.size and (back_matter or is_bibliography(line.text))
    if line.gaps > (_gap(line) > line.size and len(line.words[0].text) < 9):
        return False
    if _CONTENTS_ENTRY.search(line.text) or sum(map(str.isalpha, line.text)) < 3:
        return False
    if any(_look(line)[1:]) or line.size > body.size + 0.5 or _has_usual_name(line):
        return True
    numbered = _NUMBERED.match(line.text)
    if not numbered or all(word.style.font != body.font for word in line.words):
        return bool(numbered)
    titled = line.text[numbered.end()].isupper() and line.text[-1].isalpha()
    return titled and line.text[0].isdigit() and len(line.words) < 8 and line.fill < 0.7


def _wraps(line: Line, after: Line, look: Look, body: Body) -> bool:
    if _look(after) != look or after.gaps or not follows(line, after, body, 1.35):
        return False
    if not any(look[1:]) and look[0] <= body.size + 0.5:
        return False  # It looks like the text under it.
    numbered = _NUMBERED.match(after.text) and after.left < line.left + 2
    return not numbered and (line.fill > 0.55 or bool(re.fullmatch(r"(?i)appendix \w", line.text)))


def _gap(line: Line) -> float:
    """The space after the first word."""
    return line.words[1].left - line.words[0].right if len(line.words) > 1 else 0


def _look(line: Line) -> Look:
    # Fonts lack italic small capitals, so a name in italics keeps its lower case.
    roman = [word for word in line.words if not (word.style.maths or word.style.italic)]
    letters = [c for word in roman for c in word.text if c.isalpha()]
    capitals = len(letters) > max(3, len(line.text) / 4) and sum(
        map(str.isupper, letters)
    ) > 0.85 * len(letters)
    capitals = capitals or all(_SMALL_CAPS_FONT.search(word.style.font) for word in line.words)
    return round(line.size), line.bold, line.italic and not line.bold, capitals and not line.bold
