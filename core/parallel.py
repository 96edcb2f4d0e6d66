"""One function over many items, in this process or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

from graphmind.core.errors import BadInput, ServiceUnavailable

Item = TypeVar("Item")
Result = TypeVar("Result")

IN_FLIGHT_PER_THREAD = 4  # Keeps workers busy without holding a whole conference in memory.
CONNECT_SECONDS = 10


def run_all(
    function: Callable[[Item], Result], items: Iterable[Item], scheduler: str | None = None
) -> Iterator[tuple[Item, Result | Exception]]:
    """Yield each item with its result or its failure, as they finish."""
    if scheduler:
        yield from _on_cluster(function, iter(items), scheduler)
        return
    for item in items:
        outcome: Result | Exception
        try:
            outcome = function(item)
        except Exception as error:
            outcome = error
        yield item, outcome


def _on_cluster(
    function: Callable[[Item], Result], items: Iterator[Item], scheduler: str
) -> Iterator[tuple[Item, Result | Exception]]:
    """The scheduler gives a lost worker's items to the others."""
    with _connect(scheduler) as client:
        from distributed import wait

        pending: dict[Any, Item] = {}
        while True:
            room = IN_FLIGHT_PER_THREAD * max(1, sum(client.nthreads().values())) - len(pending)
            for item in islice(items, max(0, room)):
                pending[client.submit(function, item, pure=False)] = item
            if not pending:
                return
            try:
                finished = wait(list(pending), return_when="FIRST_COMPLETED").done
            except Exception as error:
                raise ServiceUnavailable(
                    f"The Dask scheduler at {scheduler} was lost. Run again to resume."
                ) from error
            for future in finished:
                yield pending.pop(future), future.exception() or future.result()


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
