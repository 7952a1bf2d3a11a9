"""Deep Sea Diving's implementation of `core.rules.Rules`, gathered from the modules beside it."""

# ruff: noqa: F401
from collections.abc import Sequence

from deepblue.core.english import counted, listed, who
from deepblue.core.errors import IllegalMove
from deepblue.core.luck import Luck
from deepblue.core.rules import HeldCards, HotSeatPolicy, Opening, Redeal, Seats, Step, StepSize
from deepblue.deep_sea import bots, words
from deepblue.deep_sea.components import MOST_DIVERS, load_components
from deepblue.deep_sea.engine import legal, out_of_turn_seats, play, to_move, together
from deepblue.deep_sea.outlook import air_warning, in_trouble, loss_warning, lost_by_passing
from deepblue.deep_sea.records import HEADERS, as_json, parse, position, shape, start, write
from deepblue.deep_sea.state import GENTLE, SHIP, Boarded, Collect, Event, Move, Pass, State

ID = "deep-sea-diving"
TITLE = "Deep Sea Diving"
SEATS = range(2, MOST_DIVERS + 1)
BEST_WITH_FOUR = False
COOPERATIVE = True
SETS = {"lantern-reef": "Lantern Reef is the one built-in board."}
FORMAT_1_DEFAULTS = {"rules": GENTLE}


class DeepSeaHotSeat(HotSeatPolicy):
    """Deep Sea Diving's policy: no curtains, and a warning before a move that puts a diver at risk."""

    def automatic_move(self, state: State, people: Seats, viewers: Seats, held: HeldCards) -> Move | None:
        """Pass for a diver who can do nothing else, and has already seen why."""
        stuck = state.turn in people and not state.swam and len(together(state)) == 1
        return Pass(state.turn) if stuck and legal(state, state.turn) == [Pass(state.turn)] else None

    def may_repeat(self, state: State, move: Move) -> bool:
        """Let a diver stay aboard unasked, unless they could dive to a buddy who is caught or has no air."""
        moves = legal(state, move.seat)
        if state.diver.at != SHIP or move not in moves:
            return False
        is_needed = any(not state.is_swimming(seat) for seat in in_trouble(state))
        return moves == [move] or not (is_needed or lost_by_passing(state))

    def bot_waits(self, state: State, people: Seats) -> bool:
        """Return whether a person may want to give first: under water with the bot, or at the share-out."""
        may_give = state.diver.at != SHIP or state.is_sharing_out
        return may_give and any(seat in people for seat in together(state))

    def caution(self, state: State, move: Move) -> str:
        warning = loss_warning(state, move) or air_warning(state, move)
        return f"Careful! {warning}" if warning else ""


hot_seat = DeepSeaHotSeat()


def view(state: State, viewers: Seats) -> State:
    """Return a copy of the state, since nothing in it is secret."""
    return state._replace(left=dict(state.left))


def scores(state: State) -> list[int]:
    return [state.score] * len(state.divers)


def result(state: State) -> str | None:
    return state.ending and ("lost" if state.ending.lost else f"home {state.score}")


def step_size(state: State, events: Sequence[Event]) -> StepSize:
    if any(isinstance(event, Boarded | Collect) for event in events):
        return StepSize.DIVE
    return StepSize.MOVE if state.swam or state.gifts else StepSize.TURN
