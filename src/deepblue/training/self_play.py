"""One game of the expert against itself, turned into examples to learn from."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, log
from random import Random
from typing import NamedTuple

import numpy as np

from deepblue.core.fields import HeaderField
from deepblue.core.luck import Luck, roll
from deepblue.core.piles import minus, plus
from deepblue.files.data import built_in_set
from deepblue.games.deep_blue import header
from deepblue.games.deep_blue.bots.expert.dive_tree import mean
from deepblue.games.deep_blue.bots.expert.evaluator import Evaluator, final_shares
from deepblue.games.deep_blue.bots.expert.features import Features
from deepblue.games.deep_blue.bots.expert.guess import likely_state
from deepblue.games.deep_blue.bots.expert.policy import candidates, plain_move
from deepblue.games.deep_blue.bots.expert.search import Search, WeighedMove
from deepblue.games.deep_blue.components import load_components
from deepblue.games.deep_blue.engine import turn
from deepblue.games.deep_blue.engine.moves import Move, Sail, Stop
from deepblue.games.deep_blue.engine.pieces import Components
from deepblue.games.deep_blue.engine.state import Phase, State
from deepblue.games.deep_blue.engine.view import view
from deepblue.training.average_pay import average_pay
from deepblue.training.learner import SEATS, Array, Examples, Layers, joined

SETS = ("pearl-bay", "pearl-bay", "pearl-bay", "coral-sea")
PLAYERS = (2, 2, 3, 4, 4, 4, 4, 5)
BOXED = 0.15  # the share of games under the boxed rules
HEAD_STARTS = 0.5  # the share of games that begin with larger crews, which early play would seldom reach
MOST_GIVEN = 3  # cards to a player, in such a game
OPEN_WATER = 0.25  # the share of the places without a tile that a turn's search tries sailing to
TEMPERATURE = 0.15  # in log odds of winning: moves this close to the best are often tried
WHIM = 0.1  # the chance of trying a kind of move at random


class Decision(NamedTuple):
    """A position that a move above water led to."""

    features: Features
    corrections: Array  # VP, until the next one: what exploring gave up, less what luck brought


def play_games(networks: tuple[Layers, Layers], seed: int, numbers: range) -> Examples:
    """Play these games of a training run. Looking less far ahead than in real play makes them quick."""
    evaluator = Evaluator(*networks, boards=10, exact_boards=0)
    return joined([_play(evaluator, roll(seed, f"training/{number}")) for number in numbers])


def opening(rng: Random) -> State:
    """Set up a game with a random set, number of players, rule set and scenario."""
    components = _set(SETS[int(rng.random() * len(SETS))])
    rules = "boxed" if rng.random() < BOXED else "standard"
    fields = [HeaderField("rules", (rules,)), HeaderField("scenario", ("random",))]
    state: State = header.start(
        components, PLAYERS[int(rng.random() * len(PLAYERS))], rng.getrandbits(53), fields
    ).state
    if rng.random() < HEAD_STARTS:
        for seat in range(len(state.players)):
            for _ in range(int(rng.random() * (MOST_GIVEN + 1))):
                state = _with_card(state, seat, state.deck[int(rng.random() * len(state.deck))])
    return state


def _with_card(state: State, seat: int, card: str) -> State:
    """Give a player a card from the deck, and put its gem in the bag."""
    player, gem = state.players[seat], state.components.cards[card].added_gem
    added = [gem] if gem in state.supply else []
    player = player._replace(hand=plus(player.hand, [card]), memory=player.memory.hired(card))
    return state.with_player(seat, player)._replace(
        deck=minus(state.deck, [card]), supply=minus(state.supply, added), bag=plus(state.bag, added)
    )


@lru_cache
def _set(name: str) -> Components:
    return load_components(built_in_set(name))


def _play(evaluator: Evaluator, seed: int) -> Examples:
    rng, trials = Random(seed), np.random.default_rng(seed)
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
                options = Search(evaluator, known, width=2).options(
                    _fewer(known, candidates(known, legal), rng)
                )
                chosen = _explore(options, rng) if options[0].outcomes else options[0]
                move = chosen.move
                if chosen is not options[0]:
                    corrections += _final_vp(options[0]) - _final_vp(chosen)
                if len(chosen.outcomes) == 1:
                    corrections = np.zeros_like(corrections)
                    decisions.append(Decision(chosen.outcomes[0][1].features, corrections))
        if state.dive and state.phase is Phase.DRAW and not state.dive.drawn:
            corrections += average_pay(state, state.dive, trials)
        before, (state, _) = state, turn.play(state, move, Luck(seed))
        if isinstance(move, Stop):
            corrections -= _chests(state) - _chests(before)
    return _examples(decisions, state)


def _fewer(state: State, moves: Sequence[Move], rng: Random) -> Sequence[Move]:
    """Leave out most sailings to places without a tile, which take long to weigh and are seldom best."""
    if state.phase is not Phase.ACTION:
        return moves
    places = state.components.chart.places
    tried = {None, *[place for place in places if place in state.tiles or rng.random() < OPEN_WATER]}
    return [move for move in moves if not isinstance(move, Sail) or tried.issuperset(move.to)] or moves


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
