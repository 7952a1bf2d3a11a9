"""One game of the expert against itself, turned into examples to learn from."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, log
from random import Random
from typing import NamedTuple

import numpy as np

from deepblue.core.fields import HeaderField
from deepblue.core.luck import Luck, roll
from deepblue.files.data import built_in_set
from deepblue.games.deep_blue import header
from deepblue.games.deep_blue.bots.expert.dive_tree import DiveTree, mean
from deepblue.games.deep_blue.bots.expert.evaluator import Evaluator, final_shares
from deepblue.games.deep_blue.bots.expert.features import Features
from deepblue.games.deep_blue.bots.expert.guess import likely_state
from deepblue.games.deep_blue.bots.expert.policy import candidates, plain_move
from deepblue.games.deep_blue.bots.expert.search import Search, WeighedMove
from deepblue.games.deep_blue.components import load_components
from deepblue.games.deep_blue.engine import turn
from deepblue.games.deep_blue.engine.moves import Stop
from deepblue.games.deep_blue.engine.pieces import Components
from deepblue.games.deep_blue.engine.state import Dive, Phase, State
from deepblue.games.deep_blue.engine.view import view
from deepblue.training.learner import SEATS, Array, Examples, Layers

SETS = ("pearl-bay", "pearl-bay", "pearl-bay", "coral-sea")
PLAYERS = (2, 2, 3, 4, 4, 4, 4, 5)
BOXED = 0.15  # the share of games under the boxed rules
TRIAL_DIVES = 4
TEMPERATURE = 0.02  # in log odds of winning: moves this close to the best are often tried
WHIM = 0.05  # the chance of trying a kind of move at random


class Decision(NamedTuple):
    """A position that a move above water led to."""

    features: Features
    corrections: Array  # VP, until the next one: what exploring gave up, less what luck brought


def play_games(networks: tuple[Layers, Layers], seed: int, numbers: range) -> Examples:
    """Play these games of a training run. Looking less far ahead than in real play makes them quick."""
    evaluator = Evaluator(*networks, boards=40, exact_boards=0)
    games = [_play(evaluator, roll(seed, f"training/{number}")) for number in numbers]
    return Examples(*map(np.concatenate, zip(*games, strict=True)))


def opening(rng: Random) -> State:
    """Set up a game with a random set, number of players, rule set and scenario."""
    components = _set(SETS[int(rng.random() * len(SETS))])
    rules = "boxed" if rng.random() < BOXED else "standard"
    fields = [HeaderField("rules", (rules,)), HeaderField("scenario", ("random",))]
    state: State = header.start(
        components, PLAYERS[int(rng.random() * len(PLAYERS))], rng.getrandbits(53), fields
    ).state
    return state


@lru_cache
def _set(name: str) -> Components:
    return load_components(built_in_set(name))


def _play(evaluator: Evaluator, seed: int) -> Examples:
    rng = Random(seed)
    state, decisions = opening(rng), list[Decision]()
    corrections = np.zeros(len(state.players), np.float32)
    while (seat := turn.to_move(state)) is not None:
        seat = next(iter(turn.out_of_turn_seats(state)), seat)
        move, *others = legal = turn.legal(state, seat)
        if others or not state.dive:
            known = likely_state(view(state, [seat]))
            if plain := plain_move(evaluator, known, legal):
                move = plain
            else:
                options = Search(evaluator, known, width=2).options(candidates(known, legal))
                chosen = _explore(options, rng) if options[0].outcomes else options[0]
                move = chosen.move
                if chosen is not options[0]:
                    corrections += _final_vp(options[0]) - _final_vp(chosen)
                if len(chosen.outcomes) == 1:
                    corrections = np.zeros_like(corrections)
                    decisions.append(Decision(chosen.outcomes[0][1].features, corrections))
        if state.dive and state.phase is Phase.DRAW and not state.dive.drawn:
            corrections += _average_pay(state, state.dive, rng)
        before, (state, _) = state, turn.play(state, move, Luck(seed))
        if isinstance(move, Stop):
            corrections -= _chests(state) - _chests(before)
    return _examples(decisions, state)


def _explore(options: Sequence[WeighedMove], rng: Random) -> WeighedMove:
    if rng.random() < WHIM:
        kind = rng.choice(list({type(option.move): None for option in options}))
        return rng.choice([option for option in options if type(option.move) is kind][:4])
    logs = [log((option.value + 1e-9) / (1 + 1e-9 - option.value)) for option in options]
    return rng.choices(options, [exp((value - logs[0]) / TEMPERATURE) for value in logs])[0]


def _final_vp(option: WeighedMove) -> Array:
    return np.array(mean([(chance, estimate.final_vp) for chance, estimate in option.outcomes]), np.float32)


def _chests(state: State) -> Array:
    return np.array([player.chest for player in state.players], np.float32)


def _average_pay(state: State, dive: Dive, rng: Random) -> Array:
    """Estimate what a dive pays on average. Learning from this, not from its luck, takes far fewer games.

    It follows a few dives, and counts for each draw the mean of all that it could have brought.
    """
    tree, leader = DiveTree(state, dive, lambda pays: pays), dive.leader
    total = np.zeros(len(state.players), np.float32)
    for _ in range(TRIAL_DIVES):
        node = tree.root
        total += tree.if_stopped(node)
        while tree.can_draw(node):
            draws = tree.draws(node)
            gain = np.subtract(
                mean([(p, tree.if_stopped(after)) for p, after in draws]), tree.if_stopped(node)
            )
            if node != tree.root and gain[leader] < gain.mean() - 1e-6:
                break
            total += gain
            node = rng.choices(draws, [chance for chance, _ in draws])[0][1]
    return total / TRIAL_DIVES


def _examples(decisions: Sequence[Decision], end: State) -> Examples:
    unit, seats = decisions[0].features.unit, len(end.players)
    counted = np.array([*(decision.features.counted for decision in decisions), _chests(end)]) / unit
    gained = np.diff(counted, axis=0) + np.array([decision.corrections for decision in decisions]) / unit
    seated, goes_on = np.ones_like(gained), np.ones_like(gained)
    goes_on[-1] = 0
    columns = Examples(
        seated=seated,
        inputs=np.array([decision.features.inputs for decision in decisions], np.float32),
        stages=np.array([decision.features.stages for decision in decisions], np.float32),
        counted=counted[:-1],
        gained=gained - gained.mean(1, keepdims=True),
        goes_on=goes_on,
        won=seated * final_shares(end, [0] * seats),
    )
    padding = [(0, 0), (0, SEATS - seats), (0, 0)]
    return Examples(*[np.pad(column, padding[: column.ndim]).astype(np.float16) for column in columns])
