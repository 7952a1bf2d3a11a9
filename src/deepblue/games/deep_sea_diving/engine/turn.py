"""Whose move it is, which moves are legal, and playing one."""

from deepblue.core.english import listed, who
from deepblue.core.errors import IllegalMove
from deepblue.core.luck import Luck
from deepblue.core.piles import holds, minus
from deepblue.games.deep_sea_diving.engine import buddies, danger
from deepblue.games.deep_sea_diving.engine.ending import ending
from deepblue.games.deep_sea_diving.engine.moves import (
    Collect,
    Ended,
    Event,
    Give,
    Line,
    Move,
    Pass,
    Solve,
    Swim,
)
from deepblue.games.deep_sea_diving.engine.pieces import SHIP
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.games.deep_sea_diving.engine.swim import swim, swims


def to_move(state: State) -> int | None:
    return None if state.ending else state.turn


def out_of_turn_seats(state: State) -> list[int]:
    """Buddies on the current diver's space may give."""
    return [] if state.ending else buddies.together(state)[1:]


def legal(state: State, seat: int) -> list[Move]:
    """Gifts are left out: there are far too many."""
    if seat != to_move(state):
        return []
    at, tokens = state.diver
    if threat := state.danger(at):
        return danger.escapes(state, threat)
    if state.swam and (treasure := state.treasure(at)):
        return [Collect(seat), Pass(seat)] if holds(tokens, treasure.needs) else [Pass(seat)]
    moves = swims(state)
    may_stay_aboard = at == SHIP and state.turns >= len(state.divers)
    return [*moves, Pass(seat)] if may_stay_aboard or not moves else moves


def play(state: State, move: Move, luck: Luck) -> tuple[State, list[Event]]:
    if state.ending:
        raise IllegalMove("The game is over.")
    if reason := _why_not(state, move):
        raise IllegalMove(reason)
    events: list[Event] = [move]
    state = _make(state, move, luck, events)
    if end := ending(state):
        state = state._replace(ending=end)
        events.append(Ended(state.score, *end))
    return state, events


def _make(state: State, move: Move, luck: Luck, events: list[Event]) -> State:
    match move:
        case Swim():
            return swim(state, move, luck, events)
        case Solve():
            return danger.solve(state, move)
        case Line():
            return danger.line(state, move, luck, events)
        case Give():
            return buddies.give(state, move)
        case Collect() if treasure := state.treasure(state.diver.at):
            return (
                danger.leave(state, treasure.needs)
                ._replace(raised=(*state.raised, state.diver.at))
                .next_turn()
            )
    return state.next_turn(idle=not state.swam)


def _why_not(state: State, move: Move) -> str | None:
    """Swims and gifts have their own finer checks."""
    diver, (at, tokens) = who(state.turn), state.diver
    if isinstance(move, Give) or move in legal(state, move.seat):
        return None
    if move.seat != state.turn:
        return f"It is {diver}'s turn."
    if threat := state.danger(at):
        return danger.why_not(state, threat, move)
    if state.swam and (treasure := state.treasure(at)):
        if isinstance(move, Collect):
            return (
                f"To raise the {treasure.name}, {diver} still needs: {listed(minus(treasure.needs, tokens))}."
            )
        return f"{diver} has just landed on a treasure: collect it, or pass."
    match move:
        case Swim():
            return None
        case Collect():
            return "A treasure can be collected only right after landing on it."
        case Pass():
            return "Everyone dives in the first round." if at == SHIP else "A diver who has air must swim."
    return (
        f"{diver} is not caught in a danger{', and a line cannot lift anyone else' * isinstance(move, Line)}."
    )
