"""The numbers that describe a position to the expert's networks, from each seat's side.

They say what cards and tiles do, never which they are, so one set of weights plays any component set.
Changing them calls for training the expert again.
"""

from math import fsum, log, tanh
from typing import NamedTuple

from deepblue.core.piles import plus, replaced
from deepblue.games.deep_blue.bots.expert.board_facts import board_of
from deepblue.games.deep_blue.bots.expert.forecast import defenses
from deepblue.games.deep_blue.engine.pieces import CENTER, DANGERS
from deepblue.games.deep_blue.engine.rush import in_reach
from deepblue.games.deep_blue.engine.state import Boat, Boats, Dive, State, spots_held

_NO_TILE = (0.0,) * 11  # the inputs of a boat that is not on a tile
_NO_DIVE = (0.0,) * 7


class Features(NamedTuple):
    """A position as the networks see it. Each list has an entry for each seat."""

    unit: float  # the VP of a usual dive
    counted: list[float]  # the chest, and the forecast for a dive that has been called
    inputs: list[list[float]]  # for the VP still to come
    stages: list[list[float]]  # for how safe a lead is


class _Prospect(NamedTuple):
    """A dive that could be called next, at a site where a boat lies."""

    moored: list[int]  # the seats that could lead it, in turn order
    pays: list[float]  # for each seat, without the bonus; 0 for those out of reach
    total: float


def features_of(state: State) -> Features:
    """Describe a position between turns, or one in which a dive has been called and no gem drawn."""
    return _Position(state).features()


def expected_rush(state: State, dive: Dive, seat: int) -> Boats:
    """Return a seat's boats after the usual answer to a rush: the boat with the least to lose joins."""
    boats = state.players[seat].boats
    if seat in dive.divers:
        return boats
    near = in_reach(state.components.chart, boats, dive.site, dive.scenario)
    number = min(near, key=lambda number: (boats[number].spot != CENTER, boats[number].place in state.tiles))
    return replaced(boats, number, Boat(dive.site))


class _Position:
    """Works out the features of one position."""

    def __init__(self, state: State) -> None:
        self.state, self.board = state, board_of(state)
        board, players, count = self.board, state.players, len(state.players)
        self.fleets = [player.boats for player in players]
        if state.dive:
            for seat in state.waiting:
                self.fleets[seat] = expected_rush(state, state.dive, seat)
        first = state.turn + 1 if state.dive else state.turn
        self.order = [(first + step) % count for step in range(count)]
        self.crews = [board.crew_facts(player.hand, player.resting, player.tokens) for player in players]
        self.reach = [
            board.surroundings(one.place).reach + board.surroundings(two.place).reach
            for one, two in self.fleets
        ]
        self.held: dict[str, dict[int, tuple[str, ...]]] = {}  # by site and seat, the spots held
        for seat in self.order:
            for place, spot in self.fleets[seat]:
                if place in board.sites:
                    seats = self.held.setdefault(place, {})
                    seats[seat] = seats.get(seat, ()) if spot == CENTER else (*seats.get(seat, ()), spot)
        self.prospects = {site: self._prospect(site, seats) for site, seats in self.held.items()}
        self.openings = [(site, self._opening(site)) for site in board.face_up]

    def _prospect(self, site: str, held: dict[int, tuple[str, ...]]) -> _Prospect:
        players, moored = self.state.players, list(held)
        scenario, pay = self.board.sites[site].scenario, self.board.forecast.pay
        leader = defenses(self.state.components, players[moored[0]].hand, held[moored[0]])
        pays = [0.0] * len(players)
        for seat, reach in enumerate(self.reach):
            if site in reach:
                gems, cards = pay(scenario, leader, players[seat].hand, held.get(seat, ()))
                pays[seat] = gems + cards
        return _Prospect(moored, pays, fsum(pays))

    def _opening(self, site: str) -> float:
        """Return what a boat would gain by sailing to a face-up tile."""
        board, held = self.board, self.held.get(site)
        if held is None:
            return board.spot_pay(site, board.best_spot(site, ())) + board.sites[site].bonus
        taken = tuple([spot for spots in held.values() for spot in spots])
        return board.spot_pay(site, board.best_spot(site, taken))

    def _gain(self, site: str, seat: int) -> float:
        """Return what leading a dive would gain on the average rival."""
        _, pays, total = self.prospects[site]
        return self.board.sites[site].bonus + pays[seat] - (total - pays[seat]) / (len(pays) - 1)

    def _round_of_dives(self) -> tuple[list[float], list[float], list[str | None]]:
        """Let each seat lead its best dive. Return what each earns leading and following, and where."""
        count = len(self.order)
        led, followed = [0.0] * count, [0.0] * count
        sites: list[str | None] = [None] * count
        for seat in self.order:
            best = -1e9
            for place, _ in self.fleets[seat]:
                if (
                    place in self.prospects
                    and place not in sites
                    and (gain := self._gain(place, seat)) > best
                ):
                    best, sites[seat] = gain, place
            if site := sites[seat]:
                for diver, pay in enumerate(self.prospects[site].pays):
                    if diver == seat:
                        led[seat] = pay + self.board.sites[site].bonus
                    else:
                        followed[diver] += pay
        return led, followed, sites

    def _boat(self, seat: int, boat: Boat) -> tuple[float, ...]:
        board, unit, place = self.board, self.board.unit, boat.place
        around = board.surroundings(place)
        joins = 0.0
        for site in around.reach:
            if site != place and (prospect := self.prospects.get(site)) and seat not in prospect.moored:
                joins += prospect.pays[seat]
        if place not in self.prospects:
            return (*_NO_TILE, joins / unit, *around.inputs)
        site_facts, (moored, pays, total) = board.sites[place], self.prospects[place]
        gem = self.state.scattered.get(place)
        return (
            1.0,
            self._gain(place, seat) / unit,
            pays[seat] / unit,
            (total - pays[seat]) / (len(pays) - 1) / unit,
            site_facts.bonus / unit,
            0.0 if boat.spot == CENTER else board.spot_pay(place, boat.spot) / unit,
            site_facts.city,
            site_facts.face_down,
            moored[0] == seat,
            len(moored) > 1,
            0 if gem is None else -1 if gem in DANGERS else 1,
            joins / unit,
            *around.inputs,
        )

    def _called_dive(self, dive: Dive) -> tuple[list[float], list[tuple[float, ...]]]:
        """Return each seat's forecast for the dive that has been called, and its inputs about that dive."""
        state, board, unit = self.state, self.board, self.board.unit
        spots = [spots_held(boats, dive.site) for boats in self.fleets]
        leader = defenses(state.components, state.players[dive.leader].hand, spots[dive.leader])
        pays, inputs = [], list[tuple[float, ...]]()
        for seat, player in enumerate(state.players):
            if seat not in dive.divers and seat not in state.waiting:
                pays.append(0.0)
                inputs.append(_NO_DIVE)
                continue
            gems, cards = board.forecast.pay(dive.scenario, leader, player.hand, spots[seat])
            leads = seat == dive.leader
            pays.append(gems + cards + (state.components.tiles[dive.tile].bonus if leads else 0))
            left = [
                boat for boat in player.boats if boat not in self.fleets[seat] and boat.place in board.sites
            ]
            given_up = board.sites[left[0].place].bonus + board.spot_pay(*left[0]) if left else 0
            guards = len(defenses(state.components, player.hand))
            inputs.append(
                (1, leads, gems / unit, cards / unit, guards / 2, seat in state.waiting, given_up / unit)
            )
        return pays, inputs

    def features(self) -> Features:
        state, board, unit, count = self.state, self.board, self.board.unit, len(self.order)
        called, dive_inputs = (
            self._called_dive(state.dive) if state.dive else ([0.0] * count, [_NO_DIVE] * count)
        )
        counted = [player.chest + pay for player, pay in zip(state.players, called, strict=True)]
        led, followed, sites = self._round_of_dives()
        front_runner, runner_up = sorted(range(count), key=counted.__getitem__, reverse=True)[:2]
        hand_pays = fsum([crew.hand_pay for crew in self.crews])
        crew_pays = fsum([crew.crew_pay for crew in self.crews])
        shared = [
            *board.inputs,
            4 / count - 1,
            count == 2,
            state.dive is not None,
            len(self.prospects) / 4,
            hand_pays / count / unit,
            crew_pays / count / unit,
            sum([min(crew.propellers, 4) for crew in self.crews]) / count / 2,
        ]
        distance = state.components.chart.distance
        inputs = []
        for seat, player in enumerate(state.players):
            crew, (one, two), wait = self.crews[seat], self.fleets[seat], self.order.index(seat)
            from_one, from_two, propellers = distance[one.place], distance[two.place], crew.propellers
            opening, hidden = 0.0, 0
            if propellers:
                for site, gain in self.openings:
                    if gain > opening and 0 < min(from_one[site], from_two[site]) <= propellers:
                        opening = gain
                hidden = len(
                    [1 for s in board.face_down if from_one[s] <= propellers or from_two[s] <= propellers]
                )
            reach = set(self.reach[seat])
            joins = [p.pays[seat] for p in self.prospects.values() if seat not in p.moored]
            next_site = sites[self.order[0]]
            better, worse = sorted([self._boat(seat, one), self._boat(seat, two)], reverse=True)
            rival = runner_up if seat == front_runner else front_runner
            hire = (
                board.best_hire(plus(player.hand, player.resting), state.market, crew.cash)
                if crew.cash
                else 0
            )
            inputs.append(
                [
                    *shared,
                    *crew.inputs,
                    *better,
                    *worse,
                    *dive_inputs[seat],
                    wait / (count - 1),
                    wait == 0,
                    tanh((counted[seat] - counted[rival]) / unit / 3),
                    led[seat] / unit,
                    followed[seat] / unit,
                    self.prospects[next_site].pays[seat] / unit if next_site else 0,
                    fsum(joins) / unit,
                    max(joins, default=0) / unit,
                    len(reach) / 5,
                    len(reach.intersection(board.cities)),
                    one.place == two.place,
                    opening / unit,
                    min(hidden, 4) / 2,
                    hire / unit * board.dives_left / 6,
                ]
            )
        return Features(unit, counted, inputs, self._stages(front_runner, crew_pays / count))

    def _stages(self, front_runner: int, crew_pay: float) -> list[list[float]]:
        """Describe how much of the game is left, and who could end it."""
        board, dive, count = self.board, self.state.dive, len(self.order)
        last_city = board.cities[0] if board.cities_left == 1 and board.cities else None
        enders = list(self.held.get(last_city, ())) if last_city else []
        shared = [
            1.0,
            log(1 + board.dives_left + (dive is not None)),
            log(1 + crew_pay / board.unit),
            board.city_factor,
            count == 2,
            board.cities_left == 0,
            board.cities_left == 0 and dive is not None and dive.leader == front_runner,
            board.cities_left == 1,
            last_city is not None,
            front_runner in enders,
            front_runner in enders and front_runner == self.order[0],
        ]
        return [
            [
                *shared,
                board.cities_left == 0 and dive is not None and dive.leader == seat,
                seat in enders,
                seat in enders[:1],
                last_city in self.reach[seat],
            ]
            for seat in range(count)
        ]
