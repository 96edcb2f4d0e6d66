"""The reviewer's corrections to the experiments. They lie over what was read, and so outlast it."""

from typing import Self

from graphmind.core.records.experiments import Experiments
from graphmind.core.records.graph import PaperGraph
from graphmind.core.records.neighbours import Treatment
from graphmind.core.records.paper import Paper, Reference
from graphmind.core.support.record import Record
from graphmind.core.support.text import fold


class ChosenTreatment(Record):
    reference: str  # See `reference_key`.
    treatment: Treatment


class ExperimentEdits(Record):
    chosen: tuple[ChosenTreatment, ...] = ()

    def apply(self, graph: PaperGraph, paper: Paper) -> PaperGraph:
        """The graph with its experiments corrected."""
        if graph.experiments is None or not self.chosen:
            return graph
        denied = {id_ for id_, said in self._chosen(paper).items() if said != "compared"}
        baselines = [e for e in graph.experiments.baselines if e.reference_id not in denied]
        return graph.but(experiments=graph.experiments.but(baselines=baselines))

    def treatments(self, extracted: PaperGraph | None, paper: Paper) -> dict[str, Treatment]:
        """The treatments that stand in place of a run's, by reference id."""
        read = (extracted and extracted.experiments) or Experiments()
        compared: dict[str, Treatment] = {
            entry.reference_id: "compared" for entry in read.baselines if entry.reference_id
        }
        return compared | self._chosen(paper)

    def treat(self, reference: Reference, treatment: Treatment | None) -> Self:
        """Say how the paper treats a reference. None goes back to what was read."""
        key = reference_key(reference)
        others = [chosen for chosen in self.chosen if chosen.reference != key]
        new = [ChosenTreatment(reference=key, treatment=treatment)] if treatment else []
        return self.but(chosen=[*others, *new])

    def _chosen(self, paper: Paper) -> dict[str, Treatment]:
        said = {chosen.reference: chosen.treatment for chosen in self.chosen}
        keys = {r.id: reference_key(r) for r in paper.references} if said else {}
        return {id_: said[key] for id_, key in keys.items() if key in said}


def reference_key(reference: Reference) -> str:
    """What finds a reference again in a later reading, which may give it another id."""
    return fold(reference.title or reference.raw)
