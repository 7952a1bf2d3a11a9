"""Where a move above water leads, as far as anyone can know before its luck."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from deepblue.core.piles import Pile, distinct, minus, plus, replaced
from deepblue.games.deep_blue.bots.expert.board_facts import board_of
from deepblue.games.deep_blue.bots.expert.usual import after
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine.moves import PaidMove
from deepblue.games.deep_blue.engine.pay import pay
from deepblue.games.deep_blue.engine.pieces import TOKEN, Components, Currency
from deepblue.games.deep_blue.engine.state import Boat, Phase, State
from deepblue.games.deep_blue.engine.turn import price_of

PAYMENTS = 3  # ways to pay that are tried for a promising move
REST_DRAWS = 4  # of the hands that a partial Rest could bring


def outcomes(state: State, move: m.Move) -> list[State]:
    """List the positions that a move with its payment can lead to, all about as likely.

    No card is turned up and no tile either, since nobody knows which it would be. So a refresh leads only to
    the position in which it is paid for.
    """
    if isinstance(move, PaidMove):
        state = state.with_player(move.seat, pay(state, move.payment, *price_of(state, move))[0])
    match move:
        case m.Hire(_, card) | m.Take(_, card):
            return [hired(state, card)]
        case m.Refresh():
            return [state]
        case m.Sail(_, to):
            return [_sailed(state, to)]
        case m.Rest():
            return _rested(state)
    state = after(state, move)
    return [_anchored(state, state.anchoring) if state.phase is Phase.ANCHOR else state]


def hired(state: State, card: str) -> State:
    """Give a card to the player to move, and end the turn."""
    player = state.players[state.turn]
    player = player._replace(hand=plus(player.hand, [card]), memory=player.memory.hired(card))
    return state.with_player(state.turn, player)._replace(market=minus(state.market, [card])).next_turn()


def _sailed(state: State, to: Sequence[str | None]) -> State:
    player = state.players[state.turn]
    boats = tuple([Boat(place) if place else boat for boat, place in zip(player.boats, to, strict=True)])
    moved = [number for number, place in enumerate(to) if place]
    return _anchored(state.with_player(state.turn, player.with_boats(boats)), moved)


def _anchored(state: State, numbers: Sequence[int]) -> State:
    """Put these boats on the best free spots, and end the turn."""
    board = board_of(state)
    for number in numbers:
        player = state.players[state.turn]
        if (site := player.boats[number].place) in board.face_up:
            taken = tuple(
                [boat.spot for other in state.players for boat in other.boats if boat.place == site]
            )
            boats = replaced(player.boats, number, Boat(site, board.best_spot(site, taken)))
            state = state.with_player(state.turn, player.with_boats(boats))
    return state.next_turn()


def _rested(state: State) -> list[State]:
    """List a few hands that a Rest could bring, in which each resting card is about equally common."""
    player, limit = state.players[state.turn], state.rules.rest
    draws = [player.resting]
    if len(player.resting) > limit:
        mixed = (player.resting[::2] + player.resting[1::2]) * 2
        starts = distinct([n * len(player.resting) // REST_DRAWS for n in range(REST_DRAWS)])
        draws = [mixed[start : start + limit] for start in starts]
    rested = [
        player._replace(hand=plus(player.hand, cards), resting=minus(player.resting, cards))
        for cards in draws
    ]
    return [state.with_player(state.turn, each).next_turn() for each in rested]


def with_payments(state: State, move: m.Move) -> list[m.Move]:
    """List a move with each of the few payments that would be missed least, the likeliest first."""
    if not isinstance(move, PaidMove):
        return [move]
    player = state.players[move.seat]
    ways = _payments(state.components, player.hand, player.tokens, *price_of(state, move))
    return [replace(move, payment=way) for way in ways]


@lru_cache(maxsize=8192)
def _payments(components: Components, hand: Pile, tokens: int, price: int, currency: Currency) -> list[Pile]:
    """List the few ways to pay that give up the least, by a rough count of each card's other uses."""
    items = [(1, 14, TOKEN)] * tokens
    for name in hand:
        card = components.cards[name]
        if gives := card.gives(currency):
            items.append((gives, 2 + 4 * card.total_given + card.least_vp + (8 if card.defense else 0), name))
    ways: dict[int, list[tuple[int, Pile]]] = {0: [(0, ())]}  # the cheapest few, by the sum paid
    for gives, cost, name in sorted(items, reverse=True):  # largest first, so that nothing is needless
        for paid in sorted([paid for paid in ways if paid < price], reverse=True):
            total = min(price, paid + gives)
            longer = [(so_far + cost, (*payment, name)) for so_far, payment in ways[paid]]
            ways[total] = sorted({*ways.get(total, ()), *longer})[:PAYMENTS]
    return [payment for _, payment in ways[price]]
