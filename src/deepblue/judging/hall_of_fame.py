"""Each name's wins, best score and best dive, worked out from the saved games."""

import json
from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from deepblue import __version__
from deepblue.core.errors import DeepBlueError
from deepblue.core.rules import C, E, M, S, V
from deepblue.files.data import home
from deepblue.files.text import read_text, write_atomically
from deepblue.judging.series import winners_of
from deepblue.records.checks import CHECKS
from deepblue.records.header import folded
from deepblue.records.history import History
from deepblue.records.reader import read_file
from deepblue.records.saved_games import dated_paths

MAX_CACHE_BYTES = 20_000_000
NOBODY_YET = "Nobody is here yet. Finish a game of Deep Blue to put your name up."


class Achievements(NamedTuple):
    """What one name has achieved, in one game or in many."""

    name: str
    games: int
    wins: int
    best_score: int
    best_dive: int


class _Game(NamedTuple):
    """The results in one file."""

    identity: str = ""  # the same in every copy of a game
    results: Sequence[Achievements] = ()


def is_real_game(history: History[C, S, V, M, E]) -> bool:
    """Return whether a game counts: it is no branch, test or starting position, and has no stand-in bot."""
    return not (
        history.opening.position
        or any(history.annotations(word) for word in ("branch", *CHECKS))
        or any(seat.has_stand_in for seat in history.header.seats)
    )


def ranked(results: Iterable[Achievements]) -> list[Achievements]:
    """Add up the results of each name, whatever its case, and put the most wins first."""
    by_name: dict[str, list[Achievements]] = {}
    for result in results:
        by_name.setdefault(folded(result.name), []).append(result)
    totals = [
        Achievements(
            games[0].name,
            sum(game.games for game in games),
            sum(game.wins for game in games),
            max(game.best_score for game in games),
            max(game.best_dive for game in games),
        )
        for games in by_name.values()
    ]
    return sorted(totals, key=lambda total: (total.wins, total.best_score, total.best_dive), reverse=True)


def saved_results() -> Generator[Sequence[Achievements], None, None]:
    """Yield the results of each saved game, the latest first. A copy of a game has none.

    Only a replay finds a best dive, so the results are cached by each file's path and date, for one release.
    """
    cached = _read_cache()
    paths = {f"{__version__} {modified} {path}": path for path, modified in dated_paths()}
    known = {key: game for key, game in cached.items() if key in paths}
    counted: set[str] = set()
    try:
        for key, path in paths.items():
            if key not in known:
                known[key] = _read_game(path)
            identity, results = known[key]
            yield () if identity in counted else results
            counted.add(identity)
    finally:  # a reader who leaves early keeps what was read
        if known != cached:
            with suppress(OSError):
                stored = {key: game._asdict() for key, game in known.items()}
                write_atomically(_cache_path(), json.dumps(stored).encode())


def _read_game(path: Path) -> _Game:
    """Return each player's result in a real, finished, competitive game, and nothing for any other file."""
    try:
        history = read_file(path).whole()
    except DeepBlueError:
        return _Game()
    if history.rules.COOPERATIVE or history.to_move is not None or not is_real_game(history):
        return _Game()
    scores, winners = history.rules.scores, winners_of(history)
    changes = [(scores(step.before), scores(step.state)) for step in history.steps]
    results = []
    for seat, name in enumerate(history.header.names):
        best_dive = max((after[seat] - before[seat] for before, after in changes), default=0)
        results.append(Achievements(name, 1, int(seat in winners), scores(history.state)[seat], best_dive))
    return _Game(history.identity(), results)


def _read_cache() -> dict[str, _Game]:
    """Return the cached results, or none if the cache is missing or damaged."""
    try:
        stored = json.loads(read_text(_cache_path(), MAX_CACHE_BYTES))
        return {
            key: _Game(
                str(game["identity"]),
                [Achievements(str(name), *map(int, numbers)) for name, *numbers in game["results"]],
            )
            for key, game in stored.items()
        }
    except (DeepBlueError, KeyError, ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        return {}


def _cache_path() -> Path:
    return home() / "hall-of-fame.cache"
