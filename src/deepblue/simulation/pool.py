"""Sharing the games out among processes."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from threading import Thread
from typing import Any, ParamSpec, TypeVar

from deepblue.core.errors import DeepBlueError
from deepblue.simulation.simulation import Results, Simulation

BATCH_SECONDS = 0.1  # long enough to hide the cost of a hand-over, short enough for Ctrl-C to lose little

P = ParamSpec("P")
T = TypeVar("T")


class Pool(ProcessPoolExecutor):
    """A process pool whose workers never see Ctrl-C."""

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Hold back Ctrl-C, because this may start a worker, which cannot ignore it until it is running."""
        if not hasattr(signal, "pthread_sigmask"):  # Windows
            return super().submit(fn, *args, **kwargs)
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(fn, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def cores() -> int:
    """Return how many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(simulation: Simulation, seeds: range, jobs: int) -> Generator[Results, None, None]:
    """Play a game for each seed, and yield the results in batches. Closing it stops the workers."""
    size = 1
    if jobs == 1:
        while seeds:
            batch, seeds = simulation.run(seeds[:size]), seeds[size:]
            size = _next_size(batch)
            yield batch
        return
    pending: set[Future[Results]] = set()
    with _workers(jobs) as pool:
        while seeds or pending:
            while seeds and len(pending) < 2 * jobs:
                size = min(size, len(seeds) // (2 * jobs) + 1)  # so that the workers finish together
                pending.add(pool.submit(simulation.run, seeds[:size]))
                seeds = seeds[size:]
            done, pending = wait(pending, return_when=FIRST_COMPLETED)
            for future in done:
                size = _next_size(future.result())
                yield future.result()


@contextmanager
def mapper(jobs: int) -> Iterator[Callable[..., Iterable[Any]]]:
    """Yield a function like `map`, which shares its work among so many processes."""
    if jobs == 1:
        yield map
    else:
        with _workers(jobs) as pool:
            yield pool.map


@contextmanager
def _workers(jobs: int) -> Iterator[ProcessPoolExecutor]:
    pool = Pool(jobs, initializer=_init_worker)
    try:
        yield pool
    except BrokenProcessPool as error:
        raise DeepBlueError("A worker process died. Try again with --jobs 1 to see why.") from error
    finally:
        for worker in multiprocessing.active_children():
            worker.kill()  # it may be stuck in a custom bot's loop
        pool.shutdown(cancel_futures=True)


def _next_size(batch: Results) -> int:
    """Return how many games should take about `BATCH_SECONDS`, to judge by this batch."""
    return max(1, min(200, int(BATCH_SECONDS * batch.tried / max(batch.seconds, 1e-3))))


def _init_worker() -> None:
    """Make a worker leave Ctrl-C to its parent, and exit when the parent does."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
