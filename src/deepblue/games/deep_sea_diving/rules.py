"""Deep Sea Diving as `core.rules.Rules`."""

# ruff: noqa: F401
from collections.abc import Sequence
from typing import Any

from deepblue.core.rules import Milestone, Opening, Redeal, Seats, Step
from deepblue.games.deep_sea_diving import bots, words
from deepblue.games.deep_sea_diving.components import MOST_DIVERS, components
from deepblue.games.deep_sea_diving.engine.moves import Boarded, Collect, Event
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.games.deep_sea_diving.engine.turn import asked, bystanders, legal, play
from deepblue.games.deep_sea_diving.header import HEADERS, start
from deepblue.games.deep_sea_diving.manners import BuddyManners
from deepblue.games.deep_sea_diving.notation import parse, space_word, write

ID = "deep-sea-diving"
TITLE = "Deep Sea Diving"
SEATS = range(2, MOST_DIVERS + 1)
SETS = {"lantern-reef": "Lantern Reef is the one built-in board."}
DEFAULT_SET = "lantern-reef"
AT_RANDOM: dict[str, str] = {}
manners = BuddyManners()


def view(state: State, eyes: Seats) -> State:
    """Everyone knows all that a state holds."""
    return state


def redeal(opening: Opening, steps: Sequence[Step], seat: int, seed: int) -> Redeal:
    """Nothing that has happened is hidden from anyone."""
    return Redeal(opening.position, {})


def scores(state: State) -> list[int]:
    return [state.score] * len(state.divers)


def result(state: State) -> str | None:
    return state.ending and ("lost" if state.ending.lost else f"home {state.score}")


def milestone(state: State, events: Sequence[Event]) -> Milestone:
    if any(isinstance(event, Boarded | Collect) for event in events):
        return Milestone.DIVE
    return Milestone.MOVE if state.swam or state.gifts else Milestone.TURN


def as_json(state: State, names: Sequence[str], eyes: Seats) -> dict[str, Any]:
    return {
        "over": state.ending is not None,
        "result": state.ending and ("lost" if state.ending.lost else "home"),
        "score": state.score,
        "players": [
            {"name": name, "at": space_word(diver.at), "tokens": list(diver.tokens)}
            for name, diver in zip(names, state.divers, strict=True)
        ],
    }
