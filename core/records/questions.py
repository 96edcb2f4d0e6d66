"""Questions about a paper's experiments, which a reviewer can send to its authors."""

from collections.abc import Callable, Sequence
from typing import Literal, Self

from graphmind.core.records.experiments import Mention
from graphmind.core.records.neighbours import Candidate
from graphmind.core.support.record import Record
from graphmind.core.support.text import listing

QuestionKind = Literal[
    "unmeasured_rival",
    "missing_baseline",
    "baseline_wins",
    "within_deviation",
    "baseline_age",
    "no_variance",
    "no_cost",
    "unused_dataset",
]
QUESTION_NAMES: dict[QuestionKind, str] = {
    "unmeasured_rival": "Cited, not compared",
    "missing_baseline": "Baseline missing from a table",
    "baseline_wins": "A baseline is ahead",
    "within_deviation": "Margin inside the deviation",
    "baseline_age": "Age of the baselines",
    "no_variance": "No variance found",
    "no_cost": "No cost found",
    "unused_dataset": "Data set of nearby work",
}
MAX_QUESTIONS = 5


class Question(Record):
    """A checked fact and a request. It reads `opening`, the names of `works`, then `ending`.

    The works are kept apart, as a review names them by author and year and a page by title.
    """

    kind: QuestionKind
    subject: str = ""  # What it is about, so that a later run's wording of it is recognised.
    opening: str
    works: tuple[Candidate, ...] = ()
    ending: str = ""
    places: tuple[Mention, ...] = ()  # What shows the fact, or where we looked.

    @property
    def key(self) -> tuple[QuestionKind, str]:
        return self.kind, self.subject

    @property
    def text(self) -> str:
        return self.worded(lambda candidate: candidate.work.titled)

    @property
    def where(self) -> str:
        """As in "(Table 2, page 7; Related Work, page 2)"."""
        places = "; ".join(dict.fromkeys(map(place_name, self.places)))
        return places and f"({'Searched from ' * self.is_absence}{places})"

    @property
    def is_absence(self) -> bool:
        """Whether its places are where a search began, and not where something was found."""
        return self.kind in ("no_variance", "no_cost")

    def worded(self, name: Callable[[Candidate], str], escape: Callable[[str], str] = str) -> str:
        names = listing([name(candidate) for candidate in self.works])
        return f"{escape(self.opening)} {names}{escape(self.ending)}".rstrip()


class ChosenQuestion(Record):
    """A question that the reviewer added to the review. It points to its works by their ids."""

    question: Question
    work_ids: tuple[str, ...] = ()

    @classmethod
    def of(cls, question: Question) -> Self:
        ids = [candidate.work.id for candidate in question.works]
        return cls(question=question.but(works=()), work_ids=ids)

    def resolved(
        self, raised: Sequence[Question], counting: Callable[[str], Candidate | None]
    ) -> Question | None:
        """Its wording of today if it is still raised, and else as it was chosen.

        None while a work that it names is dismissed, or is known not to have come first.
        """
        if current := next((q for q in raised if q.key == self.question.key), None):
            return current
        works = [c for c in map(counting, self.work_ids) if c and c.came_first]
        return self.question.but(works=works) if len(works) == len(self.work_ids) else None


def place_name(place: Mention) -> str:
    """As in "Table 2, page 7"."""
    within = f"Table {place.table}" if place.table else place.section
    return (
        ", ".join(filter(None, [within, f"page {place.page}" if place.page else ""])) or "The paper"
    )
