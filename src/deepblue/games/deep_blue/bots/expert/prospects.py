"""The dives that could be called next: who could lead or join each, and what it would pay them."""

from math import fsum, inf
from typing import NamedTuple

from deepblue.core.piles import Pile, replaced
from deepblue.games.deep_blue.bots.expert.board_facts import BoardFacts
from deepblue.games.deep_blue.bots.expert.forecast import defenses
from deepblue.games.deep_blue.engine.pieces import CENTER
from deepblue.games.deep_blue.engine.rush import in_reach
from deepblue.games.deep_blue.engine.state import Boat, Boats, Dive, State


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
