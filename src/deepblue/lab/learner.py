"""The expert's two networks as numpy arrays, and the gradient steps that improve them."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deepblue.adviser.evaluator import WEIGHT_SCALE

Array = NDArray[np.floating]
SEATS = 5  # every position is padded to this many
TRACE = 0.5  # how much of a later surprise is blamed on each earlier position; more brings in too much luck
HORIZON = 7  # positions; beyond it, next to nothing is
WEIGHT_DECAY = 0.2  # toward the weights that the run began with
WINS_WEIGHT = 5  # against the VP, whose errors are that much larger
RESTRAINT = 0.002  # on the main network's corrections, so that they stay small where few games go
ANCHORING = 0.002  # only differences between seats count, so this keeps their mean from drifting
AVERAGING = 0.998  # the weights that play are a running average, which smooths out the steps' noise


class Examples(NamedTuple):
    """Positions from self-play. The first axis is the position, and the second the seat."""

    seated: Array  # 1 for a seat, and 0 for padding
    inputs: Array
    stages: Array
    counted: Array  # in units of a usual dive, like the next
    gained: Array  # until the game's next position, by average luck and best play
    goes_on: Array  # 0 in the last position of a game
    won: Array  # the same for the chance of winning, and in the last position the whole of it


def joined(parts: Sequence[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


class Layers:
    """A `Network` that can be trained. Each layer's last row holds its biases."""

    def __init__(self, weights: Sequence[Array]) -> None:
        self.weights = list(weights)

    @classmethod
    def untrained(cls, sizes: Sequence[int], rng: np.random.Generator) -> "Layers":
        """Start with random hidden layers and an output of zero."""
        weights = []
        for number, (below, units) in enumerate(pairwise(sizes)):
            inputs = 2 * below if number == 1 else below
            weights.append(rng.normal(0, inputs**-0.5, (inputs + 1, units)).astype(np.float32))
        weights[-1][:] = 0
        return cls(weights)

    def __call__(self, seats: Sequence[Sequence[float]]) -> list[list[float]]:
        values = self.forward(np.array(seats, np.float32), _rivals_at_a_table_of(len(seats)))
        outputs: list[list[float]] = values[-1].tolist()
        return outputs

    def forward(self, inputs: Array, rivals: Array) -> list[Array]:
        """Return what goes into each layer, and then the outputs, with a row for each seat."""
        values = [inputs.reshape(-1, inputs.shape[-1]).astype(np.float32, copy=False)]
        *hidden, last = self.weights
        for number, layer in enumerate(hidden):
            units = np.maximum(values[-1] @ layer[:-1] + layer[-1], 0)
            values.append(units if number else np.concatenate([units, _mean_of(rivals, units)], 1))
        return [*values, values[-1] @ last[:-1] + last[-1]]

    def gradients(self, values: Sequence[Array], rivals: Array, errors: Array) -> list[Array]:
        """Return the gradient of each layer, given that of the outputs."""
        found: list[Array] = []
        for number, layer in reversed(list(enumerate(self.weights))):
            below = values[number]
            found.insert(0, np.vstack([below.T @ errors, errors.sum(0)]))
            if number:
                errors = (errors @ layer[:-1].T) * (below > 0)
            if number == 1:
                own, others = np.hsplit(errors, 2)
                errors = (own + _mean_of(rivals, others)) * (np.hsplit(below, 2)[0] > 0)
        return found

    def as_whole_numbers(self) -> list[list[list[int]]]:
        return [np.rint(layer * WEIGHT_SCALE).astype(int).tolist() for layer in self.weights]


class _Answer(NamedTuple):
    """What the networks make of a batch."""

    main: list[Array]  # as `Layers.forward` gives them
    stage: list[Array]
    future_vp: Array
    lead: Array  # in log odds
    chances: Array


class Learner:
    """Improves both networks with the Adam method."""

    def __init__(self, main: Layers, stage: Layers) -> None:
        self.main, self.stage, self.steps = main, stage, 0
        self.weights = main.weights + stage.weights
        self.first_weights = [layer.copy() for layer in self.weights]
        self.averages = [layer.copy() for layer in self.weights]
        self.momentum = [np.zeros_like(layer) for layer in self.weights]
        self.variance = [np.zeros_like(layer) for layer in self.weights]

    def averaged(self) -> tuple[Layers, Layers]:
        split = len(self.main.weights)
        return Layers(self.averages[:split]), Layers(self.averages[split:])

    def targets(self, games: Examples) -> Array:
        """Return the future VP and the chances to aim for in these games, by the TD(lambda) method."""
        games = Examples(*[column.astype(np.float32) for column in games])
        answer = self._answer(games)
        said = np.stack([_centered(answer.future_vp, games.seated), answer.chances], 1)
        goes_on = games.goes_on[:, None]
        later = surprise = np.stack([games.gained, games.won], 1) + goes_on * np.roll(said, -1, 0) - said
        for _ in range(HORIZON):
            later = surprise + TRACE * goes_on * np.roll(later, -1, 0)
        return np.asarray(said + later, np.float32)

    def step(self, batch: Examples, targets: Array, rate: float) -> None:
        """Learn from one batch."""
        seated, count, rivals = batch.seated, len(batch.seated), rivals_of(batch.seated)
        main, stage, future_vp, lead, chances = self._answer(batch)
        errors = _centered(future_vp - targets[:, 0], seated)
        of_vp = errors.clip(-2, 2) + ANCHORING * (future_vp * seated - _centered(future_vp, seated))
        wins = np.maximum(targets[:, 1], 1e-4 * seated)  # a correction can overshoot, and no odds reach 0
        surprise = WINS_WEIGHT * (chances - wins / wins.sum(1, keepdims=True))  # the cross-entropy's slope
        of_odds = np.stack([surprise * lead, surprise], -1).reshape(-1, 2)
        restraint = RESTRAINT * main[-1][:, 1:] * seated.reshape(-1, 1)
        slopes = np.column_stack([of_vp.ravel(), of_odds + restraint])
        gradients = self.main.gradients(main, rivals, slopes / count)
        self._apply(gradients + self.stage.gradients(stage, rivals, of_odds / count), rate)

    def _answer(self, batch: Examples) -> _Answer:
        """Run both networks, and combine their outputs as `Estimate.chances` does."""
        seated, rivals = batch.seated, rivals_of(batch.seated)
        main, stage = self.main.forward(batch.inputs, rivals), self.stage.forward(batch.stages, rivals)
        future_vp = main[-1][:, 0].reshape(seated.shape)
        certainty, edge = (main[-1][:, 1:] + stage[-1]).T.reshape(2, *seated.shape)
        lead = _centered(batch.counted + future_vp, seated) * np.exp(certainty * seated)
        logs = np.where(seated > 0, lead + edge, -np.inf)
        odds = np.exp(logs - logs.max(1, keepdims=True))
        return _Answer(main, stage, future_vp, lead, odds / odds.sum(1, keepdims=True))

    def _apply(self, gradients: Sequence[Array], rate: float) -> None:
        self.steps += 1
        kept = min(AVERAGING, self.steps / (self.steps + 10))
        for layer, first, average, momentum, variance, gradient in zip(
            self.weights,
            self.first_weights,
            self.averages,
            self.momentum,
            self.variance,
            gradients,
            strict=True,
        ):
            momentum += 0.1 * (gradient - momentum)
            variance += 0.002 * (gradient**2 - variance)
            layer -= rate * (
                momentum / (np.sqrt(variance / (1 - 0.998**self.steps)) + 1e-6)
                + WEIGHT_DECAY * (layer - first)
            )
            average += (1 - kept) * (layer - average)


def rivals_of(seated: Array) -> Array:
    """Return a matrix for each position, which gives each seat the mean of its rivals' values."""
    pairs = seated[:, :, None] * seated[:, None, :] * (1 - np.eye(seated.shape[1]))
    return np.asarray(pairs / (seated.sum(1) - 1)[:, None, None], np.float32)


@cache
def _rivals_at_a_table_of(seats: int) -> Array:
    return rivals_of(np.ones((1, seats)))


def _mean_of(rivals: Array, rows: Array) -> Array:
    return (rivals @ rows.reshape(len(rivals), -1, rows.shape[-1])).reshape(rows.shape)


def _centered(values: Array, seated: Array) -> Array:
    """Subtract the mean of each position's seats."""
    par = (values * seated).sum(1, keepdims=True) / seated.sum(1, keepdims=True)
    return np.asarray((values - par) * seated, np.float32)
