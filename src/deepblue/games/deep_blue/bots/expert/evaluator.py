"""Each seat's chance of winning from a position."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from math import exp, fsum
from typing import NamedTuple

from deepblue.core.luck import Luck
from deepblue.files.data import DATA
from deepblue.games.deep_blue.bots.expert.dive_tree import Chances, DiveTree
from deepblue.games.deep_blue.bots.expert.features import Features, features_of
from deepblue.games.deep_blue.bots.expert.network import Network
from deepblue.games.deep_blue.engine import turn
from deepblue.games.deep_blue.engine.collect import clear_dive, ends_the_game, winners
from deepblue.games.deep_blue.engine.moves import Defend, Move, Score
from deepblue.games.deep_blue.engine.pieces import EITHER
from deepblue.games.deep_blue.engine.state import Dive, Phase, State

WEIGHTS = DATA / "expert.json"
Net = Callable[[Sequence[Sequence[float]]], list[list[float]]]


class Estimate(NamedTuple):
    """What the networks make of a position. Each list has an entry for each seat."""

    features: Features
    final_vp: list[float]  # only the differences between seats mean anything
    certainty: list[float]  # how much one VP of lead adds to the log of the odds
    edge: list[float]  # what being able to end the game adds to it

    def chances(self, more_vp: Sequence[int] | None = None) -> list[float]:
        """Return each seat's chance of winning, after adding `more_vp` to the chests if it is given."""
        vp = [a + b for a, b in zip(self.final_vp, more_vp, strict=True)] if more_vp else self.final_vp
        par = fsum(vp) / len(vp)
        logs = [(own - par) * c + edge for own, c, edge in zip(vp, self.certainty, self.edge, strict=True)]
        top = max(logs)
        odds = [exp(value - top) for value in logs]
        total = fsum(odds)
        return [share / total for share in odds]


class Evaluator(NamedTuple):
    """The two trained networks, and how many boards a look ahead in a dive may visit."""

    future_vp: Net
    stage: Net
    boards: int = 300
    boards_in_last_dive: int = 1500

    def estimate(self, state: State) -> Estimate:
        """Judge a position between turns, or one in which a dive has been called and no gem drawn."""
        features = features_of(state)
        unit, future, stages = features.unit, self.future_vp(features.inputs), self.stage(features.stages)
        final_vp = [vp + more * unit for vp, (more,) in zip(features.counted, future, strict=True)]
        return Estimate(features, final_vp, [exp(c) / unit for c, _ in stages], [edge for _, edge in stages])

    def tree(self, state: State, dive: Dive) -> DiveTree:
        """Return the look ahead for a dive in which the leader may now draw or stop."""
        if ends_the_game(state, dive):
            return DiveTree(state, dive, lambda pays: final_shares(state, pays))
        return DiveTree(state, dive, self.estimate(clear_dive(state, dive)).chances)

    def depth(self, state: State, tree: DiveTree) -> int:
        return tree.depth_for(self.boards_in_last_dive if ends_the_game(state, tree.dive) else self.boards)

    def dive_chances(self, state: State) -> Chances:
        """Return the chances in a dive whose rush is over, if everyone plays it well from here."""
        state = settled(state)
        assert state.dive
        tree = self.tree(state, state.dive)
        look_ahead = tree.best if state.dive.drawn or not state.bag else tree.if_drawn
        return look_ahead(tree.root, self.depth(state, tree), ends_the_game(state, state.dive))


@cache
def trained() -> Evaluator:
    """Load the weights that ship with the game."""
    weights = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return Evaluator(Network(weights["future_vp"]), Network(weights["stage"]))


def final_shares(state: State, pays: Sequence[int]) -> list[float]:
    """Return each seat's share of the win, if the game ends with these last payouts."""
    best = winners(state, [player.chest + vp for player, vp in zip(state.players, pays, strict=True)])
    return [1 / len(best) if seat in best else 0.0 for seat in range(len(pays))]


def settled(state: State) -> State:
    """Answer every waiting hazard and play every card that can score, in the usual way."""
    while state.phase is Phase.HAZARD:
        state = after(state, usual_answer(turn.legal(state, state.waiting[0])))
    for seat in state.dive.divers if state.dive else ():
        while scores := [move for move in turn.legal(state, seat) if isinstance(move, Score)]:
            state = after(state, scores[0])
    return state


def usual_answer(legal: Sequence[Move]) -> Move:
    """Answer a hazard with a spot of its color, or else a card, or else an `either` spot, or else surface."""
    defenses = [move for move in legal if isinstance(move, Defend)]
    return min(defenses, key=lambda move: (move.means == EITHER, not move.by_spot), default=legal[-1])


def after(state: State, move: Move) -> State:
    """Play a move that meets no luck."""
    return turn.play(state, move, Luck(0))[0]
