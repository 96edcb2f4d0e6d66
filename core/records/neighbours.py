"""Earlier work around a paper."""

import datetime as dt
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from graphmind.core.records.paper import Citation
from graphmind.core.support.markup import plain_names, plain_text
from graphmind.core.support.record import Record, fingerprint
from graphmind.core.support.text import count, fold

# Applied by the record itself, so that it holds for every source.
PlainText = Annotated[str, AfterValidator(plain_text)]
Group = Literal["supporting", "contrasting", "same_problem", "same_method"]
Stance = Literal["supporting", "contrasting"]
Polarity = Literal["supporting", "contrasting", "mention"]
Timing = Literal["earlier", "concurrent", "uncertain", "later"]  # Later work never counts.
Treatment = Literal["compared", "uses", "discussed", "mentioned", "not_cited"]
SearchState = Literal["searched", "failed", "not_searched"]
ReferenceState = Literal["found", "mismatch", "not_found", "unchecked"]
ReferenceField = Literal["title", "authors", "year", "venue", "doi", "arxiv_id"]

GROUPS: tuple[Group, ...] = get_args(Group)
GROUP_NAMES: dict[Group, str] = {
    "supporting": "Supporting citations",
    "contrasting": "Contrasting citations",
    "same_problem": "Same problem",
    "same_method": "Same method",
}
DEFAULT_STANCE: dict[Group, Stance] = {
    "supporting": "supporting",
    "contrasting": "contrasting",
    "same_problem": "contrasting",
    "same_method": "supporting",
}
TIMING_NAMES: dict[Timing, str] = {
    "earlier": "Earlier",
    "concurrent": "Concurrent",
    "uncertain": "Date uncertain",
    "later": "Later",
}
TREATMENT_NAMES: dict[Treatment, str] = {
    "compared": "Compared with",
    "uses": "Used",
    "discussed": "Discussed, not compared",
    "mentioned": "Only mentioned",
    "not_cited": "Not cited",
}
REFERENCE_STATE_NAMES: dict[ReferenceState, str] = {
    "found": "Found",
    "mismatch": "Mismatch",
    "not_found": "Not found",
    "unchecked": "Unchecked",
}
FIELD_NAMES: dict[ReferenceField, str] = {
    "title": "Title",
    "authors": "Authors",
    "year": "Year",
    "venue": "Venue",
    "doi": "DOI",
    "arxiv_id": "arXiv id",
}
DEFAULT_K = 5
MAX_K = 15


class Work(Record):
    """A publication, as one source describes it. `works.identity` tells if two records are one."""

    id: str
    title: PlainText
    abstract: PlainText = ""
    authors: Annotated[tuple[str, ...], AfterValidator(plain_names)] = ()
    year: int | None = None
    date: dt.date | None = None  # Only where the day or month is known.
    venue: str = ""
    url: str = ""
    pdf_url: str = ""  # An open copy.
    doi: str | None = None
    arxiv_id: str | None = None
    # Those of its other versions, such as its preprint. Left out of JSON and hashes if it has none.
    other_titles: tuple[PlainText, ...] = Field(default=(), exclude_if=lambda titles: not titles)

    @property
    def titles(self) -> tuple[str, ...]:
        return self.title, *self.other_titles

    @property
    def titled(self) -> str:
        return f"“{self.title}” ({self.year})" if self.year else f"“{self.title}”"

    @property
    def byline(self) -> str:
        """As in "Ada Byron and Alan Turing", or "Ada Byron et al."."""
        return " and ".join(self.authors) if len(self.authors) < 3 else f"{self.authors[0]} et al."

    @property
    def link(self) -> str | None:
        """A web address that is safe to offer."""
        if self.url.startswith(("https://", "http://")):
            return self.url
        if self.arxiv_id:
            return f"https://arxiv.org/abs/{self.arxiv_id}"
        return f"https://doi.org/{self.doi}" if self.doi else None


class AbstractParts(Record):
    background: str
    methodology: str


class Candidate(Record):
    """A work that the paper cites, that a search found, or that the reviewer added."""

    work: Work
    timing: Timing = "uncertain"
    cited: bool | None = False  # None where the paper came without a reference list.
    reference_id: str | None = None  # Its entry in the reference list.
    citations: tuple[Citation, ...] = ()
    treatment: Treatment | None = None  # None where the paper came without a reference list.
    polarity: Polarity | None = None  # The vote of the citing sentences.
    similarity: float = 0.0  # Of the two titles and abstracts.
    rank: int | None = None  # From 0. This and the next two are set for search results only.
    problem_similarity: float | None = None
    method_similarity: float | None = None
    relevance: float = 0.0  # Orders the cited works among themselves, and the uncited likewise.
    close: bool = False  # It passed the cut-off for the works to read first.
    added: bool = False

    @property
    def came_first(self) -> bool:
        """Concurrent and later work is never held against a paper."""
        return self.timing in ("earlier", "uncertain")

    @property
    def overlooked(self) -> bool:
        """Whether it is earlier work that the paper neither compares with nor uses."""
        return self.came_first and self.treatment not in (None, "compared", "uses")

    @property
    def citedness(self) -> str:
        return {True: "Cited", False: "Not cited", None: "No reference list"}[self.cited]

    @property
    def treatment_name(self) -> str:
        return TREATMENT_NAMES[self.treatment] if self.treatment else self.citedness

    @property
    def standing(self) -> str:
        """As in "not cited, concurrent"."""
        return f"{self.treatment_name}, {TIMING_NAMES[self.timing]}".lower()


class Neighbour(Candidate):
    """A candidate that was chosen for one of the four groups."""

    group: Group
    stance: Stance
    summary: str = ""

    @property
    def closeness(self) -> float:
        """The similarity that earned it its place."""
        in_group = {"same_problem": self.problem_similarity, "same_method": self.method_similarity}
        return in_group.get(self.group) or self.similarity


class Place(Record):
    """Where a run put a work. It is a neighbour if fewer than K works stand before it."""

    group: Group
    position: int


class Search(Record):
    """What became of one source. No results, no search and a failed search all differ."""

    source: str
    state: SearchState
    results: int = 0
    among: int | None = None  # How many works were searched, where that is known.
    detail: str = ""


class FieldDifference(Record):
    field: ReferenceField
    cited: str
    known: str  # Empty where the record has no such identifier.


class ReferenceCheck(Record):
    """How an entry of the reference list compares with the sources' records."""

    reference_id: str
    title: str
    year: int | None = None
    state: ReferenceState
    treatment: Treatment | None = None
    known: Work | None = None  # The nearest record, without its abstract. None if it is found.
    differences: tuple[FieldDifference, ...] = ()  # From `known`.
    id_owner: Work | None = None  # Another paper, to which the entry's identifier belongs.
    absent_from: str = ""  # The edition that it names, if a source holds all of it but this.
    note: str = ""  # Where we looked, or why it is unchecked. It names no work.
    doubtful: bool = False  # We may have misread the entry.

    @property
    def needs_a_look(self) -> bool:
        return self.state == "mismatch" or bool(self.absent_from)

    @property
    def was_compared(self) -> bool:
        """False if it could not be read or looked up, or if its record is withheld."""
        return self.state != "unchecked" or self.known is not None

    @property
    def works(self) -> list[Work]:
        return [work for work in (self.known, self.id_owner) if work]

    def withheld(self, why: str) -> "ReferenceCheck":
        """The check without the records that it rests on, which may not be shown or kept."""
        return self.but(
            state="unchecked", known=None, id_owner=None, differences=(), absent_from="", note=why
        )


class SetAside(Record):
    """The possible versions of the paper that a run met. No title is kept: it leads to authors."""

    marks: tuple[str, ...] = ()  # A hash of each one's title.
    published_twin: bool = False  # One was published before the paper, with the same abstract.

    @staticmethod
    def mark(work: Work) -> str:
        return fingerprint(fold(work.title))

    def __contains__(self, work: Work) -> bool:
        """By title, as one source may lack the abstract that gave another's copy away."""
        return self.mark(work) in self.marks

    def __or__(self, other: "SetAside") -> "SetAside":
        return SetAside(
            marks=sorted({*self.marks, *other.marks}),
            published_twin=self.published_twin or other.published_twin,
        )

    @property
    def notice(self) -> str:
        if self.published_twin:
            return (
                "A published paper has nearly this abstract under another title. It is not named "
                "unless you ask, as it may be by the same authors."
            )
        return "A possible version of this paper was set aside, and is not named." * bool(
            self.marks
        )


class Summary(Record):
    """How a work supports the paper, or contrasts with it."""

    work_id: str
    stance: Stance
    text: str


class RelatedWork(Record):
    """The works that one run found, before the reviewer's edits. No work is listed twice."""

    candidates: tuple[Candidate, ...] = ()
    places: dict[str, Place] = Field(default_factory=dict)  # By the work's id.
    summaries: tuple[Summary, ...] = ()
    searches: tuple[Search, ...] = ()
    references: tuple[ReferenceCheck, ...] = ()
    set_aside: SetAside = SetAside()

    @property
    def searched(self) -> bool:
        """Whether any source was searched for work that the paper does not cite."""
        return any(search.state == "searched" for search in self.searches)

    @property
    def search_missing(self) -> bool:
        """A source failed, or none gave a single work. An ablation that asks none is not this."""
        failed = any(search.state == "failed" for search in self.searches)
        return failed or (bool(self.searches) and not any(s.results for s in self.searches))

    def coverage(self) -> list[str]:
        """What was and was not searched, in sentences."""
        lines = [_describe(search) for search in self.searches]
        if not self.searched:
            lines.append(
                "Uncited work was not searched, so finding no match is not evidence of novelty."
            )
        return [*lines, *filter(None, [self.set_aside.notice])]


class Neighbourhood(RelatedWork):
    """The related work with the reviewer's edits applied, and the neighbours that result."""

    neighbours: tuple[Neighbour, ...] = ()

    def in_group(self, group: Group) -> tuple[Neighbour, ...]:
        return tuple(neighbour for neighbour in self.neighbours if neighbour.group == group)

    def with_stance(self, stance: Stance) -> tuple[Neighbour, ...]:
        return tuple(neighbour for neighbour in self.neighbours if neighbour.stance == stance)

    def find(self, work_id: str) -> Candidate | None:
        """The neighbour with this id, else the candidate."""
        return next((c for c in (*self.neighbours, *self.candidates) if c.work.id == work_id), None)


def _describe(search: Search) -> str:
    searched = f"{count(search.among, 'earlier work')} searched" if search.among else "searched"
    outcome = {
        "searched": f"{searched}, and the closest {search.results} compared with each claim"
        if search.results
        else f"{searched}, nothing found",
        "failed": "the search failed",
        "not_searched": "not searched",
    }[search.state]
    return f"{search.source}: {outcome}. {search.detail}".strip()
