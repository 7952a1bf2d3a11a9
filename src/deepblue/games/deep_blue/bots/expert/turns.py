"""Above water: each move's worth in VP, and the reason for it."""

from collections.abc import Iterator, Sequence

from deepblue.core.english import counted, listed, titled
from deepblue.core.piles import kinds, swapped
from deepblue.games.deep_blue.bots.expert.crew import Crew
from deepblue.games.deep_blue.bots.expert.forecast import guards
from deepblue.games.deep_blue.bots.expert.waters import Waters, likely_hand
from deepblue.games.deep_blue.bots.expert.weights import Weights
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine.pieces import CENTER, CITIES_TO_END, FACE_DOWN
from deepblue.games.deep_blue.engine.sail import fare
from deepblue.games.deep_blue.engine.state import Boat, Dive, spots_held
from deepblue.games.deep_blue.engine.view import View

Option = tuple[float, m.Move, str]  # its worth, the move and the reason


def options(view: View, seat: int, legal: Sequence[m.Move], weights: Weights) -> Iterator[Option]:
    """Moves that lead nowhere are left out: passing, anchoring in the center, and sailing to and fro."""
    waters = Waters(view, seat, weights)
    crew = Crew(view, seat, weights, sum([waters.soon[site] for site in waters.in_reach(waters.boats)]))
    if sailings := [move for move in legal if isinstance(move, m.Sail)]:
        yield from _sail(waters, crew, sailings)
    for move in legal:
        match move:
            case m.Hire(_, card):
                missed, payment = crew.payment(view.rules.prices[view.market.index(card)], "cash")
                yield crew.hire(card) - missed, m.Hire(seat, card, payment), _praise(crew, card)
            case m.Take(_, card):
                yield crew.hire(card), move, _praise(crew, card)
            case m.Rest() if crew.resting:
                back = min(len(crew.resting), view.rules.rest)
                yield crew.rest(), move, f"Resting brings back {counted(back, 'card')} to play again."
            case m.Lead():
                yield _lead(waters, move)
            case m.Anchor(_, spot) if spot != CENTER:
                site = waters.boats[view.anchoring[0]].place
                boats = swapped(waters.boats, view.anchoring[0], Boat(site, spot))
                vp = waters.take(site, waters.crew, spots_held(boats, site))
                yield waters.berths(boats), move, f"On this spot, expect about {vp:.0f} VP from a dive."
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
    eagerness = weights.lead + weights.contest * waters.soon[site]
    worth = eagerness * waters.lead(site, tile, waters.hand, spots) - weights.patience
    reason = f"Diving at {site} should pay about {tile.bonus + waters.take(site, waters.hand, spots):.0f} VP"
    if tile.city and len(view.cities) == CITIES_TO_END - 1:
        return worth + weights.ending * waters.ahead(), move, f"{reason}, and it ends the game."
    return worth, move, f"{reason}."


def _sail(waters: Waters, crew: Crew, sailings: Sequence[m.Sail]) -> Iterator[Option]:
    """Each must turn up a tile or get nearer to a spot. That cannot go on forever, so every game ends."""
    view, before, chart = waters.view, waters.boats, waters.view.box.chart
    adrift = {place: 1 + min([away[site] for site in view.tiles]) for place, away in chart.distance.items()}
    cost = waters.berths(before) + waters.weights.fare
    for move in sailings:
        boats, moved = before, [(number, place) for number, place in enumerate(move.to) if place]
        for number, place in moved:
            boats = swapped(boats, number, waters.mooring(place, spots_held(boats, place)))
        was, now = (sum([adrift[b.place] for b in fleet if b.spot == CENTER]) for fleet in (before, boats))
        if now < was or any(view.tiles.get(place) == FACE_DOWN for _, place in moved):
            missed, payment = crew.payment(fare(chart, before, move.to), "propellers")
            aims = listed(kinds([_aim(waters, boats[number]) for number, _ in moved]))
            yield waters.berths(boats) - cost - missed, m.Sail(move.seat, move.to, payment), f"This {aims}."


def _aim(waters: Waters, boat: Boat) -> str:
    if boat.spot != CENTER:
        return f"takes the {boat.spot} spot at {boat.place}"
    if waters.view.tiles.get(boat.place) == FACE_DOWN:
        return f"turns up the tile at {boat.place}"
    near = len(waters.near(boat.place))
    return f"puts {counted(near, 'tile')} in reach of {boat.place}" if near else "gets closer to the wrecks"


def _rush(waters: Waters, dive: Dive, move: m.Move) -> Option:
    view, boats, diving = waters.view, waters.boats, move.seat in dive.divers
    spots = spots_held(view.crews[dive.leader].boats, dive.site)
    leader = guards(view.box, likely_hand(view, dive.leader), spots)
    vp = 0 if diving else waters.take(dive.site, waters.hand, (), leader)
    if not isinstance(move, m.Rush):
        reason = "You are in this dive already" if diving else f"This dive would pay only about {vp:.0f} VP"
        return waters.berths(boats), move, f"{reason}, and your boats are well placed."
    for number in move.boats:
        boats = swapped(boats, number, Boat(dive.site))
    gain = "moves a boat to a better place" if diving else f"should pay about {vp:.0f} VP"
    return waters.berths(boats) + waters.weights.rush * vp, move, f"Rushing is free, and {gain}."
