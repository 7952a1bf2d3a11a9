"""Calling functions in other processes, which may hang or die without harming this one."""

import atexit
import multiprocessing
import os
import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from math import inf
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from deepblue.core.errors import DeepBlueError
from deepblue.terminal.signals import ENDING

SLOW_SECONDS = 5
POLL_SECONDS = 1

T = TypeVar("T")
R = TypeVar("R")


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
        os.setsid()  # a mere group would be stopped if it touched the terminal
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
