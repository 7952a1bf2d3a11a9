"""Whose move it is, which moves are legal, playing one, and when the game ends."""

from deepblue.core.english import listed, who
from deepblue.core.errors import IllegalMove
from deepblue.core.luck import Luck
from deepblue.core.piles import holds, minus, plus
from deepblue.games.deep_sea_diving.engine import buddies, danger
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
from deepblue.games.deep_sea_diving.engine.pieces import LINE, SHIP
from deepblue.games.deep_sea_diving.engine.state import Ending, State
from deepblue.games.deep_sea_diving.engine.swim import swim, swim_moves


def to_move(state: State) -> int | None:
    """Return the seat whose turn it is, or None once the game is over."""
    return None if state.ending else state.turn


def out_of_turn_seats(state: State) -> list[int]:
    """List the buddies on the current diver's space, who may give out of turn."""
    return [] if state.ending else buddies.together(state)[1:]


def legal(state: State, seat: int) -> list[Move]:
    """List a seat's legal moves, without the gifts, of which there are far too many."""
    if seat != to_move(state):
        return []
    at, tokens = state.diver
    if threat := state.danger(at):
        return danger.escape_moves(state, threat)
    if state.swam and (treasure := state.treasure(at)):
        return [Collect(seat), Pass(seat)] if holds(tokens, treasure.needs) else [Pass(seat)]
    moves = swim_moves(state)
    may_stay_aboard = at == SHIP and state.turns >= len(state.divers)
    return [*moves, Pass(seat)] if may_stay_aboard or not moves else moves


def play(state: State, move: Move, luck: Luck) -> tuple[State, list[Event]]:
    """Return the next state and what happened, or raise `IllegalMove` with the reason."""
    if state.ending:
        raise IllegalMove("The game is over.")
    if reason := _why_not(state, move):
        raise IllegalMove(reason)
    events: list[Event] = [move]
    state = _apply(state, move, luck, events)
    if end := _ending(state):
        state = state._replace(ending=end)
        events.append(Ended(state.score, *end))
    return state, events


def _apply(state: State, move: Move, luck: Luck, events: list[Event]) -> State:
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
    """Say why a move is illegal, or return None. Swims and gifts have their own finer checks."""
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
        case Line():
            return f"{diver} is not caught in a danger, and a line cannot lift anyone else."
    return f"{diver} is not caught in a danger."


def _ending(state: State) -> Ending | None:
    """Return how the game ends in this state, or None if it goes on."""
    seats = range(len(state.divers))
    if doomed := tuple(seat for seat in seats if _has_no_way_out(state, seat)):
        return Ending(doomed, no_way_out=True)
    if state.idle >= len(seats):  # a standstill
        return Ending(tuple(seat for seat in seats if state.divers[seat].at != SHIP))
    return None


def _has_no_way_out(state: State, seat: int) -> bool:
    if (threat := state.danger(state.divers[seat].at)) is None:
        return False
    pool = plus(state.spare, state.held)
    return not (danger.ways_to_solve(threat, pool) or LINE in pool or danger.lines_to_borrow(state))
