"""The signals that end or suspend the program, caught so that it can save and restore the terminal first."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

Handler = Callable[[int, FrameType | None], object] | signal.Handlers


def _named(names: str) -> list[int]:
    """Return those of the signals that this platform has."""
    return [getattr(signal, f"SIG{name}") for name in names.split() if hasattr(signal, f"SIG{name}")]


# SEGV, BUS, FPE and ILL are left out: after a real fault, a Python handler would make the program hang.
ENDING = _named("INT TERM HUP QUIT ABRT ALRM USR1 USR2 XCPU VTALRM PROF TRAP SYS POLL PWR STKFLT BREAK")
if _real_time := _named("RTMIN RTMAX"):
    ENDING += range(_real_time[0], _real_time[1] + 1)
SUSPENDING, CONTINUING = _named("TSTP TTIN TTOU"), _named("CONT")


@contextmanager
def handling(numbers: Iterable[int], handler: Handler) -> Iterator[None]:
    """Give signals a handler within the block. One that is ignored, as under nohup, stays ignored."""
    with ExitStack() as restore:
        for number in numbers:
            if (before := signal.getsignal(number)) not in (signal.SIG_IGN, None):
                restore.callback(signal.signal, number, before)
                signal.signal(number, handler)
        yield


def exit_on_signal(number: int, _frame: object) -> None:
    """Leave through every `finally`, with the status that a shell gives for the signal."""
    if number == signal.SIGINT:
        raise KeyboardInterrupt
    ignore_signals()
    sys.exit(128 + number)


def repeat_lost_signal(lost: "sys.UnraisableHookArgs") -> None:
    """Send a signal again if its exit was raised in a `__del__`, where Python only prints an exception."""
    match lost.exc_value:
        case KeyboardInterrupt():
            number = int(signal.SIGINT)
        case SystemExit(code=int(status)) if status - 128 in ENDING:
            signal.signal(number := status - 128, exit_on_signal)
        case _:
            sys.__unraisablehook__(lost)
            return
    threading.Timer(0.05, signal.raise_signal, [number]).start()  # at once, it would be lost in this hook


def ignore_signals() -> None:
    """Let nothing interrupt the last save. A closing window can send its signal twice."""
    for number in ENDING:
        signal.signal(number, signal.SIG_IGN)


def suspend(whole_job: bool) -> None:
    """Stop this process, or its whole job as Ctrl-Z does, and return when it is continued."""
    for number in _named("TSTP"):
        with handling([number], signal.SIG_DFL):
            os.kill(0 if whole_job else os.getpid(), number)
