"""Deep Blue's implementation of `core.rules.Rules`, gathered from the modules beside it."""

# ruff: noqa: F401
from collections.abc import Sequence

from deepblue.core.rules import StepSize
from deepblue.engine.events import DiveBegan, DiveEnded, Event
from deepblue.engine.state import Phase, State
from deepblue.engine.turn import legal, out_of_turn_seats, play, to_move
from deepblue.engine.view import view
from deepblue.game import bots, words
from deepblue.game.components import SETS, load_components
from deepblue.game.header import HEADERS, start
from deepblue.game.hot_seat import DeepBlueHotSeat
from deepblue.game.notation import parse, write
from deepblue.game.snapshot import as_json, position, shape

ID = "deep-blue"
TITLE = "Deep Blue"
SEATS = range(2, 6)
BEST_WITH_FOUR = True
COOPERATIVE = False
FORMAT_1_DEFAULTS = {"components": "coral-sea"}
hot_seat = DeepBlueHotSeat()


def scores(state: State) -> list[int]:
    return [player.chest for player in state.players]


def result(state: State) -> str | None:
    return " ".join(map(str, scores(state))) if state.phase is Phase.OVER else None


def step_size(state: State, events: Sequence[Event]) -> StepSize:
    if events and isinstance(events[0], DiveBegan | DiveEnded):
        return StepSize.DIVE
    return StepSize.TURN if state.phase is Phase.ACTION else StepSize.MOVE
