"""What places are worth: the dives that a boat could lead there, or join from there."""

from functools import cache
from math import sqrt, tanh
from statistics import fmean

from deepblue.core.piles import Pile, kinds, minus, plus
from deepblue.games.deep_blue.bots.expert.crew import USUAL_LEADER, usual_dive
from deepblue.games.deep_blue.bots.expert.forecast import guards, take
from deepblue.games.deep_blue.bots.expert.weights import Weights
from deepblue.games.deep_blue.engine.memory import UNSEEN
from deepblue.games.deep_blue.engine.pieces import CENTER, ORDINARY, Tile
from deepblue.games.deep_blue.engine.rush import scenario_at
from deepblue.games.deep_blue.engine.sail import free_spots
from deepblue.games.deep_blue.engine.state import Boat, Boats, spots_held
from deepblue.games.deep_blue.engine.view import View

PAR = 2  # fitted to bots' games: the richest rival's VP for each tile gone, in usual dives
CLEAR_LEAD = 40  # VP, about the error of that guess


def likely_hand(view: View, seat: int) -> Pile:
    """The cards that are certainly in a hand, and a fair share of those that may be."""
    sure, maybe = view.known_cards(seat)
    more = min(len(maybe), view.crews[seat].hand_size - len(sure))
    return plus(sure, [maybe[n * len(maybe) // more] for n in range(more)])


class Waters:
    def __init__(self, view: View, seat: int, weights: Weights) -> None:
        self.view, self.seat, self.weights = view, seat, weights
        self.hand, resting, self.chest = view.secrets[seat]
        self.crew, self.boats = plus(self.hand, resting), view.crews[seat].boats
        self.rivals = {rival: likely_hand(view, rival) for rival in range(len(view.crews)) if rival != seat}
        self.scenarios = {
            site: scenario_at(tile, view.scenario) if (tile := view.tile(site)) else ORDINARY
            for site in view.tiles
        }
        # The chance that a rival dives at each site. A dive under way is already spoken for.
        self.soon = {site: 0.0 for site in view.tiles if not view.dive or site != view.dive.site}
        for rival in self.rivals:
            held = kinds([boat.place for boat in view.crews[rival].boats if boat.place in self.soon])
            for site in held:
                self.soon[site] += (1 - self.soon[site]) * min(1, weights.soon / sqrt(len(held)))
        self.near, self.company, self.mooring = cache(self._near), cache(self._company), cache(self._mooring)
        self.joined, self.led = cache(self._joined), cache(self._led)

    def in_reach(self, boats: Boats) -> Pile:
        return kinds([site for boat in boats for site in self.near(boat.place)])

    def berths(self, boats: Boats) -> float:
        """What the boats are worth where they lie."""
        spots = {boat.place: spots_held(boats, boat.place) for boat in boats if boat.place in self.soon}
        best, other, *_ = sorted([0, 0, *[self.led(*held) for held in spots.items()]], reverse=True)
        joined = sum([self.joined(site, spots.get(site, ())) for site in self.in_reach(boats)])
        return self.weights.best_site * best + self.weights.other_site * other + joined

    def take(self, site: str, hand: Pile, spots: Pile, leader: Pile | None = None) -> float:
        """A diver's VP, behind a leader with these guards, or as the leader."""
        leader = guards(self.view.box, hand, spots) if leader is None else leader
        return sum(take(self.view.box, self.scenarios[site], self.view.bag, leader, hand, spots))

    def lead(self, site: str, tile: Tile, hand: Pile, spots: Pile) -> float:
        """What leading a dive gains on the rivals."""
        view, leader = self.view, guards(self.view.box, hand, spots)
        gems, cards = take(view.box, scenario_at(tile, view.scenario), view.bag, leader, hand, spots)
        theirs = self.company(site, leader) / len(self.rivals)
        return tile.bonus + gems + self.weights.lead_cards * cards - self.weights.rivalry * theirs

    def ahead(self) -> float:
        """From -1 to 1. Other chests are hidden, so each is judged by its owner's crew, then and now."""
        view = self.view
        crews = [tuple(c for c in view.crews[rival].memory.crew if c != UNSEEN) for rival in self.rivals]
        first, *now = [usual_dive(view, crew, view.bag) for crew in (view.box.starting_crew, *crews)]
        richest = PAR * sqrt(first * max(now)) * (len(view.box.tiles) - len(view.tiles))
        return tanh((self.chest - richest) / CLEAR_LEAD)

    def _near(self, place: str) -> Pile:
        away = self.view.box.chart.distance[place]
        return tuple([site for site in self.soon if away[site] <= self.scenarios[site].rush_reach])

    def _company(self, site: str, leader: Pile) -> float:
        """The rivals' VP from a dive, if everyone who can rush in does."""
        return sum(
            self.take(site, hand, spots_held(boats, site), leader)
            for rival, hand in self.rivals.items()
            if site in self.in_reach(boats := self.view.crews[rival].boats)
        )

    def _mooring(self, place: str, held: Pile) -> Boat:
        """Where a boat would anchor, given the spots that the other boat holds there."""
        tile, fleets = self.view.tile(place), [self.view.crews[rival].boats for rival in self.rivals]
        free = minus(free_spots(tile, place, fleets), held) if tile else ()
        return Boat(place, max(free, key=lambda spot: self.led(place, (*held, spot)), default=CENTER))

    def _joined(self, site: str, spots: Pile) -> float:
        return (self.soon[site] + self.weights.later) * self.take(site, self.crew, spots, USUAL_LEADER)

    def _led(self, site: str, spots: Pile) -> float:
        view = self.view
        if tile := view.tile(site):
            return (1 - self.soon[site]) * self.lead(site, tile, self.crew, spots)
        unseen = minus(view.box.advanced_tiles, [*view.tiles.values(), *view.cities])
        tiles = [view.box.tiles[name] for name in unseen]
        return self.weights.explore * fmean(self.lead(site, one, self.crew, one.spots[:1]) for one in tiles)
