"""Asking bots for their moves, and the one bot that can play any game."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from random import Random

from deepblue.core.english import who
from deepblue.core.luck import roll
from deepblue.core.rules import Bot, Rules, SomeMove, SomeState
from deepblue.core.shortcuts import MoveList


def random_bot(view: object, seat: int, legal: Sequence[SomeMove], rng: Random) -> SomeMove | None:
    """Return a legal move at random, or None if there is none.

    Each kind of move is equally likely, or the hundreds of sailings would crowd out the rest.
    """
    kinds = legal.parts if type(legal) is MoveList else [list(moves) for _, moves in groupby(legal, type)]
    if len(kinds) < 2 and len(legal) < 2:
        return kinds[0][0] if kinds else None
    moves = kinds[int(rng.random() * len(kinds))]  # unlike `choice`, the same in every Python
    return moves[int(rng.random() * len(moves))]


def bot_rng(seed: int, seat: int, moves: int = 0) -> Random:
    """Return a bot's source of randomness. The game's seed cannot be worked out from it."""
    return Random(roll(seed, f"bot/{who(seat)}/{moves}"))


def seats_to_ask(rules: Rules, state: SomeState) -> tuple[int, ...]:
    """List the seats to ask for the next move, in order. All may decline but the last, the seat to move."""
    seat = rules.to_move(state)
    return () if seat is None else (*rules.out_of_turn_seats(state), seat)


def first_move(
    rules: Rules,
    state: SomeState,
    seats: Sequence[int],
    bots: Mapping[int, Bot],
    rngs: Callable[[int], Random],
) -> SomeMove | None:
    """Ask the bots among these seats in order, and return the first move that one makes."""
    for seat in seats:
        if seat in bots and (move := ask_bot(rules, state, bots[seat], seat, rngs(seat))):
            return move
    return None


def ask_bot(rules: Rules, state: SomeState, bot: Bot, seat: int, rng: Random) -> SomeMove | None:
    """Ask a bot for its move. The random bot never looks, so no view is built for it."""
    if bot is random_bot:
        return random_bot(None, seat, rules.legal(state, seat), rng)
    return bot(rules.view(state, (seat,)), seat, rules.legal(state, seat), rng)
