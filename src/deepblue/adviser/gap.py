"""Splitting the gap between two moves into what this dive pays, the chart and the crews.

The evaluator judges mixtures of the two positions that the moves lead to. Each part is its average effect
over the orders of swapping (its Shapley value), so the parts sum to the gap.
"""

from dataclasses import replace
from functools import cache, lru_cache
from itertools import permutations, product
from statistics import fmean
from typing import NamedTuple

import numpy as np

from deepblue.adviser.evaluator import Estimate, Evaluator, Outlook, trained
from deepblue.adviser.features import features_of
from deepblue.adviser.guess import hashable
from deepblue.adviser.ranking import RankedMove
from deepblue.adviser.search import Search, outcomes, settled
from deepblue.adviser.tree import Floats
from deepblue.engine import moves as m
from deepblue.engine.collect import clear_dive, ends_the_game
from deepblue.engine.state import Dive, Phase, State

UNDER_WATER = (Phase.DRAW, Phase.HAZARD)
ROUNDING = 1e-4  # VP


class GivesUp(NamedTuple):
    """The VP that a move loses to another on each count. A negative figure is a gain."""

    dive: float  # what this dive pays each seat
    chart: float  # where the boats are, and which tiles and cities are left
    crew: float  # hands, rest piles, tokens, the market and the bag


class Result(NamedTuple):
    """Where a move leads, once any dive that it calls or answers is over."""

    move: m.Move
    states: list[State]  # about as likely as each other, and without the dive's VP
    dive: Dive | None  # after the usual answers to its rush
    pay: list[float]  # what that dive pays each seat, on average
    ends_the_game: bool = False

    @property
    def state(self) -> State:
        """One of the positions. They differ only in the cards that a Rest brings back."""
        return self.states[0]


@lru_cache(maxsize=64)
def result_of(state: State, move: m.Move) -> Result:
    """Work out where a move above water leads. The state must be hashable."""
    states = outcomes(state, move)
    if isinstance(move, m.Refresh):
        states = [states[0].next_turn()]
    if not states[0].dive:
        return Result(move, states, None, [0.0] * len(state.players))
    called = settled(states[0])
    dive = called.dive
    assert dive
    if is_last := ends_the_game(called, dive.tile):  # a forecast will do, and the search would be long
        pay = np.subtract(features_of(called).counted, [player.chest for player in called.players])
    else:
        evaluator = _with_free_cards(trained(state))
        pay = _paid(evaluator, called, evaluator.if_played_on(called, dive))
    return Result(move, [clear_dive(called, dive)], dive, pay.tolist(), is_last)


@lru_cache(maxsize=64)
def split(search: Search, first: RankedMove, second: RankedMove) -> GivesUp | None:
    """Split what the second move loses to the first, or return None if the figures do not apply.

    They do not under water, beside the last dive, or where a rule of thumb has set a move's loss.
    """
    state, seat = search.state, first.move.seat
    if state.phase in UNDER_WATER or first.loss is None or second.loss is None:
        return None
    results = result_of(state, first.move), result_of(state, second.move)
    if any(result.ends_the_game for result in results):
        return None
    now = clear_dive(state, state.dive) if state.dive else state
    certainty = _estimate(hashable(now)).certainty[seat]
    parts = GivesUp(*[part / certainty for part in _effects(search, results)])
    return parts if abs(sum(parts) - (second.loss - first.loss)) < ROUNDING else None


def _effects(search: Search, results: tuple[Result, Result]) -> list[float]:
    """Return what each part of the first result adds to the log of the mover's odds, beside the second's."""
    seat, spent = results[0].move.seat, [_cards_spent(search, result) for result in results]
    values = {}  # by the result that each of the three parts comes from
    for chart, crew in product((0, 1), repeat=2):
        estimates = [_estimate(_mixed(results[chart].state, each)) for each in results[crew].states]
        more_vp = np.transpose([result.pay - spent[crew] for result in results])
        chances = np.mean([each.chances(more_vp) for each in estimates], axis=0)
        for dive in (0, 1):
            values[dive, chart, crew] = Outlook(chances[:, dive].tolist(), ()).log_odds(seat)
    effects = [_average_effect(values, part) for part in range(3)]
    # Averages leave out the luck of a dive, and the pick of a refresh. The ranking has both.
    for side, sign in enumerate((1, -1)):
        left_out = search.weigh(results[side].move).log_odds - values[side, side, side]
        effects[GivesUp._fields.index("dive" if results[side].dive else "crew")] += sign * left_out
    return effects


def _average_effect(values: dict[tuple[int, int, int], float], part: int) -> float:
    """Return what swapping one part costs, on average over the orders of swapping all three."""

    def value(swapped: tuple[int, ...]) -> float:
        return values[0 in swapped, 1 in swapped, 2 in swapped]

    earlier = [order[: order.index(part)] for order in permutations(range(3))]
    return fmean([value(swapped) - value((*swapped, part)) for swapped in earlier])


def _mixed(chart: State, crews: State) -> State:
    """Return a position with the chart of one and the crews of another."""
    players = [each.with_boats(other.boats) for each, other in zip(crews.players, chart.players, strict=True)]
    mixed = chart._replace(players=tuple(players), market=crews.market, bag=crews.bag, supply=crews.supply)
    return hashable(mixed)


def _cards_spent(search: Search, result: Result) -> Floats:
    """Return the VP that the ranking charges each seat for the cards that a dive uses."""
    if not result.dive:
        return np.zeros(len(result.pay))
    called = settled(outcomes(search.state, result.move)[0])
    return np.asarray(result.pay - _paid(search.evaluator, called, search.weigh(result.move).outlook))


def _paid(evaluator: Evaluator, called: State, outlook: Outlook) -> Floats:
    """Return how much of each seat's final VP comes from the dive that has been called."""
    assert called.dive
    return np.asarray(np.subtract(outlook.final_vp, evaluator.aftermath(called, called.dive).final_vp))


@cache
def _with_free_cards(evaluator: Evaluator) -> Evaluator:
    return replace(evaluator, charges_for_cards=False)


@lru_cache(maxsize=64)
def _estimate(state: State) -> Estimate:
    return trained(state).estimate(state)
