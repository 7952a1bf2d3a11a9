"""Testers' own bots at a live table."""

import io
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from random import Random

from deepblue.console import Console
from deepblue.core.english import who
from deepblue.core.rules import Bot, SomeMove, SomeView
from deepblue.files.data import command
from deepblue.files.text import without_controls
from deepblue.records.history import History
from deepblue.simulation.custom_bots import BotFailed, custom_bot, load
from deepblue.table.exits import save_now
from deepblue.table.seating import CustomBot


def live_bot(spec: str, console: Console) -> CustomBot:
    """Load the bot of `FILE.py:NAME`, and return a function that makes its player for a game.

    If the bot fails, the game is saved and the program ends, so that its author can mend it and resume.
    """
    with redirect_stdout(sys.stderr):
        load(spec)

    def for_game(history: History) -> Bot:
        bot = custom_bot(spec, history)

        def choose(view: SomeView, seat: int, legal: Sequence[SomeMove], rng: Random) -> SomeMove | None:
            would_spoil_screen = console.is_full_screen and sys.stderr.isatty()
            output = io.StringIO() if would_spoil_screen else sys.stderr
            try:
                with redirect_stdout(output), redirect_stderr(output):
                    return bot(view, seat, legal, rng)
            except BotFailed as failure:
                path = save_now(history)  # out of turn, a bot is asked before the last move is saved
                sys.exit(_failure_report(failure, spec, path, seat))

        return choose

    return for_game


def _failure_report(failure: BotFailed, spec: str, path: Path, seat: int) -> str:
    """Return a failed bot's traceback, and the commands that go on with its game."""
    resume = f"  {command('resume', path)} --bot {who(seat)}="
    lines = [
        *"\n".join(getattr(failure, "__notes__", ())).splitlines(),
        str(failure),
        "To go on with that bot once it is mended, with a built-in one, or with a person:",
        *(resume + player for player in (spec, "casual", "person")),
    ]
    return "\n".join(map(without_controls, lines))
