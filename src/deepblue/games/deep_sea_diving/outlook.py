"""Looking ahead: whether a pass would lose the game."""

from deepblue.core.luck import Luck
from deepblue.games.deep_sea_diving.engine.buddies import give, together
from deepblue.games.deep_sea_diving.engine.moves import Give, Pass
from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.games.deep_sea_diving.engine.turn import legal, play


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
