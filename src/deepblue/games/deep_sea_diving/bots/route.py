"""Which way to swim: the trouble that a diver can expect between here and a goal."""

from collections.abc import Collection
from heapq import heappop, heappush
from math import inf

from deepblue.core.piles import Pile, distinct, minus
from deepblue.games.deep_sea_diving.engine.danger import ways_to_solve
from deepblue.games.deep_sea_diving.engine.pieces import LINE, SHIP, air_in, landings
from deepblue.games.deep_sea_diving.engine.state import State

SWIM, SOLVE, STUCK = 0.2, 0.6, 6.0  # the trouble of a turn, of spending tools, and of being caught


def chance_to_pass(state: State, space: int, tokens: Pile) -> float:
    """Return the chance that these tokens get a diver past a space. One line is kept for going home."""
    tools = minus(tokens, [LINE])
    if danger := state.danger(space):
        return float(bool(ways_to_solve(danger, tools)))
    if not (state.is_face_down(space) and space in state.components.board.spots):
        return 1.0
    unseen = minus(state.components.danger_cards, dict(state.dangers).values())
    return sum(bool(ways_to_solve(state.components.dangers[card], tools)) for card in unseen) / len(unseen)


def trouble_to(state: State, goals: Collection[int], tokens: Pile) -> dict[int, float]:
    """Return, for each space, the cost of landing there and swimming on to a goal the easiest way."""
    board, numbers = state.components.board, distinct(air_in(tokens))
    sources: dict[int, list[int]] = {space: [] for space in board.steps}
    for space in board.steps:
        for end in (
            {end for number in numbers for end in landings(board, space, number)} if space != SHIP else ()
        ):
            sources[end].append(space)
    unknown = next((space for space in board.spots if state.is_face_down(space)), SHIP)
    blind = chance_to_pass(state, unknown, tokens)

    def landing(space: int) -> float:
        if space in board.spots and state.is_face_down(space):
            return SWIM + SOLVE + STUCK * (1 - blind)
        return SWIM + (
            SOLVE + STUCK * (1 - chance_to_pass(state, space, tokens)) if state.danger(space) else 0
        )

    found, frontier = dict.fromkeys(board.steps, inf), sorted((0.0, goal) for goal in goals)
    while frontier:
        trouble, space = heappop(frontier)
        if found[space] == inf:
            found[space] = trouble
            for source in sources[space]:
                if found[source] == inf:
                    heappush(frontier, (trouble + landing(source), source))
    return found
