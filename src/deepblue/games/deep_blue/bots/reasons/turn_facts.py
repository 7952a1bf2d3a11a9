"""What a move above water gets its player, in numbers."""

from math import fsum
from statistics import fmean
from typing import NamedTuple

from deepblue.core.piles import Pile, minus, plus
from deepblue.games.deep_blue.bots.expert.board_facts import USUAL_LEADER, board_of
from deepblue.games.deep_blue.bots.expert.forecast import defenses
from deepblue.games.deep_blue.bots.expert.outcomes import outcomes
from deepblue.games.deep_blue.bots.expert.prospects import Prospects
from deepblue.games.deep_blue.bots.expert.usual import settled
from deepblue.games.deep_blue.bots.reasons.dive_facts import average_vp
from deepblue.games.deep_blue.dives.stakes import Stakes, diver_with
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine.collect import ends_the_game
from deepblue.games.deep_blue.engine.pay import funds
from deepblue.games.deep_blue.engine.pieces import ORDINARY, Currency
from deepblue.games.deep_blue.engine.rush import scenario_at
from deepblue.games.deep_blue.engine.state import Dive, State, spots_held

CURRENCIES: tuple[Currency, ...] = ("cash", "propellers")


class Share(NamedTuple):
    """A player's part in a dive that has been called, or could be."""

    site: str
    leader: int  # or the first who could lead it
    vp: float  # on average, with any bonus
    rivals: dict[int, float]  # the same for each rival who is in it or could rush to it
    spots: Pile
    is_moored: bool  # the player has a boat on the tile, and need not rush
    ends_the_game: bool


class TurnFacts(NamedTuple):
    """Where a move leaves its player."""

    move: m.Move
    dive: Share | None  # the one that it calls or joins
    ends_the_game: bool  # that dive does, whether or not the player is in it
    later: dict[str, Share]  # the dives within reach afterward, by site
    gained: Pile  # the cards that come to the hand, where luck has no say
    spent: Pile
    tokens: int
    funds: dict[Currency, float]  # in hand afterward, on average
    hand_vp: float  # what that hand would make of a usual dive
    places: tuple[str, ...]  # where the boats lie
    rival_at_last_city: int | None  # the first who could end the game before the player's next turn
    near: tuple[str, ...]  # the tiles that a boat is on or could rush to
    routes_to_a_tile: int
    face_down_near: int  # the tiles within two routes


def facts_of(state: State, move: m.Move) -> TurnFacts:
    """Work out the facts of a move. Those of a Rest that leaves cards behind are averages."""
    seat, before, results = move.seat, state.players[move.seat], outcomes(state, move)
    after, hands = results[0], [each.players[seat].hand for each in results]
    player, board, dive = after.players[seat], board_of(after), after.dive
    shares = [_later_shares(each, seat) for each in results]
    later = {
        site: share._replace(vp=fmean([each[site].vp for each in shares]))
        for site, share in shares[0].items()
    }
    places = [boat.place for boat in player.boats]
    routes = board.distances(*places)
    last_dive = Prospects(after, board).by_site.get(board.last_city or "")
    rivals = [each for each in last_dive.moored if each != seat] if last_dive else []
    return TurnFacts(
        move,
        _share_in(settled(after), seat) if dive else None,
        bool(dive and ends_the_game(after, dive.tile)),
        later,
        minus(player.hand, before.hand) if len(results) == 1 else (),
        minus(before.hand, player.hand),
        player.tokens,
        {
            currency: fmean([funds(state.components, hand, player.tokens, currency) for hand in hands])
            for currency in CURRENCIES
        },
        fmean([usual_vp(state, hand) for hand in hands]),
        tuple(sorted(places)),
        next(iter(rivals), None),
        tuple(sorted({site for place in places for site in board.surroundings(place).reach})),
        min(routes.values(), default=0),
        sum([routes[site] <= 2 for site in board.face_down]),
    )


def usual_vp(state: State, hand: Pile) -> float:
    """Return what a hand makes of a usual dive, as the average of leading it and following."""
    forecast = board_of(state).forecast
    return fmean(
        [forecast.pay_when_leading(ORDINARY, hand, ()), fsum(forecast.pay(ORDINARY, USUAL_LEADER, hand, ()))]
    )


def crew_of(state: State, seat: int) -> Pile:
    player = state.players[seat]
    return plus(player.hand, player.resting + player.played)


def card_vp(state: State, seat: int, card: str) -> float:
    """Return what a new card adds to a usual dive of a player's whole crew."""
    crew = crew_of(state, seat)
    return usual_vp(state, plus(crew, [card])) - usual_vp(state, crew)


def _later_shares(state: State, seat: int) -> dict[str, Share]:
    board, shares = board_of(state), {}
    prospects = Prospects(state, board)
    for site, prospect in prospects.by_site.items():
        if site not in prospects.reach[seat]:
            continue
        leader, spots = next(iter(prospect.moored)), prospect.moored.get(seat, ())
        vp = {each: pay + prospect.bonus * (each == leader) for each, pay in enumerate(prospect.pays) if pay}
        own, is_face_up = vp.pop(seat, 0), site in board.face_up
        if leader == seat and is_face_up:
            gems = (state.scattered[site],) if site in state.scattered else ()
            own = _leading_vp(state, seat, state.tiles[site], gems, spots)
        is_last = is_face_up and board.cities_left == 1 and site in board.cities
        shares[site] = Share(site, leader, own, vp, spots, seat in prospect.moored, is_last)
    return shares


def _leading_vp(state: State, seat: int, tile: str, gems: Pile, spots: Pile) -> float:
    """Return a leader's average VP by the odds panel's search, which is surer than the forecast."""
    components, facts = state.components, state.components.tiles[tile]
    scenario = scenario_at(facts, state.scenario)
    diver = diver_with(components, scenario, gems, spots, state.players[seat].hand)
    at_risk = 0 if state.rules.bonus_on_bust else facts.bonus
    diver = diver._replace(bonus=at_risk, scores_first=False)
    return facts.bonus - at_risk + average_vp(Stakes(state.bag, gems, scenario.gems_per_draw, (diver,)))


def _share_in(state: State, seat: int) -> Share | None:
    """Return a seat's part in the dive that is about to begin, if it has one."""
    dive = state.dive
    assert dive
    if seat not in dive.divers:
        return None
    vp = {diver: _dive_vp(state, dive, diver) for diver in dive.divers}
    own, spots = vp.pop(seat), _spots(state, dive, seat)
    if seat == dive.leader:
        own = _leading_vp(state, seat, dive.tile, dive.gems, spots)
    return Share(dive.site, dive.leader, own, vp, spots, True, ends_the_game(state, dive.tile))


def _dive_vp(state: State, dive: Dive, seat: int) -> float:
    leader = defenses(state.components, state.players[dive.leader].hand, _spots(state, dive, dive.leader))
    pay = board_of(state).forecast.pay(
        dive.scenario, leader, state.players[seat].hand, _spots(state, dive, seat)
    )
    return fsum(pay) + state.components.tiles[dive.tile].bonus * (seat == dive.leader)


def _spots(state: State, dive: Dive, seat: int) -> Pile:
    return spots_held(state.players[seat].boats, dive.site)
