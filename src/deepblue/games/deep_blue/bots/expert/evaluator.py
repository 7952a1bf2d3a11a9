"""Each seat's chance of winning from a position."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import exp
from pathlib import Path
from typing import NamedTuple

import numpy as np

from deepblue.core.errors import FileError
from deepblue.core.piles import distinct, minus, plus
from deepblue.files.data import DATA
from deepblue.games.deep_blue.bots.expert.features import Features, features_of
from deepblue.games.deep_blue.bots.expert.guess import hashable
from deepblue.games.deep_blue.bots.expert.inputs import SeatInputs, StageInputs, names_of
from deepblue.games.deep_blue.bots.expert.network import Network
from deepblue.games.deep_blue.dives.boards import Floats
from deepblue.games.deep_blue.dives.payoffs import LastDive, lead
from deepblue.games.deep_blue.dives.solver import solve
from deepblue.games.deep_blue.dives.stakes import Costs, stakes_of
from deepblue.games.deep_blue.dives.tree import Limit, Payoff
from deepblue.games.deep_blue.engine.collect import clear_dive
from deepblue.games.deep_blue.engine.scoring import payout
from deepblue.games.deep_blue.engine.state import Dive, State

WEIGHTS = DATA / "expert.json"
INPUTS = [*names_of(SeatInputs), *[f"stage.{name}" for name in names_of(StageInputs)]]
# How much of a dive is searched. docs/bots.md says what the rest is worth.
IN_A_DIVE, IN_THE_LAST_DIVE = Limit(1500, 2e-5), Limit(8000, 1e-8)

Net = Callable[[Sequence[Sequence[float]]], list[list[float]]]


class Outlook(NamedTuple):
    """How the game looks for each seat."""

    chances: Sequence[float]  # of winning
    final_vp: Sequence[float]  # on average. Only the differences between seats mean anything


class Estimate(NamedTuple):
    """What the networks make of a position. Each list has an entry for each seat."""

    features: Features
    final_vp: list[float]
    certainty: list[float]  # how much one VP of lead adds to the log of the odds
    edge: list[float]  # what being able to end the game adds to it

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


class _Aftermath(NamedTuple):
    """How the VP that a dive pays bear on the game."""

    chances: Callable[[Floats], Floats]
    final_vp: Sequence[float]  # without the dive's
    payoff: Payoff
    limit: Limit


@dataclass(frozen=True, eq=False)
class Evaluator:
    """The two trained networks, and how much of a dive to search."""

    future_vp: Net
    stage: Net
    limit: Limit = IN_A_DIVE
    last_dive_limit: Limit = IN_THE_LAST_DIVE
    charges_for_cards: bool = True

    def estimate(self, state: State) -> Estimate:
        """Judge a position between turns, or one in which a dive has been called and no gem drawn."""
        features = features_of(state)
        unit, future, stages = features.unit, self.future_vp(features.inputs), self.stage(features.stages)
        final_vp = [vp + more * unit for vp, (more,) in zip(features.counted, future, strict=True)]
        return Estimate(features, final_vp, [exp(c) / unit for c, _ in stages], [edge for _, edge in stages])

    def if_stopped(self, state: State, dive: Dive) -> Outlook:
        """Return the outlook if a dive stops before any further card is played."""
        aftermath, seats = (
            _aftermath(self, hashable(clear_dive(state, dive)), dive.leader),
            enumerate(state.players),
        )
        vp = np.array(
            [payout(state.components, dive, seat, player.boats).total for seat, player in seats], float
        )
        return Outlook(aftermath.chances(vp[:, None])[:, 0].tolist(), (vp + aftermath.final_vp).tolist())

    def if_played_on(self, state: State, dive: Dive, at_once: bool = False) -> Outlook:
        """Return the outlook in a dive with no hazard waiting, if its leader plays to win from here.

        With `at_once`, the leader begins with a draw, and does not first play the cards that can score.
        """
        after = hashable(clear_dive(state, dive))
        aftermath, charges = (
            _aftermath(self, after, dive.leader),
            self.charges_for_cards and not _is_over(after),
        )
        costs = [
            _card_costs(self, after, seat) if charges and seat in dive.divers else {}
            for seat in range(len(after.players))
        ]
        stakes = stakes_of(state, dive, costs)
        endings = solve(
            stakes.drawing_at_once() if at_once else stakes, aftermath.payoff, aftermath.limit
        ).endings
        final_vp = np.add(endings.mean(endings.vp), aftermath.final_vp)
        return Outlook(endings.mean(aftermath.chances(endings.vp)), final_vp.tolist())


def _is_over(after: State) -> bool:
    return len(after.cities) >= after.rules.cities


@lru_cache(maxsize=16)
def _aftermath(evaluator: Evaluator, after: State, leader: int) -> _Aftermath:
    """Judge the position that a dive leaves, before its VP are paid."""
    if _is_over(after):
        last, chests = LastDive(after), [player.chest for player in after.players]
        return _Aftermath(last.chances, chests, last.payoff(leader), evaluator.last_dive_limit)
    estimate = _estimate(evaluator, after)
    payoff = Payoff(lambda vp: estimate.chances(vp)[leader])
    return _Aftermath(estimate.chances, estimate.final_vp, payoff, evaluator.limit)


@lru_cache(maxsize=64)
def _card_costs(evaluator: Evaluator, after: State, seat: int) -> Costs:
    """Return the VP that a diver gives up by playing each card, and so not holding it after the dive."""
    player, as_it_is, costs = after.players[seat], _estimate(evaluator, after).final_vp, {}
    for name in distinct(player.hand):
        if (card := after.components.cards[name]).defense or card.scoring:
            spent = player._replace(hand=minus(player.hand, [name]), resting=plus(player.resting, [name]))
            without = evaluator.estimate(after.with_player(seat, spent)).final_vp
            costs[name] = max(0.0, round(float(lead(np.subtract(as_it_is, without), seat)), 2))
    return costs


_estimate = lru_cache(maxsize=16)(Evaluator.estimate)


@cache
def trained(path: Path = WEIGHTS) -> Evaluator:
    """Load the weights that ship with the game, or others."""
    weights = json.loads(path.read_text(encoding="utf-8"))
    if weights.get("inputs") != INPUTS:
        raise FileError(f"{path}: These weights were trained on other inputs.")
    return Evaluator(Network(weights["future_vp"]), Network(weights["stage"]))


def mean(outcomes: Sequence[tuple[float, Outlook]]) -> Outlook:
    """Average some outlooks, each weighted by its chance."""
    weights, outlooks = zip(*outcomes, strict=True)
    return Outlook(*(np.array(outlooks) * np.array(weights)[:, None, None]).sum(0).tolist())
