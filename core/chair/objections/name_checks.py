"""Looks in the paper for the baselines, data sets and citations that an objection asks for."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from graphmind.core.chair.objections.checks import Check, found, places
from graphmind.core.chair.objections.named_works import NamedWork
from graphmind.core.chair.objections.points import Voice
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.experiments import read_experiments
from graphmind.core.experiments.passages import key_of, split_words
from graphmind.core.experiments.search import Hit, is_among_results, search_of
from graphmind.core.language.cues import cue
from graphmind.core.records.experiments import Experiments
from graphmind.core.records.paper import Reference
from graphmind.core.support.text import fold, listing, shorten
from graphmind.core.works.dates import when
from graphmind.core.works.names import title_name

LISTED = 6
_ASKING = {True: ["dataset"], False: ["baseline", "citation"]}  # By whether it is a data set.
# A citation answers such a complaint. It does not answer one that wants a fuller discussion.
_UNCITED = cue(r"cit(e|ed|ing|ations?)|references?|mention\w*|miss(ed|es|ing)|omi(t|ss)\w*")
_PICTURES = cue(r"(visual|qualitative) (comparisons?|results|examples)")  # No table has those.


class _Subject(NamedTuple):
    name: str  # Empty for a work that has only a title.
    named: NamedWork | None  # The work that the review cites for it.
    is_dataset: bool = False
    is_asked: bool = True

    @property
    def called(self) -> str:
        return self.name or (f"“{shorten(self.named.work.title, 60)}”" if self.named else "")


def name_checks(dossier: Dossier, voice: Voice) -> Iterator[Check]:
    """One for each name that is asked for, and for each work that is given without a name."""
    kinds = voice.objection.kinds
    wants_results = "baseline" in kinds or "compar" in voice.objection.point.lower()
    for subject in _subjects(voice):
        if any(kind in kinds for kind in _ASKING[subject.is_dataset]):
            named = subject.named
            reference = dossier.screen.reference_to(named.work) if named and named.cited else None
            if reference and not (subject.is_dataset or wants_results):
                yield _cited(dossier, subject.called, reference, bool(_UNCITED.search(voice.text)))
            elif check := _present(dossier, subject, reference):
                is_enough = subject.is_asked and not _PICTURES.search(voice.objection.point)
                yield check if is_enough else check._replace(state="near")
            else:
                yield _absent(dossier, subject)


def what_it_has(dossier: Dossier, *, datasets: bool) -> Iterator[Check]:
    """The paper's own baselines or data sets, for an objection that names none."""
    experiments = _experiments(dossier)
    if entries := experiments.datasets if datasets else experiments.baselines:
        names = listing([entry.name for entry in entries[:LISTED]])
        text = f"Its {'data sets' if datasets else 'baselines'} include {names}"
        yield Check("near", text, entries[0].places[:1], entries[0].name)


def _subjects(voice: Voice) -> Iterator[_Subject]:
    """The names that are asked for. Failing any, those of the sentence that complains."""
    objection, reading = voice.objection, voice.reading
    mentions = [m for m in reading.mentions_for(objection) if m.start in objection.span]
    names, beside = objection.names, defaultdict(list)
    for name in names:
        near = (m for m in mentions if m.start <= name.end + 2 and name.start < m.end)
        beside[fold(name.text)] += (mention.named for mention in near)
    others = (name for name in names if voice.kind != "novelty" and name.text in objection.point)
    for name in voice.asked or others:
        if name.text not in reading.resolver.own_names:
            named = max(beside[fold(name.text)], key=lambda named: named.found, default=None)
            yield _Subject(name.text, named, name.role == "dataset", name.asked)
    taken = {named.work.id for works in beside.values() for named in works}
    for named in voice.works if voice.kind in ("baseline", "citation") else ():
        # A bare link or "Li et al." may well be in the reference list, unrecognised.
        has_title = len(named.work.title.split()) > 3 and "et al" not in named.work.title
        if named.work.id not in taken and (named.found or has_title):
            yield _Subject(title_name(named.work.title), named)


def _cited(dossier: Dossier, called: str, reference: Reference, answers: bool) -> Check:
    citing = search_of(dossier.paper).citing(reference.id)
    where = f"cited in {places(citing)}" if citing else "in the reference list"
    return found("has" if answers else "near", f"{called} is {where}", citing)


def _present(dossier: Dossier, subject: _Subject, reference: Reference | None) -> Check | None:
    """Where the paper has it, by its name or else by its citation."""
    search, name, called = search_of(dossier.paper), subject.name, subject.called
    hits = search.naming(name) if name else []
    if cells := _in_results(hits):
        return found("has", f"{name} is in {places(cells)}", cells)
    citing = search.citing(reference.id) if reference else []
    aliases = _names_for(dossier, reference) if reference else []
    if cells := _in_results([*(hit for alias in aliases for hit in search.naming(alias)), *citing]):
        printed = cells[0].printed or shorten(cells[0].passage.text, 40)
        if name and fold(name) not in fold(printed):  # The paper may have cited the wrong work.
            text = f"{name} is cited for “{printed}”, which is in {places(cells)}"
            return found("near", text, cells)
        return found("has", f"{called} is in {places(cells)}, as “{printed}”", cells)
    if shown := hits or citing:
        tables = ", and was not found in a table of results" * search.is_whole
        text = f"{called} is {'named' if hits else 'cited'} in {places(shown)}{tables}"
        return found("near", text, shown)
    titles = (split_words(entry.title) for entry in dossier.paper.references)
    if reference or (name and any(key_of(name) in map(key_of, words) for words in titles)):
        return Check("near", f"{called} is in the reference list")
    return None


def _absent(dossier: Dossier, subject: _Subject) -> Check:
    search, called, (name, named, *_) = search_of(dossier.paper), subject.called, subject
    if relative := search.resembling(name)[:1] if name else []:
        text = f"{name} was not found, but “{relative[0].printed}” is in {places(relative)}"
        return found("near", text, relative)
    if named and named.when in ("later", "concurrent") and dossier.submitted.known:
        timing = "after the deadline" if named.when == "later" else "which counts as concurrent"
        older = "" if named.work.arxiv_id or named.work.date else ", though a preprint may be older"
        return Check("later", f"{called} is from {when(named.work)}, {timing}{older}")
    if not name and dossier.paper.references:
        return Check("lacks", f"{called} was not found in the reference list")
    if not name:
        return Check("unknown", f"{called} cannot be checked without a reference list")
    if not search.is_whole:
        return Check("unknown", f"{name} is not in the text, and the tables could not be read")
    return Check("lacks", f"{name} was not found in the paper")


def _in_results(hits: list[Hit]) -> list[Hit]:
    return [hit for hit in hits if is_among_results(hit.passage)]


def _names_for(dossier: Dossier, reference: Reference) -> list[str]:
    """What the paper's experiments call a work that it cites."""
    experiments = _experiments(dossier)
    entries = (*experiments.baselines, *experiments.datasets, *experiments.backbones)
    return [entry.name for entry in entries if entry.reference_id == reference.id]


def _experiments(dossier: Dossier) -> Experiments:
    return dossier.experiments or read_experiments(dossier.paper)
