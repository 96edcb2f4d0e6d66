"""Undo and redo. A step is stored as a difference, so it is as small as the edit that it undoes."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise, takewhile
from typing import Any, Generic, Self, TypeVar

from graphmind.core.support.record import Record

UNDO_DEPTH = 50
State = TypeVar("State", bound=Record)


class Step(Record, Generic[State]):
    """A state, without the items at each end of a list or dict that its neighbour also has."""

    rest: State
    shared: dict[str, tuple[int, int]]  # By field: how many items at the start, and at the end.

    @classmethod
    def between(cls, neighbour: State, state: State) -> Self:
        rest, shared = {}, {}
        for name in type(state).model_fields:
            if isinstance(value := getattr(state, name), tuple | dict):
                items, others = _items(value), _items(getattr(neighbour, name))
                start = _shared_start(items, others)
                end = _shared_start(reversed(items[start:]), reversed(others[start:]))
                rest[name] = type(value)(items[start : len(items) - end])
                shared[name] = start, end
        shared = {name: ends for name, ends in shared.items() if any(ends)}
        return cls(rest=state.but(**rest), shared=shared)

    def taken_from(self, neighbour: State) -> State:
        whole = {}
        for name, (start, end) in self.shared.items():
            value, others = getattr(self.rest, name), _items(getattr(neighbour, name))
            whole[name] = type(value)(others[:start] + _items(value) + others[len(others) - end :])
        return self.rest.but(**whole)


class History(Record, Generic[State]):
    now: State
    past: tuple[Step[State], ...] = ()  # The last one leads back from `now`.
    future: tuple[Step[State], ...] = ()  # The first one leads on from `now`.

    @classmethod
    def of(cls, now: State, back: Iterable[State], on: Iterable[State]) -> Self:
        """From whole states: those that Undo leads to in turn, and those that Redo does."""
        return cls(now=now, past=tuple(_steps(now, *back))[::-1], future=tuple(_steps(now, *on)))

    def then(self, state: State) -> Self:
        if state == self.now:
            return self
        past = (*self.past, *_steps(state, self.now))
        return self.but(now=state, past=past[-UNDO_DEPTH:], future=())

    def map(self, change: Callable[[State], State]) -> Self:
        """The history with every state changed, so that no undo brings the old one back."""
        back, on = _states(self.now, reversed(self.past)), _states(self.now, self.future)
        return self.of(change(self.now), map(change, back), map(change, on))

    def undo(self) -> Self:
        if not self.past:
            return self
        state = self.past[-1].taken_from(self.now)
        future = (*_steps(state, self.now), *self.future)
        return self.but(now=state, past=self.past[:-1], future=future)

    def redo(self) -> Self:
        if not self.future:
            return self
        state = self.future[0].taken_from(self.now)
        past = (*self.past, *_steps(state, self.now))
        return self.but(now=state, past=past, future=self.future[1:])


def _steps(*states: State) -> Iterator[Step[State]]:
    """The step from each state to the next."""
    step: type[Step[State]] = Step[type(states[0])]  # type: ignore[misc, assignment]
    return (step.between(one, other) for one, other in pairwise(states))


def _states(state: State, steps: Iterable[Step[State]]) -> Iterator[State]:
    for step in steps:
        yield (state := step.taken_from(state))


def _items(value: tuple[Any, ...] | dict[Any, Any]) -> tuple[Any, ...]:
    return tuple(value.items()) if isinstance(value, dict) else value


def _shared_start(items: Iterable[object], others: Iterable[object]) -> int:
    return sum(takewhile(bool, (a is b or a == b for a, b in zip(items, others, strict=False))))
