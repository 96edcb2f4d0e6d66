import random

from graphmind.core.dossier.edits import GraphEdits
from graphmind.core.dossier.history import UNDO_DEPTH, History
from graphmind.core.records.graph import Node
from graphmind.core.store.migrations import format6

Edits = History[GraphEdits]


def claims(numbers):
    return [Node(id=f"claim-{n}", type="claim", label=f"Claim {n}") for n in numbers]


def random_state(chance):
    def some():
        return chance.choices(range(3), k=chance.randrange(5))

    positions = {str(n): (chance.randrange(2), 0) for n in some()}
    return GraphEdits(nodes=claims(some()), removed_nodes=map(str, some()), positions=positions)


def test_a_stored_history_undoes_and_redoes_as_a_list_of_whole_states_would():
    chance = random.Random(0)
    history, states, at = Edits(now=GraphEdits()), [GraphEdits()], 0
    for action in chance.choices(["edit", "undo", "redo", "map"], k=400):
        if action == "edit" and (state := random_state(chance)) != states[at]:
            history, states, at = history.then(state), [*states[: at + 1], state], at + 1
        elif action == "undo":
            history, at = history.undo(), max(at - 1, 0)
        elif action == "redo":
            history, at = history.redo(), min(at + 1, len(states) - 1)
        elif action == "map":
            history = history.map(lambda state: state.but(nodes=state.nodes[::-1]))
            states = [state.but(nodes=state.nodes[::-1]) for state in states]
        history = Edits.model_validate_json(history.model_dump_json())
        assert history.now == states[at]


def test_the_steps_of_a_large_graph_take_less_room_than_the_graph():
    history = Edits(now=GraphEdits(nodes=claims(range(400))))
    for n in range(2 * UNDO_DEPTH):
        history = history.then(history.now.but(nodes=[*history.now.nodes, *claims([400 + n])]))
    assert len(history.past) == UNDO_DEPTH
    assert len(history.model_dump_json()) < 1.5 * len(history.now.model_dump_json())


def test_a_history_of_whole_states_keeps_every_step():
    states = [GraphEdits(nodes=claims(range(n))) for n in range(5)]
    dumped = [state.model_dump(mode="json") for state in states]
    old = {"graph_edits": {"past": dumped[:2], "now": dumped[2], "future": dumped[3:]}}
    history = Edits(**format6.with_steps(old)["graph_edits"])
    back, on = history.undo(), history.redo()
    assert [h.now for h in (back.undo(), back, history, on, on.redo())] == states
