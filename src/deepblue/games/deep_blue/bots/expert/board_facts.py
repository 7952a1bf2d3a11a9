"""What the tiles and the bag offer, whoever's boats and cards come to them. Many positions share these."""

# ruff: noqa: B019 (the caches are bounded, and one on each instance would make reference cycles)
from functools import lru_cache
from math import fsum, log
from typing import NamedTuple

from deepblue.core.piles import Pile, minus, plus
from deepblue.games.deep_blue.bots.expert.forecast import Forecast, forecast_for
from deepblue.games.deep_blue.bots.expert.inputs import BoardInputs, NearbyInputs
from deepblue.games.deep_blue.engine.pieces import (
    CENTER,
    EITHER,
    FACE_DOWN,
    ORDINARY,
    Components,
    Scenario,
)
from deepblue.games.deep_blue.engine.rush import scenario_at
from deepblue.games.deep_blue.engine.state import RulesInPlay, State

USUAL_LEADER = (EITHER,)  # the defenses of a leader who is not known yet
FAR = 4  # routes; anything farther counts as this far


class Site(NamedTuple):
    """A tile still on the chart. A face-down one is the average of those that it could be."""

    scenario: Scenario
    bonus: float
    city: float  # the chance that it is one
    spots: tuple[str, ...]
    face_down: bool


class Surroundings(NamedTuple):
    """What lies around a place."""

    reach: tuple[str, ...]  # the sites whose dives a boat here is in or could rush to
    inputs: NearbyInputs


class BoardFacts:
    """The tiles, bag and rules of a position, leaving out the site of a dive that has been called."""

    def __init__(
        self,
        components: Components,
        in_play: RulesInPlay,
        bag: Pile,
        supply: Pile,
        tiles: tuple[tuple[str, str], ...],
        turned_up: tuple[tuple[str, str], ...],
        cities_done: int,
    ) -> None:
        self.components, self.rules = components, components.rule_sets[in_play.rules]
        self.scenario = scenario = components.scenarios[in_play.scenario]
        self.forecast = forecast_for(components, bag)
        self.later = forecast_for(components, plus(bag, supply[::2]))  # once the market has added more gems
        self.unit = _unit(components)
        unseen = [
            components.tiles[name]
            for name in minus(components.advanced_tiles, [name for _, name in turned_up])
        ]
        count = max(1, len(unseen))
        hidden = Site(
            ORDINARY, sum([t.bonus for t in unseen]) / count, sum([t.city for t in unseen]) / count, (), True
        )
        self.sites = {}
        for site, name in tiles:
            if name == FACE_DOWN:
                self.sites[site] = hidden
            else:
                tile = components.tiles[name]
                self.sites[site] = Site(scenario_at(tile, scenario), tile.bonus, tile.city, tile.spots, False)
        self.face_down = [site for site, facts in self.sites.items() if facts.face_down]
        self.face_up = [site for site, facts in self.sites.items() if not facts.face_down]
        self.cities = [site for site in self.face_up if self.sites[site].city]
        self.cities_left = self.rules.cities - cities_done
        self.last_city = self.cities[0] if self.cities_left == 1 and self.cities else None
        self.dives_left = self._dives_left()
        usual = self.forecast.pay(ORDINARY, USUAL_LEADER, (), ())[0]
        self.city_factor = log((1 + self.forecast.pay(scenario, USUAL_LEADER, (), ())[0]) / (1 + usual))
        self.inputs = BoardInputs(
            cards_per_rest=min(self.rules.rest, 6) - 4,
            cities_left=self.cities_left / 2,
            is_one_city_left=self.cities_left == 1,
            is_no_city_left=self.cities_left == 0,
            cities_face_up=len(self.cities) / 2,
            tiles_face_up=len(self.face_up) / 4,
            tiles_face_down=len(self.face_down) / 6,
            chance_of_a_city=hidden.city,
            dives_left=self.dives_left / 6,
            usual_pay=usual / self.unit,
            city_factor=self.city_factor,
            card_bonus=scenario.card_bonus / self.unit,
            rush_reach=min(scenario.rush_reach, 3) - 1,
        )

    def _dives_left(self) -> float:
        """Estimate how many more dives the game holds: its cities, and the wrecks found on the way."""
        to_find = max(0, self.cities_left - len(self.cities))
        hidden_wrecks = (len(self.face_down) - to_find) * to_find / (to_find + 1)
        wrecks = len(self.face_up) - len(self.cities) + hidden_wrecks
        return self.cities_left + wrecks * self.cities_left / (self.cities_left + 1)

    @lru_cache(maxsize=2048)
    def spot_pay(self, site: str, spot: str) -> float:
        """Return the VP that holding a spot adds to a dive."""
        scenario, led = self.sites[site].scenario, self.forecast.pay_when_leading
        return led(scenario, (), (spot,)) - led(scenario, (), ())

    @lru_cache(maxsize=2048)
    def best_spot(self, site: str, taken: tuple[str, ...]) -> str:
        """Return the free spot that pays most, or the center if there is none."""
        free = minus(self.sites[site].spots, taken)
        return max(free, key=lambda spot: self.spot_pay(site, spot), default=CENTER)

    @lru_cache(maxsize=2048)
    def surroundings(self, place: str) -> Surroundings:
        away = self.components.chart.distance[place]
        reach = tuple([site for site, facts in self.sites.items() if away[site] <= facts.scenario.rush_reach])
        others = [self.sites[site] for site in reach if site != place]
        hidden = [away[site] for site in self.face_down if site != place]
        inputs = NearbyInputs(
            face_up_in_reach=sum([not site.face_down for site in others]) / 2,
            face_down_in_reach=sum([site.face_down for site in others]) / 2,
            cities_in_reach=fsum([site.city for site in others]),
            face_down_near=sum([distance <= 2 for distance in hidden]) / 4,
            routes_to_face_down=min([FAR, *hidden]) / 2,
            routes_to_city=min([FAR, *[away[site] for site in self.cities]]) / 2,
        )
        return Surroundings(reach, inputs)

    @lru_cache(maxsize=2048)
    def distances(self, one: str, two: str) -> dict[str, int]:
        """Return the routes to each site from the nearer of two places."""
        from_one, from_two = self.components.chart.distance[one], self.components.chart.distance[two]
        return {site: min(from_one[site], from_two[site]) for site in self.sites}


_board = lru_cache(maxsize=64)(BoardFacts)


def board_of(state: State) -> BoardFacts:
    """Return the shared facts of a position, as they will be once any dive under way is over."""
    tiles, cities = tuple(state.tiles.items()), len(state.cities)
    if dive := state.dive:
        tiles = tuple([(site, tile) for site, tile in tiles if site != dive.site])
        cities += state.components.tiles[dive.tile].city
    return _board(state.components, state.in_play, state.bag, state.supply, tiles, state.turned_up, cities)


@lru_cache(maxsize=8)
def _unit(components: Components) -> float:
    """Return the VP of a usual dive in this set. The network counts in these, so any scale of VP suits it."""
    gems, cards = Forecast(components, plus(components.bag, components.supply)).pay(
        ORDINARY, USUAL_LEADER, components.starting_crew, ()
    )
    return (
        1 + gems + cards + sum([tile.bonus for tile in components.tiles.values()]) / len(components.tiles) / 2
    )
