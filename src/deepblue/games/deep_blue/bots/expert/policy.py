"""Choosing a move: the plain cases first, and then the search."""

from collections.abc import Sequence

from deepblue.games.deep_blue.bots.expert.evaluator import Evaluator, settled, usual_answer
from deepblue.games.deep_blue.engine import moves as m
from deepblue.games.deep_blue.engine.collect import ends_the_game
from deepblue.games.deep_blue.engine.pieces import EITHER
from deepblue.games.deep_blue.engine.state import Phase, State

PATIENCE = 5  # rounds without a dive, after which the expert heads for one whatever it costs


def plain_move(evaluator: Evaluator, state: State, legal: Sequence[m.Move]) -> m.Move | None:
    """Return the best move in a dive if finding it takes no search, or only a short one."""
    if not state.dive:
        return None
    if state.phase is Phase.RUSH:
        if not ends_the_game(state, state.dive.tile):
            return None
        stay, rush, *_ = legal  # after the last dive, a boat's place is worth nothing
        return stay if stay.seat in state.dive.divers else rush
    if len(legal) == 1 or isinstance(legal[0], m.Score):
        return legal[0]
    if state.phase is Phase.HAZARD:
        answer = usual_answer(legal)  # a spot of the hazard's own color has no other use
        return answer if isinstance(answer, m.Defend) and answer.by_spot and answer.means != EITHER else None
    state = settled(state)
    assert state.dive
    tree, leader = evaluator.tree(state, state.dive), state.dive.leader
    stopped = tree.if_stopped(tree.root)[leader]
    if ends_the_game(state, state.dive.tile) and stopped in (0, 1):
        return m.Stop(leader) if stopped else m.Draw(leader)
    # Looking further ahead can only favor drawing, so the search is needed only to confirm a stop.
    return m.Draw(leader) if tree.if_drawn(tree.root, 1, False)[leader] > stopped else None


def candidates(state: State, legal: Sequence[m.Move]) -> Sequence[m.Move]:
    """Leave out the moves that would stall the game: passing, and all but diving once it has dragged on."""
    if state.phase is not Phase.ACTION:
        return legal
    player = state.players[state.turn]
    if state.idle_turns < PATIENCE * len(state.players):
        return [move for move in legal if player.resting or not isinstance(move, m.Rest)] or legal
    if dives := [move for move in legal if isinstance(move, m.Lead)]:
        return dives
    distance = state.components.chart.distance
    adrift = {place: min([away[site] for site in state.tiles]) for place, away in distance.items()}
    nearest = min([adrift[boat.place] for boat in player.boats])
    sailings = [move for move in legal if isinstance(move, m.Sail)]
    closer = [move for move in sailings if any(place and adrift[place] < nearest for place in move.to)]
    return closer or [m.Rest(state.turn)]
