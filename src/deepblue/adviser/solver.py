"""The search through the gems that can come: what a leader plays for, their best choices, and the endings."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from deepblue.adviser.stakes import Stakes
from deepblue.adviser.tree import UP, Draws, Flags, Floats, Ints, Limit, Payoff, Tree, whole
from deepblue.engine.collect import merit
from deepblue.engine.state import State

A_HAIR = 1e-9  # of the chance of winning: what a VP is worth between choices that win equally often

# The VP of a leader who is the only seat in the stakes.
OWN_VP = Payoff(lambda vp: vp[0])
EXACT_VP = Payoff(lambda vp: whole(vp[0]).astype(object))


def lead_of(seat: int) -> Payoff:
    """Return the payoff of gaining the most VP on the average rival."""
    return Payoff(lambda vp: lead(vp, seat))


def lead(vp: Floats, seat: int) -> Floats:
    """Return a seat's lead over its average rival."""
    return np.asarray((vp[seat] * len(vp) - vp.sum(0)) / (len(vp) - 1))


class LastDive:
    """The dive that ends the game, in which only winning counts."""

    def __init__(self, state: State) -> None:
        merits = [merit(player, 0) for player in state.players]
        self._chests = np.array([[player.chest] for player in state.players])
        self._tie_breaks = np.array([[sorted(merits).index(each)] for each in merits])

    def chances(self, vp: Floats) -> Floats:
        """Return each seat's share of the win, if the dive pays these VP."""
        ranks = self._ranks(vp)
        wins = ranks == ranks.max(0)
        return np.asarray(wins / wins.sum(0))

    def payoff(self, leader: int) -> Payoff:
        """Return the payoff of winning the game."""
        return Payoff(lambda vp: self.chances(vp)[leader] + A_HAIR * lead(vp, leader), self._best_if_up, 0.99)

    def _ranks(self, vp: Floats) -> Ints:
        return np.asarray((self._chests + whole(vp)) * len(vp) + self._tie_breaks + 1)

    def _best_if_up(self, kept: Floats, is_up: Flags) -> Ints:
        """A seat that is out of the dive can still win only if nobody is sure of more."""
        ranks = self._ranks(kept)
        return np.asarray(ranks * (is_up & (ranks == ranks.max(0))))


def solve(stakes: Stakes, payoff: Payoff, limit: Limit | None = None) -> "Solution":
    """Work out a dive in which the leader plays for a payoff. The others always defend and score."""
    return Solution(Tree(stakes, payoff, limit))


class Endings(NamedTuple):
    """The ways that a dive ends."""

    chance: Floats
    vp: Floats  # for each seat
    is_down: Flags  # for each seat

    def mean(self, values: NDArray[Any]) -> list[float]:
        """Average each seat's values over the endings."""
        return [*map(float, (values * self.chance).sum(1))]


class _Choices(NamedTuple):
    """The points of a layer at which the leader draws, and where each handful of gems leads from there."""

    sources: Ints
    targets: Ints
    chances: Floats


class Solution:
    """A dive as it goes if the leader plays for the payoff, or else makes exactly so many `draws`."""

    def __init__(self, tree: Tree, draws: int | None = None) -> None:
        self._tree, self.is_exact, self.is_rough = tree, tree.is_complete, tree.is_rough
        self.vp_now: list[float] = tree.layers[0].vp[:, 0].tolist()  # each seat's, for stopping at once
        self._choices: list[_Choices] = []
        # A value is summed over the `ways` that the later draws can go, so that a whole one stays whole.
        self.ways, values = 1, tree.layers[len(tree.draws[:draws])].worth
        for depth, step in reversed([*enumerate(tree.draws[:draws])]):
            self.ways *= step.all_ways
            targets = _best_targets(step, values)
            drawing, values = (values[targets] * step.ways).sum(0), tree.layers[depth].worth * self.ways
            is_forced = draws is not None or (depth == 0 and tree.stakes.must_draw)
            (on,) = (is_forced | (drawing > values[step.sources])).nonzero()
            values[step.sources[on]] = drawing[on]
            chances = step.ways.take(on, 1) / step.all_ways
            self._choices.insert(0, _Choices(step.sources[on], targets.take(on, 1), chances))
        self.total = values[0]  # the leader's payoff, summed over all the `ways`

    def drawing_exactly(self, draws: int) -> "Solution":
        """Return the same dive for a leader who draws exactly so many more times, unless forced up."""
        return Solution(self._tree, draws)

    @cached_property
    def _visits(self) -> list[Floats]:
        """The chance of coming to each point of each layer."""
        visits = [np.ones(1)]
        for (sources, targets, chances), layer in zip(self._choices, self._tree.layers[1:], strict=False):
            flows = visits[-1][sources] * chances
            visits.append(np.bincount(targets.ravel(), flows.ravel(), len(layer.board)).astype(float))
        return visits

    @cached_property
    def endings(self) -> Endings:
        """The points at which the dive can end, with the chance of each."""
        stops, parts = [visits.copy() for visits in self._visits], []
        for chances, choices in zip(stops, self._choices, strict=False):
            chances[choices.sources] = 0
        for chances, layer in zip(stops, self._tree.layers, strict=False):
            (at,) = chances.nonzero()
            parts.append((chances[at], layer.vp.take(at, 1), layer.kits.take(at, 1) != UP))
        return Endings(*[np.concatenate(part, -1) for part in zip(*parts, strict=True)])

    def draws(self) -> tuple[Floats, Ints, Ints]:
        """Return every draw that can be made: its chance, and the further gems before and after it."""
        layers, parts = self._tree.layers, [(np.zeros(0), np.zeros(0, int), np.zeros(0, int))]
        for depth, (sources, targets, chances) in enumerate(self._choices):
            flows = self._visits[depth][sources] * chances
            at = _, source = flows.nonzero()
            parts.append(
                (flows[at], layers[depth].board[sources[source]], layers[depth + 1].board[targets[at]])
            )
        chance, before, after = map(np.concatenate, zip(*parts, strict=True))
        return chance, self._tree.boards.drawn(before), self._tree.boards.drawn(after)


def _best_targets(draws: Draws, values: NDArray[Any]) -> Ints:
    """Return where each handful leads from each source, if the leader scores and defends in the best way."""
    targets = draws.targets
    if targets.size > draws.ways.size:
        targets = np.take_along_axis(targets, values[targets].argmax(2, keepdims=True), 2)
        by_plan = (values[targets] * draws.ways[:, None]).sum(1, keepdims=True)
        targets = np.take_along_axis(targets, by_plan.argmax(0, keepdims=True), 0)
    return targets[0, :, 0]
