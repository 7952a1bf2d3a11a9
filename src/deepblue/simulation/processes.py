"""Calling functions in other processes, which may hang or die without harming this one."""

import atexit
import multiprocessing
import os
import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from threading import Thread
from typing import Any, NamedTuple

from deepblue.core.errors import DeepBlueError
from deepblue.terminal.signals import ENDING

# The tracker starts with these options, and would warn each time that it tidies up after a bot's killed pool.
sys.warnoptions.append("ignore:resource_tracker")


class WorkerDied(DeepBlueError):
    """A worker's process ended before it answered. `notes` are what the call had told by then."""

    notes: Sequence[object] = ()


class _Answer(NamedTuple):
    """How a call ended."""

    value: object
    error: Exception | None
    left_processes: bool


_to_parent: Connection | None = None  # in a worker


def tell_parent(note: object) -> None:
    """Leave a note that outlives this worker, should it die or hang during the present call."""
    if _to_parent:
        _to_parent.send(note)


class WorkerProcess:
    """A process that runs one call at a time. It never writes to standard output. Close it when done."""

    def __init__(self, start_method: str | None = None, quiet: bool = False) -> None:
        """Start the process. What it prints goes to standard error, or nowhere if it is `quiet`."""
        context: Any = multiprocessing.get_context(start_method)
        self.notes: list[object] = []
        self.last_heard = time.monotonic()
        self._answer: _Answer | None = None
        self.pipe, other_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(other_end, quiet))
        if os.name == "posix" and context.get_start_method() != "fork":
            with starting_workers():
                resource_tracker.ensure_running()  # beforehand, because starting it lets Ctrl-C through
        with other_end, starting_workers():
            self._process.start()

    def submit(self, function: Callable[..., object], *arguments: object) -> None:
        """Start a call."""
        self.notes, self._answer = [], None
        with suppress(OSError):  # the process is dead, as `result` will say
            self.pipe.send((function, arguments))

    def is_done(self, seconds: float = 0) -> bool:
        """Return whether the call has ended, after waiting up to so long for that."""
        deadline = time.monotonic() + seconds
        is_alive = self._process.is_alive()  # asked first, so that its last notes are read
        try:
            while not self._answer and wait([self.pipe], max(0, deadline - time.monotonic())):
                message, self.last_heard = self.pipe.recv(), time.monotonic()
                if isinstance(message, _Answer):
                    self._answer = message
                else:
                    self.notes.append(message)
        except (EOFError, OSError):
            return True
        return bool(self._answer) or not is_alive

    @property
    def left_processes(self) -> bool:
        """Whether the last call ended with a pool of its own still running."""
        return bool(self._answer and self._answer.left_processes)

    def result(self) -> Any:
        """Wait for the call. Return what it returned, or raise what it raised, or raise `WorkerDied`."""
        while not self.is_done(1):
            pass
        if not self._answer:
            self._process.join(1)
            self.close()
            code = self._process.exitcode
            cause = f"signal {-code}" if code < 0 else f"exit status {code}"
            raise self.give_up(f"Its process died, with {cause}.")
        if self._answer.error:
            raise self._answer.error
        return self._answer.value

    def give_up(self, reason: str) -> WorkerDied:
        """Close the worker, and return the error that stands for its call's result."""
        self.close()
        death = WorkerDied(reason)
        death.notes = self.notes
        return death

    def close(self) -> None:
        """Kill the process, since it may be stuck in a loop, and all that it started."""
        if not self.pipe.closed:
            _kill(self._process)
            self._process.join()
            self.pipe.close()


def _kill(worker: Any) -> None:
    _kill_family(worker.pid)
    worker.kill()  # it may lead no group yet


def _kill_family(pid: int) -> None:
    """Kill a worker that leads a process group, and every process that it started."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)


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
        _kill(worker)


def _init_worker() -> None:
    """Make a worker leave Ctrl-C and tidying up to its parent, and exit when the parent does."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            _kill_family(os.getpid())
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
    global _to_parent
    _to_parent = pipe
    if sys.platform != "win32":
        os.setsid()  # a mere group would be stopped when `breakpoint()` reads the terminal
    _init_worker()
    _redirect_streams(quiet)
    with suppress(EOFError, OSError):
        while True:
            function, arguments = pipe.recv()
            value = failure = None
            try:
                value = function(*arguments)
            except Exception as error:
                if not isinstance(error, DeepBlueError):
                    error.add_note(traceback.format_exc())  # for the crash log, since pickling drops it
                failure = error
            with suppress(OSError, ValueError):
                sys.stdout.flush()
            left_processes = bool(multiprocessing.active_children())
            pipe.send(_Answer(value, failure, left_processes))
    _kill_family(os.getpid())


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
