"""Paper -> graph -> neighbourhood -> assessment, for the dashboard, batches and the benchmark."""

import datetime as dt
import time
from collections.abc import Callable, MutableMapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Literal, TypeVar

from graphmind.core.dossier.choices import inputs_fingerprint
from graphmind.core.dossier.edits import GraphEdits
from graphmind.core.dossier.experiment_edits import ExperimentEdits
from graphmind.core.dossier.known_works import KnownWorks
from graphmind.core.dossier.neighbour_edits import NeighbourEdits
from graphmind.core.engines.base import Engine
from graphmind.core.models.embeddings import Embedder, SentenceEmbedder, ranking_embedder
from graphmind.core.pipeline.findings import claims
from graphmind.core.pipeline.findings.bearing import BearingJudge
from graphmind.core.pipeline.findings.full_texts import with_full_texts
from graphmind.core.pipeline.findings.judging import judge
from graphmind.core.pipeline.findings.own_accounts import find_own_accounts
from graphmind.core.pipeline.findings.priority import priority_claims, with_priority_statements
from graphmind.core.pipeline.findings.twins import find_twin
from graphmind.core.pipeline.reading_list.read_first import ReadingList, reading_list
from graphmind.core.pipeline.reading_list.techniques import Use, find_uses
from graphmind.core.pipeline.related.cited import CitedWorks, find_cited
from graphmind.core.pipeline.related.merging import merge
from graphmind.core.pipeline.related.ranking import Ranking, steered_query
from graphmind.core.pipeline.related.semantic import SimilarWorks, find_similar
from graphmind.core.privacy.evidence_only import visible_report
from graphmind.core.records.assessment import Assessment, Evidence, Finding, Provenance, Report
from graphmind.core.records.graph import PaperGraph
from graphmind.core.records.neighbours import Candidate, Neighbourhood, RelatedWork, Summary
from graphmind.core.records.paper import Paper
from graphmind.core.records.policy import Policy
from graphmind.core.sources.base import Source
from graphmind.core.support.content_id import code_id
from graphmind.core.support.errors import EngineFailed
from graphmind.core.support.jobs import current_job, threads
from graphmind.core.support.record import Record, fingerprint
from graphmind.core.works.screen import Screen

Stage = Literal[
    "Extracting claims, methods and experiments",
    "Finding related work",
    "Comparing each claim with earlier work",
    "Writing the assessment",
]
Item = TypeVar("Item")
Result = TypeVar("Result", bound=Record)


class Parts(Record):
    """What the assessment may use. An ablation turns some off."""

    graph: bool = True
    citations: bool = True
    semantic: bool = True
    reading: bool = True  # The works to read and priority statements. No verdict rests on them.


class Summaries(Record):
    texts: tuple[str, ...]  # One for each neighbour.


class Uses(Record):
    found: tuple[Use, ...]


@dataclass(frozen=True)
class Pipeline:
    engine: Engine
    sources: Sequence[Source] = ()
    policy: Policy = Policy()
    parts: Parts = Parts()
    embedder: Embedder = field(default_factory=SentenceEmbedder)
    reader: Embedder | None = field(default_factory=ranking_embedder)  # Of the best results.
    # Finished stages by the fingerprint of their inputs. Share it between runs to reuse them.
    memo: MutableMapping[str, str] = field(default_factory=dict)
    # Either may raise Cancelled.
    on_stage: Callable[[Stage], None] = lambda _: None
    on_result: Callable[[PaperGraph | RelatedWork], None] = lambda _: None

    @cached_property
    def version(self) -> str:
        """A hash of all that makes a result, apart from the sources: code, weights and models."""
        models = self.embedder.id, self.reader and self.reader.id
        return fingerprint(self.engine.name, self.engine.version, models, code_id())

    def run(
        self,
        paper: Paper,
        graph_edits: GraphEdits = GraphEdits(),
        neighbour_edits: NeighbourEdits = NeighbourEdits(),
        experiment_edits: ExperimentEdits = ExperimentEdits(),
    ) -> Report:
        started, screen = time.perf_counter(), Screen(paper, self.policy)
        source_versions = [version for _, version in self._source_versions()]
        with threads() as pool:  # After a failure the other stages finish, so that they are kept.
            self.on_stage("Extracting claims, methods and experiments")
            cited = pool.submit(self._cited, screen)
            similar = pool.submit(lambda: self._similar(screen, cited.result()))
            extracted = self._graph(paper)
            self.on_result(extracted)
            graph = experiment_edits.apply(graph_edits.apply(extracted), paper)

            self.on_stage("Finding related work")
            corrected = experiment_edits.treatments(extracted, paper)
            merged = merge(cited.result(), similar.result())
            ranking, found, unread = self._ranked(KnownWorks(screen, merged, corrected=corrected))
            works = KnownWorks(screen, found, neighbour_edits.added, corrected=corrected)
            grouped = _without_later(neighbour_edits.apply(works))

            self.on_stage("Comparing each claim with earlier work")
            summarising = pool.submit(self._summaries, paper, grouped)
            bearing = BearingJudge(paper, graph, grouped.candidates)
            findings = self._findings(works, graph, grouped, neighbour_edits, bearing)
            uses = self._uses(works, graph, neighbour_edits)
            summaries = summarising.result()
            self.on_result(found.but(summaries=summaries))
            pairs = zip(grouped.neighbours, summaries, strict=True)
            neighbours = [neighbour.but(summary=summary.text) for neighbour, summary in pairs]
            neighbourhood = grouped.but(neighbours=neighbours, summaries=summaries)

        self.on_stage("Writing the assessment")
        seen = paper if self.parts.graph else Paper(title=paper.title, abstract=paper.abstract)
        seen = seen.but(date=screen.query.before)
        evidence = Evidence(paper=seen, graph=graph, neighbourhood=neighbourhood, findings=findings)
        evidence = evidence.but(twin=find_twin(evidence, self.embedder))
        judgement = judge(self.engine, evidence, paper, self.policy)
        provenance = Provenance(
            engine=self.engine.name,
            model=self.engine.model,
            inputs=inputs_fingerprint(
                paper, self.policy, graph_edits, neighbour_edits, experiment_edits
            ),
            submitted=screen.submitted,
            online=self.policy.sharing.queries,
            sources=source_versions,
            created=dt.datetime.now(dt.UTC),
            seconds=round(time.perf_counter() - started, 2),
            usage=self.engine.usage,
        )
        to_read = ReadingList([], [])
        if self.parts.reading:
            to_read = reading_list(ranking, bearing, graph, grouped.candidates, findings, uses)
        assessment = Assessment(
            **dict(judgement),
            findings=findings,
            read_first=to_read.first,
            read_next=to_read.next,
            coverage=(*neighbourhood.coverage(), *filter(None, [unread])),
            provenance=provenance,
        )
        report = Report(
            paper=paper, graph=graph, neighbourhood=neighbourhood, assessment=assessment
        )
        return visible_report(report) if self.policy.evidence_only else report

    def _graph(self, paper: Paper) -> PaperGraph:
        if not self.parts.graph:
            return PaperGraph()
        return self._remember(PaperGraph, lambda: self.engine.extract_graph(paper), paper)

    def _cited(self, screen: Screen) -> CitedWorks:
        if not self.parts.citations:
            return CitedWorks()
        find = partial(find_cited, screen, self.engine, self.sources)
        inputs = screen.paper, self._conditions(screen)
        return self._remember(CitedWorks, find, inputs, keep=lambda found: found.complete)

    def _similar(self, screen: Screen, cited: CitedWorks) -> SimilarWorks:
        if not self.parts.semantic:
            return SimilarWorks()
        query = steered_query(screen, cited) if self.parts.citations else screen.query
        find = partial(find_similar, query, screen, self.engine, self.sources)
        inputs = screen.paper, query, self._conditions(screen)
        return self._remember(SimilarWorks, find, inputs, keep=lambda found: found.complete)

    def _ranked(self, works: KnownWorks) -> tuple[Ranking, RelatedWork, str]:
        """The ranking that was used, its result, and a note if the transformer failed.

        The order without the transformer is reported first, so that a list shows at once.
        """
        quick = Ranking(works)
        self.on_result(found := quick.ranked())
        if self.reader is None:
            return quick, found, ""
        try:
            with current_job().noting("Reading the closest works"):  # The page is drawn again.
                ranking = Ranking(works, self.reader)
                return ranking, ranking.ranked(), ""
        except EngineFailed as error:
            return quick, found, f"The results are in the search's own order. {error}"

    def _summaries(self, paper: Paper, grouped: Neighbourhood) -> list[Summary]:
        def summarise() -> Summaries:
            return Summaries(texts=self.engine.summarise(paper, grouped.neighbours))

        texts = self._remember(Summaries, summarise, (paper, grouped.neighbours)).texts
        return [
            Summary(work_id=neighbour.work.id, stance=neighbour.stance, text=text)
            for neighbour, text in zip(grouped.neighbours, texts, strict=True)
        ]

    def _findings(
        self,
        works: KnownWorks,
        graph: PaperGraph,
        grouped: Neighbourhood,
        edits: NeighbourEdits,
        bearing: BearingJudge,
    ) -> tuple[Finding, ...]:
        paper, nodes = works.screen.paper, graph.of_type("claim")
        accounts = find_own_accounts(paper, graph, grouped.candidates)
        added = claims.added_by_claim(graph, grouped.candidates)
        firsts = priority_claims(paper) if nodes and self.parts.reading else []
        wanted = [
            (
                Finding(claim=n, own_accounts=accounts.get(n.id, ()), searched=grouped.searched),
                added.get(n.id, []),
            )
            for n in (*nodes, *firsts)
        ]
        known = grouped.candidates, grouped.references, grouped.set_aside, edits.excluded
        conditions = fingerprint(
            paper, self._conditions(works.screen), self.parts, known, bearing.main
        )
        match = partial(self._matched, works, grouped, edits, bearing)
        matched = self._remember_each(Finding, match, wanted, conditions)
        judged = self.engine.judge_overlap(paper, matched[: len(nodes)])
        full_texts = self._full_texts([m.candidate for f in judged for m in f.matches])
        checked = [claims.with_checked_quotes(finding, full_texts) for finding in judged]
        return tuple(with_priority_statements(checked, matched[len(nodes) :]))

    def _matched(
        self,
        works: KnownWorks,
        grouped: Neighbourhood,
        edits: NeighbourEdits,
        bearing: BearingJudge,
        wanted: Sequence[tuple[Finding, Sequence[Candidate]]],
    ) -> list[Finding]:
        """Each finding with its matches, among the related work and what its own search finds."""
        sources = self.sources if self.parts.semantic else ()
        pools, shortlists = [], []
        for finding, added in wanted:
            found = claims.search_claim(finding.claim, works.screen, sources)
            pool = [*grouped.candidates, *filter(None, (_wanted(c, works, edits) for c in found))]
            pools.append(pool)
            shortlists.append(claims.shortlist(finding, pool, bearing, added))
        full_texts = self._full_texts([candidate for pool in pools for candidate in pool])
        matched = claims.with_matches(shortlists, self.embedder)
        return [
            with_full_texts(finding, pool, full_texts, shortlist.chances, self.embedder)
            for finding, pool, shortlist in zip(matched, pools, shortlists, strict=True)
        ]

    def _full_texts(self, candidates: Sequence[Candidate]) -> dict[str, Paper]:
        works = {candidate.work.id: candidate.work for candidate in candidates}.values()
        return {id_: text for one in self.sources for id_, text in one.full_texts(works).items()}

    def _uses(self, works: KnownWorks, graph: PaperGraph, edits: NeighbourEdits) -> list[Use]:
        if not (self.parts.semantic and self.parts.reading):
            return []
        screen, answered = works.screen, all(s.state != "failed" for s in works.found.searches)
        inputs = screen.paper, graph.of_type("method"), self._conditions(screen)

        def find() -> Uses:
            return Uses(found=find_uses(screen, graph, self.sources))

        found = self._remember(Uses, find, inputs, keep=lambda _: answered).found
        return [
            use._replace(candidate=candidate)
            for use in found
            if (candidate := _wanted(use.candidate, works, edits))
        ]

    def _conditions(self, screen: Screen) -> object:
        """What decides, besides the paper, which works a search gives."""
        return screen.submitted, self.policy.show_published_twin, self._source_versions()

    def _source_versions(self) -> list[tuple[str, str]]:
        return [(source.name, source.skip_reason() or source.version()) for source in self.sources]

    def _remember(
        self,
        kind: type[Result],
        compute: Callable[[], Result],
        inputs: object,
        keep: Callable[[Result], bool] = lambda _: True,
    ) -> Result:
        """A stage's stored result, or else its computed one. Either is written to the memo."""
        return self._remember_each(kind, lambda _: [compute()], [None], inputs, keep)[0]

    def _remember_each(
        self,
        kind: type[Result],
        compute: Callable[[list[Item]], list[Result]],
        items: Sequence[Item],
        inputs: object,
        keep: Callable[[Result], bool] = lambda _: True,
    ) -> list[Result]:
        """A result for each item. Those that the memo lacks are computed in one call."""
        keys = [fingerprint(self.version, kind.__name__, item, inputs) for item in items]
        stored = {key: self.memo[key] for key in keys if key in self.memo}
        missing = {key: item for key, item in zip(keys, items, strict=True) if key not in stored}
        new = dict(zip(missing, compute([*missing.values()]), strict=True)) if missing else {}
        self.memo.update(stored | {k: one.model_dump_json() for k, one in new.items() if keep(one)})
        return [new[key] if key in new else kind.model_validate_json(stored[key]) for key in keys]


def _wanted(candidate: Candidate, works: KnownWorks, edits: NeighbourEdits) -> Candidate | None:
    """A further search result as the run knows it, or None if it is dismissed or set aside."""
    if edits.excludes(candidate.work) or candidate.work in works.found.set_aside:
        return None
    return works.current(candidate)


def _without_later(edited: Neighbourhood) -> Neighbourhood:
    """Drops the later works that the reviewer added, as they count in no assessment."""
    return edited.but(
        candidates=[c for c in edited.candidates if c.timing != "later"],
        neighbours=[n for n in edited.neighbours if n.timing != "later"],
    )
