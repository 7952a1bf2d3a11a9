"""What the search expects of the other players in a dive, where their choices are plain."""

from collections.abc import Sequence

from deepblue.core.luck import Luck
from deepblue.games.deep_blue.bots.expert.prospects import expected_rush
from deepblue.games.deep_blue.engine import turn
from deepblue.games.deep_blue.engine.moves import Defend, Move, Rush, Stay
from deepblue.games.deep_blue.engine.pieces import EITHER
from deepblue.games.deep_blue.engine.state import Phase, State


def after(state: State, move: Move) -> State:
    """Play a move that meets no luck."""
    return turn.play(state, move, Luck(0))[0]


def settled(state: State) -> State:
    """Answer the rush and any hazards, and score the followers' cards, up to the leader's next choice."""
    while state.dive and state.waiting:
        seat = state.waiting[0]
        if state.phase is Phase.RUSH:
            now, then = state.players[seat].boats, expected_rush(state, state.dive, seat)
            moving = tuple([number for number, boat in enumerate(now) if boat != then[number]])
            state = after(state, Rush(seat, moving) if moving else Stay(seat))
        else:
            state = after(state, usual_answer(turn.legal(state, seat)))
    while seats := turn.out_of_turn_seats(state):
        state = after(state, turn.legal(state, seats[0])[0])
    return state


def usual_answer(legal: Sequence[Move]) -> Move:
    """Answer a hazard with a spot of its color, or else a card, or else an `either` spot, or else surface."""
    defenses = [move for move in legal if isinstance(move, Defend)]
    return min(defenses, key=lambda move: (move.means == EITHER, not move.by_spot), default=legal[-1])
