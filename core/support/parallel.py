"""One function over many items, in this process or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from graphmind.core.support.errors import BadInput, ServiceUnavailable
from graphmind.core.support.text import listing

Item = TypeVar("Item")
Result = TypeVar("Result")
# Gives what results depend on in the process that calls it: ids by name, empty for a missing part.
Conditions = Callable[[], Mapping[str, str]]

IN_FLIGHT_PER_THREAD = 4  # Keeps workers busy without holding a whole conference in memory.
CONNECT_SECONDS = 10


class WorkerRefused(BadInput):
    """A worker of the cluster would not give the results that this process would."""


class Cluster:
    """A Dask cluster whose workers all have the conditions of this process.

    Making one raises WorkerRefused if any worker differs. Each item is checked again where it runs,
    because a worker can join or change later.
    """

    def __init__(self, scheduler: str, conditions: Conditions = dict) -> None:
        self.scheduler, self._check = scheduler, partial(_check_worker, conditions, conditions())
        with _connect(scheduler) as client, _loss_reported(scheduler):
            answers = client.run(self._check, on_error="return")
        refusals = [_refusal(address, error) for address, error in sorted(answers.items()) if error]
        if refusals:
            raise WorkerRefused("\n".join(refusals))

    def run(
        self, function: Callable[[Item], Result], items: Iterator[Item]
    ) -> Iterator[tuple[Item, Result | Exception]]:
        checked = partial(_run_checked, self._check, function)
        for item, outcome in _on_cluster(checked, items, self.scheduler):
            if isinstance(outcome, WorkerRefused):
                raise outcome
            yield item, outcome


def run_all(
    function: Callable[[Item], Result], items: Iterable[Item], cluster: Cluster | None = None
) -> Iterator[tuple[Item, Result | Exception]]:
    """Yield each item with its result or its failure, as they finish."""
    if cluster:
        return cluster.run(function, iter(items))
    return ((item, attempt(function, item)) for item in items)


def attempt(function: Callable[[Item], Result], item: Item) -> Result | Exception:
    try:
        return function(item)
    except Exception as error:
        return error


def _check_worker(conditions: Conditions, wanted: Mapping[str, str], dask_worker: Any) -> None:
    """Raise WorkerRefused if the worker's conditions differ. Dask passes `dask_worker` by name."""
    found = conditions()
    differing = [part for part in {**wanted, **found} if found.get(part) != wanted.get(part)]
    missing = [f"has no {part}" for part in differing if not found.get(part)]
    other = [part for part in differing if found.get(part)]
    faults = [*missing, f"differs from this machine in its {listing(other)}"] if other else missing
    if faults:
        name, address = dask_worker.name, dask_worker.address
        worker = address if name == address else f"{name} ({address})"
        raise WorkerRefused(
            f"The worker {worker} {' and '.join(faults)}. "
            f"Give it this machine's {listing(differing)}, or stop it, and run again."
        )


def _refusal(address: str, error: Exception) -> str:
    if isinstance(error, WorkerRefused):
        return str(error)
    if isinstance(error, ImportError | AttributeError):
        return f"The worker {address} does not have this release of GraphMind. Install it there."
    return f"The worker {address} cannot do this work. {error}"


def _run_checked(
    check: Callable[[Any], None], function: Callable[[Item], Result], item: Item
) -> Result:
    from distributed import get_worker

    check(get_worker())
    return function(item)


def _on_cluster(
    function: Callable[[Item], Result], items: Iterator[Item], scheduler: str
) -> Iterator[tuple[Item, Result | Exception]]:
    """Run the items on Dask, whose scheduler gives a lost worker's items to the others."""
    with _connect(scheduler) as client:
        from distributed import wait

        pending: dict[Any, Item] = {}
        while True:
            with _loss_reported(scheduler):
                threads = max(1, sum(client.nthreads().values()))
            for item in islice(items, max(0, IN_FLIGHT_PER_THREAD * threads - len(pending))):
                with _loss_reported(scheduler):
                    pending[client.submit(function, item, pure=False)] = item
            if not pending:
                return
            with _loss_reported(scheduler):
                finished = wait(list(pending), return_when="FIRST_COMPLETED").done
                outcomes = [(pending.pop(f), f.exception() or f.result()) for f in finished]
            yield from outcomes


@contextmanager
def _loss_reported(scheduler: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each call of a client fails in its own way.
        raise ServiceUnavailable(
            f"The Dask scheduler at {scheduler} was lost. Run again to resume."
        ) from error


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise BadInput(
            '--scheduler needs Dask. Install it with: pip install ".[cluster]"'
        ) from None
    try:
        return Client(scheduler, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise ServiceUnavailable(f"No Dask scheduler answers at {scheduler}.") from error
