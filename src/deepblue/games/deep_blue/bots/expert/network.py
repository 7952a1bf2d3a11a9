"""A small neural network that runs on whole numbers, so that every machine gives the same answer.

They are held in floats, which numpy multiplies many times as fast, and stay far too small to be rounded.
"""

from collections.abc import Sequence

import numpy as np

INPUT_SCALE, WEIGHT_SCALE = 256, 1024  # whole steps to 1.0

Matrix = Sequence[Sequence[int]]  # a row for each input, and a last row of biases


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
