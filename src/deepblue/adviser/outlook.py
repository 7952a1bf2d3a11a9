"""What public facts say of a dive: who could join it and how, which dangers strike, and who stands to win."""

from collections.abc import Iterable
from typing import NamedTuple

from deepblue.core.piles import distinct
from deepblue.engine.collect import merit, winners
from deepblue.engine.dive import can_draw, draw_size, is_hazard, warnings_left
from deepblue.engine.events import Payout
from deepblue.engine.gems import DANGERS, EITHER
from deepblue.engine.moves import Rush, Stay
from deepblue.engine.pieces import CENTER, ORDINARY
from deepblue.engine.rush import in_reach, rush_moves, scenario_at
from deepblue.engine.sail import free_spots
from deepblue.engine.scoring import gem_value, payout
from deepblue.engine.state import Boat, Boats, Dive
from deepblue.engine.view import View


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


class Goal(NamedTuple):
    """Where a player would finish if the dive stopped now."""

    total: int
    rival: int  # the best of the others
    short_by: int  # the VP to gain on the rival to win alone; 0 if there is no need
    wins: bool  # perhaps with others
    must_surface: tuple[int, ...]  # the divers who are ahead, but would not be without their VP at risk
    is_beaten: bool  # the player can gain no more, and somebody's safe VP are already too many


def goal_of(view: View, dive: Dive, seat: int) -> Goal:
    """Return how a player stands against the others, with ties settled as at the end."""
    players = view.players
    pays = [payout(view.components, dive, n, player.boats) for n, player in enumerate(players)]
    totals = [player.paid_out + pay.total for player, pay in zip(players, pays, strict=True)]
    merits = list(map(merit, players, totals))
    others = [n for n in range(len(players)) if n != seat]
    rival = max(others, key=merits.__getitem__)
    loses_a_tie = merit(players[seat], totals[rival]) <= merits[rival]
    ahead = [n for n in others if merits[n] > merits[seat]]

    def is_ahead_for_good(pay: Payout) -> bool:
        could_lose = pay.at_risk if dive.hazards or can_draw(dive, view.bag) else 0
        return merit(players[pay.seat], totals[pay.seat] - could_lose) > merits[seat]

    return Goal(
        total=totals[seat],
        rival=rival,
        short_by=max(0, totals[rival] - totals[seat] + loses_a_tie),
        wins=seat in winners(view, totals),
        must_surface=tuple(n for n in ahead if not is_ahead_for_good(pays[n])),
        is_beaten=seat not in dive.divers and any(is_ahead_for_good(pays[n]) for n in ahead),
    )
