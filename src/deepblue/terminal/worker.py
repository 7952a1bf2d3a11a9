"""Runs slow calculations on one other thread, where they cannot hold up a key."""

import sys
from collections.abc import Callable, Hashable, Iterator
from threading import Condition, Thread
from typing import TypeVar, cast

# Seconds that a key may have to wait for the interpreter, at each of its reads and writes.
SWITCH_INTERVAL = 0.0003
MOST_RESULTS = 500
PROGRESS_SECONDS = 0.05  # between the frames of a screen that waits for some steps
T = TypeVar("T")
Job = tuple[Callable[..., object], tuple[Hashable, ...]]


class Worker:
    """Calculates and caches results. It takes only the latest request: the player is past the others."""

    def __init__(self) -> None:
        self.on_done: Callable[[], object] = lambda: None
        self._done: dict[Job, object] = {}
        self._wanted: Job | None = None
        self._steps: Iterator[object] | None = None
        self._failure: Exception | None = None  # of a step
        self._change = Condition()
        self._thread = Thread(target=self._work, daemon=True)  # a daemon, so that quitting never waits

    def result(self, function: Callable[..., T], *arguments: Hashable, wait: float = 0.004) -> T | None:
        """Return `function(*arguments)`, or None until it is ready. `on_done` is called when it is."""
        job = function, arguments
        with self._change:
            if job not in self._done:
                self._wanted = job
                self._wake()
                # A quick job is worth a short wait, so that the page does not flicker.
                self._change.wait_for(lambda: job in self._done, timeout=wait)
            found = self._done.get(job)
        if isinstance(found, Exception):
            raise found  # here, where a crash restores the terminal
        return cast("T | None", found)

    def run_when_idle(self, steps: Iterator[object] | None) -> None:
        """Go through these steps, in place of any others, whenever no result is wanted."""
        with self._change:
            if self._failure:
                raise self._failure
            self._steps = steps
            if steps:
                self._wake()

    def wait_until_idle(self) -> None:
        with self._change:
            self._change.wait_for(lambda: not (self._wanted or self._steps))

    def _wake(self) -> None:
        self._change.notify_all()
        if self._thread.ident is None:
            sys.setswitchinterval(SWITCH_INTERVAL)
            self._thread.start()

    def _work(self) -> None:
        while True:
            with self._change:
                self._change.wait_for(lambda: self._wanted or self._steps)
                job, steps = self._wanted, self._steps
            if job:
                self._calculate(job)
            elif steps:
                self._take_a_step(steps)

    def _calculate(self, job: Job) -> None:
        function, arguments = job
        try:
            answer = function(*arguments)
        except Exception as error:
            answer = error
        with self._change:
            if len(self._done) > MOST_RESULTS:
                self._done.clear()
            self._done[job] = answer
            self._wanted = None if self._wanted == job else self._wanted
            self._change.notify_all()
        self.on_done()

    def _take_a_step(self, steps: Iterator[object]) -> None:
        try:
            next(steps)
        except Exception as error:
            with self._change:
                self._failure = None if isinstance(error, StopIteration) else error
                self._steps = None if self._steps is steps else self._steps
                self._change.notify_all()
