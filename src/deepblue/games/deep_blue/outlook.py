"""What a view says of a dive: who could join it, how they could rush, and which dangers strike."""

from deepblue.games.deep_blue.engine.dive import can_draw, draw_size, is_hazard, warnings_left
from deepblue.games.deep_blue.engine.moves import Rush
from deepblue.games.deep_blue.engine.pieces import DANGERS
from deepblue.games.deep_blue.engine.rush import in_reach, rush_moves, scenario_at
from deepblue.games.deep_blue.engine.state import Boats, Dive
from deepblue.games.deep_blue.engine.view import View


def company_at(view: View, site: str) -> tuple[list[int], list[int]]:
    """Return the seats that would be in a dive led here this turn, and the others that could rush in."""
    tile = view.components.tiles[view.tiles[site]]
    scenario, chart = scenario_at(tile, view.scenario), view.components.chart
    others = {seat: player.boats for seat, player in enumerate(view.players) if seat != view.turn}
    here = [seat for seat, boats in others.items() if any(boat.place == site for boat in boats)]
    near = [
        seat for seat, boats in others.items() if seat not in here and in_reach(chart, boats, site, scenario)
    ]
    return here, near


def distinct_rushes(view: View, dive: Dive, seat: int) -> dict[Boats, Rush]:
    """Return a seat's ways to rush, by the boats that move. Two boats that lie alike make one choice."""
    boats, rushes = view.players[seat].boats, dict[Boats, Rush]()
    for move in rush_moves(view.components.chart, dive, seat, boats):
        if isinstance(move, Rush):
            rushes.setdefault(tuple(boats[number] for number in move.boats), move)
    return rushes


def threatening_dangers(view: View, dive: Dive) -> list[str]:
    """List the dangers that the next draw could bring as a hazard."""
    most = draw_size(dive, view.bag)
    return [gem for gem in DANGERS if min(most, view.bag.count(gem)) > max(0, warnings_left(dive, gem))]


def is_last_hazard(view: View, dive: Dive) -> bool:
    """Return whether no hazard can follow the current one, so that whoever defends is sure of the gems."""
    return not dive.hazards[1:] and not can_draw(dive, view.bag)


def striking_danger(dive: Dive) -> str | None:
    """Return the hazard that the divers face, or else the one that has forced the leader up."""
    if dive.hazards or dive.leader not in dive.surfaced:
        return next(iter(dive.hazards), None)
    hazards = [gem for n, gem in enumerate(dive.gems) if is_hazard(gem, dive.gems[:n], dive.scenario)]
    return next(reversed(hazards), None)
