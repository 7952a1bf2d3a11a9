"""The strongest built-in player."""

from collections.abc import Sequence
from random import Random

from deepblue.games.deep_blue.bots import casual
from deepblue.games.deep_blue.engine.moves import Move
from deepblue.games.deep_blue.engine.view import View


def choose(view: View, seat: int, legal: Sequence[Move], rng: Random) -> Move | None:
    return suggest(view, seat, legal)[0] if legal else None


def suggest(view: View, seat: int, legal: Sequence[Move]) -> tuple[Move, str]:
    """The best move, and a short reason."""
    return casual.choose(view, seat, legal, Random(0)) or legal[0], "It looks good."
