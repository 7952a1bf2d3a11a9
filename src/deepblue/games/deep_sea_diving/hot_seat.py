"""How a game goes around one laptop. Nothing is secret, so there is little to it."""

from deepblue.core.english import counted, listed, who
from deepblue.core.errors import IllegalMove
from deepblue.core.luck import Luck
from deepblue.core.rules import HeldCards, HotSeatPolicy, Seats
from deepblue.games.deep_sea_diving.engine.buddies import together
from deepblue.games.deep_sea_diving.engine.moves import Event, Move, Pass
from deepblue.games.deep_sea_diving.engine.pieces import SHIP
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.games.deep_sea_diving.engine.turn import legal, play
from deepblue.games.deep_sea_diving.outlook import in_trouble, lost_by_passing


class DeepSeaHotSeat(HotSeatPolicy[State, Move, Event]):
    """Deep Sea Diving's policy: no curtains, and a warning before a move that puts a diver at risk."""

    def automatic_move(self, state: State, people: Seats, viewers: Seats, held: HeldCards) -> Move | None:
        """Pass for a diver who can do nothing else, and has already seen why."""
        stuck = state.turn in people and not state.swam and len(together(state)) == 1
        return Pass(state.turn) if stuck and legal(state, state.turn) == [Pass(state.turn)] else None

    def may_repeat(self, state: State, move: Move) -> bool:
        """Let a diver stay aboard unasked, unless they could dive to a buddy who is caught or has no air."""
        moves = legal(state, move.seat)
        if state.diver.at != SHIP or move not in moves:
            return False
        is_needed = any(not state.is_swimming(seat) for seat in in_trouble(state))
        return moves == [move] or not (is_needed or lost_by_passing(state))

    def bot_waits(self, state: State, people: Seats) -> bool:
        """Return whether a person may want to give first: under water with the bot, or at the share-out."""
        may_give = state.diver.at != SHIP or state.is_sharing_out
        return may_give and any(seat in people for seat in together(state))

    def caution(self, state: State, move: Move) -> str:
        warning = loss_warning(state, move) or air_warning(state, move)
        return f"Careful! {warning}" if warning else ""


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
