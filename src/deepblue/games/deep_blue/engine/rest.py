"""Resting: played crew come back to the hand."""

from functools import cache

from deepblue.core.english import who
from deepblue.core.piles import Pile, minus, plus
from deepblue.games.deep_blue.engine.context import MoveContext
from deepblue.games.deep_blue.engine.events import Rested
from deepblue.games.deep_blue.engine.moves import Move, Rest
from deepblue.games.deep_blue.engine.pieces import RuleSet
from deepblue.games.deep_blue.engine.state import Player, State


@cache
def rest_moves(seat: int) -> tuple[Move, ...]:
    """List the one Rest move, which is allowed even with nobody resting."""
    return (Rest(seat),)


def cards_back(rules: RuleSet, resting: Pile) -> int:
    """Return how many of these cards a Rest returns. If that is not all of them, luck picks which."""
    return min(len(resting), rules.rest)


def rest(state: State, move: Rest, context: MoveContext) -> State:
    """Return resting cards to the hand, at random if there are more than the rules allow."""
    player = state.players[move.seat]
    if not player.resting:
        context.emit(Rested(move.seat, 0, 0, ()))
        return state.next_turn()
    drawn, limit = player.resting, cards_back(state.rules, player.resting)
    resting: Pile = ()
    if len(drawn) > limit:
        stream = f"rest/{who(move.seat)}/{player.rests}"
        drawn = context.luck.deal("card in the rest pile", player.resting, limit, stream)
        resting = minus(player.resting, drawn)
    context.emit(Rested(move.seat, len(drawn), len(resting), drawn))
    hand = plus(player.hand, drawn)
    memory = player.memory.rested(len(hand))
    player = Player(hand, memory, player.tokens, player.boats, (), resting, player.chest, player.rests + 1)
    return state.with_player(move.seat, player).next_turn()
