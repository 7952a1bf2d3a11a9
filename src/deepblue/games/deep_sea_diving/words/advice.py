"""Advice in words: the wording of hints, and verdicts on past moves."""

from deepblue.core.english import listed, who
from deepblue.core.piles import Pile
from deepblue.core.rules import Verdict
from deepblue.games.deep_sea_diving.engine import moves as m
from deepblue.games.deep_sea_diving.engine.pieces import SHIP, air_in, is_air
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.games.deep_sea_diving.hot_seat import air_warning


def phrase(state: State, move: m.Move) -> str:
    """Return a move as advice to its player, such as "use 3 air to swim to the ship"."""
    match move:
        case m.Swim(_, number, to):
            return f"use {number} air to swim to {'the ship' if to == SHIP else f'space {to}'}"
        case m.Solve(_, tokens):
            return f"get past it with {_named(tokens)}"
        case m.Give(_, taker, tokens):
            return f"give {who(taker)} {_named(tokens)}"
        case m.Line():
            return "climb a line to the ship"
        case m.Collect():
            return "raise the treasure"
    return "wait"


def _named(tokens: Pile) -> str:
    return listed(
        [*(f"the {token}" for token in tokens if not is_air(token)), *(f"{n} air" for n in air_in(tokens))]
    )


def remark(before: State, move: m.Move) -> Verdict | None:
    """Point out a move that left its diver short of air. Other moves get no verdict."""
    warning = air_warning(before, move)
    return Verdict("Low on air", warning) if warning else None
