"""Sharing work out among processes."""

import os
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from math import inf
from multiprocessing.connection import wait
from typing import Any, TypeVar

from deepblue.simulation.processes import WorkerDied, WorkerProcess

SLOW_SECONDS = 5
POLL_SECONDS = 1

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    """Return how many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def as_completed(
    function: Callable[[T], R], tasks: Iterable[T], jobs: int, on_slow: Callable[[T], object], timeout: float
) -> Generator[tuple[T, R | WorkerDied], None, None]:
    """Call `function` on each task in up to `jobs` processes, and yield each task with its result.

    A task whose process dies has a `WorkerDied` for its result, and the others go on. So has one that leaves
    notes, and then none for `timeout` seconds. A task is drawn only when a process is free, and given to
    `on_slow` if it runs for long. Closing this stops the processes.
    """
    workers: list[WorkerProcess] = []
    running: dict[WorkerProcess, T] = {}
    slow_at: dict[WorkerProcess, float] = {}

    def finished() -> Iterator[tuple[T, R | WorkerDied]]:
        wait([worker.pipe for worker in running], POLL_SECONDS)
        for worker, task in list(running.items()):
            if worker.is_done():
                try:
                    result = worker.result()
                except WorkerDied as death:
                    result = death
            elif worker.notes and time.monotonic() - worker.last_heard > timeout:
                result = worker.give_up(f"It took more than {timeout:g} s over a move (see --timeout).")
            else:
                if time.monotonic() > slow_at[worker]:
                    slow_at[worker] = inf
                    on_slow(task)
                continue
            del running[worker]
            if isinstance(result, WorkerDied) or worker.left_processes:  # which would pile up, task by task
                worker.close()
                workers.remove(worker)
            yield task, result

    try:
        for task in tasks:
            if len(running) == len(workers):
                workers.append(WorkerProcess())
            free = next(worker for worker in workers if worker not in running)
            free.submit(function, task)
            running[free], slow_at[free] = task, time.monotonic() + SLOW_SECONDS
            while len(running) == jobs:
                yield from finished()
        while running:
            yield from finished()
    finally:
        for worker in workers:
            worker.close()


@contextmanager
def mapper(jobs: int) -> Iterator[Callable[..., Iterable[Any]]]:
    """Yield a function like `map`, whose work goes on in so many processes while the caller does its own."""
    if jobs == 1:
        yield map
        return

    def shared_map(function: Callable[[T], R], tasks: Sequence[T]) -> Iterator[R]:
        for number, worker in enumerate(workers):
            worker.submit(_call_each, function, tasks[number::jobs])
        return (workers[number % jobs].result()[number // jobs] for number in range(len(tasks)))

    with ExitStack() as stack:
        workers = [stack.enter_context(closing(WorkerProcess())) for _ in range(jobs)]
        yield shared_map


def _call_each(function: Callable[[T], R], tasks: Sequence[T]) -> list[R]:
    return [function(task) for task in tasks]
