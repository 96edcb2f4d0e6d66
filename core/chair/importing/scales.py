"""Decides which scale the novelty scores of each review form are on, or what to ask about it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from graphmind.core.chair.importing.review_files import Contents
from graphmind.core.chair.importing.scores import ScaleHint, likely_scale
from graphmind.core.records.reviews import Scale
from graphmind.core.support.text import listing


class FormScale(NamedTuple):
    id: str  # The form's.
    scale: Scale  # While there is a question, a suggestion.
    source: str = ""
    question: str = ""

    @property
    def must_be_answered(self) -> bool:
        """Scores that fit the usual scale can be stored first. Those in doubt get no verdict."""
        return bool(self.question) and not self.scale.assumed

    @property
    def note(self) -> str:
        if self.question:
            return "Novelty scale: not stated."
        return (
            f"Novelty scale: {self.scale}{self.source}. {self.scale.novel_scores} counts as novel."
        )


def form_scales(
    contents: Contents, chosen: Scale | None, remembered: Mapping[str, Scale]
) -> list[FormScale]:
    """The user's choice comes first, then what the file states, then what its form had before."""
    scores: dict[str, list[float]] = defaultdict(list)
    for review in (review for paper in contents.submissions for review in paper.reviews):
        if review.novelty is not None:
            scores[review.form].append(review.novelty)
    return [
        _decided(form, own, contents.scale_hints[form], chosen, remembered.get(form))
        for form, own in scores.items()
    ]


def _decided(
    form: str, scores: Sequence[float], hint: ScaleHint, chosen: Scale | None, before: Scale | None
) -> FormScale:
    stated = hint.scale if hint.is_stated else None
    if before and hint.scale and hint.scale.high != before.high:
        before = None  # Another form with the same headings.
    low, high = min(scores), max(scores)
    found = f"The novelty scores run from {low:g} to {high:g}"
    if known := chosen or stated or before:
        if known.low <= low <= high <= known.high:
            return FormScale(form, known, ", as for this form before" * (known is before))
        question = f"{found}, which is outside {known}. Which scale are they on?"
        return FormScale(form, likely_scale(scores), question=question)
    likely = (hint.scale or likely_scale(scores)).but(top_first=hint.is_top_first)
    answers = f" Reviewers chose {listing([f'“{o}”' for o in hint.options])}." * bool(hint.options)
    if likely != Scale():
        question = f"The novelty scale seems to be {likely}, and not the usual 1 to 4.{answers}"
        return FormScale(form, likely, question=f"{question} Which is it?")
    question = f"{found}, and their scale is not stated.{answers} Which is it?"
    return FormScale(form, Scale(assumed=True), question=question)
