"""Looking ahead: the spaces on a swim, what a diver could do at one, who could help, and what would lose."""

from functools import lru_cache

from deepblue.core.english import counted, listed, who
from deepblue.core.errors import IllegalMove
from deepblue.core.luck import Luck
from deepblue.core.piles import Pile, holds, minus, plus
from deepblue.core.routes import distances
from deepblue.deep_sea.engine import give, legal, play, together, ways_to_solve
from deepblue.deep_sea.state import SHIP, Board, Give, Move, Pass, Route, State, Swim, air, routes


@lru_cache(maxsize=64)
def swim_route(board: Board, start: int, steps: int, end: int) -> Route:
    """Return the shortest way to make a legal swim."""
    return min((route for route in routes(board, (start,), steps) if route[-1] == end), key=len)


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


def nearest_helper(state: State) -> tuple[int, int] | None:
    """Return the nearest buddy who could swim over and free the current diver, with the steps there."""
    at, tokens = state.diver
    danger, helpers = state.danger(at), []
    for seat, buddy in enumerate(state.divers):
        is_free = seat != state.turn and (buddy.at == at or not state.is_caught(seat))
        if danger and is_free and ways_to_solve(danger, plus(tokens, buddy.tokens)):
            far = distances(state.components.board.steps, buddy.at, avoiding=SHIP)
            if at in far and far[at] <= buddy.air:
                helpers.append((seat, far[at]))
    return min(helpers, key=lambda helper: helper[1], default=None)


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


def loss_warning(state: State, move: Move) -> str | None:
    """Return a warning if this move is a wait or a pass that loses the game."""
    if not (isinstance(move, Pass) and move in legal(state, move.seat) and (lost := lost_by_passing(state))):
        return None
    waits = "stays aboard" if state.diver.at == SHIP else "waits"
    return f"If {who(move.seat)} {waits}, {listed(map(who, lost))} cannot get home. You all lose."


def air_warning(state: State, move: Move) -> str | None:
    """Return a warning if this move newly leaves its diver with too little air to reach the ship."""
    try:
        after, _ = play(state, move, Luck(0))  # no luck changes how much air is left under water
    except IllegalMove:
        return None
    diver = after.divers[move.seat]
    if state.is_short_of_air(move.seat) or not after.is_short_of_air(move.seat):
        return None
    air, far = counted(diver.air, "step"), state.components.board.to_finish[diver.at]
    return f"{who(move.seat)} would have air for {air}, and the ship is {far} away."
