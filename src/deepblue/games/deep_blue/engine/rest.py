"""Resting: played crew come back to the hand."""

from deepblue.core.english import who
from deepblue.core.piles import minus, plus
from deepblue.games.deep_blue.engine.events import Rested
from deepblue.games.deep_blue.engine.moment import Moment
from deepblue.games.deep_blue.engine.moves import Rest
from deepblue.games.deep_blue.engine.state import State


def rest(state: State, move: Rest, now: Moment) -> State:
    player, limit = state.players[move.seat], state.rules.rest
    drawn = player.resting
    if len(drawn) > limit:
        stream = f"rest/{who(move.seat)}/{player.rests}"
        drawn = now.luck.deal("card in the rest pile", player.resting, limit, stream)
    hand, resting = plus(player.hand, drawn), minus(player.resting, drawn)
    now.tell(Rested(move.seat, len(drawn), len(resting), drawn))
    memory = player.memory.rested(len(hand))
    player = player._replace(hand=hand, resting=resting, memory=memory, rests=player.rests + 1)
    return state.with_player(move.seat, player).next_turn()
