"""Whether a puzzle's answer stands clear: in the adviser's ranking, and under a much deeper search."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import combinations
from math import log
from statistics import fmean
from typing import NamedTuple

from deepblue.core.judgment import RankedMove
from deepblue.core.luck import Luck
from deepblue.core.piles import plus
from deepblue.games.deep_blue import bots
from deepblue.games.deep_blue.bots.expert.evaluator import Evaluator, trained
from deepblue.games.deep_blue.bots.expert.guess import hashable
from deepblue.games.deep_blue.bots.expert.policy import candidates
from deepblue.games.deep_blue.bots.expert.search import QUICK, Effort, Search, best_first
from deepblue.games.deep_blue.dives.tree import Limit
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine import turn
from deepblue.games.deep_blue.engine.moves import unpaid
from deepblue.games.deep_blue.engine.pieces import TOKEN
from deepblue.games.deep_blue.engine.state import Phase, State
from deepblue.learning.deep_blue.puzzles.position import Game, open_view
from deepblue.learning.deep_blue.puzzles.puzzle import RIGHT, graded

EXHAUSTIVE = Effort(pairs=sys.maxsize, repaid=sys.maxsize, solves_calls=True)
RIVALS, PLAYOUTS = 3, 8  # the other moves that are played out, and how many times each
NEVER = 1e-9  # a chance that counts as none
WIDE_GAP = 0.2  # in the log of the odds of winning


class Choice(NamedTuple):
    """The first move of a ranking, and the best of those that really differ from it."""

    answer: RankedMove[m.Move]
    rival: RankedMove[m.Move]
    goal: str | None  # of a sailing: the place that matters

    @property
    def margin(self) -> float:
        """What the rival gives up: VP, or in the last dive, percentage points of the chance of winning."""
        return 100 * (self.answer.chance - self.rival.chance) if self.rival.loss is None else self.rival.loss


def choice_in(state: State, ranking: Sequence[RankedMove[m.Move]]) -> Choice | None:
    """Return the choice that a position poses, or None if all its moves are alike."""
    first, choices = ranking[0], []
    for goal in filter(None, first.move.to) if isinstance(first.move, m.Sail) else [None]:
        if others := [each for each in ranking if not _is_alike(state, first.move, each.move, goal)]:
            choices.append(Choice(first, max(others, key=lambda each: each.chance), goal))
    return max(choices, key=lambda choice: choice.margin, default=None)


def _is_alike(state: State, answer: m.Move, other: m.Move, goal: str | None) -> bool:
    """Return whether two moves are one idea: they sail to the same goal, or differ in a payment or twin."""
    if isinstance(other, m.Sail):
        return goal is not None and goal in other.to
    if isinstance(answer, m.Rush) and isinstance(other, m.Rush):
        boats = state.players[answer.seat].boats
        return [boats[n] for n in answer.boats] == [boats[n] for n in other.boats]
    return unpaid(answer) == unpaid(other)


def fault_in(game: Game, answer: m.Move, deeply: bool) -> str:
    """Say what is wrong with the answer to a position, if anything is."""
    view = open_view(game.state)
    choice = choice_in(game.state, bots.rank(view, answer.seat))
    if not choice or graded(view, answer).grade not in RIGHT:
        return "the adviser prefers another move"
    if graded(view, choice.rival.move).grade in RIGHT:
        return f"the adviser also takes {game.write(choice.rival.move)}"
    return "the deeper search does not bear it out" if deeply and not holds(game, choice) else ""


def holds(game: Game, choice: Choice) -> bool:
    """Return whether a far deeper search than the adviser's also puts the answer well ahead.

    It must find half of the gap that the adviser does, or else a wide one.
    """
    least = min(_gap([choice.answer.chance, choice.rival.chance]) / 2, WIDE_GAP)
    state, answer = game.state, choice.answer.move
    search = Search(_unlimited(trained(state)), state, EXHAUSTIVE)
    options = [option.move for option in search.options(turn.legal(state, answer.seat))]
    rivals = [move for move in options if not _is_alike(state, answer, move, choice.goal)]
    # The best of each kind comes first, or the many sailings would crowd the others out.
    best_of_kind = {type(move): move for move in reversed(rivals)}.values()
    rivals = sorted(rivals, key=lambda move: move not in best_of_kind)[:RIVALS]
    paid = [best_first(map(search.weigh, _every_payment(game, move)))[0] for move in (answer, *rivals)]
    if _gap([option.chance for option in paid]) < least:
        return False
    playouts = (fmean(_played_out(state, move, seed) for seed in range(PLAYOUTS)) for move, _ in paid)
    return bool(state.dive) or _gap(playouts) >= least


def _gap(chances: Iterable[float]) -> float:
    """Return how far the first chance is above the best of the others, in the log of the odds."""
    first, *others = (log((chance + NEVER) / (1 - min(chance, 1) + NEVER)) for chance in chances)
    return first - max(others)


@cache
def _unlimited(evaluator: Evaluator) -> Evaluator:
    return replace(evaluator, limit=Limit(sys.maxsize), last_dive_limit=Limit(sys.maxsize))


def _every_payment(game: Game, move: m.Move) -> Iterator[m.Move]:
    if not isinstance(move, m.PaidMove):
        yield move
        return
    player = game.state.players[move.seat]
    means = plus(player.hand, [TOKEN] * player.tokens)
    for size in range(1, len(means) + 1):
        ways = (replace(move, payment=payment) for payment in dict.fromkeys(combinations(means, size)))
        yield from (way for way in ways if not game.refusal(way))


def _played_out(state: State, move: m.Move, seed: int) -> float:
    """Return the mover's chance of winning after the rivals' replies and the mover's own next move.

    A seed gives every move the same luck. The first dive that is called ends the playout and is solved,
    since its gems would drown the difference between the moves.
    """
    seat = move.seat
    while True:
        state, _ = turn.play(state, move, Luck(seed))
        if state.dive:
            return _solved(hashable(state))[seat]
        best = _playout_search(hashable(state)).options(candidates(state, turn.legal(state, state.turn)))[0]
        if state.turn == seat and state.phase is Phase.ACTION:
            return best.chance
        move = best.move


@lru_cache(maxsize=200)
def _solved(state: State) -> Sequence[float]:
    return Search(trained(state), state).chances()


@lru_cache(maxsize=200)  # playouts share their positions until their luck differs
def _playout_search(state: State) -> Search:
    return Search(trained(state), state, QUICK._replace(solves_calls=True))
