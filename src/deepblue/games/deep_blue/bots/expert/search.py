"""Weighing moves: each is tried, and the position that it leads to is judged by the chance of winning."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from math import comb
from typing import NamedTuple

from deepblue.core.piles import Pile, distinct, minus, plus, replaced
from deepblue.games.deep_blue.bots.expert.board_facts import board_of
from deepblue.games.deep_blue.bots.expert.dive_tree import Chances, mean
from deepblue.games.deep_blue.bots.expert.evaluator import Estimate, Evaluator, after, final_shares, settled
from deepblue.games.deep_blue.bots.expert.prospects import expected_rush
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine import turn
from deepblue.games.deep_blue.engine.collect import ends_the_game
from deepblue.games.deep_blue.engine.pay import pay
from deepblue.games.deep_blue.engine.pieces import TOKEN, Components, Currency
from deepblue.games.deep_blue.engine.sail import sail_cost
from deepblue.games.deep_blue.engine.state import Boat, Phase, State

PAYMENTS = 3  # ways to pay that are tried for a promising move
REST_DRAWS = 4  # of the hands that a partial Rest could bring

Outcomes = list[tuple[float, Estimate]]  # each with its chance


class WeighedMove(NamedTuple):
    """A move, with its payment, and each seat's chance of winning after it."""

    move: m.Move
    chances: Chances
    outcomes: Outcomes  # empty if the chances come from looking ahead in a dive

    @property
    def value(self) -> float:
        """The mover's own chance."""
        return self.chances[self.move.seat]


class Search:
    """Weighs the moves of one position. `width` is how many sailings of each boat are tried in pairs."""

    def __init__(self, evaluator: Evaluator, state: State, width: int = 4) -> None:
        self.evaluator, self.state, self.width = evaluator, state, width

    def options(self, legal: Sequence[m.Move]) -> list[WeighedMove]:
        """Weigh the legal moves, best first. Only likely sailings of both boats are tried."""
        sailings = [move for move in legal if isinstance(move, m.Sail)]
        options = [self.weigh(move) for move in legal if not isinstance(move, m.Sail)]
        options = _best_first(options + self._sailings(sailings))
        for option in options[: self.width // 2]:
            options += map(self.weigh, self._paid_otherwise(option.move))
        return _best_first(options)

    def weigh(self, move: m.Move) -> WeighedMove:
        """Weigh one move. If it names no payment, the one that will be missed least is chosen."""
        state = self.state
        if isinstance(move, m.Hire | m.Refresh | m.Sail) and move.payment is None:
            move = self._with_payments(move)[0]
        match move:
            case m.Hire(_, card, payment):
                return self._option(move, [self._hired(self._paid(payment, "cash"), card)])
            case m.Take(_, card):
                return self._option(move, [self._hired(state, card)])
            case m.Refresh(_, payment):
                return self._refreshed(move, self._paid(payment, "cash"))
            case m.Sail(_, to, payment):
                return self._option(move, [self._sailed(self._paid(payment, "propellers"), to)])
            case m.Rest():
                return self._option(move, self._rested())
            case m.Anchor():
                return self._option(move, [_anchored(after(state, move))])
            case m.Lead() | m.Rush() | m.Stay():
                return self._called(move, after(state, move))
            case m.Draw() | m.Stop():
                return WeighedMove(move, self._drawn_or_stopped(move), [])
        return WeighedMove(move, self.evaluator.dive_chances(after(state, move)), [])

    def chances(self) -> Chances:
        """Return each seat's chance of winning from the position itself."""
        state = self.state
        match state.phase:
            case Phase.OVER:
                return final_shares(state, [0] * len(state.players))
            case Phase.ACTION if len(state.cities) < state.rules.cities - 1:
                return self.evaluator.estimate(state).chances()
            case Phase.ACTION | Phase.TAKE | Phase.ANCHOR:  # near the end, too much hangs on the next move
                return self.options(turn.legal(state, state.turn))[0].chances
        if state.dive and not state.dive.drawn:
            return self._called(m.Stay(state.turn), state).chances
        return self.evaluator.dive_chances(state)

    def _option(self, move: m.Move, states: Sequence[State]) -> WeighedMove:
        return _averaged(move, [(1 / len(states), self.evaluator.estimate(state)) for state in states])

    def _paid(self, payment: Pile | None, currency: Currency) -> State:
        return self.state.with_player(self.state.turn, pay(self.state, payment, 0, currency)[0])

    def _with_payments(self, move: m.Hire | m.Refresh | m.Sail) -> list[m.Move]:
        state, player = self.state, self.state.players[move.seat]
        ways = _payments(state.components, player.hand, player.tokens, *price_of(state, move))
        return [replace(move, payment=way) for way in ways]

    def _paid_otherwise(self, move: m.Move) -> list[m.Move]:
        return self._with_payments(move)[1:] if isinstance(move, m.Hire | m.Sail) else []

    def _hired(self, state: State, card: str) -> State:
        """The market is left unfilled, since nobody knows which card comes next."""
        player = state.players[state.turn]
        state = state.with_player(state.turn, player._replace(hand=plus(player.hand, [card])))
        return state._replace(market=minus(state.market, [card])).next_turn()

    def _refreshed(self, move: m.Move, state: State) -> WeighedMove:
        """Average the best of the new cards, over every row that the deck could deal."""
        deck, outcomes = state.deck, []
        row, worse = min(len(deck), len(state.rules.prices)), len(deck)
        takes = {card: self.evaluator.estimate(self._hired(state, card)) for card in distinct(deck)}
        for card in sorted(takes, key=lambda card: -takes[card].chances()[move.seat]):
            rows = comb(worse, row) - comb(worse - deck.count(card), row)
            outcomes.append((rows / comb(len(deck), row), takes[card]))
            worse -= deck.count(card)
        return _averaged(move, outcomes)

    def _rested(self) -> list[State]:
        state, seat = self.state, self.state.turn
        player = state.players[seat]
        rested = [
            player._replace(hand=plus(player.hand, cards), resting=minus(player.resting, cards))
            for cards in _typical_draws(player.resting, state.rules.rest)
        ]
        return [state.with_player(seat, player).next_turn() for player in rested]

    def _sailed(self, state: State, to: Sequence[str | None]) -> State:
        """A face-down tile is left face down, since nobody knows what it is."""
        player = state.players[state.turn]
        boats = tuple([Boat(place) if place else boat for boat, place in zip(player.boats, to, strict=True)])
        moved = [number for number, place in enumerate(to) if place]
        return _anchored(state.with_player(state.turn, player.with_boats(boats)), moved)

    def _sailings(self, legal: Sequence[m.Sail]) -> list[WeighedMove]:
        """Weigh each boat's sailings alone, and then the best of them in pairs."""
        if not legal:
            return []
        first, second = self.state.players[self.state.turn].boats
        alike = first == second  # then swapping the boats changes nothing
        ones = _best_first(self.weigh(move) for move in legal if move.to[1] is None)
        twos = [] if alike else _best_first(self.weigh(move) for move in legal if move.to[0] is None)
        rank_one, rank_two = _ranks(ones), _ranks(twos or ones)
        pairs = [move for move in legal if all(move.to)]
        if alike:
            pairs = [move for move in pairs if rank_one.get(move.to[0], 1) <= rank_two.get(move.to[1], 1)]
        pairs.sort(key=lambda move: rank_one.get(move.to[0], 1) * rank_two.get(move.to[1], 1))
        return [*ones, *twos, *map(self.weigh, pairs[: self.width**2])]

    def _called(self, move: m.Move, state: State) -> WeighedMove:
        """The game's last dive is worked out gem by gem, and any other is left to the network."""
        dive, option = state.dive, self._option(move, [state])
        if not (dive and ends_the_game(state, dive.tile) and self.evaluator.exact_boards):
            return option
        while state.dive and state.waiting:
            seat = state.waiting[0]
            now, then = state.players[seat].boats, expected_rush(state, state.dive, seat)
            moving = tuple([number for number, boat in enumerate(now) if boat != then[number]])
            state = after(state, m.Rush(seat, moving) if moving else m.Stay(seat))
        return WeighedMove(move, self.evaluator.dive_chances(state), [])

    def _drawn_or_stopped(self, move: m.Move) -> Chances:
        state = self.state
        assert state.dive
        if isinstance(move, m.Draw):
            return self.evaluator.if_drawn(state, state.dive)
        if isinstance(turn.legal(state, move.seat)[0], m.Score):  # stopping would leave that card unplayed
            scored = settled(state, but_for=move.seat)
            assert scored.dive
            return self.evaluator.tree(scored, scored.dive).if_stopped_at_once()
        tree = self.evaluator.tree(state, state.dive)
        return tree.if_stopped(tree.root)


def price_of(state: State, move: m.Hire | m.Refresh | m.Sail) -> tuple[int, Currency]:
    """Return what a move costs, and in which currency."""
    if isinstance(move, m.Sail):
        return sail_cost(state.components.chart, state.players[move.seat].boats, move.to), "propellers"
    if isinstance(move, m.Hire):
        return state.rules.prices[state.market.index(move.card)], "cash"
    return state.rules.refresh, "cash"


def _best_first(options: Iterable[WeighedMove]) -> list[WeighedMove]:
    return sorted(options, key=lambda option: -option.value)


def _averaged(move: m.Move, outcomes: Outcomes) -> WeighedMove:
    if len(outcomes) == 1:
        return WeighedMove(move, outcomes[0][1].chances(), outcomes)
    return WeighedMove(move, mean([(chance, estimate.chances()) for chance, estimate in outcomes]), outcomes)


def _ranks(options: Sequence[WeighedMove]) -> dict[str | None, int]:
    """Number the places where these sailings of one boat end, from 1."""
    moves = [option.move for option in options if isinstance(option.move, m.Sail)]
    return {move.to[0] or move.to[1]: rank for rank, move in enumerate(moves, 1)}


def _anchored(state: State, numbers: Sequence[int] | None = None) -> State:
    """Put the boats that have yet to anchor on the best free spots, and end the turn."""
    if numbers is None and state.phase is not Phase.ANCHOR:
        return state
    board = board_of(state)
    for number in state.anchoring if numbers is None else numbers:
        player = state.players[state.turn]
        if (site := player.boats[number].place) in board.face_up:
            taken = tuple(
                [boat.spot for other in state.players for boat in other.boats if boat.place == site]
            )
            boats = replaced(player.boats, number, Boat(site, board.best_spot(site, taken)))
            state = state.with_player(state.turn, player.with_boats(boats))
    return state.next_turn()


def _typical_draws(resting: Pile, limit: int) -> list[Pile]:
    """List a few hands that a Rest could bring, in which each resting card is about equally common."""
    if len(resting) <= limit:
        return [resting]
    mixed = (resting[::2] + resting[1::2]) * 2
    starts = distinct([n * len(resting) // REST_DRAWS for n in range(REST_DRAWS)])
    return [mixed[start : start + limit] for start in starts]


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
