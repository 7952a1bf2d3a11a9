"""Which buddies need a diver's help, and what that diver could do for them."""

from deepblue.core.piles import Pile, holds, minus, plus
from deepblue.games.deep_sea_diving.engine.danger import may_climb, ways_to_solve
from deepblue.games.deep_sea_diving.engine.pieces import LINE, Danger
from deepblue.games.deep_sea_diving.engine.state import State


def can_help(state: State, seat: int, buddy: int) -> bool:
    """Return whether a buddy needs air or a rescue, and this diver should go."""
    mine, (at, theirs) = state.divers[seat].tokens, state.divers[buddy]
    if (danger := state.danger(at)) is None:
        return buddy != seat and state.is_short_of_air(buddy)
    if buddy == seat or ways_to_solve(danger, theirs):
        return False
    if may_climb(state, buddy, danger):
        return LINE not in theirs and (LINE in mine or bool(ways_to_solve(danger, plus(mine, theirs))))
    return bool(share_of_rescue(state, seat, danger, at))


def share_of_rescue(state: State, seat: int, danger: Danger, space: int) -> Pile:
    """Return what a diver should bring to a danger: all that is missing there, or part if nobody has all."""
    there = held_at(state, space)
    missing = [minus(way, there) for way in ways_to_solve(danger, state.held)]
    mine = state.divers[seat].tokens
    if whole := [tokens for tokens in missing if holds(mine, tokens)]:
        return min(whole, key=len)
    free = [diver.tokens for n, diver in enumerate(state.divers) if diver.air and not state.is_caught(n)]
    if any(holds(held, tokens) for held in free for tokens in missing):
        return ()
    return in_common(min(missing, key=len), mine)


def in_common(wanted: Pile, held: Pile) -> Pile:
    """Return those of the wanted tokens that are held."""
    return minus(wanted, minus(wanted, held))


def held_at(state: State, space: int) -> Pile:
    """Return all that the divers on a space hold between them."""
    return plus((), [token for diver in state.divers if diver.at == space for token in diver.tokens])
