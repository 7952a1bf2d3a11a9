"""Playing a simulation's games in batches, on several cores."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing

from deepblue.simulation.pool import as_completed
from deepblue.simulation.processes import WorkerDied
from deepblue.simulation.simulation import Results, Simulation

BATCH_SECONDS = 0.1  # long enough to hide the cost of a hand-over, short enough for Ctrl-C to lose little


def run(
    simulation: Simulation, seeds: range, jobs: int, on_slow: Callable[[range], object] = lambda _: None
) -> Generator[Results, None, None]:
    """Play a game for each seed, and yield the results in batches. Closing it stops the workers.

    A tester's bot always plays in a worker, one game to a batch, so that its death costs that game alone.
    """
    size = 1

    def batches() -> Iterator[range]:
        left = seeds
        while left:
            count = min(size, len(left) // (2 * jobs) + 1)  # so that the workers finish together
            yield left[:count]
            left = left[count:]

    if jobs == 1 and not simulation.has_custom_bots:
        for results in map(simulation.run, batches()):
            size = _next_size(results)
            yield results
        return
    with closing(as_completed(simulation.run, batches(), jobs, on_slow)) as finished:
        for batch, outcome in finished:
            if isinstance(outcome, WorkerDied):
                yield simulation.lost(batch, outcome)
            else:
                size = 1 if simulation.has_custom_bots else _next_size(outcome)
                yield outcome


def _next_size(batch: Results) -> int:
    """Return how many games should take about `BATCH_SECONDS`, to judge by this batch."""
    return max(1, min(200, int(BATCH_SECONDS * batch.tried / max(batch.seconds, 1e-3))))
