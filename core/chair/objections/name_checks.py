"""Looks in the paper for the baselines, data sets and citations that a point asks for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from graphmind.core.chair.objections.checks import Check, found, is_where_asked, places
from graphmind.core.chair.objections.names import names_in
from graphmind.core.chair.objections.points import Point
from graphmind.core.chair.objections.requests import (
    TITLE_WORDS,
    Request,
    requests_among,
    without_repeats,
)
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.experiments import read_experiments
from graphmind.core.experiments.search import Hit, PaperSearch, is_among_results, search_of
from graphmind.core.language.cues import cue
from graphmind.core.records.experiments import Experiments
from graphmind.core.records.paper import Reference
from graphmind.core.support.text import fold, listing, shorten
from graphmind.core.works.dates import when
from graphmind.core.works.titles import resembling_title, reworded_title

LISTED = 6
# A citation answers such a complaint. It does not answer one that wants a fuller discussion.
_UNCITED = cue(
    r"(not|no|never|nor|without|fail\w* to|\w+n['’]t) (\w+ ){0,2}(cit|mention|referenc)\w+",
    r"(should|please|must|could) (\w+ ){0,2}cited?",
    r"uncited|miss(ed|es|ing)|omi(t|ss)\w*|overlook\w*",
)
_PICTURES = cue(r"(visual|qualitative) (comparisons?|results|examples)")  # No table has those.


def name_checks(dossier: Dossier, point: Point) -> list[Check]:
    """A check for each thing that is found, and one for all the names that are not."""
    finder = _Finder(dossier, point)
    requests = finder.requests()
    checks, missing = list[Check](), list[Request]()
    if point.kind in ("baseline", "dataset") and not any(r.is_asked for r in requests):
        checks += finder.what_it_has()
    for request in requests:
        if check := finder.present(request) or finder.absent(request):
            checks.append(check if request.is_asked else check._replace(state="near"))
        else:
            missing.append(request)
    once = {(check.state, check.subject or check.text): check for check in checks}
    return [*once.values(), *finder.not_found(missing)]


@dataclass(frozen=True)
class _Finder:
    dossier: Dossier
    point: Point

    @cached_property
    def wants_results(self) -> bool:
        """Else a citation is all that is asked for."""
        compares = any("compar" in voice.objection.point.lower() for voice in self.point.voices)
        return compares or "baseline" in self.point.kinds

    @cached_property
    def search(self) -> PaperSearch:
        return search_of(self.dossier.paper)

    @cached_property
    def experiments(self) -> Experiments:
        return self.dossier.experiments or read_experiments(self.dossier.paper)

    def requests(self) -> list[Request]:
        """Those that fit the point's kinds."""
        made, kinds = list[Request](), set(self.point.kinds)
        for voice in self.point.voices:
            made += voice.requests
            made += requests_among(self.experiments, voice.reading, voice.objection)
        return [
            request
            for request in without_repeats(made)
            if kinds & ({"dataset"} if request.is_dataset else {"baseline", "citation"})
            and not self._is_in_passing(request)
        ]

    def _is_in_passing(self, request: Request) -> bool:
        """Whether it is one of the paper's metrics, or a part of its setup that nobody asks for."""
        used = self.experiments
        setup = () if request.is_asked else (*used.baselines, *used.datasets, *used.backbones)
        names = (name for entry in (*used.metrics, *used.own, *setup) for name in entry.names)
        return not request.keys.isdisjoint(map(fold, names))

    def what_it_has(self) -> Iterator[Check]:
        """The paper's own baselines or data sets, led by those that the point mentions."""
        of_data, said = self.point.kind == "dataset", self.point.text
        entries = self.experiments.datasets if of_data else self.experiments.baselines
        if listed := sorted(entries, key=lambda entry: not entry.is_named_in(said))[:LISTED]:
            names = listing([entry.name for entry in listed])
            text = f"Its {'data sets' if of_data else 'baselines'} include {names}"
            yield Check("near", text, listed[0].places[:1], listed[0].name)

    def present(self, request: Request) -> Check | None:
        """Where the paper has it: in its results, or else in its text or its reference list."""
        called, named = request.called, request.named
        reference = self.dossier.screen.reference_to(named.work) if named and named.cited else None
        citing = self.search.citing(reference.id) if reference else []
        hits = [hit for name in request.spellings for hit in self.search.naming(name)]
        wants_results = self.wants_results or request.is_dataset
        if reference and not wants_results:
            is_missed = _UNCITED.search(request.sentence) and is_where_asked(request.sentence, [])
            where = f"cited in {places(citing)}" if citing else "in the reference list"
            return found("has" if is_missed else "near", f"{called} is {where}", citing)
        if wants_results and (check := self._in_results(request, hits, reference)):
            return check
        if shown := hits or citing:
            is_sure = self.search.is_whole and not any(hit.passage.table for hit in shown)
            text = f"{called} is {'named' if hits else 'cited'} in {places(shown)}"
            if is_sure and wants_results and not request.is_dataset:
                text += ", and was not found in a table of results"
            elif not wants_results and named and named.cited is False:
                text += ", and was not found in the reference list"
            return found("near", text, shown)
        return Check("near", f"{called} is in the reference list") if reference else None

    def absent(self, request: Request) -> Check | None:
        """What can be said of something that is not there. None for a name that is just missing."""
        called, named, references = request.called, request.named, self.dossier.paper.references
        if relative := [hit for name in request.names for hit in self.search.resembling(name)][:1]:
            text = f"{called} was not found, but “{relative[0].printed}” is in {places(relative)}"
            return found("near", text, relative)
        if title := next((r.title for r in references if _may_be(request, r.title)), ""):
            return Check("near", f"{called} may be “{shorten(title, 100)}”, which the paper cites")
        if named and named.when in ("later", "concurrent") and self.dossier.submitted.known:
            timing = "after the deadline" if named.when == "later" else "which counts as concurrent"
            if not (named.work.arxiv_id or named.work.date):
                timing += ", though a preprint may be older"
            return Check("later", f"{called} is from {when(named.work)}, {timing}")
        if request.names:
            return None
        if not references:
            return Check("unknown", f"{called} cannot be checked without a reference list")
        if named and named.work.arxiv_id and not (named.found or named.work.authors):
            # The words before a link may only describe the work.
            return Check("unknown", f"{called} was not recognised in the reference list")
        return Check("lacks", f"{called} was not found in the reference list")

    def not_found(self, requests: Sequence[Request]) -> Iterator[Check]:
        """Where no work is known for a name, the paper may cite it without that name."""
        if not requests:
            return
        names, many = listing([request.called for request in requests]), len(requests) > 1
        missing = f"{names} {'were' if many else 'was'} not found in the text"
        if not self.search.is_whole:
            yield Check("unknown", f"{missing}, and the tables could not be read")
        elif all(request.named and request.named.cited is False for request in requests):
            yield Check("lacks", f"{missing}, tables or references")
        else:
            yield Check("lacks", f"The name{'s' * many} {missing} or tables")

    def _in_results(
        self, request: Request, hits: Sequence[Hit], reference: Reference | None
    ) -> Check | None:
        """By its own name, or else by its citation or the paper's name for the cited work."""
        called = request.called
        captions = [hit for hit in hits if request.is_dataset and hit.passage.table]
        if cells := _cells(hits) or captions:
            text = f"{called} is in {places(cells)}"
        elif reference and (cells := _cells(self._for_reference(reference))):
            printed = cells[0].printed or shorten(cells[0].passage.text, 40)
            if request.names and not any(fold(printed) in fold(name) for name in request.names):
                text = f"{called} is the work that is cited for “{printed}” in {places(cells)}"
                return found("near", text, cells)  # The paper may have cited the wrong one.
            text = f"{called} is in {places(cells)}, as “{printed}”"
        else:
            return None
        return found("has" if self._answers(request, cells) else "near", text, cells)

    def _for_reference(self, reference: Reference) -> list[Hit]:
        used = self.experiments
        entries = (*used.baselines, *used.datasets, *used.backbones)
        names = [entry.name for entry in entries if entry.reference_id == reference.id]
        named = (hit for name in names for hit in self.search.naming(name))
        return [*named, *self.search.citing(reference.id)]

    def _answers(self, request: Request, cells: Sequence[Hit]) -> bool:
        """False where the reviewer has seen it, or wants it in another place or on other data."""
        if request.is_seen or _PICTURES.search(request.sentence):
            return False
        tables = {cell.passage.table for cell in cells}
        data = (name.text for name in names_in(request.sentence) if name.role == "dataset")
        return is_where_asked(request.sentence, cells) and (
            request.is_dataset
            or all(tables & {hit.passage.table for hit in self.search.naming(n)} for n in data)
        )


def _cells(hits: Sequence[Hit]) -> list[Hit]:
    return [hit for hit in hits if is_among_results(hit.passage)]


def _may_be(request: Request, title: str) -> bool:
    """Whether a cited title has its name or its initials, or is its title in other words."""
    if not request.names:
        is_like = resembling_title(request.title, title) or reworded_title(request.title, title)
        return is_like and len(title.split()) >= TITLE_WORDS
    words = re.findall(r"[\w+-]+", title)
    forms = {fold("".join(words[i : i + n])) for i in range(len(words)) for n in range(1, 6)}
    forms |= {fold("".join(word[0] for word in words[:n])) for n in range(3, 6)}
    return not forms.isdisjoint(map(fold, request.names))
