"""A cooperative team's best score, worked out from the saved games."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from deepblue.core.errors import DeepBlueError
from deepblue.core.rules import C, E, M, S, V
from deepblue.judging.hall_of_fame import is_real_game
from deepblue.records.header import folded
from deepblue.records.history import History
from deepblue.records.reader import read_file
from deepblue.records.saved_games import saved_games


def best_score(history: History[C, S, V, M, E]) -> int | None:
    """Return this team's best score in its other saved games, or None if it has never scored.

    A team is the same names, in any order and any case, playing with the same set.
    """
    scores = [
        other.rules.scores(other.state)[0]
        for other in _finished_games(history.header.game, _team(history.header.names))
        if is_real_game(other)
        and other.header.edition.text == history.header.edition.text
        and other.identity() != history.identity()
    ]
    return max(scores, default=0) or None


def _finished_games(game: str, team: set[str]) -> Iterator[History]:
    """Yield a team's finished games. A damaged record counts for nothing."""
    for saved in saved_games():
        if saved.game == game and saved.finished and _team(saved.names) == team:
            with suppress(DeepBlueError):
                yield read_file(saved.path).whole()


def _team(names: Iterable[str]) -> set[str]:
    return set(map(folded, names))
