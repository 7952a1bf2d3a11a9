"""The expert's two networks as numpy arrays, and the gradient steps that improve them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deepblue.games.deep_blue.bots.expert.network import WEIGHT_SCALE

Array = NDArray[np.float32]
SEATS = 5  # every position is padded to this many
WEIGHT_DECAY = 0.02
ANCHORING = 0.002  # only differences between seats count, so this keeps their mean from drifting
AVERAGING = 0.998  # the weights that play are a running average, which smooths out the steps' noise


class Examples(NamedTuple):
    """Positions from self-play. The first axis is the position, and the second the seat."""

    seated: Array  # 1 for a seat, and 0 for padding
    inputs: Array
    stages: Array
    counted: Array  # in units of a usual dive, like the next
    future_vp: Array  # what the first network should have said
    won: Array


class Layers:
    """A network that can be trained. Each layer's last row holds its biases."""

    def __init__(self, weights: Sequence[Array]) -> None:
        self.weights = list(weights)

    @classmethod
    def untrained(cls, sizes: Sequence[int], rng: np.random.Generator) -> "Layers":
        """Start with random hidden layers and an output of zero."""
        weights = [rng.normal(0, inputs**-0.5, (inputs + 1, units)) for inputs, units in pairwise(sizes)]
        weights[-1][:] = 0
        return cls([layer.astype(np.float32) for layer in weights])

    def __call__(self, batch: Sequence[Sequence[float]]) -> list[list[float]]:
        outputs: list[list[float]] = self.forward(np.array(batch, np.float32))[-1].tolist()
        return outputs

    def forward(self, inputs: Array) -> list[Array]:
        """Return the inputs, and then the values of each layer."""
        values = [inputs]
        for layer in self.weights:
            units = values[-1] @ layer[:-1] + layer[-1]
            values.append(units if layer is self.weights[-1] else np.maximum(units, 0))
        return values

    def gradients(self, values: Sequence[Array], errors: Array) -> list[Array]:
        """Return the gradient of each layer, given that of the outputs."""
        found: list[Array] = []
        for layer, below in zip(self.weights[::-1], values[-2::-1], strict=True):
            found.insert(0, np.vstack([below.T @ errors, errors.sum(0)]))
            if layer is not self.weights[0]:
                errors = np.where(below > 0, errors @ layer[:-1].T, 0)
        return found

    def as_whole_numbers(self) -> list[list[list[int]]]:
        return [np.rint(layer * WEIGHT_SCALE).astype(int).tolist() for layer in self.weights]


class Learner:
    """Improves both networks with the Adam method."""

    def __init__(self, future_vp: Layers, stage: Layers) -> None:
        self.future_vp, self.stage, self.steps = future_vp, stage, 0
        self.weights = future_vp.weights + stage.weights
        self.averages = [layer.copy() for layer in self.weights]
        self.momentum = [np.zeros_like(layer) for layer in self.weights]
        self.variance = [np.zeros_like(layer) for layer in self.weights]

    def averaged(self) -> tuple[Layers, Layers]:
        split = len(self.future_vp.weights)
        return Layers(self.averages[:split]), Layers(self.averages[split:])

    def step(self, batch: Examples, rate: float) -> float:
        """Learn from one batch, and return the mean squared error of its future VP."""
        seated, count = batch.seated, len(batch.seated)

        def centered(values: Array) -> Array:
            par = (values * seated).sum(1, keepdims=True) / seated.sum(1, keepdims=True)
            return np.asarray((values - par) * seated, np.float32)

        values = self.future_vp.forward(batch.inputs.reshape(count * SEATS, -1).astype(np.float32))
        future_vp = values[-1].reshape(count, SEATS)
        errors = centered(future_vp - batch.future_vp)
        slopes = errors.clip(-2, 2) + ANCHORING * (future_vp * seated - centered(future_vp))
        gradients = self.future_vp.gradients(values, slopes.reshape(-1, 1) / count)

        # The chances are a softmax, as in `Estimate.chances`, and their loss is the cross-entropy.
        values = self.stage.forward(batch.stages.reshape(count * SEATS, -1).astype(np.float32))
        certainty, edge = values[-1].T.reshape(2, count, SEATS)
        lead = centered(batch.counted + future_vp) * np.exp(certainty)
        logs = np.where(seated > 0, lead + edge, -np.inf)
        odds = np.exp(logs - logs.max(1, keepdims=True))
        surprise = odds / odds.sum(1, keepdims=True) - batch.won
        gradients += self.stage.gradients(
            values, np.stack([surprise * lead, surprise], -1).reshape(-1, 2) / count
        )

        self._apply(gradients, rate)
        return float((errors**2).sum() / seated.sum())

    def _apply(self, gradients: Sequence[Array], rate: float) -> None:
        self.steps += 1
        kept = min(AVERAGING, self.steps / (self.steps + 10))
        for layer, average, momentum, variance, gradient in zip(
            self.weights, self.averages, self.momentum, self.variance, gradients, strict=True
        ):
            momentum += 0.1 * (gradient - momentum)
            variance += 0.002 * (gradient**2 - variance)
            layer -= rate * (
                momentum / (np.sqrt(variance / (1 - 0.998**self.steps)) + 1e-6) + WEIGHT_DECAY * layer
            )
            average += (1 - kept) * (layer - average)
