"""Resting: played crew come back to the hand."""

from functools import cache

from deepblue.core.english import who
from deepblue.core.piles import Pile, minus, plus
from deepblue.games.deep_blue.engine.events import Rested
from deepblue.games.deep_blue.engine.moment import Moment
from deepblue.games.deep_blue.engine.moves import Move, Rest
from deepblue.games.deep_blue.engine.state import Player, State


@cache
def rests(seat: int) -> tuple[Move, ...]:
    """Always allowed, even with nobody resting."""
    return (Rest(seat),)


def rest(state: State, move: Rest, now: Moment) -> State:
    player = state.players[move.seat]
    if not player.resting:
        now.tell(Rested(move.seat, 0, 0, ()))
        return state.next_turn()
    drawn, limit = player.resting, state.rules.rest
    resting: Pile = ()
    if len(drawn) > limit:
        stream = f"rest/{who(move.seat)}/{player.rests}"
        drawn = now.luck.deal("card in the rest pile", player.resting, limit, stream)
        resting = minus(player.resting, drawn)
    now.tell(Rested(move.seat, len(drawn), len(resting), drawn))
    hand = plus(player.hand, drawn)
    memory = player.memory.rested(len(hand))
    player = Player(hand, memory, player.tokens, player.boats, (), resting, player.chest, player.rests + 1)
    return state.with_player(move.seat, player).next_turn()
