"""The search through the gems that can come: the leader's best choices, and the endings that they lead to."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from deepblue.games.deep_blue.dives.boards import Flags, Floats, Ints
from deepblue.games.deep_blue.dives.kits import UP
from deepblue.games.deep_blue.dives.stakes import Stakes
from deepblue.games.deep_blue.dives.tree import Draws, Limit, Payoff, Tree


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
