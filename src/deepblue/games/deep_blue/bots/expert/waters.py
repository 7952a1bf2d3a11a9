"""What places are worth: the dives that a boat could lead there, or join from there."""

from functools import cache
from itertools import combinations
from math import tanh
from statistics import fmean

from deepblue.core.piles import Pile, kinds, minus, plus
from deepblue.games.deep_blue.bots.expert.crew import USUAL_LEADER, usual_dive
from deepblue.games.deep_blue.bots.expert.forecast import Take, guards, take
from deepblue.games.deep_blue.bots.expert.weights import Weights
from deepblue.games.deep_blue.engine.memory import UNSEEN
from deepblue.games.deep_blue.engine.pieces import CITIES_TO_END, ORDINARY, Scenario, Tile
from deepblue.games.deep_blue.engine.rush import scenario_at
from deepblue.games.deep_blue.engine.sail import free_spots
from deepblue.games.deep_blue.engine.state import Boats, spots_held
from deepblue.games.deep_blue.engine.view import View

PAR = 0.6  # the share of a usual dive that a player has banked for each tile gone
CLEAR_LEAD = 25  # VP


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
        self.sites = [site for site in view.tiles if not view.dive or site != view.dive.site]
        self.soon = dict.fromkeys(self.sites, 0.0)  # the chance that a rival dives there
        for rival in self.rivals:
            held = kinds([boat.place for boat in view.crews[rival].boats if boat.place in self.soon])
            for site in held:
                self.soon[site] += (1 - self.soon[site]) * min(1, weights.soon / len(held) ** 0.5)
        self.near, self.rivals_take = cache(self._near), cache(self._rivals_take)
        self.joined, self.led = cache(self._joined), cache(self._led)
        self.best_spots, self.unknown = cache(self._best_spots), cache(self._unknown)

    def dives_near(self) -> float:
        return sum([self.soon[site] for site in kinds([s for b in self.boats for s in self.near(b.place)])])

    def berths(self, boats: Boats) -> float:
        """What the boats are worth where they lie."""
        places = kinds([boat.place for boat in boats])
        spots = {place: spots_held(boats, place) for place in places if place in self.soon}
        best, other, *_ = sorted([0, 0, *[self.led(*held) for held in spots.items()]], reverse=True)
        near = kinds([site for place in places for site in self.near(place)])
        joined = sum([self.joined(site, spots.get(site, ())) for site in near])
        return self.weights.best_site * best + self.weights.other_site * other + joined

    def take(self, site: str, leader: Pile, hand: Pile, spots: Pile) -> Take:
        return take(self.view.box, self._scenario(site), self.view.bag, leader, hand, spots)

    def lead(self, site: str, tile: Tile, hand: Pile, spots: Pile) -> float:
        """What leading a dive gains on the rivals."""
        leader = guards(self.view.box, hand, spots)
        theirs = sum(self.rivals_take(site, leader).values()) / len(self.rivals)
        return self._own(tile, hand, spots) - self.weights.rivalry * theirs

    def ahead(self) -> float:
        """From -1 to 1. Other chests are hidden, so each is judged by its owner's crew."""
        view = self.view
        gone = max(0, len(view.box.tiles) - len(view.tiles))
        crews = [tuple(c for c in view.crews[rival].memory.crew if c != UNSEEN) for rival in self.rivals]
        best = max(usual_dive(view, crew, view.bag) for crew in crews)
        return tanh((self.chest - PAR * gone * best) / CLEAR_LEAD)

    def ends_game(self, tile: Tile) -> bool:
        return tile.city and len(self.view.cities) == CITIES_TO_END - 1

    def _best_spots(self, site: str, boats: int) -> Pile:
        """For boats that arrive together."""
        tile = self.view.tile(site)
        free = free_spots(tile, site, [crew.boats for crew in self.view.crews]) if tile else ()
        if not free:
            return ()
        held = spots_held(self.boats, site)
        choices = combinations(free, min(boats, len(free)))
        return max(choices, key=lambda spots: self.led(site, held + spots))

    def _scenario(self, site: str) -> Scenario:
        tile = self.view.tile(site)
        return scenario_at(tile, self.view.scenario) if tile else ORDINARY

    def _near(self, place: str) -> Pile:
        away = self.view.box.chart.distance[place]
        close = [site for site in self.sites if away[site] <= max(1, self.view.scenario.rush_reach)]
        return tuple([site for site in close if away[site] <= self._scenario(site).rush_reach])

    def _own(self, tile: Tile, hand: Pile, spots: Pile) -> float:
        box, scenario = self.view.box, scenario_at(tile, self.view.scenario)
        gems, cards = take(box, scenario, self.view.bag, guards(box, hand, spots), hand, spots)
        return tile.bonus + gems + self.weights.lead_cards * cards

    def _rivals_take(self, site: str, leader: Pile) -> dict[int, float]:
        """Everyone who can rush in is expected to."""
        fleets = {rival: self.view.crews[rival].boats for rival in self.rivals}
        return {
            rival: sum(self.take(site, leader, self.rivals[rival], spots_held(boats, site)))
            for rival, boats in fleets.items()
            if any(site in self.near(boat.place) for boat in boats)
        }

    def _joined(self, site: str, spots: Pile) -> float:
        return (self.soon[site] + self.weights.later) * sum(self.take(site, USUAL_LEADER, self.crew, spots))

    def _led(self, site: str, spots: Pile) -> float:
        if tile := self.view.tile(site):
            return (1 - self.soon[site]) * self.lead(site, tile, self.crew, spots)
        theirs = sum(self.rivals_take(site, guards(self.view.box, self.crew)).values()) / len(self.rivals)
        return self.weights.explore * self.unknown() - self.weights.rivalry * theirs

    def _unknown(self) -> float:
        """The average face-down tile, with a boat on its best spot."""
        view = self.view
        unseen = minus(view.box.advanced_tiles, [*view.tiles.values(), *view.cities])
        return fmean(
            max(self._own(tile, self.crew, spots) for spots in [(), *combinations(tile.spots, 1)])
            for tile in [view.box.tiles[name] for name in unseen]
        )
