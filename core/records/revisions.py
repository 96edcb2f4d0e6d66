"""Merging incoming reviews with those that a paper has, so that nobody counts twice."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from rapidfuzz import fuzz

from graphmind.core.records.reviews import NOVELTY_FIELDS, Review
from graphmind.core.support import text

EDITED = 80  # Out of 100: a review this like an earlier one is a new version of it.
DISTINCTIVE = 200  # No two reviewers write the same text of this many characters.
_TITLE = re.compile(r"^(?:anon)?(?:reviewer|referee|review|r(?=\d+$))")


class Change(NamedTuple):
    before: Review | None  # None for a new review.
    after: Review

    @property
    def is_revision(self) -> bool:
        return self.before is not None and self.before != self.after

    def __str__(self) -> str:
        if self.before is None:
            return "new"
        return ", ".join(_differences(self.before, self.after)) or "unchanged"


def merge(stored: Sequence[Review], incoming: Sequence[Review], *, revise: bool) -> list[Change]:
    """One change for each incoming review. Without `revise`, only the same text is a match."""
    unmatched, twins = list(stored), dict[int, Review]()
    tests: list[Callable[[Review, Review], bool]] = [_same_note, _same_text]
    for matches in [*tests, _same_long_text, _same_reviewer, _edited] if revise else tests:
        for i, new in enumerate(incoming):
            fitting = (old for old in unmatched if _may_be_same(old, new) and matches(old, new))
            if i not in twins and (twin := next(fitting, None)):
                twins[i] = twin
                unmatched.remove(twin)
    names, changes = {review.reviewer for review in stored}, []
    for i, new in enumerate(incoming):
        old = twins.get(i)
        after = _revised(old, new) if old else new.but(reviewer=_free_name(new.reviewer, names))
        names.add(after.reviewer)
        changes.append(Change(old, after))
    return changes


def reverted(review: Review) -> Review:
    """The version before the last import, with all that the chair has added since."""
    if (old := review.previous) is None:
        return review
    return old.but(
        rulings=review.rulings,
        replies=(*old.replies, *review.pasted_replies),
        misplaced=review.misplaced if review.text == old.text else old.misplaced,
    )


def reviewer_key(name: str) -> str:
    """The same for "HgQy" and "Reviewer HgQy", and for "R2" and "Reviewer #2"."""
    return _TITLE.sub("", text.fold(name)) or name


def is_edit_of(old: str, new: str) -> bool:
    """A note added after the rebuttal may be longer than the review."""
    return old in new or fuzz.ratio(old, new) >= EDITED


def _revised(old: Review, new: Review) -> Review:
    """What the new version leaves out stays as it was."""
    scored = new.novelty is not None
    rescaled = scored and (old.novelty is None or not new.scale.assumed)
    kept = {name: s for name, s in old.scores.items() if not (scored and name in NOVELTY_FIELDS)}
    imported = [reply for reply in old.replies if not reply.pasted]
    revised = old.but(
        text=new.text if text.fold(new.text) not in ("", text.fold(old.text)) else old.text,
        scores=kept | new.scores,
        scale=new.scale if rescaled else old.scale,
        form=new.form if rescaled else old.form,
        replies=(*new.replies, *old.pasted_replies) if new.replies else old.replies,
    )
    if not any(_differences(old, revised)):
        return old
    return revised.but(
        note_id=old.note_id or new.note_id,
        forum=old.forum or new.forum,
        misplaced=old.misplaced if revised.text == old.text else None,
        previous=old.but(rulings=(), replies=imported),
    )


def _differences(old: Review, new: Review) -> Iterator[str]:
    before, after = (
        {"novelty": r.novelty, "confidence": r.confidence, "overall": r.scores.get("overall")}
        for r in (old, new)
    )
    for name in before:
        if before[name] != after[name]:
            was, now = (f"{s:g}" if s is not None else "none" for s in (before[name], after[name]))
            yield f"{name} {was} → {now}"
    if before == after and old.scores != new.scores:
        yield "other scores changed"
    if old.scale != new.scale:
        yield f"scale now {new.scale}"
    if old.text != new.text:
        yield "text revised"
    if set(old.replies) != set(new.replies):
        yield "new reply from the authors"


def _may_be_same(old: Review, new: Review) -> bool:
    return not (old.note_id and new.note_id) or old.note_id == new.note_id


def _same_note(old: Review, new: Review) -> bool:
    return bool(old.note_id and new.note_id)


def _same_text(old: Review, new: Review) -> bool:
    named_alike = not new.reviewer or _same_reviewer(old, new)
    return named_alike and text.fold(old.text) == text.fold(new.text)


def _same_long_text(old: Review, new: Review) -> bool:
    return len(old.text) >= DISTINCTIVE and text.fold(old.text) == text.fold(new.text)


def _same_reviewer(old: Review, new: Review) -> bool:
    names = reviewer_key(old.reviewer), reviewer_key(re.sub(r" \(\d+\)$", "", old.reviewer))
    return bool(new.reviewer) and reviewer_key(new.reviewer) in names


def _edited(old: Review, new: Review) -> bool:
    return not new.reviewer and len(old.text) >= 100 and is_edit_of(old.text, new.text)


def _free_name(wanted: str, taken: set[str]) -> str:
    if wanted and wanted not in taken:
        return wanted
    names = (
        (f"{wanted} ({n})" for n in count(2))
        if wanted
        else (f"Reviewer {n}" for n in count(len(taken) + 1))
    )
    keys = set(map(reviewer_key, taken))
    return next(name for name in names if reviewer_key(name) not in keys)
