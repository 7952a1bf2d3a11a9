"""Weighing moves: each is tried, and the position that it leads to is judged by the chance of winning."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import comb, fsum
from typing import NamedTuple

from deepblue.core.piles import distinct
from deepblue.games.deep_blue.bots.expert.evaluator import NEVER, Evaluator, Outlook, mean
from deepblue.games.deep_blue.bots.expert.outcomes import hired, outcomes, with_payments
from deepblue.games.deep_blue.bots.expert.policy import candidates
from deepblue.games.deep_blue.bots.expert.usual import settled
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine import turn
from deepblue.games.deep_blue.engine.collect import ending, ends_the_game
from deepblue.games.deep_blue.engine.state import Phase, State

DIGITS = 6  # that count in a comparison. The rest could differ from one machine to another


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
    solves_calls: (
        bool  # a dive that is called or joined is worked out gem by gem, and not left to the network
    )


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
            rows.append(
                ((comb(worse, row) - comb(worse - deck.count(card), row)) / comb(len(deck), row), takes[card])
            )
            worse -= deck.count(card)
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
