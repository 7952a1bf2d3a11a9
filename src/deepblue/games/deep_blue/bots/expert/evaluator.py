"""Each seat's chance of winning from a position."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from math import exp, fsum
from typing import NamedTuple

from deepblue.core.luck import Luck
from deepblue.files.data import DATA
from deepblue.games.deep_blue.bots.expert import last_dive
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


@dataclass
class Evaluator:
    """The two trained networks, and how far to look ahead in a dive."""

    future_vp: Net
    stage: Net
    boards: int = 300  # that a look ahead may visit
    exact_boards: int = 5000  # the game's last dive is worked out exactly if it has no more
    _latest: tuple[State, DiveTree] | None = field(default=None, init=False)

    def estimate(self, state: State) -> Estimate:
        """Judge a position between turns, or one in which a dive has been called and no gem drawn."""
        features = features_of(state)
        unit, future, stages = features.unit, self.future_vp(features.inputs), self.stage(features.stages)
        final_vp = [vp + more * unit for vp, (more,) in zip(features.counted, future, strict=True)]
        return Estimate(features, final_vp, [exp(c) / unit for c, _ in stages], [edge for _, edge in stages])

    def tree(self, state: State, dive: Dive) -> DiveTree:
        """Return the look ahead for a dive in which the leader may now draw or stop.

        The latest one is kept, since the moves of a position are weighed one after another.
        """
        if (latest := self._latest) and latest[0] == state:
            return latest[1]
        if ends_the_game(state, dive.tile):
            tree = DiveTree(state, dive, lambda pays: final_shares(state, pays))
        else:
            tree = DiveTree(state, dive, self.estimate(clear_dive(state, dive)).chances)
        self._latest = state, tree
        return tree

    def if_drawn(self, state: State, dive: Dive) -> Chances:
        """Return the chances if the leader draws now, and plays well from there."""
        tree, is_last = self.tree(state, dive), ends_the_game(state, dive.tile)
        if is_last and self.exact_boards and sum(tree.boards_by_size()) <= self.exact_boards:
            return last_dive.chances_if_drawn(state, dive)
        return tree.if_drawn(tree.root, tree.depth_for(self.boards), is_last)

    def dive_chances(self, state: State) -> Chances:
        """Return the chances in a dive whose rush is over, if everyone plays it well from here."""
        state = settled(state)
        dive = state.dive
        assert dive
        tree, is_last = self.tree(state, dive), ends_the_game(state, dive.tile)
        stopped = tree.if_stopped(tree.root)
        if not tree.can_draw(tree.root) or (dive.drawn and stopped[dive.leader] == 1):
            return stopped
        if dive.drawn and not is_last:
            return tree.best(tree.root, tree.depth_for(self.boards), False)
        drawn = self.if_drawn(state, dive)
        return stopped if dive.drawn and stopped[dive.leader] > drawn[dive.leader] else drawn


@cache
def trained() -> Evaluator:
    """Load the weights that ship with the game."""
    weights = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return Evaluator(Network(weights["future_vp"]), Network(weights["stage"]))


def final_shares(state: State, pays: Sequence[int]) -> list[float]:
    """Return each seat's share of the win, if the game ends with these last payouts."""
    best = winners(state, [player.chest + vp for player, vp in zip(state.players, pays, strict=True)])
    return [1 / len(best) if seat in best else 0.0 for seat in range(len(pays))]


def settled(state: State, but_for: int | None = None) -> State:
    """Answer every waiting hazard in the usual way, and let every seat but one play the cards that score."""
    while state.phase is Phase.HAZARD:
        state = after(state, usual_answer(turn.legal(state, state.waiting[0])))
    for seat in state.dive.divers if state.dive else ():
        while seat != but_for and (
            scores := [move for move in turn.legal(state, seat) if isinstance(move, Score)]
        ):
            state = after(state, scores[0])
    return state


def usual_answer(legal: Sequence[Move]) -> Move:
    """Answer a hazard with a spot of its color, or else a card, or else an `either` spot, or else surface."""
    defenses = [move for move in legal if isinstance(move, Defend)]
    return min(defenses, key=lambda move: (move.means == EITHER, not move.by_spot), default=legal[-1])


def after(state: State, move: Move) -> State:
    """Play a move that meets no luck."""
    return turn.play(state, move, Luck(0))[0]
