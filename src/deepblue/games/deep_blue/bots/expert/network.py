"""A small neural network that runs on whole numbers, so that every Python gives the same answer.

For speed without numpy, each row of weights is packed into one long integer, 64 bits to a unit. Multiplying
that integer by an input then does the work for every unit of the layer at once.
"""

import struct
from collections.abc import Sequence
from operator import mul

INPUT_SCALE, WEIGHT_SCALE = 256.0, 1024  # whole steps to 1.0
_ZERO = 1 << 63  # added to every unit, so that a negative one does not borrow from its neighbor

Matrix = Sequence[Sequence[int]]  # a row for each input, and a last row of biases


class Network:
    """Layers of weights, with the negative values between them set to zero (ReLU)."""

    def __init__(self, layers: Sequence[Matrix]) -> None:
        self._layers = []
        self._scale = int(INPUT_SCALE)
        for *rows, biases in layers:
            start = _packed([_ZERO + bias * self._scale for bias in biases])
            self._layers.append((list(map(_packed, rows)), start, struct.Struct(f"<{len(biases)}Q")))
            self._scale *= WEIGHT_SCALE

    def __call__(self, batch: Sequence[Sequence[float]]) -> list[list[float]]:
        """Return the outputs for each list of inputs."""
        return [self._outputs(inputs) for inputs in batch]

    def _outputs(self, inputs: Sequence[float]) -> list[float]:
        values = [int(value * INPUT_SCALE) for value in inputs]
        for rows, start, layout in self._layers:
            units = layout.unpack(sum(map(mul, rows, values), start).to_bytes(layout.size, "little"))
            values = [unit - _ZERO if unit > _ZERO else 0 for unit in units]
        return [(unit - _ZERO) / self._scale for unit in units]


def _packed(numbers: Sequence[int]) -> int:
    return sum([number << 64 * place for place, number in enumerate(numbers)])
