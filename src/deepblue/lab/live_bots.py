"""Testers' own bots at a live table."""

import sys
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from random import Random

import click

from deepblue.core.english import who
from deepblue.core.errors import DeepBlueError
from deepblue.core.files import command, without_controls
from deepblue.core.rules import Bot, SomeMove, SomeView
from deepblue.lab.bot_modules import Sources, snapshot
from deepblue.lab.custom_bots import BotCopy, BotFailed, file_and_function
from deepblue.lab.processes import WorkerDied, WorkerProcess
from deepblue.records.history import History
from deepblue.records.text import read, write
from deepblue.shell.exits import save_now
from deepblue.shell.table import StillThinking
from deepblue.terminal.console import Console

SCREEN_WAIT = 0.3  # seconds for which the full screen stands still, before it says who is thinking
LINE_WAIT = 2  # the same in line mode


class LiveBot:
    """The bot of `FILE.py:NAME` in one seat, with a process of its own for each game.

    If the bot fails, the game is saved and the program ends, so that its author can mend it and resume.
    """

    def __init__(self, spec: str, console: Console) -> None:
        """Load the bot, or raise the reason why it cannot be."""
        self._spec, self._console = spec, console
        self._history: History | None = None
        context = click.get_current_context()
        self._sources = context.with_resource(snapshot([file_and_function(spec)[0]]))
        self._start()
        context.call_on_close(lambda: self._worker.close())
        self._worker.submit(_load, spec, self._sources)
        try:
            self._wait_aloud(spec)
            self._worker.result()
        except WorkerDied as death:
            raise BotFailed.at_load(spec, death) from None

    def __call__(self, history: History) -> Bot:
        """Return the player for a game."""
        if self._history is not None and self._history is not history:
            self._worker.close()
            self._start()
        self._history = history
        return partial(self._choose, history)

    def _start(self) -> None:
        would_spoil_screen = self._console.is_full_screen and bool(sys.stderr) and sys.stderr.isatty()
        # A fork would inherit the screen's threads, and the lock on the save file.
        self._worker = WorkerProcess("spawn", quiet=would_spoil_screen)
        self._asked_about: object = None  # the state of the latest question
        self._answer: SomeMove | None = None
        self._is_thinking = False

    def _choose(
        self, history: History, view: SomeView, seat: int, legal: Sequence[SomeMove], rng: Random
    ) -> SomeMove | None:
        """Ask the bot once about each position, and give its answer as often as that is wanted."""
        if not legal:
            return None
        if self._is_thinking:  # perhaps about a position that has been undone
            self._collect(history, seat, 0)
        if self._asked_about is not history.state:
            save_now(history)  # out of turn, a bot is asked before the last move is saved
            self._worker.submit(_move, self._spec, self._sources, write(history), seat, rng)
            self._asked_about, self._is_thinking = history.state, True
            self._collect(history, seat, SCREEN_WAIT)
        return self._answer

    def _collect(self, history: History, seat: int, seconds: float) -> None:
        """Take the bot's answer. The full screen waits only so long for it, and asks again later."""
        if not self._console.is_full_screen:
            self._wait_aloud(f"{who(seat)} ({self._spec})")
        elif not self._worker.is_done(seconds):
            raise StillThinking(seat)
        try:
            self._answer, self._is_thinking = self._worker.result(), False
        except DeepBlueError as failure:
            if isinstance(failure, WorkerDied):
                failure = BotFailed(f"{self._spec} crashed. {failure}")
            sys.exit(_failure_report(failure, self._spec, save_now(history), seat))

    def _wait_aloud(self, name: str) -> None:
        if not self._worker.is_done(LINE_WAIT):
            self._console.complain(f"{name} is thinking. Ctrl-C leaves, and loses nothing.")


_copy = cache(BotCopy)  # in the bot's own process, which serves one seat for one game


def _load(spec: str, sources: Sources) -> None:
    _copy(spec, sources)


def _move(spec: str, sources: Sources, record: str, seat: int, rng: Random) -> SomeMove | None:
    return _copy(spec, sources).move(read(record).whole(), seat, rng)


def _failure_report(failure: DeepBlueError, spec: str, path: Path, seat: int) -> str:
    """Return a failed bot's traceback, and the commands that go on with its game."""
    players = (f"{who(seat)}={player}" for player in (spec, "casual", "person"))
    lines = [
        *"\n".join(getattr(failure, "__notes__", ())).splitlines(),
        str(failure),
        "To go on with that bot once it is mended, with a built-in one, or with a person:",
        *(f"  {command('resume', path, '--bot', player)}" for player in players),
    ]
    return "\n".join(map(without_controls, lines))
