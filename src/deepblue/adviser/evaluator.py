"""Each seat's chance of winning, from a network that runs on whole numbers so that every machine agrees.

They are held in floats, which numpy multiplies many times as fast, and stay far too small to be rounded.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import exp, fsum, inf, log
from operator import add
from pathlib import Path
from typing import NamedTuple

import numpy as np

from deepblue.adviser.features import Features, features_of
from deepblue.adviser.guess import hashable
from deepblue.adviser.inputs import SeatInputs, names_of
from deepblue.adviser.solver import LastDive, solve
from deepblue.adviser.stakes import Costs, stakes_of
from deepblue.adviser.tree import Floats, Limit, Payoff
from deepblue.core.errors import FileError
from deepblue.core.files import DATA
from deepblue.core.piles import distinct, minus, plus
from deepblue.engine.collect import clear_dive, ends_the_game
from deepblue.engine.scoring import payout
from deepblue.engine.state import Dive, State

INPUT_SCALE, WEIGHT_SCALE = 256, 1024  # whole steps to 1.0

Matrix = Sequence[Sequence[int]]  # a row for each input, and a last row of biases

WEIGHTS = DATA / "expert.json"
WEIGHTS_FOR_TWO = DATA / "expert-for-two.json"  # two players dive alone, which makes it a different game
INPUTS = names_of(SeatInputs)
NEVER = 1e-12  # a chance that counts as none
# How much of a dive is searched. docs/performance.md says what the rest is worth.
IN_A_DIVE, IN_THE_LAST_DIVE = Limit(1500, 2e-5), Limit(8000, 1e-8)

Net = Callable[[Sequence[Sequence[float]]], list[list[float]]]


class Network:
    """Layers of weights, with the negative values between them set to zero (ReLU).

    Each seat goes through the same layers. The second takes a seat's own units, and then the mean of its
    rivals' units.
    """

    def __init__(self, layers: Sequence[Matrix]) -> None:
        self._layers = [
            (np.array(rows) / WEIGHT_SCALE, np.array(biases) * INPUT_SCALE / WEIGHT_SCALE)
            for *rows, biases in layers
        ]

    def __call__(self, seats: Sequence[Sequence[float]]) -> list[list[float]]:
        """Return the outputs for each seat's inputs."""
        values = np.trunc(np.array(seats, float) * INPUT_SCALE)
        *hidden, (last_weights, last_biases) = self._layers
        for number, (weights, biases) in enumerate(hidden):
            values = np.rint(np.maximum(values.dot(weights) + biases, 0))
            if not number:
                values = np.concatenate([values, np.rint((values.sum(0) - values) / (len(values) - 1))], 1)
        outputs: list[list[float]] = ((values.dot(last_weights) + last_biases) / INPUT_SCALE).tolist()
        return outputs


class Outlook(NamedTuple):
    """How the game looks for each seat."""

    chances: Sequence[float]  # of winning
    final_vp: Sequence[float]  # on average. Only the differences between seats mean anything
    is_rough: bool = False  # it rests on a dive that was too big for the usual search

    @property
    def figures(self) -> Floats:
        """The chances and the final VP, as the two rows of an array."""
        return np.array([self.chances, self.final_vp])

    def log_odds(self, seat: int) -> float:
        """Return the logarithm of a seat's odds of winning."""
        others = fsum([chance for other, chance in enumerate(self.chances) if other != seat])
        return log((self.chances[seat] + NEVER) / (others + NEVER))


class Estimate(NamedTuple):
    """What the networks make of a position. Each list has an entry for each seat."""

    features: Features
    final_vp: list[float]
    certainty: list[float]  # how much one VP of lead adds to the log of the odds
    edge: list[float]  # what else adds to it, such as being able to end the game

    @property
    def outlook(self) -> Outlook:
        return Outlook(self.chances(0)[:, 0].tolist(), self.final_vp)

    def chances(self, more_vp: Floats | float) -> Floats:
        """Return each seat's chance of winning, for each column of VP added to the chests."""
        final_vp, certainty, edge = np.array(self[1:])[..., None]
        vp = final_vp + more_vp
        logs = (vp - vp.sum(0) / len(vp)) * certainty + edge
        odds = np.exp(logs - logs.max(0))
        return np.asarray(odds / odds.sum(0))


class Aftermath(NamedTuple):
    """How the VP that a dive pays bear on the game."""

    chances: Callable[[Floats], Floats]
    final_vp: Sequence[float]  # without the dive's
    payoff: Payoff
    limit: Limit

    def outlook(self, vp: Floats, chance: Floats) -> Outlook:
        """Return the outlook if the dive pays each column of VP with these chances."""
        return Outlook(
            (self.chances(vp) * chance).sum(1).tolist(), ((vp * chance).sum(1) + self.final_vp).tolist()
        )


@dataclass(frozen=True, eq=False)
class Evaluator:
    """The two trained networks, and how much of a dive to search."""

    main: Net  # gives each seat its VP still to come, and corrections to the other's answers
    stage: Net  # gives the log of its certainty, and its edge
    limit: Limit = IN_A_DIVE
    last_dive_limit: Limit = IN_THE_LAST_DIVE
    charges_for_cards: bool = True

    def estimate(self, state: State) -> Estimate:
        """Judge a position between turns, or one in which a dive has been called and no gem drawn."""
        features = features_of(state)
        more_vp, *on_odds = zip(*self.main(features.inputs), strict=True)
        on_odds_by_stage, unit = zip(*self.stage(features.stages), strict=True), features.unit
        certainty, edge = ([*map(add, *parts)] for parts in zip(on_odds, on_odds_by_stage, strict=True))
        final_vp = [vp + more * unit for vp, more in zip(features.counted, more_vp, strict=True)]
        return Estimate(features, final_vp, [exp(each) / unit for each in certainty], edge)

    def if_stopped(self, state: State, dive: Dive) -> Outlook:
        """Return the outlook if a dive stops before any further card is played."""
        return self.aftermath(state, dive).outlook(
            np.array(_payouts(state, dive), float)[:, None], np.ones(1)
        )

    def if_played_on(self, state: State, dive: Dive, at_once: bool = False) -> Outlook:
        """Return the outlook in a dive with no hazard waiting, if its leader plays to win from here.

        With `at_once`, the leader begins with a draw, and does not first play the cards that can score.
        """
        after, aftermath = hashable(clear_dive(state, dive)), self.aftermath(state, dive)
        charged = dive.divers if self.charges_for_cards and not ends_the_game(state, dive.tile) else ()
        costs = [
            _card_costs(self, after, seat) if seat in charged else {} for seat in range(len(after.players))
        ]
        stakes = stakes_of(state, dive, costs)
        solution = solve(stakes.drawing_at_once() if at_once else stakes, aftermath.payoff, aftermath.limit)
        outlook = aftermath.outlook(solution.endings.vp, solution.endings.chance)
        return outlook._replace(is_rough=solution.is_rough)

    def aftermath(self, state: State, dive: Dive) -> Aftermath:
        """Judge the position that a dive will leave, whatever it pays."""
        if ends_the_game(state, dive.tile):
            last, so_far = LastDive(state), [player.chest for player in state.players]
            return Aftermath(last.chances, so_far, last.payoff(dive.leader), self.last_dive_limit)
        # The network is asked once, about a likely payout, and its answer is stretched to the others.
        chests = np.array([player.chest for player in state.players])
        paid = np.array(_payouts(state, dive)) if dive.drawn else np.rint(features_of(state).counted) - chests
        after = clear_dive(state, dive)
        players = [
            each._replace(chest=int(vp)) for each, vp in zip(after.players, chests + paid, strict=True)
        ]
        estimate = _estimate(self, hashable(after._replace(players=tuple(players))))
        estimate = estimate._replace(final_vp=(estimate.final_vp - paid).tolist())
        payoff = Payoff(lambda vp: estimate.chances(vp)[dive.leader])
        return Aftermath(estimate.chances, estimate.final_vp, payoff, self.limit)


def _payouts(state: State, dive: Dive) -> list[int]:
    return [payout(state.components, dive, seat, each.boats).total for seat, each in enumerate(state.players)]


@lru_cache(maxsize=64)
def _card_costs(evaluator: Evaluator, after: State, seat: int) -> Costs:
    """Return the VP that a diver gives up by playing each card, and so not holding it after the dive."""
    player, as_it_is, costs = after.players[seat], _estimate(evaluator, after), {}
    for name in distinct(player.hand):
        if (card := after.components.cards[name]).defense or card.scoring:
            spent = player._replace(hand=minus(player.hand, [name]), resting=plus(player.resting, [name]))
            without = evaluator.estimate(after.with_player(seat, spent)).outlook
            drop = as_it_is.outlook.log_odds(seat) - without.log_odds(seat)
            most = inf if card.defense else card.least_vp / 2  # a card that can only score is always played
            costs[name] = min(most, max(0.0, round(drop / as_it_is.certainty[seat], 2)))
    return costs


_estimate = lru_cache(maxsize=16)(Evaluator.estimate)


def trained(state: State) -> Evaluator:
    """Return the evaluator that ships with the game for this number of players."""
    return _load(WEIGHTS_FOR_TWO if len(state.players) == 2 else WEIGHTS)


@cache
def _load(path: Path) -> Evaluator:
    weights = json.loads(path.read_text(encoding="utf-8"))
    if weights.get("inputs") != INPUTS:
        raise FileError(f"{path}: These weights were trained on other inputs.")
    return Evaluator(Network(weights["main"]), Network(weights["stage"]))


def mean(outcomes: Sequence[tuple[float, Outlook]]) -> Outlook:
    """Average some outlooks, each weighted by its chance."""
    weights, outlooks = zip(*outcomes, strict=True)
    figures = np.array([outlook.figures for outlook in outlooks])
    return Outlook(*(figures * np.array(weights)[:, None, None]).sum(0).tolist())
