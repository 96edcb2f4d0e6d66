"""Filled-in review forms, as the readers of each system's text give them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graphmind.core.chair.importing.headings import is_confidential
from graphmind.core.chair.importing.scores import is_choice
from graphmind.core.records.reviews import Reply, Submission
from graphmind.core.support.errors import BadInput
from graphmind.core.support.tables import column_key

MAX_REVIEW_CHARACTERS = 50_000

Answer = tuple[str, str]  # A field's heading, and what the reviewer entered.


class FilledForm(NamedTuple):
    reviewer: str
    answers: Sequence[Answer]
    replies: Sequence[Reply] = ()


class ListedPaper(NamedTuple):
    submission: Submission  # Without reviews: the user may yet change what each field holds.
    forms: list[FilledForm]


def sections(heading: re.Pattern[str], text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each match of a heading, with the text from there to the next."""
    found = list(heading.finditer(text))
    ends = [match.start() for match in found[1:]] + [len(text)]
    return ((match, text[match.end() : end]) for match, end in zip(found, ends, strict=False))


def bounded(form: str) -> str:
    """Refuses a form far over the limit of a review before it is taken apart, which takes long."""
    if len(form) > 2 * MAX_REVIEW_CHARACTERS:
        raise BadInput(f"A review is over the limit of {MAX_REVIEW_CHARACTERS:,} characters.")
    return form


def common_headings(forms: Sequence[Sequence[str]]) -> set[str]:
    """The headings that most reviews have, and so belong to the form and not to one reviewer."""
    uses = Counter(heading for headings in forms for heading in set(headings))
    return {heading for heading, count in uses.items() if count > max(1, len(forms) / 2)}


def answers_by_key(forms: Sequence[FilledForm]) -> list[dict[str, str]]:
    """Each form's answers by `column_key`.

    In plain text, a reviewer's own subheading looks like a field. So what follows a confidential
    field counts as part of it, unless it is a score or other reviews show it to be a field.
    """
    keys = [[column_key(heading) for heading, _ in form.answers] for form in forms]
    fields = common_headings(keys)
    for own in keys:
        fields.update(own[: next((i for i, k in enumerate(own) if is_confidential(k)), None)])
    return [_by_key(form.answers, fields) for form in forms]


def _by_key(answers: Sequence[Answer], fields: set[str]) -> dict[str, str]:
    by_key: dict[str, str] = {}
    in_confidence = False
    for heading, written in answers:
        key, answer = column_key(heading), written.strip()
        is_field = is_choice(answer) or (key not in by_key and (key in fields or "author" in key))
        if in_confidence and not is_field and not is_confidential(key):
            continue
        in_confidence = is_confidential(key)
        earlier = "" if is_choice(answer) else by_key.get(key, "")
        by_key[key] = f"{earlier}\n\n{answer}".strip()
    return by_key
