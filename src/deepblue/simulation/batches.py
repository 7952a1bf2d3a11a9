"""Playing the games of a simulation or a comparison in batches, on several cores."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from math import inf
from typing import Protocol

from deepblue.simulation.pool import as_completed
from deepblue.simulation.processes import WorkerDied
from deepblue.simulation.simulation import Results

BATCH_SECONDS = 0.1  # long enough to hide the cost of a hand-over, short enough for Ctrl-C to lose little


class Trial(Protocol):
    """Numbered games that can be played in any order: a `Simulation` or a `Comparison`."""

    @property
    def custom_bots(self) -> tuple[str, ...]: ...

    def run(self, numbers: range, /) -> Results: ...

    def lost(self, numbers: range, death: WorkerDied, /) -> Results: ...


def run(
    trial: Trial,
    numbers: range,
    jobs: int,
    on_slow: Callable[[range], object] = lambda _: None,
    timeout: float = inf,
) -> Generator[Results, None, None]:
    """Play these games, and yield the results in batches. Closing it stops the workers.

    A tester's bot always plays in a worker, one game to a batch, so that its death costs that game alone.
    It may take `timeout` seconds over a move.
    """
    size = 1

    def batches() -> Iterator[range]:
        left = numbers
        while left:
            count = min(size, len(left) // (2 * jobs) + 1)  # so that the workers finish together
            yield left[:count]
            left = left[count:]

    if jobs == 1 and not trial.custom_bots:
        for results in map(trial.run, batches()):
            size = _next_size(results)
            yield results
        return
    with closing(as_completed(trial.run, batches(), jobs, on_slow, timeout)) as finished:
        for batch, outcome in finished:
            if isinstance(outcome, WorkerDied):
                yield trial.lost(batch, outcome)
            else:
                size = 1 if trial.custom_bots else _next_size(outcome)
                yield outcome


def _next_size(batch: Results) -> int:
    """Return how many games should take about `BATCH_SECONDS`, to judge by this batch."""
    return max(1, min(200, int(BATCH_SECONDS * batch.tried / max(batch.seconds, 1e-3))))
