"""Paper -> graph -> neighbourhood -> assessment, for the dashboard, batches and the benchmark."""

import datetime as dt
import time
from collections.abc import Callable, MutableMapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Literal, TypeVar

from graphmind.core.dossier.dossier import inputs_fingerprint
from graphmind.core.dossier.edits import GraphEdits, NeighbourEdits
from graphmind.core.dossier.screening import Screen
from graphmind.core.engines.base import Engine
from graphmind.core.library import Library
from graphmind.core.models.embeddings import Embedder, SentenceEmbedder
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.pipeline.findings import claims
from graphmind.core.pipeline.findings.full_texts import with_full_texts
from graphmind.core.pipeline.findings.judging import judge
from graphmind.core.pipeline.findings.own_accounts import find_own_accounts
from graphmind.core.pipeline.findings.twins import find_twin
from graphmind.core.pipeline.reading_list.read_first import read_first
from graphmind.core.pipeline.reading_list.techniques import Use, find_uses
from graphmind.core.pipeline.related import grouping
from graphmind.core.pipeline.related.cited import find_cited
from graphmind.core.pipeline.related.semantic import find_by_abstract, find_similar
from graphmind.core.privacy.evidence_only import visible_report
from graphmind.core.records.assessment import Assessment, Evidence, Finding, Provenance, Report
from graphmind.core.records.graph import PaperGraph
from graphmind.core.records.neighbours import Candidate, Neighbourhood
from graphmind.core.records.paper import Paper
from graphmind.core.records.policy import Policy
from graphmind.core.sources.base import Source
from graphmind.core.support.content_id import content_id
from graphmind.core.support.jobs import threads
from graphmind.core.support.record import Record, fingerprint

Stage = Literal[
    "Extracting claims, methods and experiments",
    "Finding related work",
    "Comparing each claim with earlier work",
    "Writing the assessment",
]
Result = TypeVar("Result", bound=Record)


class Parts(Record):
    """What the assessment may use. An ablation turns some off."""

    graph: bool = True
    citations: bool = True
    semantic: bool = True


@dataclass(frozen=True)
class Pipeline:
    engine: Engine
    sources: Sequence[Source] = ()
    policy: Policy = Policy()
    parts: Parts = Parts()
    embedder: Embedder = field(default_factory=SentenceEmbedder)
    # Finished stages by the fingerprint of their inputs. Share it between runs to reuse them.
    memo: MutableMapping[str, str] = field(default_factory=dict)
    # Either may raise Cancelled.
    on_stage: Callable[[Stage], None] = lambda _: None
    on_result: Callable[[PaperGraph | Neighbourhood], None] = lambda _: None

    @cached_property
    def version(self) -> str:
        """Of all that makes a result, apart from the sources: models, weights, prompts and code."""
        shipped = content_id(WEIGHTS.parent), content_id(Path(__file__).parent)
        return fingerprint(self.engine.name, self.engine.version, self.embedder.id, shipped)

    def run(
        self,
        paper: Paper,
        graph_edits: GraphEdits = GraphEdits(),
        neighbour_edits: NeighbourEdits = NeighbourEdits(),
    ) -> Report:
        started, screen = time.perf_counter(), Screen(paper, self.policy)
        source_versions = [version for _, version in self._source_versions()]
        with threads() as pool:  # After a failure the other stages finish, so that they are kept.
            self.on_stage("Extracting claims, methods and experiments")
            cited, similar = pool.submit(self._cited, screen), pool.submit(self._similar, screen)
            extracted = self._graph(paper)
            self.on_result(extracted)
            graph = graph_edits.apply(extracted)

            self.on_stage("Finding related work")
            found = grouping.merge(cited.result(), similar.result())
            self.on_result(found)
            grouped = grouping.group(found, neighbour_edits, screen)

            self.on_stage("Comparing each claim with earlier work")
            summarising = pool.submit(self._summarised, paper, grouped)
            findings = self._findings(screen, graph, grouped, neighbour_edits)
            uses = self._uses(screen, graph, grouped, neighbour_edits)
            neighbourhood = summarising.result()
            self.on_result(found.but(neighbours=neighbourhood.neighbours))

        self.on_stage("Writing the assessment")
        seen = paper if self.parts.graph else Paper(title=paper.title, abstract=paper.abstract)
        seen = seen.but(date=screen.query.before)
        evidence = Evidence(paper=seen, graph=graph, neighbourhood=neighbourhood, findings=findings)
        evidence = evidence.but(twin=find_twin(evidence, self.embedder))
        judgement = judge(self.engine, evidence, paper, self.policy)
        provenance = Provenance(
            engine=self.engine.name,
            model=self.engine.model,
            inputs=inputs_fingerprint(paper, self.policy, graph_edits, neighbour_edits),
            submission_date=screen.query.before,
            online=self.policy.sharing.queries,
            sources=source_versions,
            created=dt.datetime.now(dt.UTC),
            seconds=round(time.perf_counter() - started, 2),
            usage=self.engine.usage,
        )
        assessment = Assessment(
            **dict(judgement),
            findings=findings,
            read_first=read_first(paper, graph, grouped.candidates, findings, uses),
            coverage=tuple(neighbourhood.coverage()),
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

    def _cited(self, screen: Screen) -> Neighbourhood:
        return self._related(find_cited, screen) if self.parts.citations else Neighbourhood()

    def _similar(self, screen: Screen) -> Neighbourhood:
        find = find_similar if self.parts.citations else find_by_abstract
        return self._related(find, screen) if self.parts.semantic else Neighbourhood()

    def _related(
        self, find: Callable[[Screen, Engine, Sequence[Source]], Neighbourhood], screen: Screen
    ) -> Neighbourhood:
        sources, references = self._source_versions(), screen.paper.references
        can_check = any(source.skip_reason() is None for source in self.sources)

        def had_no_outage(found: Neighbourhood) -> bool:
            unchecked = {r.reference_id for r in found.references if r.state == "unchecked"}
            missed = can_check and any(r.title and r.id in unchecked for r in references)
            return not missed and all(search.state != "failed" for search in found.searches)

        return self._remember(
            Neighbourhood,
            lambda: find(screen, self.engine, self.sources),
            (find.__name__, screen.paper, screen.query, screen.rules, sources),
            keep=had_no_outage,
        )

    def _summarised(self, paper: Paper, grouped: Neighbourhood) -> Neighbourhood:
        def summarise() -> Neighbourhood:
            summaries = self.engine.summarise(paper, grouped.neighbours)
            pairs = zip(grouped.neighbours, summaries, strict=True)
            return Neighbourhood(neighbours=[n.but(summary=summary) for n, summary in pairs])

        summarised = self._remember(Neighbourhood, summarise, (paper, grouped.neighbours))
        return grouped.but(neighbours=summarised.neighbours)

    def _findings(
        self, screen: Screen, graph: PaperGraph, grouped: Neighbourhood, edits: NeighbourEdits
    ) -> tuple[Finding, ...]:
        sources = self.sources if self.parts.semantic else ()
        conditions = fingerprint(
            screen.query,
            screen.rules,
            self.parts,
            self._source_versions(),
            grouped.candidates,
            grouped.version_marks,
            edits.excluded,
        )

        accounts = find_own_accounts(screen.paper, graph, grouped.candidates)

        def shortlist(unmatched: Finding, added: Sequence[Candidate]) -> Finding:
            found = claims.search_claim(unmatched.claim, screen, sources)
            wanted = [c for c in found if _is_wanted(c, grouped, edits)]
            candidates = [*grouped.candidates, *wanted]
            matched = claims.with_matches(unmatched, candidates, self.embedder, added)
            return with_full_texts(matched, candidates, self._full_texts(candidates), self.embedder)

        shortlists = []
        for claim in graph.of_type("claim"):
            empty = Finding(claim=claim, own_accounts=accounts[claim.id], searched=grouped.searched)
            added = claims.added_for(claim, graph, grouped.candidates)
            inputs = empty, added, conditions
            shortlists.append(self._remember(Finding, partial(shortlist, empty, added), inputs))
        judged = self.engine.judge_overlap(screen.paper, shortlists)
        full_texts = self._full_texts([m.candidate for f in judged for m in f.matches])
        return tuple(claims.with_checked_quotes(finding, full_texts) for finding in judged)

    def _full_texts(self, candidates: Sequence[Candidate]) -> dict[str, Paper]:
        works = {candidate.work.key: candidate.work for candidate in candidates}.values()
        libraries = (source for source in self.sources if isinstance(source, Library))
        return {key: text for one in libraries for key, text in one.full_texts(works).items()}

    def _uses(
        self, screen: Screen, graph: PaperGraph, grouped: Neighbourhood, edits: NeighbourEdits
    ) -> list[Use]:
        found = find_uses(screen, graph, self.sources if self.parts.semantic else ())
        return [use for use in found if _is_wanted(use.candidate, grouped, edits)]

    def _source_versions(self) -> list[tuple[str, str]]:
        return [(source.name, source.skip_reason() or source.version()) for source in self.sources]

    def _remember(
        self,
        kind: type[Result],
        compute: Callable[[], Result],
        inputs: object,
        keep: Callable[[Result], bool] = lambda _: True,
    ) -> Result:
        key = fingerprint(self.version, kind.__name__, inputs)
        if stored := self.memo.get(key):
            return kind.model_validate_json(stored)
        result = compute()
        if keep(result):
            self.memo[key] = result.model_dump_json()
        return result


def _is_wanted(candidate: Candidate, grouped: Neighbourhood, edits: NeighbourEdits) -> bool:
    return not (edits.excludes(candidate.work) or grouped.sets_aside(candidate.work))
