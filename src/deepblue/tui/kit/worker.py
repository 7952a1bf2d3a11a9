"""Runs slow calculations on another thread, where they cannot hold up a key."""

from collections.abc import Callable, Hashable
from threading import Condition, Thread
from typing import TypeVar, cast

T = TypeVar("T")
Job = tuple[Callable[..., object], tuple[Hashable, ...]]


class Worker:
    """Calculates and caches results. It takes only the latest request: the player is past the others."""

    def __init__(self) -> None:
        self.on_done: Callable[[], object] = lambda: None
        self._done: dict[Job, object] = {}
        self._wanted: Job | None = None
        self._change = Condition()
        self._thread = Thread(target=self._work, daemon=True)  # a daemon, so that quitting never waits

    def result(self, function: Callable[..., T], *arguments: Hashable, wait: float = 0.004) -> T | None:
        """Return `function(*arguments)`, or None until it is ready. `on_done` is called when it is."""
        job = function, arguments
        with self._change:
            if job not in self._done:
                self._wanted = job
                self._change.notify_all()
                if self._thread.ident is None:
                    self._thread.start()
                # A quick job is worth a short wait, so that the page does not flicker.
                self._change.wait_for(lambda: job in self._done, timeout=wait)
            found = self._done.get(job)
        if isinstance(found, Exception):
            raise found  # here, where a crash restores the terminal
        return cast("T | None", found)

    def wait_until_idle(self) -> None:
        with self._change:
            self._change.wait_for(lambda: self._wanted is None)

    def _work(self) -> None:
        while True:
            with self._change:
                job = self._change.wait_for(lambda: self._wanted)
            assert job
            function, arguments = job
            try:
                answer = function(*arguments)
            except Exception as error:
                answer = error
            with self._change:
                if len(self._done) > 500:
                    self._done.clear()
                self._done[job] = answer
                self._wanted = None if self._wanted == job else self._wanted
                self._change.notify_all()
            self.on_done()
