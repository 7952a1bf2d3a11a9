"""Looking ahead: what a diver could do at a space, who could help, and whether a pass would lose."""

from deepblue.core.luck import Luck
from deepblue.core.piles import Pile, holds, minus, plus
from deepblue.games.deep_sea_diving.engine.buddies import give, together
from deepblue.games.deep_sea_diving.engine.danger import ways_to_solve
from deepblue.games.deep_sea_diving.engine.moves import Give, Pass, Swim
from deepblue.games.deep_sea_diving.engine.pieces import air
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.games.deep_sea_diving.engine.turn import legal, play
from deepblue.games.deep_sea_diving.routes import Route, shortest_route


def has_what_it_takes(state: State, space: int, tokens: Pile) -> bool:
    """Return whether these tokens solve the danger on a space, or raise its treasure."""
    if danger := state.danger(space):
        return bool(ways_to_solve(danger, tokens))
    return bool((treasure := state.treasure(space)) and holds(tokens, treasure.needs))


def tokens_after(state: State, swim: Swim) -> Pile:
    return minus(state.diver.tokens, [air(swim.number)])


def could_rescue(state: State, swim: Swim) -> list[int]:
    """List the buddies whom a swim would free, once all of them had pooled their tokens."""
    there = [seat for seat, diver in enumerate(state.divers) if diver.at == swim.to and seat != swim.seat]
    pooled = plus(tokens_after(state, swim), [token for seat in there for token in state.divers[seat].tokens])
    return there if state.danger(swim.to) and has_what_it_takes(state, swim.to, pooled) else []


def nearest_helper(state: State) -> tuple[int, Route] | None:
    """Return the nearest buddy who could swim over and free the current diver, with the way there."""
    at, tokens = state.diver
    danger, helpers = state.danger(at), []
    for seat, buddy in enumerate(state.divers):
        is_free = seat != state.turn and (buddy.at == at or not state.is_caught(seat))
        if danger and is_free and ways_to_solve(danger, plus(tokens, buddy.tokens)):
            route = shortest_route(state.components.board, buddy.at, at)
            if route and len(route) - 1 <= buddy.air:
                helpers.append((seat, route))
    return min(helpers, key=lambda helper: len(helper[1]), default=None)


def lost_by_passing(state: State) -> tuple[int, ...]:
    """Return who is lost if the current diver passes: at once, or after others who can only pass."""
    while True:
        state, _ = play(state, Pass(state.turn), Luck(0))  # a pass meets no luck
        if state.ending:
            return state.ending.lost
        if not _can_only_pass(state):
            return ()


def _can_only_pass(state: State) -> bool:
    """Return whether the current diver can do nothing else, even with all that buddies could give."""
    for buddy in together(state)[1:]:
        if tokens := state.divers[buddy].tokens:
            state = give(state, Give(buddy, state.turn, tokens))
    return legal(state, state.turn) == [Pass(state.turn)]


def in_trouble(state: State) -> list[int]:
    """List the divers who are caught, or have too little air to get home."""
    return [seat for seat in range(len(state.divers)) if state.is_caught(seat) or state.is_short_of_air(seat)]
