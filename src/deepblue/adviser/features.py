"""Working out the networks' inputs for a position, from each seat's side."""

from math import fsum, log, tanh
from operator import gt, lt
from typing import NamedTuple

from deepblue.adviser.facts import FAR, Prospects, board_of, crew_facts, market_inputs
from deepblue.adviser.forecast import defenses
from deepblue.adviser.inputs import (
    BoatInputs,
    CalledDiveInputs,
    EndgameInputs,
    NextDivesInputs,
    SailingInputs,
    SeatInputs,
    SiteInputs,
    StageInputs,
    TableInputs,
    flat,
)
from deepblue.engine.gems import DANGERS
from deepblue.engine.pieces import CENTER
from deepblue.engine.state import Boat, Dive, State, spots_held

_NO_TILE, _NO_DIVE = SiteInputs(), CalledDiveInputs()


class Features(NamedTuple):
    """A position as the networks see it. Each list has an entry for each seat."""

    unit: float  # the VP of a usual dive
    counted: list[float]  # the chest, and the forecast for a dive that has been called
    seats: list[SeatInputs]

    @property
    def stages(self) -> list[StageInputs]:
        return [seat.stage for seat in self.seats]

    @property
    def inputs(self) -> list[list[float]]:
        return [*map(flat, self.seats)]


def features_of(state: State) -> Features:
    """Describe a position between turns, or one in which a dive has been called and no gem drawn."""
    return _Position(state).features()


class _Position:
    """Works out the features of one position."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.board = board = board_of(state)
        self.prospects = prospects = Prospects(state, board)
        self.crews = [crew_facts(board, each.hand, each.resting, each.tokens) for each in state.players]
        self.distances = [board.distances(one.place, two.place) for one, two in prospects.fleets]
        self.openings = [(site, prospects.opening(site)) for site in board.face_up]
        self.next_dives = prospects.round_of_dives()

    def features(self) -> Features:
        state, board, unit, count = self.state, self.board, self.board.unit, len(self.crews)
        called = self._called_dive(state.dive) if state.dive else [(0.0, _NO_DIVE)] * count
        counted = [player.chest + pay for player, (pay, _) in zip(state.players, called, strict=True)]
        front_runner = counted.index(max(counted))
        crew_pay = fsum([crew.crew_pay for crew in self.crews]) / count / unit
        table = TableInputs(
            fewness=4 / count - 1,
            is_two_players=count == 2,
            is_dive_called=state.dive is not None,
            sites_with_boats=len(self.prospects.by_site) / 4,
            mean_hand_pay=fsum([crew.hand_pay for crew in self.crews]) / count / unit,
            mean_crew_pay=crew_pay,
            mean_propellers=sum([min(crew.propellers, 4) for crew in self.crews]) / count / 2,
        )
        inputs, stages, endgames = [], self._stages(front_runner, crew_pay), self._endgames(counted)
        for seat, crew in enumerate(self.crews):
            (one, two), wait = self.prospects.fleets[seat], self.prospects.order.index(seat)
            better, worse = sorted([self._boat(seat, one), self._boat(seat, two)], reverse=True)
            inputs.append(
                SeatInputs(
                    board=board.inputs,
                    table=table,
                    crew=crew.inputs,
                    market=market_inputs(board, state.market, crew.crew, crew.cash, crew.crew_cash),
                    better_boat=better,
                    worse_boat=worse,
                    called_dive=called[seat][1],
                    next_dives=self._dives_ahead(seat),
                    sailing=self._sailing(seat),
                    stage=stages[seat],
                    endgame=endgames[seat],
                    turns_to_wait=wait / (count - 1),
                    moves_next=wait == 0,
                    lead=tanh(_lead(counted, seat) / unit / 3),
                )
            )
        return Features(unit, counted, inputs)

    def _boat(self, seat: int, boat: Boat) -> BoatInputs:
        """Describe the dive that a boat could lead, and those that it could join."""
        board, unit, place, prospects = self.board, self.board.unit, boat.place, self.prospects.by_site
        around, joins = board.surroundings(place), 0.0
        for site in around.reach:
            if (other := prospects.get(site)) and seat not in other.moored:
                joins += other.pays[seat]
        if not (prospect := prospects.get(place)):
            return BoatInputs(_NO_TILE, joins / unit, around.inputs)
        facts, moored, gem = board.sites[place], prospect.moored, self.state.scattered.get(place)
        rested = board.forecast.pay_when_leading(facts.scenario, self.crews[seat].crew, moored[seat])
        leading = board.forecast.pay_when_leading(facts.scenario, self.state.players[seat].hand, moored[seat])
        here = SiteInputs(
            is_on_a_tile=1.0,
            gain_on_rivals=prospect.gain(seat) / unit,
            own_pay=prospect.pays[seat] / unit,
            rivals_pay=prospect.rivals_pay(seat) / unit,
            bonus=facts.bonus / unit,
            spot_pay=0.0 if boat.spot == CENTER else board.spot_pay(place, boat.spot) / unit,
            city=facts.city,
            is_face_down=facts.face_down,
            moves_first=next(iter(moored)) == seat,
            is_shared=len(moored) > 1,
            scattered_gem=0 if gem is None else -1 if gem in DANGERS else 1,
            leading_pay=leading / unit,
            rested_leading_pay=rested / unit,
            rested_pay_if_alone=rested / unit if len(moored) == 1 else 0.0,
        )
        return BoatInputs(here, joins / unit, around.inputs)

    def _dives_ahead(self, seat: int) -> NextDivesInputs:
        """Describe what a seat would earn if everyone dived next round, and what else it could join."""
        unit, reach = self.board.unit, self.prospects.reach[seat]
        own, first = self.next_dives.get(seat), self.next_dives.get(self.prospects.order[0])
        joins = [dive.pays[seat] for dive in self.prospects.by_site.values() if seat not in dive.moored]
        return NextDivesInputs(
            own_dive=(own.pays[seat] + own.bonus) / unit if own else 0,
            rivals_dives=fsum([dive.pays[seat] for dive in self.next_dives.values() if dive is not own])
            / unit,
            first_dive=first.pays[seat] / unit if first else 0,
            all_joinable=fsum(joins) / unit,
            best_joinable=max(joins, default=0) / unit,
            sites_in_reach=len(reach) / 5,
            cities_in_reach=len(reach.intersection(self.board.cities)),
        )

    def _sailing(self, seat: int) -> SailingInputs:
        """Describe where a seat could sail, now and after a Rest, and how its rivals are placed."""
        crew, away, (one, two) = self.crews[seat], self.distances[seat], self.prospects.fleets[seat]
        opening = opening_after_rest = 0.0
        for site, gain in self.openings:
            if gain > opening and 0 < away[site] <= crew.propellers:
                opening = gain
            if gain > opening_after_rest and 0 < away[site] <= crew.crew_propellers:
                opening_after_rest = gain
        hidden = [site for site in self.board.face_down if away[site] <= crew.propellers]
        rivals = [rival for rival in range(len(self.crews)) if rival != seat]
        threats = [
            rival
            for site in away.keys() & (one.place, two.place)
            for rival in rivals
            if self.distances[rival][site] <= self.crews[rival].propellers
            and site not in self.prospects.reach[rival]
        ]
        ours = [*away.values()]
        theirs = [*map(min, zip(*[self.distances[rival].values() for rival in rivals], strict=True))]
        return SailingInputs(
            best_opening=opening / self.board.unit,
            best_opening_after_a_rest=opening_after_rest / self.board.unit,
            face_down_in_range=min(len(hidden), 4) / 2 if crew.propellers else 0,
            sites_one_route_away=ours.count(1) / 3,
            sites_nearer_than_rivals=(sum(map(lt, ours, theirs)) - sum(map(gt, ours, theirs))) / 6,
            rivals_in_range=len(threats) / len(rivals),
            boats_are_together=one.place == two.place,
            routes_between_boats=min(self.state.components.chart.distance[one.place][two.place], FAR) / 2,
        )

    def _called_dive(self, dive: Dive) -> list[tuple[float, CalledDiveInputs]]:
        """Return each seat's forecast for the dive that has been called, and its inputs about that dive."""
        state, board, unit, fleets = self.state, self.board, self.board.unit, self.prospects.fleets
        spots = [spots_held(boats, dive.site) for boats in fleets]
        leader = defenses(state.components, state.players[dive.leader].hand, spots[dive.leader])
        found: list[tuple[float, CalledDiveInputs]] = []
        for seat, player in enumerate(state.players):
            if seat not in dive.divers and seat not in state.waiting:
                found.append((0.0, _NO_DIVE))
                continue
            gems, cards = board.forecast.pay(dive.scenario, leader, player.hand, spots[seat])
            leads = seat == dive.leader
            pay = gems + cards + (state.components.tiles[dive.tile].bonus if leads else 0)
            left = [boat for boat in player.boats if boat not in fleets[seat] and boat.place in board.sites]
            given_up = board.sites[left[0].place].bonus + board.spot_pay(*left[0]) if left else 0
            guards = len(defenses(state.components, player.hand))
            inputs = CalledDiveInputs(
                takes_part=1,
                leads=leads,
                gem_pay=gems / unit,
                card_pay=cards / unit,
                defenses=guards / 2,
                may_rush=seat in state.waiting,
                given_up=given_up / unit,
            )
            found.append((pay, inputs))
        return found

    def _endgames(self, counted: list[float]) -> list[EndgameInputs]:
        board, found = self.board, []
        if board.cities_left != 1:
            return [EndgameInputs()] * len(counted)
        at_the_end, city = counted.copy(), board.last_city
        if dive := self.prospects.by_site.get(city or ""):
            at_the_end = [vp + pay for vp, pay in zip(counted, dive.pays, strict=True)]
            at_the_end[next(iter(dive.moored))] += dive.bonus
        for seat, crew in enumerate(self.crews):
            lead, routes = _lead(counted, seat) / board.unit, self.distances[seat][city] if city else FAR
            final_lead = tanh(_lead(at_the_end, seat) / board.unit)
            is_in_range = bool(city) and 0 < routes <= crew.propellers
            found.append(
                EndgameInputs(
                    lead=tanh(lead / 2),
                    close_lead=tanh(lead * 2),
                    lead_after_last_dive=final_lead if dive else 0,
                    routes_to_last_city=min(routes, FAR) / 2,
                    can_sail_to_last_city=is_in_range,
                    ahead_and_there=(1 + final_lead) * (routes == 0),
                    ahead_and_in_range=(1 + tanh(lead)) * is_in_range,
                )
            )
        return found

    def _stages(self, front_runner: int, crew_pay: float) -> list[StageInputs]:
        """Describe how much of the game is left, and who could end it."""
        board, dive, prospects = self.board, self.state.dive, self.prospects
        last_city = board.last_city
        enders = list(prospects.by_site[last_city].moored) if last_city in prospects.by_site else []
        last_leader = dive.leader if dive and not board.cities_left else None
        return [
            StageInputs(
                one=1.0,
                dives_left=log(1 + board.dives_left + (dive is not None)),
                mean_crew_pay=log(1 + crew_pay),
                city_factor=board.city_factor,
                is_two_players=len(self.crews) == 2,
                is_last_dive=board.cities_left == 0,
                front_runner_leads_it=last_leader == front_runner,
                is_one_city_left=board.cities_left == 1,
                is_last_city_found=last_city is not None,
                front_runner_is_there=front_runner in enders,
                front_runner_can_dive_now=front_runner in enders and front_runner == prospects.order[0],
                leads_last_dive=last_leader == seat,
                is_at_last_city=seat in enders,
                is_first_at_last_city=seat in enders[:1],
                can_rush_to_last_city=last_city in reach,
            )
            for seat, reach in enumerate(prospects.reach)
        ]


def _lead(vp: list[float], seat: int) -> float:
    return vp[seat] - max(vp[:seat] + vp[seat + 1 :])
