"""What stands on a page. Lengths are in points, from the top left corner."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

T = TypeVar("T", bound=Hashable)
Role = Literal["prose", "maths", "caption", "table", "note", "figure"]

# Around a raised number, until it is known to be a footnote mark or a citation.
MARK_OPEN, MARK_CLOSE = "\x0e", "\x0f"


class Style(NamedTuple):
    size: float
    font: str = ""
    bold: bool = False
    italic: bool = False
    maths: bool = False
    upright: bool = True
    in_figure: bool = False  # Part of an included graphic.
    invisible: bool = False  # Drawn in the mode that paints nothing.
    opacity: float = 1.0
    lightness: float = 0.0  # From black, 0, to white, 1.


@dataclass(slots=True)
class Word:
    """Characters in one style, with no space between them."""

    text: str
    left: float
    right: float
    y: float  # The baseline.
    style: Style
    glued: bool = False  # No space parts it from the word before.

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle as arguments, which is three times as fast as by field names."""
        return Word, (self.text, self.left, self.right, self.y, self.style, self.glued)


class Rule(NamedTuple):
    """A horizontal stroke."""

    left: float
    right: float
    y: float


class Bar(NamedTuple):
    """A vertical stroke."""

    x: float
    top: float
    bottom: float


@dataclass(slots=True, eq=False)
class Page:
    number: int
    width: float
    height: float
    words: list[Word]
    hidden: list[tuple[str, list[Word]]] = field(default_factory=list)  # With the reason.
    rules: list[Rule] = field(default_factory=list)
    bars: list[Bar] = field(default_factory=list)
    scanned: bool = False
    ink: list[tuple[str, float]] = field(default_factory=list)  # Of words, with their font.


@dataclass(slots=True, eq=False)
class Line:
    words: list[Word]
    page: int
    text: str
    left: float
    right: float
    y: float
    size: float
    bold: bool  # These three hold for nearly the whole line.
    italic: bool
    in_figure: bool
    gaps: int  # Spaces too wide for prose.
    column: tuple[float, float] = (0, 0)  # Its left and right edges.
    ruled: bool = False  # Between the rules of a table or an algorithm.

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def in_margin(self) -> bool:
        return self.column[0] == self.column[1]

    @property
    def fill(self) -> float:
        """The share of its column that the line takes."""
        return self.width / max(self.column[1] - self.column[0], 1)


class Body(NamedTuple):
    """How the running text is set."""

    size: float
    leading: float  # From one baseline to the next.
    font: str


@dataclass(slots=True, eq=False)
class Block:
    """Lines that belong together: a paragraph or a part of one, a caption, a formula."""

    lines: list[Line]
    role: Role = "prose"

    @property
    def first(self) -> Line:
        return self.lines[0]

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


def opens_row(label: Line, line: Line) -> bool:
    """Whether `label` stands just before `line`, as the number of a list's entry does."""
    level = label.page == line.page and -1 < line.y - label.y < 0.6 * line.size
    return level and -1 < line.left - label.right < 3.5 * line.size


def commonest(weighted: Iterable[tuple[T, float]], default: T) -> T:
    totals: defaultdict[T, float] = defaultdict(float)
    for value, weight in weighted:
        totals[value] += weight
    return max(totals, key=totals.__getitem__, default=default)


def spaced(words: Iterable[Word]) -> str:
    return "".join(word.text if word.glued else f" {word.text}" for word in words).strip()
