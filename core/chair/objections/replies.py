"""The part of the authors' reply that answers one objection."""

import re
from collections.abc import Sequence

from graphmind.core.chair.objections.detection import without_markup
from graphmind.core.models.terms import shared_share
from graphmind.core.records.reviews import Reply
from graphmind.core.support.text import fold, squeeze

EXCERPT = 900  # Characters. A reply that is no longer is shown whole.
ANSWERS = 0.15  # The share of an objection's terms that a paragraph needs.
ON_NOVELTY = 0.1  # Added for a paragraph that speaks of novelty, and enough if nothing fits better.

_NOVELTY = re.compile(
    r"(?i)\b(?:novelty|originality|incremental|differ(?:s|ences?)? (?:from|to))\b"
)
# What opens the answer to one point: a quotation of it, a heading, or its number.
_OPENING = re.compile(r">|#|\*\*[^*]+\*\*:?$|\W{0,4}(?:[WQ]|Weakness|Question|Concern) ?#?\d")


def answer_to(objection: str, replies: Sequence[Reply]) -> tuple[str, Reply] | None:
    """The passage, and the reply that it is from. None if no passage seems to answer."""
    scored = [
        (_fit(objection, opening, body) - 0.05 * reply.to_all, body, reply)
        for reply in replies
        for opening, body in _answers(reply.text, objection)
    ]
    fit, body, reply = max(scored, key=lambda found: found[0], default=(0, "", None))
    if reply and fit >= ANSWERS:
        return body, reply
    own = [reply for reply in replies if not reply.to_all]
    return (
        (own[-1].text, own[-1]) if own and own[-1].pasted and len(own[-1].text) <= EXCERPT else None
    )


def _fit(objection: str, opening: str, body: str) -> float:
    whole = f"{opening} {body}"
    shared = shared_share(objection, whole) + shared_share(objection, opening)
    return max(shared + ON_NOVELTY, ANSWERS) if _NOVELTY.search(whole) else shared


def _answers(text: str, objection: str) -> list[tuple[str, str]]:
    """Each point's opening and its answer. A reply without openings goes by paragraphs."""
    points: list[tuple[list[str], list[str]]] = []
    for line in filter(None, map(squeeze, text.split("\n"))):
        quoted = len(line) > 40 and fold(line) in fold(objection)
        only_opens = quoted or line.startswith(">") or (_OPENING.match(line) and len(line) < 160)
        follows_opening = points and points[-1][0] and not points[-1][1]
        in_answer = points and points[-1][0] and not _OPENING.match(line) and not quoted
        if not (follows_opening or (in_answer and sum(map(len, points[-1][1])) < EXCERPT)):
            points.append(([], []))
        points[-1][0 if only_opens else 1].append(without_markup(line))
    return [(" ".join(opening), "\n".join(body)) for opening, body in points if body]
