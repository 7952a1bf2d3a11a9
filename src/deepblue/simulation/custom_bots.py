"""A tester's own bot, from `FILE.py:NAME`. Only `--bot` comes here, so a record never runs code."""

import runpy
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from deepblue.api import Game
from deepblue.core.english import who
from deepblue.core.errors import DeepBlueError, FileError
from deepblue.core.rules import Bot, SomeMove, SomeView
from deepblue.files import toml
from deepblue.records.history import History

_bot_folders: set[Path] = set()


class BotFailed(DeepBlueError):
    """A tester's bot raised an exception, or gave no legal move. A traceback goes in the error's notes."""

    @classmethod
    def caused_by(cls, error: BaseException, summary: str) -> "BotFailed":
        """Return the failure for an exception, with its traceback from the bot's own code on."""
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals.get("__name__") in (__name__, "runpy"):
            frames = frames.tb_next
        failure = cls(f"{summary}: {type(error).__name__}: {error}")
        failure.add_note("".join(traceback.format_exception(type(error), error, frames)).rstrip())
        return failure


class BotView(dict[str, Any]):
    """All that one seat knows, as plain data, and a way to get games that fit it."""

    def __init__(self, history: History, seat: int, components: dict[str, Any]) -> None:
        super().__init__(history.as_json(seat, full=True), seat=who(seat), components=components)
        self._game = Game(history.first_moves(len(history.steps)))

    def sample(self, seed: int) -> Game:
        """Return a game that looks like this view, with its secrets and later luck drawn from `seed`."""
        return self._game.sample(self["seat"], seed)

    def __reduce__(self) -> tuple[Any, ...]:
        """Copy and pickle as a plain dict, which leaves the real game behind."""
        return dict, (dict(self),)


def is_custom_bot(level: str) -> bool:
    """Return whether a `--bot` names a file, rather than a built-in level."""
    return ":" in level or level.endswith(".py")


@cache
def load(spec: str) -> Callable[..., Any]:
    """Run the file of `FILE.py:NAME` and return that function. The name is `choose` by default."""
    file, _, name = spec.rpartition(":") if not spec.endswith(".py") else (spec, "", "choose")
    if not Path(file).is_file():
        raise FileError(f"{file}: There is no such file.")
    _import_from(Path(file).resolve().parent)
    try:
        function: Callable[..., Any] | None = runpy.run_path(file).get(name)
    except (Exception, SystemExit) as error:
        raise BotFailed.caused_by(error, f"{file}: It failed to load") from error
    if not callable(function):
        raise FileError(f"{file}: It has no function called {name}.")
    return function


def _import_from(folder: Path) -> None:
    """Let a bot import the files beside it, even if another bot has imported its own by the same names."""
    for file in folder.glob("*.py"):
        loaded = getattr(sys.modules.get(file.stem), "__file__", None)
        if loaded and Path(loaded).parent in _bot_folders - {folder}:
            del sys.modules[file.stem]
    _bot_folders.add(folder)
    sys.path.insert(0, str(folder))


def custom_bot(spec: str, history: History) -> Bot:
    """Return a tester's function as a bot for this game.

    The function gets plain data and gives back a line of text, so it never touches the engine's types.
    """
    function, components = load(spec), _components(history.header.edition.text)

    def choose(view: SomeView, seat: int, legal: Sequence[SomeMove], rng: Random) -> SomeMove | None:
        if not legal:
            return None
        seen = BotView(history, seat, components)
        try:
            answer = function(seen, list(seen["legal"]), rng)
        except (Exception, SystemExit) as error:
            if isinstance(error, SystemExit) and isinstance(error.code, int) and error.code > 128:
                raise  # a signal is ending the program
            raise BotFailed.caused_by(error, f"{spec} crashed") from error
        if answer is None and seat != history.to_move:
            return None
        if (move := _legal_move(answer, history, seat)) is None:
            raise BotFailed(f"{spec} returned {answer!r:.60}, which is not one of its legal moves.")
        return move

    return choose


@cache
def _components(text: str) -> dict[str, Any]:
    """Return a set as plain data. Bots share it, since reading it takes longer than most moves."""
    return toml.parse(text)


def _legal_move(answer: object, history: History, seat: int) -> SomeMove | None:
    """Return the move that a bot wrote, if its seat may make it. It may name a payment, but no luck."""
    if isinstance(answer, str):
        with suppress(DeepBlueError):
            move, luck = history.parse(answer, [seat])
            if move.seat == seat and luck is None and not history.refusal(move):
                return move
    return None
