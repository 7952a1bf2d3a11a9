"""Asking bots for their moves, and the one bot that can play any game."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from deepblue.core.english import who
from deepblue.core.luck import roll
from deepblue.core.rules import Bot, C, E, M, Rules, S, V

LONG_RUN = 4


def random_bot(view: object, seat: int, legal: Sequence[M], rng: Random) -> M | None:
    """Return a legal move at random, or None if there is none.

    Each kind of move is equally likely, or the hundreds of sailings would crowd out the rest.
    """
    if len(legal) < 2:
        return legal[0] if legal else None
    starts = [0]
    while starts[-1] < len(legal):
        starts.append(_end_of_kind(legal, starts[-1]))
    kind = int(rng.random() * (len(starts) - 1))  # unlike `choice`, the same in every Python
    return legal[starts[kind] + int(rng.random() * (starts[kind + 1] - starts[kind]))]


def _end_of_kind(legal: Sequence[M], start: int) -> int:
    """Find where a run of one kind of move ends. A long run ends near the end of the list, so look there."""
    kind, end = type(legal[start]), start + 1
    if len(legal) - start > LONG_RUN and type(legal[start + LONG_RUN]) is kind:
        end = len(legal)
        while type(legal[end - 1]) is not kind:
            end -= 1
    while end < len(legal) and type(legal[end]) is kind:
        end += 1
    return end


def bot_rng(seed: int, seat: int, moves: int = 0) -> Random:
    """Return a bot's source of randomness. The game's seed cannot be worked out from it."""
    return Random(roll(seed, f"bot/{who(seat)}/{moves}"))


def out_of_turn_move(
    rules: Rules[C, S, V, M, E], state: S, bots: Mapping[int, Bot[V, M]], rngs: Callable[[int], Random]
) -> M | None:
    """Ask each bot that may move out of turn, clockwise, and return the first move that one makes."""
    for seat in rules.out_of_turn_seats(state):
        if seat in bots and (move := ask_bot(rules, state, bots[seat], seat, rngs(seat))):
            return move
    return None


def ask_bot(rules: Rules[C, S, V, M, E], state: S, bot: Bot[V, M], seat: int, rng: Random) -> M | None:
    """Ask a bot for its move. The random bot never looks, so no view is built for it."""
    if bot is random_bot:
        return random_bot(None, seat, rules.legal(state, seat), rng)
    return bot(rules.view(state, (seat,)), seat, rules.legal(state, seat), rng)
