"""A tester's own bot, from `FILE.py:NAME`. Only `simulate` comes here, so a record never runs code."""

import runpy
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from deepblue.core.errors import FileError, IllegalMove
from deepblue.core.rules import Bot, SomeMove, SomeView
from deepblue.records.history import History


def is_custom_bot(level: str) -> bool:
    """Return whether a `--bot` names a file, rather than a built-in level."""
    return ":" in level or level.endswith(".py")


@cache
def load(spec: str) -> Callable[..., Any]:
    """Run the file of `FILE.py:NAME` and return that function. The name is `choose` by default."""
    file, _, name = spec.rpartition(":") if not spec.endswith(".py") else (spec, "", "choose")
    if not Path(file).is_file():
        raise FileError(f"{file}: There is no such file.")
    try:
        function: Callable[..., Any] | None = runpy.run_path(file).get(name)
    except (Exception, SystemExit) as error:
        raise FileError(f"{file}: It failed to load: {type(error).__name__}: {error}") from error
    if not callable(function):
        raise FileError(f"{file}: It has no function called {name}.")
    return function


def custom_bot(spec: str, history: History) -> Bot:
    """Return a tester's function as a bot for this game.

    The function gets plain data and gives back a line of text, so it never touches the engine's types.
    """

    def choose(view: SomeView, seat: int, legal: Sequence[SomeMove], rng: Random) -> SomeMove | None:
        if not legal:
            return None
        seen = history.as_json(seat)
        moves = dict(zip(seen["legal"], legal, strict=True))
        answer = load(spec)(seen, list(moves), rng)
        if answer is None and seat != history.to_move:
            return None
        if not isinstance(answer, str) or answer not in moves:
            raise IllegalMove(f"{spec} returned {answer!r:.60}, which is not one of its legal moves.")
        return moves[answer]

    return choose
