"""Advice in words: on sharing out the gear, the wording of hints, and verdicts on past moves."""

from deepblue.core.english import counted, listed, who
from deepblue.core.rules import Verdict
from deepblue.games.deep_sea_diving.engine import moves as m
from deepblue.games.deep_sea_diving.engine.danger import solutions, ways_to_solve
from deepblue.games.deep_sea_diving.engine.pieces import LINE, SHIP
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.games.deep_sea_diving.hot_seat import air_warning, loss_warning
from deepblue.games.deep_sea_diving.words.log import sight_of, tokens_named

SHARK = "shark"  # a custom set may have no such card


def gear_advice(state: State) -> list[str]:
    """Say who has no line, and who has nothing against sharks."""
    advice, gear = [], list(enumerate(diver.tokens for diver in state.divers))
    if seats := [seat for seat, tokens in gear if LINE not in tokens]:
        advice.append(f"{_have(seats)} no line. A line can pull you out of danger.")
    shark = state.components.dangers.get(SHARK)
    if shark and (seats := [seat for seat, tokens in gear if not ways_to_solve(shark, tokens)]):
        advice.append(f"{_have(seats)} nothing against sharks. They take {solutions(shark)}.")
    return advice


def _have(seats: list[int]) -> str:
    return f"{listed(map(who, seats))} {'has' if len(seats) == 1 else 'have'}"


def phrase(state: State, move: m.Move, numbered: bool = True) -> str:
    """Return a move as advice to its player, such as "swim 3 steps, to the ship"."""
    match move:
        case m.Swim(_, number, to):
            space = f" (space {to})" if numbered and to != SHIP else ""
            return f"swim {counted(number, 'step')}, to {sight_of(state, to)}{space}"
        case m.Solve(_, tokens):
            return f"use {tokens_named(tokens)}"
        case m.Give(_, taker, tokens):
            return f"give {who(taker)} {tokens_named(tokens)}"
        case m.Line():
            return "climb a line to the ship"
        case m.Collect():
            return "raise the treasure"
    if state.diver.at == SHIP:
        return "stay on the ship"
    return "leave the treasure" if state.swam and state.treasure(state.diver.at) else "wait for a buddy"


def remark(before: State, move: m.Move) -> Verdict | None:
    """Point out a move that lost the game, or left its diver short of air. Other moves get no verdict."""
    if warning := loss_warning(before, move):
        return Verdict("Left behind", warning)
    warning = air_warning(before, move)
    return Verdict("Low on air", warning) if warning else None
