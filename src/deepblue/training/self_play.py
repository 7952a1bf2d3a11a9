"""One game of the expert against itself, turned into examples to learn from."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, log
from random import Random
from typing import NamedTuple

import numpy as np

from deepblue.core.fields import Field
from deepblue.core.luck import Luck, roll
from deepblue.files.data import built_in_set
from deepblue.games.deep_blue import header
from deepblue.games.deep_blue.bots.expert.dive_tree import DiveTree, mean
from deepblue.games.deep_blue.bots.expert.evaluator import Evaluator, final_shares
from deepblue.games.deep_blue.bots.expert.features import Features
from deepblue.games.deep_blue.bots.expert.guess import likely_state
from deepblue.games.deep_blue.bots.expert.policy import candidates, plain_move
from deepblue.games.deep_blue.bots.expert.search import Option, Search
from deepblue.games.deep_blue.components import components
from deepblue.games.deep_blue.engine import turn
from deepblue.games.deep_blue.engine.moves import Draw
from deepblue.games.deep_blue.engine.pieces import GEMS, Components
from deepblue.games.deep_blue.engine.state import State
from deepblue.games.deep_blue.engine.view import view
from deepblue.training.learner import SEATS, Array, Examples, Layers

SETS = ("pearl-bay", "pearl-bay", "coral-sea")
PLAYERS = (2, 2, 3, 4, 4, 4, 5)
BOXED = 0.15  # the share of games under the boxed rules
TRACE = 0.85  # TD(lambda): how much of a later surprise is blamed on each earlier decision
TEMPERATURE = 0.02  # in log odds of winning: moves this close to the best are often tried
WHIM = 0.05  # the chance of trying a kind of move at random


class Decision(NamedTuple):
    """A choice above water, with the final VP that the best move and the chosen one promised."""

    best: Array
    chosen: Array
    features: Features | None  # of the position chosen, if the move led to just one
    luck: Array  # the VP that draws brought beyond their average, until the next decision


def play_games(networks: tuple[Layers, Layers], seed: int, numbers: range) -> Examples:
    """Play these games of a training run. Looking less far ahead than in real play makes them quick."""
    evaluator = Evaluator(*networks, boards=40, boards_in_last_dive=40)
    games = [_play(evaluator, roll(seed, f"training/{number}")) for number in numbers]
    return Examples(*map(np.concatenate, zip(*games, strict=True)))


def opening(rng: Random) -> State:
    """Set up a game with a random set, number of players, rule set and scenario."""
    box = _set(SETS[int(rng.random() * len(SETS))])
    rules = "boxed" if rng.random() < BOXED else "standard"
    fields = [Field("rules", (rules,)), Field("scenario", ("random",))]
    state: State = header.start(
        box, PLAYERS[int(rng.random() * len(PLAYERS))], rng.getrandbits(53), fields
    ).state
    return state


@lru_cache
def _set(name: str) -> Components:
    return components(built_in_set(name))


def _play(evaluator: Evaluator, seed: int) -> Examples:
    rng = Random(seed)
    state, decisions = opening(rng), list[Decision]()
    while (seat := turn.asked(state)) is not None:
        seat = next(iter(turn.bystanders(state)), seat)
        move, *others = legal = turn.legal(state, seat)
        if others or not state.dive:
            known = likely_state(view(state, [seat]))
            if plain := plain_move(evaluator, known, legal):
                move = plain
            else:
                options = Search(evaluator, known, width=2).options(candidates(known, legal))
                chosen = _explore(options, rng) if options[0].outcomes else options[0]
                move = chosen.move
                if chosen.outcomes:
                    features = chosen.outcomes[0][1].features if len(chosen.outcomes) == 1 else None
                    best = _final_vp(options[0])
                    decisions.append(Decision(best, _final_vp(chosen), features, np.zeros_like(best)))
        before, (state, _) = state, turn.play(state, move, luck := Luck(seed))
        if isinstance(move, Draw):
            decisions[-1].luck[:] += _luck_of_draw(before, luck.arrow())
    return _examples(decisions, state)


def _explore(options: Sequence[Option], rng: Random) -> Option:
    if rng.random() < WHIM:
        kind = rng.choice(list({type(option.move): None for option in options}))
        return rng.choice([option for option in options if type(option.move) is kind][:4])
    logs = [log((option.value + 1e-9) / (1 + 1e-9 - option.value)) for option in options]
    return rng.choices(options, [exp((value - logs[0]) / TEMPERATURE) for value in logs])[0]


def _final_vp(option: Option) -> Array:
    return np.array(mean([(chance, estimate.final_vp) for chance, estimate in option.outcomes]), np.float32)


def _luck_of_draw(state: State, gems: Sequence[str]) -> Array:
    """Return what a draw paid beyond its average. Leaving this out makes the targets far less noisy."""
    assert state.dive
    tree = DiveTree(state, state.dive, lambda pays: pays)
    paid = tree.pays(tree.after(tree.root, tuple(map(gems.count, GEMS))))
    return np.subtract(paid, tree.if_drawn(tree.root, 1, False), dtype=np.float32)


def _examples(decisions: Sequence[Decision], end: State) -> Examples:
    """Work back from the final scores to what each position was worth."""
    won = final_shares(end, [0] * len(end.players))
    target = np.array([player.chest for player in end.players], np.float32)
    rows = []
    for best, chosen, features, luck in reversed(decisions):
        target = target - luck
        if features:
            unit, counted, inputs, stages = features
            future_vp = (target - counted) / unit
            rows.append(
                ([1] * len(won), inputs, stages, np.divide(counted, unit), future_vp - future_vp.mean(), won)
            )
        target = best + TRACE * (target - chosen)
    columns = [np.array(column, np.float32) for column in zip(*rows, strict=True)]
    padded = [np.pad(c, [(0, 0), (0, SEATS - len(won)), (0, 0)][: c.ndim]) for c in columns]
    return Examples(*padded)
