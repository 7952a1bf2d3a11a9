"""Giving: divers who share the current diver's space may pool what they hold."""

from deepblue.core.english import who
from deepblue.core.errors import IllegalMove
from deepblue.core.piles import minus, plus
from deepblue.games.deep_sea_diving.engine.moves import Give
from deepblue.games.deep_sea_diving.engine.state import State


def together(state: State) -> list[int]:
    """List the current diver, and then the buddies on the same space in seat order."""
    seats = [(state.turn + step) % len(state.divers) for step in range(len(state.divers))]
    return [seat for seat in seats if state.divers[seat].at == state.diver.at]


def possible_gifts(state: State) -> list[tuple[int, int]]:
    """List each giver and taker who could make a gift now."""
    here = [] if state.ending else together(state)
    return [
        (giver, taker) for giver in here for taker in here if giver != taker and state.divers[giver].tokens
    ]


def give(state: State, move: Give) -> State:
    """Hand tokens to a buddy, or raise `IllegalMove`. It does not end the turn."""
    giver, taker = state.divers[move.seat], state.divers[move.taker]
    if move.seat == move.taker or not move.tokens:
        raise IllegalMove("A gift is at least one token, for another diver.")
    if not giver.at == taker.at == state.diver.at:
        raise IllegalMove(f"Both divers must be on the same space as {who(state.turn)}, whose turn it is.")
    if lacking := minus(move.tokens, giver.tokens):
        more = "more " if lacking[0] in giver.tokens else ""
        raise IllegalMove(f"{who(move.seat)} has no {more}{lacking[0]}.")
    state = state.with_diver(move.seat, giver._replace(tokens=minus(giver.tokens, move.tokens)))
    state = state.with_diver(move.taker, taker._replace(tokens=plus(taker.tokens, move.tokens)))
    return state._replace(gifts=state.gifts | {(move.seat, move.taker)})
