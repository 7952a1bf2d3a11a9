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
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine.collect import ends_the_game
from deepblue.games.deep_blue.engine.pay import funds
from deepblue.games.deep_blue.engine.pieces import ORDINARY, Currency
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


class TurnFacts(NamedTuple):
    """Where a move leaves its player."""

    move: m.Move
    dive: Share | None  # the one that it calls or joins
    ends_the_game: bool
    later: dict[str, Share]  # the dives within reach afterward, by site
    gained: Pile  # the cards that come to the hand, where luck has no say
    spent: Pile
    tokens: int
    funds: dict[Currency, float]  # in hand afterward, on average
    hand_vp: float  # what that hand would make of a usual dive
    near: tuple[str, ...]  # the tiles that a boat is on or could rush to
    routes_to_a_tile: int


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
        tuple(sorted({site for place in places for site in board.surroundings(place).reach})),
        min(board.distances(*places).values(), default=0),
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
    prospects, shares = Prospects(state, board_of(state)), {}
    for site, (moored, bonus, pays, _) in prospects.by_site.items():
        if site in prospects.reach[seat]:
            leader = next(iter(moored))
            vp = {each: pay + bonus * (each == leader) for each, pay in enumerate(pays) if pay}
            shares[site] = Share(site, leader, vp.pop(seat, 0), vp, moored.get(seat, ()), seat in moored)
    return shares


def _share_in(state: State, seat: int) -> Share | None:
    """Return a seat's part in the dive that is about to begin, if it has one."""
    dive = state.dive
    assert dive
    if seat not in dive.divers:
        return None
    vp = {diver: _dive_vp(state, dive, diver) for diver in dive.divers}
    return Share(dive.site, dive.leader, vp.pop(seat), vp, _spots(state, dive, seat), True)


def _dive_vp(state: State, dive: Dive, seat: int) -> float:
    leader = defenses(state.components, state.players[dive.leader].hand, _spots(state, dive, dive.leader))
    pay = board_of(state).forecast.pay(
        dive.scenario, leader, state.players[seat].hand, _spots(state, dive, seat)
    )
    return fsum(pay) + state.components.tiles[dive.tile].bonus * (seat == dive.leader)


def _spots(state: State, dive: Dive, seat: int) -> Pile:
    return spots_held(state.players[seat].boats, dive.site)
