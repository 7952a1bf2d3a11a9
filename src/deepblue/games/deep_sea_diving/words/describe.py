"""A position in words."""

from collections.abc import Iterator

from deepblue.core.english import counted, listed, who
from deepblue.core.piles import Pile, holds, minus
from deepblue.games.deep_sea_diving.engine.buddies import together
from deepblue.games.deep_sea_diving.engine.danger import may_climb, needs_named, solutions, ways_to_solve
from deepblue.games.deep_sea_diving.engine.pieces import AIR, LINE, SHIP
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.games.deep_sea_diving.engine.swim import space_name
from deepblue.games.deep_sea_diving.words.facts import fact
from deepblue.games.deep_sea_diving.words.log import tokens_named


def holders(state: State, token: str) -> list[int]:
    """List the seats that hold a token. `AIR` stands for any air token."""
    return [
        n for n, diver in enumerate(state.divers) if (diver.air if token == AIR else token in diver.tokens)
    ]


def fact_at(state: State, space: int) -> str:
    """Return a fact about the danger or treasure on a space, or nothing."""
    if danger := state.danger(space):
        return fact(state.danger_key(space) or "", [tool for choice in danger.solutions for tool in choice])
    return fact("", treasure.needs) if (treasure := state.treasure(space)) else ""


def describe_space(state: State, space: int, tokens: Pile) -> str:
    """Say what is on a space, and whether a diver who holds `tokens` can deal with it."""
    if danger := state.danger(space):
        ready = "You have that." if ways_to_solve(danger, tokens) else "You do not have that."
        return f"{danger.name}, which takes {solutions(danger)}. {ready}"
    if treasure := state.treasure(space):
        ready = "You have that." if holds(tokens, treasure.needs) else "You do not have that."
        return f"{treasure.name}, worth {treasure.value}, which takes {needs_named(treasure.needs)}. {ready}"
    if state.is_face_down(space):
        return (
            "A danger that nobody has seen yet."
            if space in state.components.board.spots
            else "A starfish, hiding a treasure!"
        )
    return "Home, with fresh air if any is spare." if space == SHIP else "Safe water."


def describe_board(state: State, memory: bool) -> Iterator[str]:
    board = state.components.board
    yield f"Treasure aboard: {state.score}. Spare air: {counted(len(state.spare), 'token')}."
    for seat in range(len(state.divers)):
        yield from describe_hand(state, seat)
    spaces = [space for space in board.steps if space != SHIP]
    for space in spaces:
        if state.danger(space) or state.treasure(space):
            yield f"{space}: {describe_space(state, space, state.diver.tokens)}"
    hidden = [space for space in spaces if state.is_face_down(space)]
    safe = [space for space in spaces if space not in hidden and not state.danger(space)]
    yield f"Starfish not yet visited: {listed(str(space) for space in hidden if space in board.starfish)}."
    yield f"Safe: {listed(map(str, safe))}. Every other space hides a danger."


def describe_routes(state: State) -> str:
    board = state.components.board
    return f"The ship leads to {board.start}. " + " ".join(
        f"{space} ({board.to_finish[space]} to go) joins {listed(map(space_name, near))}."
        for space, near in board.steps.items()
        if space != SHIP
    )


def describe_hand(state: State, seat: int) -> Iterator[str]:
    at, tokens = diver = state.divers[seat]
    where = (
        "aboard"
        if at == SHIP
        else f"at {at}, {counted(state.components.board.to_finish[at], 'step')} from the ship"
    )
    caught = f", caught by {danger.name}" if (danger := state.danger(at)) else ""
    yield f"{who(seat)} is {where}{caught}, with {tokens_named(tokens)}: {counted(diver.air, 'step')} of air."


def describe_choice(state: State, with_odds: bool) -> Iterator[str]:
    """Say what the current diver faces, and who could help."""
    seat, (at, tokens) = state.turn, state.diver
    danger, treasure = state.danger(at), state.treasure(at) if state.swam else None
    if danger or treasure:
        yield f"{who(seat)}, at {at}: {describe_space(state, at, tokens)}"
        choices = danger.solutions if danger else (treasure.needs,) if treasure else ()
        for tool in dict.fromkeys(
            tool for choice in choices for tool in minus(choice, tokens) if tool != AIR
        ):
            yield f"Who has {tool}: {listed(list(map(who, holders(state, tool))) or ['nobody'])}."
        if (
            danger
            and LINE in tokens
            and not ways_to_solve(danger, tokens)
            and not may_climb(state, seat, danger)
        ):
            yield "A line is the last resort. A buddy can bring what you need, so wait."
        yield f"Did you know? {fact_at(state, at)}" if fact_at(state, at) else ""
    else:
        yield f"{who(seat)}'s turn."
    if buddies := together(state)[1:]:
        example = f"give {who(buddies[0]).lower()} line air2"
        yield f"{listed(map(who, [seat, *buddies]))} may give, like this: {example}"
