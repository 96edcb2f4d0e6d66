"""Whether two namings that stand side by side, as in "FooNet [3]", mean one work, and which."""

import re
from typing import Literal, NamedTuple, get_args

from graphmind.core.records.neighbours import Work
from graphmind.core.support.text import fold
from graphmind.core.works.screen import Screen

# How a work is named: by a title or a full reference, a number, a method's name, a link, or its
# first author and year. The earlier ones say more.
Way = Literal["title", "marker", "name", "link", "author"]

_GAP = re.compile(r"[*”\"\]]{0,2} ?[(\[“\"]?")


class Naming(NamedTuple):
    work: Work
    found: bool
    way: Way


def adjoins(gap: str, *ways: Way) -> bool:
    """A comma parts two works, but not a work from its authors."""
    return bool(_GAP.fullmatch(gap.replace(",", "", 1) if ways.count("author") == 1 else gap))


def one_work(first: Naming, second: Naming, screen: Screen) -> Naming | None:
    """The surer of the two, with what the other adds. None if each stands for itself."""
    ways = {first.way, second.way}
    if "author" in ways and ways & {"title", "name"}:
        author, titled = sorted((first, second), key=lambda naming: naming.way != "author")
        if titled.found:
            return titled
        if author.found and _is_called(author.work, titled.work.title, screen):
            return author
        # A first author and a year fit many works, so the title or name wins even if unknown.
        return titled._replace(work=titled.work.but(year=titled.work.year or author.work.year))
    sure, rest = sorted((first, second), key=lambda n: (not n.found, get_args(Way).index(n.way)))
    if rest.found or first.way == second.way or not (sure.found or rest.way in ("name", "link")):
        return None
    return sure._replace(work=sure.work.but(arxiv_id=sure.work.arxiv_id or rest.work.arxiv_id))


def _is_called(work: Work, name: str, screen: Screen) -> bool:
    """Whether the work's own words, or the paper's words about it, have this name."""
    citing = (citation.sentence for citation in screen.describe(work).citations)
    return fold(name) in fold(" ".join([work.title, work.abstract, *citing]))
