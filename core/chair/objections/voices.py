"""One reviewer's objection as a part of a row: what it asks for, and its gist in a line."""

from dataclasses import dataclass
from functools import cached_property

from graphmind.core.chair.objections.analysis import ReviewAnalysis
from graphmind.core.chair.objections.detection import Objection, without_markup
from graphmind.core.chair.objections.kinds import Kind
from graphmind.core.chair.objections.named_works import NamedWork
from graphmind.core.chair.objections.requests import Request, requests_in
from graphmind.core.experiments.reports import measures_in
from graphmind.core.language.cues import cue
from graphmind.core.records.reviews import Decision, Review, Ruling
from graphmind.core.support.text import fold, shorten

SHORTEST_LINE, LONGEST_LINE = 60, 240  # Characters.
_LEANS = cue(
    r"(this|these|that|such)(?! (paper|work|submission|study|reviewer))",
    r"nevertheless|thus|therefore|hence|otherwise|if so|for (example|instance)",
)


@dataclass(frozen=True, eq=False)
class Voice:
    reading: ReviewAnalysis
    objection: Objection

    @property
    def review(self) -> Review:
        return self.reading.review

    @cached_property
    def kind(self) -> Kind:
        return self.objection.kind

    @cached_property
    def text(self) -> str:
        return self.objection.text

    @property
    def decision(self) -> Decision | None:
        """None again once the reviewer has reworded what was ruled on."""
        return None if self.outdated_ruling else self.objection.decision

    @property
    def outdated_ruling(self) -> Ruling | None:
        objection = self.objection
        return objection.ruling if objection.stands and objection.is_reworded else None

    @cached_property
    def works(self) -> list[NamedWork]:
        return self.reading.works_in(self.objection)

    @cached_property
    def requests(self) -> list[Request]:
        return requests_in(self.reading, self.objection)

    @cached_property
    def subjects(self) -> list[set[str]]:
        """The works, names or measures that it asks about, each by all that it is called."""
        if self.kind == "variance" or self.kind == "cost":
            return [{measure} for measure in measures_in(self.kind, self.text)]
        if self.kind != "novelty":
            return [request.keys for request in self.requests if request.is_asked]
        titles = (named.work.title for named in self.works)
        return [{fold(title)} for title in titles if not title.startswith("Reference [")]

    @cached_property
    def line(self) -> str:
        """Its first sentence that complains, with more if that is short or leans on another."""
        raising = (remark for remark in self.objection.remarks if self.kind in remark.kinds)
        first = without_markup(next((r.text for r in raising), self.objection.point)).strip()
        rest = self.text[max(self.text.find(first), 0) :]
        if _LEANS.match(first) or len(rest) < SHORTEST_LINE:
            return shorten(self.text, LONGEST_LINE)
        is_whole = len(first) >= SHORTEST_LINE and not first.endswith(":")
        return first if is_whole else shorten(rest, LONGEST_LINE)
