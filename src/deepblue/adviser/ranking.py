"""The one ranking of a seat's moves, which the expert, hints, the coach, the review and puzzles all read."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import exp, log
from random import Random
from typing import NamedTuple

from deepblue.adviser.endgame import sensible
from deepblue.adviser.evaluator import trained
from deepblue.adviser.features import Features
from deepblue.adviser.guess import hashable, likely_state
from deepblue.adviser.search import Search, WeighedMove, best_first, candidates, outcomes
from deepblue.core.piles import minus, plus
from deepblue.core.rules import Grade
from deepblue.engine import moves as m
from deepblue.engine import turn
from deepblue.engine.collect import clear_dive, ends_the_game
from deepblue.engine.events import Event, Paid
from deepblue.engine.moves import PaidMove, Rush, Sail, unpaid
from deepblue.engine.pay import default_payment
from deepblue.engine.pieces import TOKEN
from deepblue.engine.state import Phase, State
from deepblue.engine.view import View

NEED_NO_CARD = (m.Take, m.Anchor, m.Rush, m.Stay, m.Draw, m.Stop)
# The least loss of a good move, an inaccuracy and a mistake. docs/performance.md says how they were chosen.
FOR_ACTIONS = (0.02, 0.4, 1.15)  # in usual dives. The network judges these more coarsely than the next
FOR_OTHER_CHOICES = (0.005, 0.1, 0.25)
IN_THE_LAST_DIVE = (1e-6, 0.01, 0.04)  # of the chance of winning
RICH_CREW = 2.2  # the usual dives that a crew adds to a dive, beyond which the limit of a mistake grows too
MISTAKE_SIZE = 10  # the size at which a mistake begins, whatever the kind of choice
SURE = log(99)  # the log of the odds that a sure win counts as, beside the estimates for other moves


class RankedMove(NamedTuple):
    """One of a seat's moves, with its payment, measured against the first of the ranking."""

    move: m.Move
    chance: float  # of winning, for its player
    loss: float | None  # the VP that would make up for choosing it; None where only winning counts
    grade: Grade
    is_rough: bool = False  # it, or the first, rests on a dive that was too big for the usual search
    size: int = 0  # what it gave up, on the one scale that grades follow in every position


class Judgment(NamedTuple):
    """A move that was chosen, beside the first of the ranking."""

    best: RankedMove
    played: RankedMove

    @property
    def cost(self) -> float:
        """The chance of winning that the move gave up."""
        return self.best.chance - self.played.chance

    @property
    def is_mistake(self) -> bool:
        return self.played.grade is Grade.MISTAKE


def choose(view: View, seat: int, legal: Sequence[m.Move], rng: Random) -> m.Move | None:
    """The expert, which plays the first move of the ranking without weighing those that cannot come first."""
    if not legal:
        return None
    search = search_of(view, seat)
    first, *more = moves = candidates(search.state, sensible(_own(view, seat), legal))
    return search.options(moves)[0].move if more or isinstance(first, PaidMove) else first


def rank(view: View, seat: int) -> list[RankedMove]:
    """Rank a seat's moves, best first, by what that seat knows. Alike and unlikely sailings are left out.

    If the view does not tell the seat's whole hand, only the moves that need no card are ranked, so that the
    answer gives nothing away.
    """
    search = search_of(view, seat)
    legal = turn.legal(search.state, seat)
    if is_guessed := _is_guessed(view, seat):
        legal = [move for move in legal if isinstance(move, NEED_NO_CARD)]
    if not legal:
        return []
    moves = legal if is_guessed else candidates(search.state, sensible(_own(view, seat), legal))
    first, *rest = search.options(moves)
    allowed = set(moves)
    rest += search.options([move for move in legal if move not in allowed])
    scale = _Scale(search, first)
    return sorted(map(scale.ranked, [first, *best_first(rest)]), key=lambda each: each.size)


def judge(view: View, move: m.Move) -> Judgment | None:
    """Compare a move with the first of the ranking, or return None if the view leaves no choice to judge."""
    ranking = rank(view, move.seat)
    if _is_guessed(view, move.seat) and (len(ranking) < 2 or not isinstance(move, NEED_NO_CARD)):
        return None
    search = search_of(view, move.seat)
    scale = _Scale(search, search.weigh(ranking[0].move))
    return Judgment(ranking[0], scale.ranked(search.weigh(_with_default_payment(search.state, move))))


def win_chances(view: View) -> Sequence[float]:
    """Return each seat's chance of winning, from what the view shows."""
    return _search(likely_state(view)).chances()


def chances_before_luck(view: View, move: m.Move, events: Sequence[Event]) -> Sequence[float] | None:
    """Return the chances once a move is chosen but before the bag, deck or tiles answer it.

    Returns None for a Rest, whose luck is its player's secret.
    """
    if isinstance(move, m.Rest):
        return None
    state = likely_state(view)
    if isinstance(move, PaidMove) and isinstance(paid := events[0], Paid):
        # The payment shows that these cards were in hand, whatever the table had guessed.
        player = state.players[move.seat]
        shown = minus(minus(paid.payment, [TOKEN] * player.tokens), player.hand)
        player = player._replace(hand=plus(player.hand, shown), resting=minus(player.resting, shown))
        state, move = state.with_player(move.seat, player), replace(move, payment=paid.payment)
    if isinstance(move, m.Hire | m.Take):
        # Near the end, `win_chances` looks a move ahead. What it finds there must not count as luck.
        return _search(outcomes(state, move)[0]).chances()
    return _search(state).weigh(move).outlook.chances


def search_of(view: View, seat: int) -> Search:
    """Return the search of a position as one seat knows it, even if the view shows other hands too."""
    return _search(likely_state(_own(view, seat)))


def _own(view: View, seat: int) -> View:
    return view._replace(secrets={seat: view.secrets[seat]} if seat in view.secrets else {})


def _search(state: State) -> Search:
    return _remembered_search(hashable(state))


@lru_cache(maxsize=600)  # about two games
def _remembered_search(state: State) -> Search:
    return Search(trained(state), state)


class _Scale:
    """Puts what a move gives up against the first on a scale that means the same whoever leads.

    That is the VP that would make up for it. In the last dive, where only winning counts, it is the chance.
    """

    def __init__(self, search: Search, first: WeighedMove) -> None:
        self._first, self._state = first, (state := search.state)
        self._is_last_dive = bool(state.dive and ends_the_game(state, state.dive.tile))
        self._limits: Sequence[float] = IN_THE_LAST_DIVE
        if not self._is_last_dive:
            self._estimate = search.evaluator.estimate(clear_dive(state, state.dive) if state.dive else state)
            self._limits = _limits(state.phase, self._estimate.features)

    def ranked(self, option: WeighedMove) -> RankedMove:
        """Grade a move. One that the expert's rules of thumb put after the first counts as no better.

        A turn thrown away counts as a mistake at least, and its chance is lowered to match.
        """
        first, chance, loss = self._first, min(option.chance, self._first.chance), None
        if not self._is_last_dive:
            # Certainty has endless odds. Its bounds are the same for every move, so grades follow chances.
            best = min(first.log_odds, SURE) if self._ends_the_game(first.move) else first.log_odds
            certainty = self._estimate.certainty[option.move.seat]
            loss = max(0, best - max(option.log_odds, min(best, 0) - SURE)) / certainty
            if wastes_the_turn(self._state, option.move) and option.move != first.move:
                loss = max(loss, self._limits[-1])
                chance = min(chance, 1 / (1 + exp(self._limits[-1] * certainty - best)))
        given_up = first.chance - chance if loss is None else loss
        grade = list(Grade)[sum([given_up >= limit for limit in self._limits])]
        size = int(MISTAKE_SIZE * (given_up / self._limits[-1]))
        is_rough = option.outlook.is_rough or first.outlook.is_rough
        return RankedMove(option.move, chance, loss, grade, is_rough, size)

    def _ends_the_game(self, move: m.Move) -> bool:
        return isinstance(move, m.Lead) and ends_the_game(self._state, self._state.tiles[move.site])


def _limits(phase: Phase, features: Features) -> list[float]:
    """Return the least loss of each grade, in VP."""
    *lesser, mistake = FOR_ACTIONS if phase is Phase.ACTION else FOR_OTHER_CHOICES
    widening = max(1, features.seats[0].table.mean_crew_pay / RICH_CREW)
    return [features.unit * limit for limit in (*lesser, mistake * widening)]


def wastes_the_turn(state: State, move: m.Move) -> bool:
    """Return whether a move is a Rest with no card to bring back."""
    return isinstance(move, m.Rest) and not state.players[move.seat].resting


def _is_guessed(view: View, seat: int) -> bool:
    return len(view.known_cards(seat)[0]) < view.players[seat].hand_size


def _with_default_payment(state: State, move: m.Move) -> m.Move:
    """Fill in the payment that the rules would choose, where the search might choose a better one."""
    if not isinstance(move, PaidMove) or move.payment is not None:
        return move
    player = state.players[move.seat]
    payment = default_payment(state.components, player.hand, player.tokens, *turn.price_of(state, move))
    return replace(move, payment=payment)


def are_alike(view: View, one: m.Move, other: m.Move) -> bool:
    """Return whether two moves share a destination or a rushing boat, or differ only in the payment."""
    match one, other:
        case Sail(to=ends), Sail(to=other_ends):
            return any(end and end in other_ends for end in ends)
        case Rush(seat, numbers), Rush(_, other_numbers):
            boats = view.players[seat].boats
            return any(boats[n] == boats[other_n] for n in numbers for other_n in other_numbers)
    return unpaid(one) == unpaid(other)
