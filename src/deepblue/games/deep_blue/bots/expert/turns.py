"""Above water: each move's worth in VP, and the reason for it."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from deepblue.core.english import counted, listed, titled, who
from deepblue.core.piles import kinds, swapped
from deepblue.games.deep_blue.bots.expert.crew import Crew
from deepblue.games.deep_blue.bots.expert.forecast import guards
from deepblue.games.deep_blue.bots.expert.waters import Waters, likely_hand
from deepblue.games.deep_blue.bots.expert.weights import Weights
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine.pieces import CENTER, FACE_DOWN
from deepblue.games.deep_blue.engine.sail import fare
from deepblue.games.deep_blue.engine.state import Boat, Boats, Dive, spots_held
from deepblue.games.deep_blue.engine.view import View


class Option(NamedTuple):
    worth: float
    move: m.Move
    reason: str


def options(view: View, seat: int, legal: Sequence[m.Move], weights: Weights) -> Iterator[Option]:
    """Moves that lead nowhere are left out: passing, anchoring in the center, and sailing to and fro."""
    waters = Waters(view, seat, weights)
    crew = Crew(view, seat, weights, waters.dives_near())
    sailings = [move for move in legal if isinstance(move, m.Sail)]
    yield from _sail(waters, crew, sailings)
    for move in legal:
        match move:
            case m.Hire(_, card):
                missed, payment = crew.payment(view.rules.prices[view.market.index(card)], "cash")
                yield Option(crew.hire(card) - missed, m.Hire(seat, card, payment), _praise(crew, card))
            case m.Take(_, card):
                yield Option(crew.hire(card), move, _praise(crew, card))
            case m.Rest() if crew.resting:
                back = min(len(crew.resting), view.rules.rest)
                yield Option(crew.rest(), move, f"Resting brings back {counted(back, 'card')} to play again.")
            case m.Lead():
                yield _lead(waters, move)
            case m.Anchor(_, spot) if spot != CENTER:
                yield _anchor(waters, move)
            case m.Rush() | m.Stay() if view.dive:
                yield _rush(waters, view.dive, move)


def _praise(crew: Crew, card: str) -> str:
    face = crew.view.box.cards[card]
    if face.needs or face.defends:
        return f"The {titled(card)} should add about {crew.per_dive(card):.1f} VP to each of your dives."
    return f"The {titled(card)} helps to pay for later hiring and sailing."


def _lead(waters: Waters, move: m.Lead) -> Option:
    view, weights, site = waters.view, waters.weights, move.site
    tile, spots = view.box.tiles[view.tiles[site]], spots_held(waters.boats, site)
    worth = weights.lead * waters.lead(site, tile, waters.hand, spots) - weights.patience
    leader = guards(view.box, waters.hand, spots)
    vp = tile.bonus + sum(waters.take(site, leader, waters.hand, spots))
    if waters.ends_game(tile):
        worth += weights.ending * waters.ahead()
        return Option(worth, move, f"This dive should pay about {vp:.0f} VP, and it ends the game.")
    company = listed([who(rival) for rival in waters.rivals_take(site, leader)] or ["no one"])
    return Option(worth, move, f"Diving at {site} should pay about {vp:.0f} VP, and {company} can join in.")


def _sail(waters: Waters, crew: Crew, sailings: Sequence[m.Sail]) -> Iterator[Option]:
    """The best sailing that makes headway. Boats cannot make headway forever, so every game ends."""
    view, before = waters.view, waters.boats
    away = view.box.chart.distance

    @cache
    def adrift(boat: Boat) -> int:
        return 0 if boat.spot != CENTER else 1 + min(away[boat.place][site] for site in view.tiles)

    found = []
    for move in sailings:
        boats = _arrived(waters, move)
        explores = any(view.tiles.get(boat.place) == FACE_DOWN for boat in boats)
        if explores or sum(map(adrift, boats)) < sum(map(adrift, before)):
            missed, payment = crew.payment(fare(view.box.chart, before, move.to), "propellers")
            found.append((waters.berths(boats) - missed, move, payment, boats))
    if found:
        worth, move, payment, boats = max(found, key=lambda way: way[0])
        aims = kinds([_aim(waters, boat) for boat, place in zip(boats, move.to, strict=True) if place])
        worth -= waters.berths(before) + waters.weights.fare
        yield Option(worth, m.Sail(move.seat, move.to, payment), f"This {listed(aims)}.")


def _arrived(waters: Waters, move: m.Sail) -> Boats:
    boats = waters.boats
    for number, place in enumerate(move.to):
        if place:
            spots = waters.best_spots(place, move.to.count(place))[move.to[:number].count(place) :]
            boats = swapped(boats, number, Boat(place, *spots[:1]))
    return boats


def _aim(waters: Waters, boat: Boat) -> str:
    if boat.spot != CENTER:
        return f"takes the {boat.spot} spot at {boat.place}"
    if waters.view.tiles.get(boat.place) == FACE_DOWN:
        return f"turns up the tile at {boat.place}"
    near = len(waters.near(boat.place))
    return f"puts {counted(near, 'tile')} in reach of {boat.place}" if near else "gets closer to the wrecks"


def _anchor(waters: Waters, move: m.Anchor) -> Option:
    number = waters.view.anchoring[0]
    site = waters.boats[number].place
    boats = swapped(waters.boats, number, Boat(site, move.spot))
    without, held = (
        sum(waters.take(site, guards(waters.view.box, waters.crew, spots), waters.crew, spots))
        for spots in (spots_held(waters.boats, site), spots_held(boats, site))
    )
    reason = f"The {move.spot} spot should add about {held - without:.1f} VP to a dive here."
    return Option(waters.berths(boats), move, reason)


def _rush(waters: Waters, dive: Dive, move: m.Move) -> Option:
    view, boats, diving = waters.view, waters.boats, move.seat in dive.divers
    spots = spots_held(view.crews[dive.leader].boats, dive.site)
    leader = guards(view.box, likely_hand(view, dive.leader), spots)
    vp = 0 if diving else sum(waters.take(dive.site, leader, waters.hand, ()))
    if not isinstance(move, m.Rush):
        reason = "You are in this dive already" if diving else f"This dive would pay only about {vp:.0f} VP"
        return Option(waters.berths(boats), move, f"{reason}, and your boats are well placed.")
    for number in move.boats:
        boats = swapped(boats, number, Boat(dive.site))
    gain = "moves a boat to a better place" if diving else f"should pay about {vp:.0f} VP"
    return Option(waters.berths(boats) + waters.weights.rush * vp, move, f"Rushing is free, and {gain}.")
