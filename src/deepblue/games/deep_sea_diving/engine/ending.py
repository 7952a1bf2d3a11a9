"""The end is checked after every move."""

from deepblue.core.piles import plus
from deepblue.games.deep_sea_diving.engine.danger import lines_to_borrow, ways_to_solve
from deepblue.games.deep_sea_diving.engine.pieces import LINE, SHIP
from deepblue.games.deep_sea_diving.engine.state import Ending, State


def ending(state: State) -> Ending | None:
    seats = range(len(state.divers))
    if doomed := tuple(seat for seat in seats if _has_no_way_out(state, seat)):
        return Ending(doomed, no_way_out=True)
    if state.idle >= len(seats):  # a standstill
        return Ending(tuple(seat for seat in seats if state.divers[seat].at != SHIP))
    return None


def _has_no_way_out(state: State, seat: int) -> bool:
    if (danger := state.danger(state.divers[seat].at)) is None:
        return False
    pool = plus(state.spare, [token for diver in state.divers for token in diver.tokens])
    return not (ways_to_solve(danger, pool) or LINE in pool or lines_to_borrow(state))
