"""The moves that the expert chooses among, where a rule of thumb is surer than its network."""

from collections.abc import Sequence

from deepblue.games.deep_blue.bots.expert.usual import usual_answer
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine.collect import ends_the_game
from deepblue.games.deep_blue.engine.pieces import EITHER
from deepblue.games.deep_blue.engine.state import Phase, State

PATIENCE = 20  # turns without a dive, after which the expert heads for one whatever it costs


def candidates(state: State, legal: Sequence[m.Move]) -> Sequence[m.Move]:
    """Return the one move that is plainly right, or else all that would not stall the game."""
    match state.phase:
        case Phase.ACTION:
            return _without_stalling(state, legal)
        case Phase.RUSH if state.dive and ends_the_game(state, state.dive.tile):
            stay, rush, *_ = legal  # after the last dive, a boat's place is worth nothing
            return [stay if stay.seat in state.dive.divers else rush]
        case Phase.HAZARD:
            answer = usual_answer(legal)  # a spot of the hazard's own color has no other use
            if isinstance(answer, m.Defend) and answer.by_spot and answer.means != EITHER:
                return [answer]
        case Phase.DRAW:
            scores = [move for move in legal if isinstance(move, m.Score)]
            return [move for move in scores if not state.components.cards[move.card].defense][:1] or legal
    return legal


def _without_stalling(state: State, legal: Sequence[m.Move]) -> Sequence[m.Move]:
    """Leave out passing, and once the game has dragged on, all but diving and making for a dive."""
    player = state.players[state.turn]
    if state.idle_turns < PATIENCE:
        return [move for move in legal if player.resting or not isinstance(move, m.Rest)] or legal
    if dives := [move for move in legal if isinstance(move, m.Lead)]:
        return dives
    distance = state.components.chart.distance
    adrift = {place: min([away[site] for site in state.tiles]) for place, away in distance.items()}
    nearest = min([adrift[boat.place] for boat in player.boats])
    sailings = [move for move in legal if isinstance(move, m.Sail)]
    closer = [move for move in sailings if any(place and adrift[place] < nearest for place in move.to)]
    return closer or [m.Rest(state.turn)]
