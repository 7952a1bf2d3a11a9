"""One game of the expert against itself, turned into examples to learn from."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp
from random import Random
from typing import NamedTuple

import numpy as np

from deepblue.core.fields import HeaderField
from deepblue.core.luck import Luck, roll
from deepblue.core.piles import minus, plus
from deepblue.files.data import built_in_set
from deepblue.games.deep_blue import header
from deepblue.games.deep_blue.bots.counting import wins
from deepblue.games.deep_blue.bots.expert.evaluator import Evaluator
from deepblue.games.deep_blue.bots.expert.features import Features, features_of
from deepblue.games.deep_blue.bots.expert.guess import likely_state
from deepblue.games.deep_blue.bots.expert.outcomes import outcomes
from deepblue.games.deep_blue.bots.expert.policy import candidates
from deepblue.games.deep_blue.bots.expert.search import QUICK, Search, WeighedMove
from deepblue.games.deep_blue.components import load_components
from deepblue.games.deep_blue.dives.payoffs import lead_of
from deepblue.games.deep_blue.dives.solver import solve
from deepblue.games.deep_blue.dives.stakes import stakes_of
from deepblue.games.deep_blue.dives.tree import Limit
from deepblue.games.deep_blue.engine import turn
from deepblue.games.deep_blue.engine.collect import ends_the_game
from deepblue.games.deep_blue.engine.moves import Move, Refresh, Sail, Stop
from deepblue.games.deep_blue.engine.pieces import Components
from deepblue.games.deep_blue.engine.state import Dive, Phase, State
from deepblue.games.deep_blue.engine.view import view
from deepblue.training.learner import SEATS, Array, Examples, Layers, joined

SETS = ("pearl-bay", "pearl-bay", "pearl-bay", "coral-sea")
PLAYERS = (2, 2, 3, 4, 4, 4, 4, 5)
BOXED = 0.15  # the share of games under the boxed rules
HEAD_STARTS = 0.5  # the share of games that begin with larger crews, which early play would seldom reach
MOST_GIVEN = 3  # cards to a player, in such a game
OPEN_WATER = 0.25  # the share of the places without a tile that a turn's search tries sailing to
TEMPERATURE = 0.15  # in log odds of winning: moves this close to the best are often tried
WHIM = 0.1  # the chance of trying a kind of move at random
FOR_AVERAGES, FOR_CHOICES = Limit(500, 1e-4), Limit(40, 0.01)  # how much of a dive is searched


class Decision(NamedTuple):
    """A position that a move above water led to."""

    features: Features
    corrections: Array  # VP, until the next one: what exploring gave up, less what luck brought


def play_games(networks: tuple[Layers, Layers], seed: int, numbers: range) -> Examples:
    """Play these games of a training run. Looking less far ahead than in real play makes them quick."""
    evaluator = Evaluator(*networks, FOR_CHOICES, FOR_CHOICES, charges_for_cards=False)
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
    rng = Random(seed)
    state, decisions = opening(rng), list[Decision]()
    corrections = np.zeros(len(state.players), np.float32)
    while (seat := turn.to_move(state)) is not None:
        seat = next(iter(turn.out_of_turn_seats(state)), seat)
        known = likely_state(view(state, [seat]))
        move, *others = moves = candidates(known, turn.legal(state, seat))
        if state.dive and (state.phase is not Phase.RUSH or ends_the_game(state, state.dive.tile)):
            if others and (state.phase is Phase.HAZARD or stakes_of(state, state.dive).danger()):
                move = Search(evaluator, known, QUICK).options(moves)[0].move
        else:
            options = Search(evaluator, known, QUICK).options(_fewer(known, moves, rng))
            chosen = _explore(options, rng)
            move, (position, *more) = chosen.move, outcomes(known, chosen.move)
            corrections += np.subtract(options[0].outlook.final_vp, chosen.outlook.final_vp)
            if not more and not isinstance(move, Refresh):
                corrections = np.zeros_like(corrections)
                decisions.append(Decision(features_of(position), corrections))
        if state.dive and state.phase is Phase.DRAW and not state.dive.drawn:
            corrections += average_pay(state, state.dive)
        before, (state, _) = state, turn.play(state, move, Luck(seed))
        if isinstance(move, Stop):
            corrections -= _chests(state) - _chests(before)
    return _examples(decisions, state)


def average_pay(state: State, dive: Dive) -> list[float]:
    """Return what a dive pays each seat on average. Learning from luck would take far more games."""
    endings = solve(stakes_of(state, dive), lead_of(dive.leader), FOR_AVERAGES).endings
    return endings.mean(endings.vp)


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
    weights = [exp((option.log_odds - options[0].log_odds) / TEMPERATURE) for option in options]
    return rng.choices(options, weights)[0]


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
        won=seated * np.array(wins(end), float),
    )
    padding = [(0, 0), (0, SEATS - seats), (0, 0)]
    return Examples(*[np.pad(column, padding[: column.ndim]).astype(np.float16) for column in columns])
