"""Resting: played crew come back to the hand."""

from deepblue.core.english import who
from deepblue.core.piles import Pile, minus, plus
from deepblue.engine.events import MoveContext, Rested
from deepblue.engine.moves import Rest
from deepblue.engine.pieces import RuleSet
from deepblue.engine.state import State


def cards_back(rules: RuleSet, resting: Pile) -> int:
    """Return how many of these cards a Rest returns. If that is not all of them, luck picks which."""
    return min(len(resting), rules.rest)


def rest(state: State, move: Rest, context: MoveContext) -> State:
    """Return resting cards to the hand, at random if there are more than the rules allow."""
    player = state.players[move.seat]
    if not player.resting:  # this only passes the turn
        context.emit(Rested(move.seat, 0, 0, ()))
        return state.next_turn()
    drawn = player.resting
    if (limit := cards_back(state.rules, drawn)) < len(drawn):
        drawn = context.luck.deal(
            "card in the rest pile", drawn, limit, f"rest/{who(move.seat)}/{player.rests}"
        )
    hand, resting = plus(player.hand, drawn), minus(player.resting, drawn)
    context.emit(Rested(move.seat, len(drawn), len(resting), drawn))
    memory = player.memory.rested(len(hand))
    player = player._replace(hand=hand, resting=resting, memory=memory, rests=player.rests + 1)
    return state.with_player(move.seat, player).next_turn()
