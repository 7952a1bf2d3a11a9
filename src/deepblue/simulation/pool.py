"""Sharing work out among processes."""

import os
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from math import inf
from multiprocessing.connection import wait
from typing import Any, TypeVar

from deepblue.core.errors import DeepBlueError
from deepblue.simulation.processes import (
    WorkerDied,
    WorkerProcess,
    init_worker,
    kill_workers,
    starting_workers,
)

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
    with starting_workers():
        pool = ProcessPoolExecutor(jobs, initializer=init_worker)

    def shared_map(function: Callable[[T], R], tasks: Iterable[T]) -> Iterator[R]:
        with starting_workers():
            futures = [pool.submit(function, task) for task in tasks]
        # `pool.map` cancels its tasks if interrupted, and killing the workers then prints a traceback.
        return (future.result() for future in futures)

    try:
        yield shared_map
    except BrokenProcessPool as error:
        raise DeepBlueError("A worker process died. Try again with --jobs 1 to see why.") from error
    finally:
        kill_workers()
        pool.shutdown()
