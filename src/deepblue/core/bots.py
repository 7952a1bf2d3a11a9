"""Asking bots for their moves, and the one bot that can play any game."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from random import Random

from deepblue.core.english import who
from deepblue.core.luck import roll
from deepblue.core.rules import Bot, Move, Rules, State, View


def random_bot(view: View, seat: int, legal: Sequence[Move], rng: Random) -> Move | None:
    """Each kind of move is equally likely, or the hundreds of sailings would crowd out the rest."""
    if len(legal) < 2:
        return legal[0] if legal else None
    by_kind = [list(moves) for _, moves in groupby(legal, type)]
    moves = by_kind[int(rng.random() * len(by_kind))]  # unlike `choice`, the same in every Python
    return moves[int(rng.random() * len(moves))]


def dice(seed: int, seat: int, moves: int = 0) -> Random:
    """A bot's own randomness. It has a stream of its own, and the seed cannot be worked out from it."""
    return Random(roll(seed, f"bot/{who(seat)}/{moves}"))


def interjection(
    rules: Rules, state: State, bots: Mapping[int, Bot], rngs: Callable[[int], Random]
) -> Move | None:
    """Bots that may move out of turn are offered the chance, clockwise."""
    for seat in rules.bystanders(state):
        if seat in bots and (move := decision(rules, state, bots[seat], seat, rngs(seat))):
            return move
    return None


def decision(rules: Rules, state: State, bot: Bot, seat: int, rng: Random) -> Move | None:
    return bot(rules.view(state, (seat,)), seat, rules.legal(state, seat), rng)
