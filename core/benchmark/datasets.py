"""Papers with their reviewers' scores, and the JSON Lines files that hold them."""

import datetime as dt
import gzip
import lzma
import random
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from graphmind.core import reading
from graphmind.core.records.paper import Paper
from graphmind.core.records.reviews import NOVEL_FROM
from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import read_jsonl, write_atomically
from graphmind.core.support.record import Record, fingerprint, first_problem
from graphmind.core.support.text import count, squeeze
from graphmind.core.works.titles import similar_title

Split = Literal["train", "dev", "test"]
Label = Literal[0, 1]
NOVELTY_FIELDS = {"technical_novelty", "empirical_novelty", "contribution", "originality"}
_Line = Annotated[str, AfterValidator(lambda text: squeeze(unicodedata.normalize("NFC", text)))]
_LABELS = {"0": 0, "0.0": 0, "false": 0, "1": 1, "1.0": 1, "true": 1}
_Given = Annotated[Label, BeforeValidator(lambda said: _LABELS.get(str(said).casefold(), said))]


class _Listed(Record):
    @model_validator(mode="before")
    @classmethod
    def _null_means_absent(cls, fields: Any) -> Any:
        if isinstance(fields, Mapping):
            return {name: value for name, value in fields.items() if value not in (None, "")}
        return fields


class ScoredReview(_Listed):
    """A venue fills in one or two of the four novelty fields."""

    model_config = ConfigDict(allow_inf_nan=False)

    technical_novelty: float | None = None
    empirical_novelty: float | None = None
    contribution: float | None = None
    originality: float | None = None
    confidence: float | None = None
    overall: float | None = None
    text: str = ""

    @cached_property
    def score(self) -> float | None:
        given = (getattr(self, name) for name in NOVELTY_FIELDS)
        return max((score for score in given if score is not None), default=None)


class ScoredPaper(_Listed):
    """A paper of a data set. In a blind set it has no reviews, and so no label."""

    model_config = ConfigDict(coerce_numbers_to_str=True, validate_by_name=True)

    id: str  # The OpenReview forum, where there is one.
    title: _Line
    abstract: _Line = ""
    venue: str = ""
    year: int | None = Field(default=None, ge=1900, le=9998)
    deadline: dt.date | None = None
    primary_area: str = ""
    accepted: bool | None = None
    split: Split = "test"
    reviews: tuple[ScoredReview, ...] = ()
    given_label: _Given | None = Field(default=None, alias="label")  # Overrides the reviews.
    meta_review: str = ""
    arxiv_id: str | None = None
    text: str = ""  # The full text as Markdown,
    parsed: Paper | None = None  # or as it was read from its source.

    @property
    def scored_reviews(self) -> list[ScoredReview]:
        return [review for review in self.reviews if review.score is not None]

    @property
    def scores(self) -> list[float]:
        return [score for review in self.reviews if (score := review.score) is not None]

    @property
    def deciding(self) -> int | None:
        """The place in `scores` of the most confident reviewer. The first wins a tie."""
        confidences = [review.confidence or 0 for review in self.scored_reviews]
        return confidences.index(max(confidences)) if confidences else None

    @property
    def label(self) -> Label | None:
        if self.given_label is not None or self.deciding is None:
            return self.given_label
        return 1 if self.scores[self.deciding] >= NOVEL_FROM else 0

    @property
    def panel_score(self) -> float | None:
        return fmean(scores) if (scores := self.scores) else None

    @property
    def reviewers_split(self) -> bool:
        return len({score >= NOVEL_FROM for score in self.scores}) > 1

    @property
    def has_full_text(self) -> bool:
        return bool(self.text.strip() or (self.parsed and self.parsed.sections))

    @property
    def submitted(self) -> dt.date | None:
        """Without a deadline, the start of its year, so that no later work counts as earlier."""
        return self.deadline or (dt.date(self.year, 1, 1) if self.year else None)

    def as_line(self) -> str:
        empty = {name for name, value in self if value in ("", ())}
        return self.model_dump_json(by_alias=True, exclude=empty, exclude_none=True)

    def is_titled(self, title: str) -> bool:
        """Ids may recur in an unrelated set. A title with a corrected typo still matches."""
        return title == self.title or similar_title(title, self.title)

    def brief(self) -> Paper:
        """The title and the abstract alone."""
        return reading.from_abstract(self.title, self.abstract).but(date=self.submitted)

    def paper(self) -> Paper:
        """The submission with its full text if there is one, without reviews or decision."""
        if not self.has_full_text:
            return self.brief()
        paper = self.parsed or reading.read_markdown(self.text)
        known = self.brief() if self.abstract.strip() else paper.but(title=self.title)
        return paper.but(
            title=known.title,
            abstract=known.abstract,
            date=self.submitted or paper.date,
            arxiv_id=self.arxiv_id or paper.arxiv_id,
        )


def load(path: Path, split: Split | None = None) -> list[ScoredPaper]:
    """A JSON Lines file, plain or compressed."""
    papers = from_rows(read_jsonl(path), path.name)
    return [paper for paper in papers if split in (None, paper.split)]


def from_rows(rows: Iterable[Mapping[str, Any]], name: str) -> list[ScoredPaper]:
    papers: dict[str, ScoredPaper] = {}
    for number, row in enumerate(rows, start=1):
        try:
            paper = ScoredPaper.model_validate(row)
        except ValidationError as error:
            raise BadInput(f"{name}, paper {number}: {first_problem(error)}.") from None
        if papers.setdefault(paper.id, paper) != paper:
            same = f"title “{paper.title}”" if paper.id.startswith("paper-") else f"id {paper.id}"
            raise BadInput(f"{name}, paper {number}: another paper has the {same}.")
    if not papers:
        raise BadInput(f"{name} holds no papers.")
    return list(papers.values())


def save(path: Path, papers: Iterable[ScoredPaper]) -> None:
    write_lines(path, (paper.as_line() for paper in papers))


def write_lines(path: Path, lines: Iterable[str]) -> None:
    """Compressed if the name ends in .gz or .xz."""
    data = "".join(f"{line}\n" for line in lines).encode()
    if path.suffix == ".gz":
        data = gzip.compress(data, compresslevel=6, mtime=0)
    write_atomically(path, lzma.compress(data, preset=1) if path.suffix == ".xz" else data)


def sample(papers: Sequence[ScoredPaper], size: int, seed: int = 0) -> list[ScoredPaper]:
    """At most `size` papers, in their order. A larger sample contains every smaller one."""
    drawn = sorted((paper.id for paper in papers), key=lambda id_: fingerprint(seed, id_))
    chosen = set(drawn[:size])
    return [paper for paper in papers if paper.id in chosen]


def balanced(papers: Sequence[ScoredPaper], size: int, seed: int = 0) -> list[ScoredPaper]:
    """As many novel papers as not, shuffled. A size of 100 gives the like of SciNova-100."""
    if size % 2:
        raise BadInput(f"A balanced subset needs an even size, and {size} is odd.")
    chosen = []
    for label, name in ((1, "novel"), (0, "not novel")):
        group = [paper for paper in papers if paper.label == label]
        if len(group) < size // 2:
            raise BadInput(
                f"A balanced subset of {size} needs {count(size // 2, 'paper')} labelled {name}, "
                f"and there are only {len(group)}. Choose a smaller size."
            )
        chosen += sample(group, size // 2, seed)
    random.Random(seed).shuffle(chosen)
    return chosen
