"""Calling functions in other processes, which may hang or die without harming this one."""

import atexit
import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from threading import Thread
from typing import Any

from deepblue.core.errors import DeepBlueError
from deepblue.terminal.signals import ENDING


class WorkerDied(DeepBlueError):
    """A worker's process ended before it answered."""


class WorkerProcess:
    """A process that runs one call at a time. It never writes to standard output. Close it when done."""

    def __init__(self, start_method: str | None = None, quiet: bool = False) -> None:
        """Start the process. What it prints goes to standard error, or nowhere if it is `quiet`."""
        context: Any = multiprocessing.get_context(start_method)
        self.pipe, other_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(other_end, quiet))
        if os.name == "posix" and context.get_start_method() != "fork":
            with starting_workers():
                resource_tracker.ensure_running()  # beforehand, because starting it lets Ctrl-C through
        with other_end, starting_workers():
            self._process.start()

    def submit(self, function: Callable[..., object], *arguments: object) -> None:
        """Start a call."""
        with suppress(OSError):  # the process is dead, as `result` will say
            self.pipe.send((function, arguments))

    def is_done(self, seconds: float = 0) -> bool:
        """Return whether the call has ended, after waiting up to so long for that."""
        return bool(wait([self.pipe], seconds)) or not self._process.is_alive()

    def result(self) -> Any:
        """Wait for the call. Return what it returned, or raise what it raised, or raise `WorkerDied`."""
        while not self.is_done(1):
            pass
        answer = None
        with suppress(EOFError, OSError):
            answer = self.pipe.recv() if self.pipe.poll() else None
        if answer is None:
            self._process.join(1)
            self.close()
            code = self._process.exitcode
            cause = f"signal {-code}" if code < 0 else f"exit status {code}"
            raise WorkerDied(f"Its process died, with {cause}.")
        value, error = answer
        if error:
            raise error
        return value

    def close(self) -> None:
        """Kill the process, since it may be stuck in a loop."""
        self._process.kill()
        self._process.join()
        self.pipe.close()


@contextmanager
def starting_workers() -> Iterator[None]:
    """Hold back signals while workers start, and keep the current folder's modules from them."""
    with ExitStack() as restore:
        if "PYTHONSAFEPATH" not in os.environ:
            os.environ["PYTHONSAFEPATH"] = "1"
            restore.callback(os.environ.pop, "PYTHONSAFEPATH")
        if hasattr(signal, "pthread_sigmask"):  # not on Windows
            before = signal.pthread_sigmask(signal.SIG_BLOCK, ENDING)  # or a fork hook swallows the exit
            restore.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


@atexit.register
def kill_workers() -> None:
    """Kill every worker. Python would wait forever for one that a signal kept from being closed."""
    for worker in multiprocessing.active_children():
        worker.kill()


def init_worker() -> None:
    """Make a worker leave Ctrl-C and tidying up to its parent, and exit when the parent does."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    for number in signal.valid_signals():
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, ENDING)
    os.environ.pop("PYTHONSAFEPATH", None)
    Thread(target=watch, daemon=True).start()


def _serve(pipe: Connection, quiet: bool) -> None:
    """Answer the parent's calls until it is gone."""
    init_worker()
    _redirect_streams(quiet)
    answer: tuple[object, Exception | None]
    with suppress(EOFError, OSError):
        while True:
            function, arguments = pipe.recv()
            try:
                answer = function(*arguments), None
            except Exception as error:
                if not isinstance(error, DeepBlueError):
                    error.add_note(traceback.format_exc())  # for the crash log, since pickling drops it
                answer = None, error
            with suppress(OSError, ValueError):
                sys.stdout.flush()
            pipe.send(answer)


def _redirect_streams(quiet: bool) -> None:
    """Send all output, even a native library's, to standard error or nowhere."""
    output = os.open(os.devnull, os.O_WRONLY) if quiet or not sys.__stderr__ else 2
    if sys.__stdout__:  # a closed stream's number may belong to a pipe by now
        os.dup2(output, 1)
    if sys.__stderr__:
        os.dup2(output, 2)
    sys.stdout = sys.stderr = os.fdopen(output, "w", 1, errors="backslashreplace", closefd=False)
    if not quiet and os.isatty(0):
        sys.stdin = os.fdopen(0, closefd=False)  # so that `breakpoint()` works in a bot
