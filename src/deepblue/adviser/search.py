"""Weighing moves: each is tried, and the position that it leads to is judged by the chance of winning."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from math import comb, fsum
from typing import NamedTuple

from deepblue.adviser.evaluator import NEVER, Evaluator, Outlook, mean
from deepblue.adviser.facts import board_of, expected_rush
from deepblue.core.luck import Luck
from deepblue.core.piles import Pile, distinct, minus, plus, replaced
from deepblue.engine import moves as m
from deepblue.engine import turn
from deepblue.engine.cards import Currency
from deepblue.engine.collect import ending, ends_the_game
from deepblue.engine.gems import EITHER
from deepblue.engine.moves import Defend, Move, PaidMove, Rush, Stay
from deepblue.engine.pay import pay
from deepblue.engine.pieces import TOKEN, Components
from deepblue.engine.state import Boat, Phase, State
from deepblue.engine.turn import price_of

PAYMENTS = 3  # ways to pay that are tried for a promising move
REST_DRAWS = 4  # of the hands that a partial Rest could bring

PATIENCE = 20  # turns without a dive, after which the expert heads for one whatever it costs

DIGITS = 6  # that count in a comparison. The rest could differ from one machine to another


def after(state: State, move: Move) -> State:
    """Play a move that meets no luck."""
    return turn.play(state, move, Luck(0))[0]


def settled(state: State) -> State:
    """Answer the rush and any hazards, and score the followers' cards, up to the leader's next choice."""
    while state.dive and state.waiting:
        seat = state.waiting[0]
        if state.phase is Phase.RUSH:
            now, then = state.players[seat].boats, expected_rush(state, state.dive, seat)
            moving = tuple([number for number, boat in enumerate(now) if boat != then[number]])
            state = after(state, Rush(seat, moving) if moving else Stay(seat))
        else:
            state = after(state, usual_answer(turn.legal(state, seat)))
    while seats := turn.out_of_turn_seats(state):
        state = after(state, turn.legal(state, seats[0])[0])
    return state


def usual_answer(legal: Sequence[Move]) -> Move:
    """Answer a hazard with a spot of its color, or else a card, or else an `either` spot, or else surface."""
    defenses = [move for move in legal if isinstance(move, Defend)]
    return min(defenses, key=lambda move: (move.means == EITHER, not move.by_spot), default=legal[-1])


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


def candidates(state: State, legal: Sequence[m.Move]) -> Sequence[m.Move]:
    """Return the one move that is plainly right, or else all that would not stall the game."""
    match state.phase:
        case Phase.ACTION:
            return _without_stalling(state, legal)
        case Phase.RUSH if state.dive and ends_the_game(state, state.dive.tile):
            stay, rush, *_ = legal  # after the last dive, a boat's place is worth nothing
            return [stay if stay.seat in state.dive.divers else rush]
        case Phase.HAZARD:
            answer = usual_answer(legal)  # a spot of the hazard's own color has no other use
            if isinstance(answer, m.Defend) and answer.by_spot and answer.means != EITHER:
                return [answer]
        case Phase.DRAW:
            scores = [move for move in legal if isinstance(move, m.Score)]
            return [move for move in scores if not state.components.cards[move.card].defense][:1] or legal
    return legal


def _without_stalling(state: State, legal: Sequence[m.Move]) -> Sequence[m.Move]:
    """Leave out passing, and once the game has dragged on, all but diving and making for a dive."""
    player = state.players[state.turn]
    if state.idle_turns < PATIENCE:
        return [move for move in legal if player.resting or not isinstance(move, m.Rest)] or legal
    if dives := [move for move in legal if isinstance(move, m.Lead)]:
        return dives
    distance = state.components.chart.distance
    adrift = {place: min([away[site] for site in state.tiles]) for place, away in distance.items()}
    nearest = min([adrift[boat.place] for boat in player.boats])
    sailings = [move for move in legal if isinstance(move, m.Sail)]
    closer = [move for move in sailings if any(place and adrift[place] < nearest for place in move.to)]
    return closer or [m.Rest(state.turn)]


class WeighedMove(NamedTuple):
    """A move, with its payment, and how the game looks after it."""

    move: m.Move
    outlook: Outlook

    @property
    def chance(self) -> float:
        """The mover's chance of winning."""
        return self.outlook.chances[self.move.seat]

    @property
    def log_odds(self) -> float:
        return self.outlook.log_odds(self.move.seat)

    @property
    def merit(self) -> tuple[float, float]:
        """What moves are sorted by: the chance of winning, and then the mover's lead in VP."""
        final_vp = self.outlook.final_vp
        lead = final_vp[self.move.seat] - fsum(final_vp) / len(final_vp)
        return round(self.log_odds, DIGITS), round(lead, DIGITS)


class Effort(NamedTuple):
    """How thoroughly a turn is searched."""

    pairs: int  # sailings of both boats that are tried, the likeliest first
    repaid: int  # the best moves, for which other payments are tried
    solves_calls: bool  # a dive that is called or joined is solved, and not left to the network


THOROUGH = Effort(pairs=14, repaid=3, solves_calls=True)
QUICK = Effort(pairs=4, repaid=1, solves_calls=False)


class Search:
    """Weighs the moves of one position, and remembers what it finds."""

    def __init__(self, evaluator: Evaluator, state: State, effort: Effort = THOROUGH) -> None:
        self.evaluator, self.state, self.effort = evaluator, state, effort
        self._weighed: dict[m.Move, WeighedMove] = {}

    def options(self, legal: Sequence[m.Move]) -> list[WeighedMove]:
        """Weigh these moves, best first, each with its best payment. Unlikely sailings may be left out."""
        sailings = [move for move in legal if isinstance(move, m.Sail)]
        others = [self._weigh_unpaid(move) for move in legal if not isinstance(move, m.Sail)]
        options = best_first(others + self._sailings(sailings))
        for number, (move, _) in enumerate(options[: self.effort.repaid]):
            options[number] = best_first(map(self.weigh, with_payments(self.state, move)))[0]
        return best_first(options)

    def weigh(self, move: m.Move) -> WeighedMove:
        """Weigh one move, which names its payment if it takes one."""
        if move not in self._weighed:
            self._weighed[move] = WeighedMove(move, self._outlook(move))
        return self._weighed[move]

    def chances(self) -> Sequence[float]:
        """Return each seat's chance of winning from the position itself."""
        state = self.state
        if (seat := turn.to_move(state)) is None:
            winners = ending(state).winners
            return [(seat in winners) / len(winners) for seat in range(len(state.players))]
        if state.dive:
            return self._played_on.chances
        if state.phase is Phase.ACTION and len(state.cities) < state.rules.cities - 1:
            return self.evaluator.estimate(state).outlook.chances
        # Near the end, too much hangs on the next move.
        return self.options(candidates(state, turn.legal(state, seat)))[0].outlook.chances

    def _weigh_unpaid(self, move: m.Move) -> WeighedMove:
        return self.weigh(with_payments(self.state, move)[0])

    def _outlook(self, move: m.Move) -> Outlook:
        state, evaluator = self.state, self.evaluator
        match move:
            case m.Stop() if state.dive and ends_the_game(state, state.dive.tile):
                return evaluator.if_stopped(state, state.dive)  # a card that is still unplayed comes too late
            case m.Draw() | m.Stop():
                state = settled(state)
                assert state.dive
                if isinstance(move, m.Stop):
                    return evaluator.if_stopped(state, state.dive)
                return evaluator.if_played_on(state, state.dive, at_once=True)
            case m.Score(_, card) if not state.components.cards[card].defense:
                return self._played_on  # which takes it to be scored, and so compares well with a draw
            case m.Refresh():
                return self._refreshed(*outcomes(state, move))
        first, *more = outlooks = [*map(self._position, outcomes(state, move))]
        return mean([(1 / len(outlooks), each) for each in outlooks]) if more else first

    def _position(self, state: State) -> Outlook:
        dive = state.dive
        if dive and (dive.drawn or self.effort.solves_calls or ends_the_game(state, dive.tile)):
            return self._in_a_dive(state)
        return self.evaluator.estimate(state).outlook

    @cached_property
    def _played_on(self) -> Outlook:
        return self._in_a_dive(self.state)

    def _in_a_dive(self, state: State) -> Outlook:
        state = settled(state)
        assert state.dive
        return self.evaluator.if_played_on(state, state.dive)

    def _refreshed(self, state: State) -> Outlook:
        """Average the best of the new cards, over every row that the deck could deal."""
        deck, rows = state.deck, []
        row, worse = min(len(deck), len(state.rules.prices)), len(deck)
        takes = {card: self.evaluator.estimate(hired(state, card)).outlook for card in distinct(deck)}
        for card in sorted(takes, key=lambda card: -takes[card].chances[state.turn]):
            left = worse - deck.count(card)
            rows.append(((comb(worse, row) - comb(left, row)) / comb(len(deck), row), takes[card]))
            worse = left
        return mean(rows)

    def _sailings(self, legal: Sequence[m.Sail]) -> list[WeighedMove]:
        """Weigh each boat's sailings alone, and then the best of them in pairs."""
        if not legal:
            return []
        first, second = self.state.players[self.state.turn].boats
        alike = first == second  # then swapping the boats changes nothing
        ones = best_first(self._weigh_unpaid(move) for move in legal if move.to[1] is None)
        twos = [] if alike else best_first(self._weigh_unpaid(move) for move in legal if move.to[0] is None)
        rank_one, rank_two = _ranks(ones), _ranks(twos or ones)
        pairs = [move for move in legal if all(move.to)]
        if alike:
            pairs = [move for move in pairs if rank_one.get(move.to[0], 1) <= rank_two.get(move.to[1], 1)]
        pairs.sort(key=lambda move: rank_one.get(move.to[0], 1) * rank_two.get(move.to[1], 1))
        return [*ones, *twos, *map(self._weigh_unpaid, pairs[: self.effort.pairs])]


def best_first(options: Iterable[WeighedMove]) -> list[WeighedMove]:
    """Sort weighed moves. Those that tie keep their order."""
    return sorted(options, key=lambda option: option.merit, reverse=True)


def in_contention(options: Sequence[WeighedMove]) -> Sequence[WeighedMove]:
    """Return the sure wins if there are any, or else the moves with a chance, or else them all."""
    wins = [option for option in options if option.chance > 1 - NEVER]
    return wins or [option for option in options if option.chance > 0] or options


def _ranks(options: Sequence[WeighedMove]) -> dict[str | None, int]:
    """Number the places where these sailings of one boat end, from 1."""
    moves = [option.move for option in options if isinstance(option.move, m.Sail)]
    return {move.to[0] or move.to[1]: rank for rank, move in enumerate(moves, 1)}
