"""The strongest built-in player. It puts a worth in VP on every move, and makes the best."""

from collections.abc import Sequence
from random import Random

from deepblue.games.deep_blue.bots.expert import diving, turns
from deepblue.games.deep_blue.bots.expert.weights import Weights
from deepblue.games.deep_blue.engine.moves import Move, Rest
from deepblue.games.deep_blue.engine.state import Phase
from deepblue.games.deep_blue.engine.view import View


def choose(view: View, seat: int, legal: Sequence[Move], rng: Random) -> Move | None:
    return suggest(view, seat, legal)[0] if legal else None


def suggest(view: View, seat: int, legal: Sequence[Move]) -> tuple[Move, str]:
    """The best move, and a short reason."""
    return weigh(view, seat, legal, Weights())


def weigh(view: View, seat: int, legal: Sequence[Move], weights: Weights) -> tuple[Move, str]:
    if view.dive and view.phase is Phase.HAZARD:
        return diving.answer(view, view.dive, seat, legal)
    if view.dive and view.phase is Phase.DRAW:
        return diving.go_on(view, view.dive, seat, legal, weights)
    passing = 0.0, Rest(seat), "There is nothing useful to do this turn."
    return max(turns.options(view, seat, legal, weights), key=lambda option: option[0], default=passing)[1:]
