"""Deep Sea Diving's implementation of `core.rules.Rules`, gathered from the modules beside it."""

# ruff: noqa: F401
from collections.abc import Sequence

from deepblue.core.rules import Opening, Redeal, Seats, Step, StepSize
from deepblue.games.deep_sea_diving import bots, words
from deepblue.games.deep_sea_diving.components import MOST_DIVERS, load_components
from deepblue.games.deep_sea_diving.engine.moves import Boarded, Collect, Event, Move
from deepblue.games.deep_sea_diving.engine.state import GENTLE, State
from deepblue.games.deep_sea_diving.engine.turn import legal, out_of_turn_seats, play, to_move
from deepblue.games.deep_sea_diving.header import HEADERS, start
from deepblue.games.deep_sea_diving.hot_seat import DeepSeaHotSeat
from deepblue.games.deep_sea_diving.notation import parse, write
from deepblue.games.deep_sea_diving.snapshot import as_json, position, shape

ID = "deep-sea-diving"
TITLE = "Deep Sea Diving"
SEATS = range(2, MOST_DIVERS + 1)
BEST_WITH_FOUR = False
COOPERATIVE = True
SETS = {"lantern-reef": "Lantern Reef is the one built-in board."}
FORMAT_1_DEFAULTS = {"rules": GENTLE}
hot_seat = DeepSeaHotSeat()


def view(state: State, viewers: Seats) -> State:
    """Return a copy of the state, since nothing in it is secret."""
    return state._replace(left=dict(state.left))


def redeal(
    opening: Opening[State], steps: Sequence[Step[State, Move, Event]], seat: int, seed: int
) -> Redeal:
    """Return the game unchanged, since nothing that has happened is hidden from anyone."""
    return Redeal(opening.position, {})


def scores(state: State) -> list[int]:
    return [state.score] * len(state.divers)


def result(state: State) -> str | None:
    return state.ending and ("lost" if state.ending.lost else f"home {state.score}")


def step_size(state: State, events: Sequence[Event]) -> StepSize:
    if any(isinstance(event, Boarded | Collect) for event in events):
        return StepSize.DIVE
    return StepSize.MOVE if state.swam or state.gifts else StepSize.TURN
