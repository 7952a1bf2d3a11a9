"""A tester's own bot, from `FILE.py:NAME`. Only `--bot` comes here, so a record never runs code."""

import os
import pickle
import sys
import traceback
from bdb import BdbQuit
from collections.abc import Callable, Sequence
from contextlib import closing, redirect_stdout, suppress
from functools import cache
from multiprocessing import parent_process
from pathlib import Path
from random import Random
from typing import Any

from deepblue.api import Game
from deepblue.core import toml
from deepblue.core.bots import bot_rng
from deepblue.core.english import who
from deepblue.core.errors import DeepBlueError, FileError
from deepblue.core.files import command
from deepblue.core.rules import Bot, SomeMove, SomeView
from deepblue.lab.bot_modules import BotModules, Sources, snapshot
from deepblue.lab.processes import WorkerDied, WorkerProcess
from deepblue.records.history import History


class Breakpoint(BaseException):
    """A bot called `breakpoint()` in a worker, which has no terminal. `except Exception` misses this."""


class BotFailed(DeepBlueError):
    """A tester's bot raised an exception, or gave no legal move. A traceback goes in the error's notes."""

    @classmethod
    def caused_by(cls, error: BaseException, summary: str) -> "BotFailed":
        """Return the failure for an exception, with its traceback from the bot's own code on."""
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals.get("__package__") == __package__:
            frames = frames.tb_next
        failure = cls(f"{summary}: {type(error).__name__}: {error}")
        failure.add_note("".join(traceback.format_exception(type(error), error, frames)).rstrip())
        return failure

    @classmethod
    def at_load(cls, spec: str, death: WorkerDied) -> "BotFailed":
        """Return the failure for a file that ended its process as it ran."""
        return cls(f"{spec}: It failed to load. {death}")


class BotView(dict[str, Any]):
    """All that one seat knows, as plain data, and a way to get games that fit it."""

    def __init__(self, history: History, seat: int, components: dict[str, Any]) -> None:
        super().__init__(history.as_json(seat), components=components)
        self._game = Game(history.copy())

    def sample(self, seed: int) -> Game:
        """Return a game that looks like this view, with its secrets and later luck drawn from `seed`."""
        return self._game.sample(self["seat"], seed)

    def __reduce__(self) -> tuple[Any, ...]:
        """Copy and pickle as a plain dict, which leaves the real game behind."""
        return dict, (dict(self),)


def is_custom_bot(level: str) -> bool:
    """Return whether a `--bot` names a file, rather than a built-in level."""
    return ":" in level or level.endswith(".py")


def file_and_function(spec: str) -> tuple[Path, str]:
    """Split `FILE.py:NAME`. The function's name is `choose` by default."""
    file, _, name = spec.rpartition(":") if not spec.endswith(".py") else (spec, "", "choose")
    return Path(file), name


class BotCopy:
    """A fresh copy of the bot of `FILE.py:NAME`, for one seat in one game.

    The function gets plain data and gives back a line of text, so it never touches the engine's types.
    """

    def __init__(self, spec: str, sources: Sources) -> None:
        """Run the bot's file."""
        file, name = file_and_function(spec)
        if not (sources.has(file) or file.is_file()):
            raise FileError(f"{file}: There is no such file.")
        if parent_process() and os.environ.get("PYTHONBREAKPOINT") != "0":
            sys.breakpointhook = _refuse_breakpoint
        self._spec, self._modules = spec, BotModules(file, sources)
        self._components: dict[str, Any] = {}
        with self._modules.active():
            try:
                self._function: Any = getattr(self._modules.run_file(), name, None)
            except BaseException as error:
                raise self._failure(error, f"{file}: It failed to load") from error
        if not callable(self._function):
            raise FileError(f"{file}: It has no function called {name}.")

    def move(self, history: History, seat: int, rng: Random) -> SomeMove | None:
        """Return the bot's move, or None if it declines one out of turn."""
        self._components = self._components or pickle.loads(_pickled_set(history.header.edition.text))
        seen = BotView(history, seat, self._components)
        with self._modules.active():
            try:
                answer = self._function(seen, list(seen["legal"]), rng)
            except BaseException as error:  # even an exit, which would otherwise end a worker
                raise self._failure(error, f"{self._spec} crashed", "--as", who(seat)) from error
        if answer is None and seat != history.to_move:
            return None
        if (move := _legal_move(answer, history, seat)) is None:
            raise BotFailed(f"{self._spec} returned {answer!r:.60}, which is not one of its legal moves.")
        return move

    def _failure(self, error: BaseException, summary: str, *options: str) -> BaseException:
        """Return what to raise for an exception from the bot's code. `options` are for `advise`."""
        # From Python 3.14, the debugger quits by `sys.exit`.
        raised_in = traceback.extract_tb(error.__traceback__)[-1].filename
        has_quit = isinstance(error, BdbQuit) or (
            isinstance(error, SystemExit) and Path(raised_in).name == "pdb.py"
        )
        if not parent_process() and (has_quit or isinstance(error, KeyboardInterrupt)):
            return KeyboardInterrupt()  # the author has left the debugger
        if has_quit or isinstance(error, Breakpoint):  # `pdb.set_trace()` quits when it finds no input
            advise = command("advise", "RECORD", *options, "--bot", self._spec)
            return BotFailed(f"{self._spec} reached a breakpoint. Use `{advise}` to debug it.")
        return BotFailed.caused_by(error, summary)


def _refuse_breakpoint(*arguments: object, **options: object) -> None:
    raise Breakpoint


def suggested_move(level: str, history: History, seat: int) -> str | None:
    """Return any bot's move for a seat, or None if it makes none. The bot runs in this process."""
    if not is_custom_bot(level):
        return Game(history).suggest(who(seat), level.lower())
    rng = bot_rng(history.header.seed, seat, len(history.steps))
    output = sys.stdout if sys.stdout.isatty() else sys.stderr  # a debugger edits lines only on the first
    with snapshot([]) as sources, redirect_stdout(output):
        copy = BotCopy(level, sources)
        move = copy.move(history, seat, rng) if history.rules.legal(history.state, seat) else None
    return move and history.write(move, history.copy().play(move).events)


def custom_bot(
    spec: str, sources: Sources, history: History, seat: int, on_call: Callable[[int], None]
) -> Bot:
    """Return a fresh copy of a tester's bot for one seat. `on_call` gets the seat before its code runs."""
    on_call(seat)
    copy = BotCopy(spec, sources)

    def choose(view: SomeView, seat: int, legal: Sequence[SomeMove], rng: Random) -> SomeMove | None:
        if not legal:
            return None
        on_call(seat)
        return copy.move(history, seat, rng)

    return choose


def check_loads(spec: str, sources: Sources, timeout: int) -> None:
    """Load a bot in another process, and raise the reason if that fails. A `timeout` of 0 is no limit."""
    with closing(WorkerProcess()) as worker:
        worker.submit(_load, spec, sources)
        if timeout and not worker.is_done(timeout):
            raise BotFailed(f"{spec}: It took more than {timeout} s to load (see --timeout).")
        try:
            worker.result()
        except WorkerDied as death:
            raise BotFailed.at_load(spec, death) from None


def _load(spec: str, sources: Sources) -> None:
    BotCopy(spec, sources)


@cache
def _pickled_set(text: str) -> bytes:
    """Return a set as pickled plain data, which is far quicker to copy than to read again."""
    return pickle.dumps(toml.parse(text))


def _legal_move(answer: object, history: History, seat: int) -> SomeMove | None:
    """Return the move that a bot wrote, if its seat may make it. It may name a payment, but no luck."""
    if isinstance(answer, str):
        with suppress(DeepBlueError):
            move, luck = history.parse(answer, [seat])
            if move.seat == seat and luck is None and not history.refusal(move):
                return move
    return None
