"""The latest moves as things to watch: what travels along which route, and what deserves a cheer."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from deepblue.core.english import listed, who
from deepblue.games.deep_sea_diving.engine.buddies import together
from deepblue.games.deep_sea_diving.engine.moves import Collect, Line, Solve, Swim
from deepblue.games.deep_sea_diving.engine.pieces import SHIP
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.games.deep_sea_diving.routes import Route, swim_route
from deepblue.tui.deep_sea_diving.aliases import RenderInput
from deepblue.tui.deep_sea_diving.pictures import HOME, RESCUE, Picture, picture_at


class Trip(NamedTuple):
    """The current diver of `before`, or else their `cargo`, on the way somewhere."""

    before: State
    route: Route
    cargo: Picture | None = None


class Moment(NamedTuple):
    """Something to cheer, and the space where it happened."""

    title: str
    picture: Picture
    sentence: str
    space: int


def _latest(inputs: RenderInput) -> list[tuple[State, object]]:
    """List the latest moves, oldest first, each with the position before it."""
    past = islice(inputs.past(), len(inputs.latest)) if inputs.past else ()
    return [(before, events[0]) for before, events in past][::-1]


def latest_trips(inputs: RenderInput) -> Sequence[Trip]:
    trips = []
    for before, move in _latest(inputs):
        at = before.diver.at
        match move:
            case Swim(_, number, to):
                trips.append(Trip(before, swim_route(before.components.board, at, number, to)))
            case Line():
                trips.append(Trip(before, (at, SHIP)))
            case Collect():
                trips.append(Trip(before, (at, SHIP), picture_at(before, at)))
    return trips


def latest_moment(inputs: RenderInput) -> Moment | None:
    moments = [_moment(before, move) for before, move in _latest(inputs)]
    return next(filter(None, reversed(moments)), None)


def _moment(before: State, move: object) -> Moment | None:
    diver, at = who(before.turn), before.diver.at
    match move:
        case Collect() if (treasure := before.treasure(at)) and (picture := picture_at(before, at)):
            return Moment(f"+${treasure.value}!", picture, f"{diver} raised the {treasure.name}!", SHIP)
        case Solve() | Line() if buddies := together(before)[1:]:
            return Moment("RESCUE!", RESCUE, f"{diver} set {listed(map(who, buddies))} free!", at)
        case Line() | Swim(_, _, 0):
            return Moment("HOME!", HOME, f"{diver} is safe on the ship!", SHIP)
    return None
