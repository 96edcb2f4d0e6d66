"""An earlier work and a passage of it, as they look in every list."""

from collections.abc import Sequence

from markupsafe import Markup

from graphmind.components.navigation import page_link
from graphmind.components.open_paper import marks
from graphmind.components.text import html, joined, markup
from graphmind.components.widgets import quotation
from graphmind.core.records.assessment import BY_TITLE, Passage
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import Candidate
from graphmind.core.works import dates


def work_heading(
    candidate: Candidate, claim: Node | None = None, tags: Sequence[Markup] = (), after: str = ""
) -> None:
    """Its title, which opens it beside the paper, above how the paper treats it and its date."""
    work = candidate.work
    page_link("side_by_side", work.title, work=work.id, **{"claim": claim.id} if claim else {})
    facts = joined([work.byline, dates.when(work), after], " · ")
    shown = joined([*tags, *marks.work_badges(candidate)], " ")
    html('<div class="gm-badges">{} <span class="gm-muted gm-small">{}</span></div>', shown, facts)


def passage_quotation(passage: Passage) -> Markup:
    if passage.place == "Title" and passage.citing:
        return quotation(passage.citing, markup("{}", "Where this paper cites it"))
    if passage.place == "Title":  # Its work's heading has just said it.
        return markup('<p class="gm-muted gm-small">{}</p>', BY_TITLE)
    source = passage.place if passage.verified else marks.unverified_badge()
    return quotation(passage.sentence, markup("{}", source))
