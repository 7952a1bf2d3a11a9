"""The strongest built-in player. It tries each move, and a trained network judges where the move leads.

`guess` turns a view into a state, `policy` settles the plain cases, and `search` weighs the other moves.
`evaluator` gives a position's chances. Between turns they come from the `network`, whose `features` draw on
`board_facts`, `crew_facts`, `prospects` and the `forecast`. In a dive they come from the `dive_tree`, or from
`last_dive`.
"""

from collections.abc import Sequence
from random import Random

from deepblue.games.deep_blue.bots.expert.evaluator import trained
from deepblue.games.deep_blue.bots.expert.guess import likely_state
from deepblue.games.deep_blue.bots.expert.policy import candidates, plain_move
from deepblue.games.deep_blue.bots.expert.search import Search
from deepblue.games.deep_blue.engine.moves import Move
from deepblue.games.deep_blue.engine.view import View


def choose(view: View, seat: int, legal: Sequence[Move], rng: Random) -> Move | None:
    return best_move(view, legal) if legal else None


def best_move(view: View, legal: Sequence[Move]) -> Move:
    """Return the move with the best chance of winning, with its payment."""
    if len(legal) == 1:
        return legal[0]
    evaluator, state = trained(), likely_state(view)
    plain = plain_move(evaluator, state, legal)
    return plain or Search(evaluator, state).options(candidates(state, legal))[0].move
