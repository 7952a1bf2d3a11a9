"""A caught diver solves the danger, takes a line to the ship, or waits for a buddy."""

from collections import Counter

from deepblue.core.english import counted, listed, who, with_article
from deepblue.core.luck import Luck
from deepblue.core.piles import Pile, distinct, holds, minus, plus
from deepblue.games.deep_sea_diving.engine.moves import Event, Line, Move, Pass, Solve
from deepblue.games.deep_sea_diving.engine.pieces import AIR, LINE, Danger, is_air
from deepblue.games.deep_sea_diving.engine.state import GENTLE, State
from deepblue.games.deep_sea_diving.engine.swim import board_the_ship


def ways_to_solve(danger: Danger, tokens: Pile) -> list[Pile]:
    """List the sets of these tokens that would solve a danger."""
    ways = []
    for solution in danger.solutions:
        tools = minus(solution, [AIR])
        if holds(tokens, tools):
            ways += (
                [plus(tools, [token]) for token in distinct(tokens) if is_air(token)]
                if AIR in solution
                else [tools]
            )
    return ways


def needs_named(tokens: Pile) -> str:
    """Name things that are needed together, such as "a vest and air"."""
    return listed(
        token if token == AIR else with_article(token) if count == 1 else counted(count, token)
        for token, count in Counter(sorted(tokens, key=lambda token: token == AIR)).items()
    )


def solutions(danger: Danger) -> str:
    """Say what solves a danger, such as "a belt, or a vest and air"."""
    ways = [needs_named(way) for way in danger.solutions]
    return ", or ".join(ways) if any(way[1:] for way in danger.solutions) else listed(ways, "or")


def lines_to_borrow(state: State) -> list[int]:
    """List the starfish whose line a caught diver could borrow, if that variant is in play."""
    return [space for space in state.raised if LINE in state.left[space]] if state.borrowing else []


def may_climb(state: State, seat: int, danger: Danger) -> bool:
    """Return whether the rule set lets this caught diver use a line. The sheet makes it a last resort."""
    if state.rule_set == GENTLE or not ways_to_solve(danger, state.held):
        return True
    buddy_can_come = any(
        diver.air and not state.is_caught(buddy) for buddy, diver in enumerate(state.divers) if buddy != seat
    )
    waiting_ends_the_game = seat == state.turn and not state.swam and state.idle + 1 >= len(state.divers)
    return not buddy_can_come or waiting_ends_the_game


def escape_moves(state: State, danger: Danger) -> list[Move]:
    """List a caught diver's moves. Solving is compulsory, and a diver who cannot solve may always wait."""
    seat, tokens = state.turn, state.diver.tokens
    if ways := ways_to_solve(danger, tokens):
        return [Solve(seat, way) for way in distinct(ways)]
    if not may_climb(state, seat, danger):
        return [Pass(seat)]
    lines = [Line(seat)] if LINE in tokens else [Line(seat, space) for space in lines_to_borrow(state)]
    return [*lines, Pass(seat)]


def why_not(state: State, danger: Danger, move: Move) -> str:
    """Say why a caught diver cannot make this move."""
    diver, tokens = who(state.turn), state.diver.tokens
    can_solve = bool(ways_to_solve(danger, tokens))
    match move:
        case Solve(_, offered) if not holds(tokens, offered):
            return f"{diver} has no {minus(offered, tokens)[0]}."
        case Solve():
            return f"{danger.name} takes {solutions(danger)}."
        case Line() | Pass() if can_solve:
            return f"{diver} has what solves {danger.name}, and so must solve it."
        case Line(_, None) if LINE not in tokens:
            return f"{diver} has no line."
        case Line(_, int()) if not state.borrowing:
            return "Borrowing a line is a variant that this game does not use."
        case Line() if not may_climb(state, state.turn, danger):
            return f"A line is the last resort. The team has what solves {danger.name}, so wait for a buddy."
        case Line(_, starfish):
            return (
                f"{diver} has a line, and cannot borrow one."
                if LINE in tokens
                else f"No line lies on starfish {starfish}."
            )
    return f"{diver} is caught by {danger.name}, and must face it first."


def leave(state: State, tokens: Pile) -> State:
    """Move tokens from the current diver to the space that the diver is on."""
    at, held = state.diver
    state = state.with_diver(state.turn, state.diver._replace(tokens=minus(held, tokens)))
    return state._replace(left={**state.left, at: plus(state.left.get(at, ()), tokens)})


def solve(state: State, move: Solve) -> State:
    """Spend tokens to make the diver's space safe, and end the turn."""
    return leave(state, move.tokens)._replace(safe=(*state.safe, state.diver.at)).next_turn()


def line(state: State, move: Line, luck: Luck, events: list[Event]) -> State:
    """Climb a line to the ship, which also makes the space safe."""
    if move.starfish is not None:  # its treasure sinks back, to be paid for again
        state = state.with_diver(move.seat, state.diver._replace(tokens=plus(state.diver.tokens, [LINE])))
        state = state._replace(
            left={**state.left, move.starfish: minus(state.left[move.starfish], [LINE])},
            raised=tuple(space for space in state.raised if space != move.starfish),
        )
    return board_the_ship(leave(state, (LINE,))._replace(safe=(*state.safe, state.diver.at)), luck, events)
