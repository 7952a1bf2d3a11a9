"""A small neural network that runs on whole numbers, so that every Python gives the same answer.

For speed without numpy, each row of weights is packed into one long integer, 64 bits to a unit. Multiplying
that integer by an input then does the work for every unit of the layer at once.
"""

import struct
from collections.abc import Sequence
from itertools import compress
from operator import mul, sub

INPUT_SCALE, WEIGHT_SCALE = 256.0, 1024  # whole steps to 1.0
_ZERO = 1 << 63  # added to every unit, so that a negative one does not borrow from its neighbor

Matrix = Sequence[Sequence[int]]  # a row for each input, and a last row of biases


class Network:
    """Layers of weights, with the negative values between them set to zero (ReLU).

    Each seat goes through the same layers. The second takes a seat's own units, and then the mean of its
    rivals' units.
    """

    def __init__(self, layers: Sequence[Matrix]) -> None:
        self._layers = []
        self._scale = int(INPUT_SCALE)
        for *rows, biases in layers:
            start = _packed([_ZERO + bias * self._scale for bias in biases])
            self._layers.append((list(map(_packed, rows)), start, struct.Struct(f"<{len(biases)}Q")))
            self._scale *= WEIGHT_SCALE

    def __call__(self, seats: Sequence[Sequence[float]]) -> list[list[float]]:
        """Return the outputs for each seat's inputs."""
        values = [[int(value * INPUT_SCALE) for value in inputs] for inputs in seats]
        for number, (rows, start, layout) in enumerate(self._layers):
            if number == 1:
                values = _with_rivals(values)
            # About half of the values are zero, and skipping them saves as many long additions.
            sums = [sum(map(mul, compress(rows, inputs), filter(None, inputs)), start) for inputs in values]
            outputs = [layout.unpack(packed.to_bytes(layout.size, "little")) for packed in sums]
            values = [[unit - _ZERO if unit > _ZERO else 0 for unit in units] for units in outputs]
        return [[(unit - _ZERO) / self._scale for unit in units] for units in outputs]


def _with_rivals(seats: list[list[int]]) -> list[list[int]]:
    totals, rivals = [*map(sum, zip(*seats, strict=True))], len(seats) - 1
    return [own + [others // rivals for others in map(sub, totals, own)] for own in seats]


def _packed(numbers: Sequence[int]) -> int:
    return sum([number << 64 * place for place, number in enumerate(numbers)])
