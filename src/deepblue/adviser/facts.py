"""What the chart, the bag and each crew offer in the dives to come. Many positions share these facts."""

# ruff: noqa: B019 (the caches are bounded, and one on each instance would make reference cycles)
from functools import lru_cache
from math import fsum, inf, log
from typing import NamedTuple

from deepblue.adviser.forecast import Forecast, defenses, forecast_for
from deepblue.adviser.inputs import BoardInputs, CrewInputs, MarketInputs, NearbyInputs
from deepblue.core.piles import Pile, minus, plus, replaced
from deepblue.engine.gems import DANGERS, EITHER
from deepblue.engine.pay import worth
from deepblue.engine.pieces import CENTER, FACE_DOWN, ORDINARY, Components, Scenario
from deepblue.engine.rush import in_reach, scenario_at
from deepblue.engine.state import Boat, Boats, Dive, RulesInPlay, State

USUAL_LEADER = (EITHER,)  # the defenses of a leader who is not known yet
FAR = 4  # routes; anything farther counts as this far

DEEP_LEADER = (*DANGERS, EITHER)  # the defenses of a leader who can draw for a long time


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


class CrewFacts(NamedTuple):
    """What a player's cards and tokens can do. The crew is the hand with the resting cards back."""

    crew: Pile
    cash: int
    crew_cash: int
    propellers: int
    crew_propellers: int
    hand_pay: float  # in a usual dive
    crew_pay: float
    inputs: CrewInputs


@lru_cache(maxsize=4096)
def crew_facts(board: BoardFacts, hand: Pile, resting: Pile, tokens: int) -> CrewFacts:
    """Describe a player's cards. What lasts all game is scaled by the dives that are left."""
    components, crew, unit, left = board.components, plus(hand, resting), board.unit, board.dives_left / 6
    now, later = board.forecast, board.later
    cash, propellers = (worth(components, hand, currency) + tokens for currency in ("cash", "propellers"))
    all_cash, all_propellers = (min(12, worth(components, crew, c)) for c in ("cash", "propellers"))
    in_hand, in_crew = defenses(components, hand), defenses(components, crew)
    hand_pay, crew_pay = _usual_pay(now, hand), _usual_pay(now, crew)
    inputs = CrewInputs(
        cash=min(cash, 6) / 3,
        has_two_dollars=cash >= 2,
        can_refresh=cash >= board.rules.refresh,
        propellers=min(propellers, 7) / 3,
        has_one_propeller=propellers >= 1,
        has_two_propellers=propellers >= 2,
        spare_propellers=min(_spare_propellers(components, hand) + tokens, 5) / 3,
        tokens=min(tokens, 3) / 2,
        lasting_cash=all_cash / 5 * left,
        crew_propellers=all_propellers / 5,
        lasting_propellers=all_propellers / 5 * left,
        lasting_spare_propellers=min(_spare_propellers(components, crew), 8) / 4 * left,
        resting=min(len(resting), 10) / 4,
        beyond_one_rest=min(max(0, len(resting) - board.rules.rest), 6) / 2,
        crew_size=min(len(crew), 16) / 8,
        defenses=len(in_hand) / 2,
        kinds_of_defense=len(set(in_hand)) / 2,
        lasting_defenses=len(in_crew) / 2 * left,
        lasting_kinds_of_defense=len(set(in_crew)) / 2 * left,
        lasting_scoring_cards=sum([components.cards[card].scoring is not None for card in crew]) / 4 * left,
        hand_pay=hand_pay / unit,
        resting_pay=(crew_pay - hand_pay) / unit,
        lasting_pay=crew_pay / unit * left,
        lasting_pay_later=_usual_pay(later, crew) / unit * left,
        leading_pay=now.pay_when_leading(ORDINARY, hand, USUAL_LEADER) / unit,
        lasting_leading_pay=later.pay_when_leading(ORDINARY, crew, USUAL_LEADER) / unit * left,
        lasting_city_pay=now.pay_when_leading(board.scenario, crew, USUAL_LEADER)
        / unit
        * board.cities_left
        / 4,
        deep_pay=fsum(now.pay(ORDINARY, DEEP_LEADER, hand, ())) / unit,
        lasting_deep_pay=fsum(later.pay(ORDINARY, DEEP_LEADER, crew, ())) / unit * left,
        card_vp=sum([components.cards[card].least_vp for card in hand]) / unit / 2,
        lasting_card_vp=sum([components.cards[card].least_vp for card in crew]) / unit / 2 * left,
        balanced_defenses=min(map(in_hand.count, DANGERS)) + in_hand.count(EITHER) / 2,
        lasting_balanced_defenses=(min(map(in_crew.count, DANGERS)) + in_crew.count(EITHER) / 2) * left,
    )
    return CrewFacts(
        crew, cash, all_cash + tokens, propellers, all_propellers + tokens, hand_pay, crew_pay, inputs
    )


@lru_cache(maxsize=4096)
def market_inputs(
    board: BoardFacts, market: tuple[str, ...], crew: Pile, cash: int, crew_cash: int
) -> MarketInputs:
    """Describe the most that one hire would add to this crew, with the cash in hand and after a Rest."""

    def best(forecast: Forecast, budget: int) -> float:
        cards = [card for card, price in zip(market, board.rules.prices, strict=False) if price <= budget]
        pays = [_usual_pay(forecast, plus(crew, [card])) for card in cards]
        before = _usual_pay(forecast, crew)
        return (max([before, *pays]) - before) / board.unit * board.dives_left / 6

    return MarketInputs(
        now=best(board.forecast, cash),
        later=best(board.later, cash),
        later_after_a_rest=best(board.later, crew_cash),
    )


@lru_cache(maxsize=4096)
def _spare_propellers(components: Components, cards: Pile) -> int:
    """Count the propellers on the cards that are of no use in a dive."""
    faces = [components.cards[card] for card in cards]
    return sum([card.gives("propellers") for card in faces if not (card.scoring or card.defense)])


@lru_cache(maxsize=8192)
def _usual_pay(forecast: Forecast, cards: Pile) -> float:
    """Return the VP that these cards add to a dive, averaged over leading it and following."""
    led = [forecast.pay_when_leading(ORDINARY, hand, USUAL_LEADER) for hand in (cards, ())]
    followed = [fsum(forecast.pay(ORDINARY, USUAL_LEADER, hand, ())) for hand in (cards, ())]
    return (led[0] - led[1] + followed[0] - followed[1]) / 2


class Prospect(NamedTuple):
    """A dive that could be called at a site where a boat lies."""

    moored: dict[int, Pile]  # the seats that could lead it, in turn order, with the spots that they hold
    bonus: float
    pays: list[float]  # for each seat, without the bonus; 0 for those out of reach
    total: float

    def rivals_pay(self, seat: int) -> float:
        """Return what it pays the average rival of a seat."""
        return (self.total - self.pays[seat]) / (len(self.pays) - 1)

    def gain(self, seat: int) -> float:
        """Return what leading it would gain on the average rival."""
        return self.bonus + self.pays[seat] - self.rivals_pay(seat)


class Prospects:
    """Where the boats will be once any rush is over, and the dives that they could make from there."""

    def __init__(self, state: State, board: BoardFacts) -> None:
        self._state, self._board, count = state, board, len(state.players)
        self.fleets = [player.boats for player in state.players]
        if state.dive:
            for seat in state.waiting:
                self.fleets[seat] = expected_rush(state, state.dive, seat)
        first = state.turn + 1 if state.dive else state.turn
        self.order = [(first + step) % count for step in range(count)]
        self.reach = [
            {*board.surroundings(one.place).reach, *board.surroundings(two.place).reach}
            for one, two in self.fleets
        ]
        moored: dict[str, dict[int, Pile]] = {}
        for seat in self.order:
            for place, spot in self.fleets[seat]:
                if place in board.sites:
                    seats = moored.setdefault(place, {})
                    seats[seat] = seats.get(seat, ()) if spot == CENTER else (*seats.get(seat, ()), spot)
        self.by_site = {site: self._prospect(site, seats) for site, seats in moored.items()}

    def _prospect(self, site: str, moored: dict[int, Pile]) -> Prospect:
        players, first = self._state.players, next(iter(moored))
        facts, pay = self._board.sites[site], self._board.forecast.pay
        leader = defenses(self._state.components, players[first].hand, moored[first])
        pays = [0.0] * len(players)
        for seat, reach in enumerate(self.reach):
            if site in reach:
                gems, cards = pay(facts.scenario, leader, players[seat].hand, moored.get(seat, ()))
                pays[seat] = gems + cards
        return Prospect(moored, facts.bonus, pays, fsum(pays))

    def opening(self, site: str) -> float:
        """Return what a boat would gain by sailing to a face-up tile."""
        board, prospect = self._board, self.by_site.get(site)
        if prospect is None:
            return board.spot_pay(site, board.best_spot(site, ())) + board.sites[site].bonus
        taken = tuple([spot for spots in prospect.moored.values() for spot in spots])
        return board.spot_pay(site, board.best_spot(site, taken))

    def round_of_dives(self) -> dict[int, Prospect]:
        """Let each seat in turn choose the best dive that is left to it, and return those that have one."""
        chosen, left = {}, self.by_site.copy()
        for seat in self.order:
            best, site = -inf, None
            for place, _ in self.fleets[seat]:
                if place in left and (gain := left[place].gain(seat)) > best:
                    best, site = gain, place
            if site:
                chosen[seat] = left.pop(site)
        return chosen


def expected_rush(state: State, dive: Dive, seat: int) -> Boats:
    """Return a seat's boats after the usual answer to a rush: the boat with the least to lose joins."""
    boats = state.players[seat].boats
    if seat in dive.divers:
        return boats
    near = in_reach(state.components.chart, boats, dive.site, dive.scenario)
    number = min(near, key=lambda number: (boats[number].spot != CENTER, boats[number].place in state.tiles))
    return replaced(boats, number, Boat(dive.site))
