"""All that the reviewer has chosen, typed or corrected about one paper."""

from typing import Literal

from graphmind.core.dossier.edits import GraphEdits
from graphmind.core.dossier.experiment_edits import ExperimentEdits
from graphmind.core.dossier.history import History
from graphmind.core.dossier.neighbour_edits import NeighbourEdits
from graphmind.core.dossier.saved_rulings import SavedRulings
from graphmind.core.records.paper import Paper
from graphmind.core.records.policy import Policy
from graphmind.core.records.questions import ChosenQuestion
from graphmind.core.support.record import Record, fingerprint

OwnVerdict = Literal["undecided", "novel", "not_novel"]
OWN_VERDICT_NAMES: dict[OwnVerdict, str] = {
    "undecided": "Undecided",
    "novel": "Novel",
    "not_novel": "Not novel",
}


class ColleagueView(Record):
    """The verdict, notes and rulings that came in a bundle."""

    verdict: OwnVerdict = "undecided"
    notes: str = ""
    rulings: SavedRulings = SavedRulings()
    novelty_section: str = ""


class Choices(Record):
    """What only the reviewer changes. Background work never writes it."""

    name: str = ""
    title: str | None = None  # These two correct the reader.
    abstract: str | None = None
    policy: Policy = Policy()
    date_unknown: bool = False  # The reviewer was asked for the submission date, and gave none.
    graph_edits: History[GraphEdits] = History[GraphEdits](now=GraphEdits())
    neighbour_edits: History[NeighbourEdits] = History[NeighbourEdits](now=NeighbourEdits())
    experiment_edits: History[ExperimentEdits] = History[ExperimentEdits](now=ExperimentEdits())
    own_verdict: OwnVerdict = "undecided"
    notes: str = ""
    rulings: SavedRulings = SavedRulings()
    questions: tuple[ChosenQuestion, ...] = ()  # Those that the review asks.
    colleagues: tuple[ColleagueView, ...] = ()  # One for each bundle that the paper came through.


def inputs_fingerprint(
    paper: Paper,
    policy: Policy,
    graph_edits: GraphEdits,
    neighbour_edits: NeighbourEdits,
    experiment_edits: ExperimentEdits = ExperimentEdits(),
) -> str:
    """A hash of all that the reviewer can change and an assessment depends on."""
    optional = filter(None, [policy.venue, policy.show_published_twin])
    return fingerprint(
        paper.title,
        paper.abstract,
        [policy.date, policy.window_months, policy.evidence_only, *optional],
        graph_edits.model_dump(exclude={"positions"}, exclude_defaults=True),
        neighbour_edits.model_dump(exclude_defaults=True)
        | experiment_edits.model_dump(exclude_defaults=True),
    )
