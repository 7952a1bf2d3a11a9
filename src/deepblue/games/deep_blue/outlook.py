"""What a view says of a dive: who could join it, with which boat and spot, and which dangers strike."""

from collections.abc import Iterable

from deepblue.core.piles import distinct
from deepblue.games.deep_blue.engine.dive import can_draw, draw_size, is_hazard, warnings_left
from deepblue.games.deep_blue.engine.gems import DANGERS, EITHER
from deepblue.games.deep_blue.engine.moves import Rush, Stay
from deepblue.games.deep_blue.engine.pieces import CENTER, ORDINARY
from deepblue.games.deep_blue.engine.rush import in_reach, rush_moves, scenario_at
from deepblue.games.deep_blue.engine.sail import free_spots
from deepblue.games.deep_blue.engine.scoring import gem_value
from deepblue.games.deep_blue.engine.state import Boat, Boats, Dive
from deepblue.games.deep_blue.engine.view import View


def company_at(view: View, site: str) -> tuple[list[int], list[int]]:
    """Return the rivals of the player whose turn it is who would dive here, and those who could rush in."""
    tile, chart = view.tile(site), view.components.chart
    scenario = scenario_at(tile, view.scenario) if tile else ORDINARY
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


def has_banked(view: View, dive: Dive, seat: int) -> bool:
    """Return whether a diver is sure of the gems, with no draw to come and no hazard left to answer."""
    return is_last_hazard(view, dive) and not (dive.hazards and seat in view.waiting)


def _attachment(view: View, boat: Boat) -> int:
    """Rank what a boat would give up by moving: 0 for nothing, 1 for its place on a tile, 2 for a spot."""
    return 0 if view.tile(boat.place) is None else 1 if boat.spot == CENTER else 2


def likely_answer(view: View, dive: Dive, seat: int) -> Rush | Stay:
    """Return the answer to propose to a seat: a rush if that gets it into the dive and gives up nothing."""
    rushes = distinct_rushes(view, dive, seat) if seat not in dive.divers else {}
    free = (move for boats, move in rushes.items() if not any(_attachment(view, boat) for boat in boats))
    return next(free, Stay(seat))


def likely_boat(view: View, place: str) -> int | None:
    """Return which boat the player would mean to sail to a place, or None if both are there.

    Of those that they can pay for, it is the nearest that gives up least. Failing any, it is the nearest.
    """
    boats, funds = view.players[view.turn].boats, view.funds(view.turn, "propellers")
    away = [view.components.chart.distance[boat.place][place] for boat in boats]
    return min(
        (number for number in range(len(boats)) if away[number]),
        key=lambda number: (max(away[number], funds), _attachment(view, boats[number]), away[number]),
        default=None,
    )


def likely_spots(view: View, site: str, arrived: Iterable[Boat] = ()) -> list[str]:
    """List where a boat could anchor at a site, the likeliest choice first, or nothing if no spot is free.

    The spot against either hazard comes first, then those that add most to the bag's gems, and the center
    last. `arrived` are boats that take their spots just before this one.
    """
    if (tile := view.tile(site)) is None:
        return []
    scenario = scenario_at(tile, view.scenario)

    def appeal(spot: str) -> tuple[bool, int]:
        better, plain = (gem_value(view.components, scenario, spot, held) for held in ((spot,), ()))
        return spot == EITHER, (better - plain) * view.bag.count(spot)

    free = free_spots(tile, site, [tuple(arrived), *(player.boats for player in view.players)])
    return [*sorted(distinct(free), key=appeal, reverse=True), CENTER] if free else []


def striking_danger(dive: Dive) -> str | None:
    """Return the hazard that the divers face, or else the one that has forced the leader up."""
    if dive.hazards or dive.leader not in dive.surfaced:
        return next(iter(dive.hazards), None)
    hazards = [gem for n, gem in enumerate(dive.gems) if is_hazard(gem, dive.gems[:n], dive.scenario)]
    return next(reversed(hazards), None)
