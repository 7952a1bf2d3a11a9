"""One game of the expert against itself, turned into examples to learn from."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp
from random import Random
from typing import NamedTuple

import numpy as np

from deepblue.core.bots import seats_to_ask
from deepblue.core.fields import HeaderField
from deepblue.core.luck import Luck, roll
from deepblue.core.piles import minus, plus
from deepblue.files.data import built_in_set
from deepblue.games.deep_blue import header
from deepblue.games.deep_blue import rules as deep_blue
from deepblue.games.deep_blue.bots.expert.evaluator import Evaluator, Outlook
from deepblue.games.deep_blue.bots.expert.features import Features, features_of
from deepblue.games.deep_blue.bots.expert.guess import likely_state
from deepblue.games.deep_blue.bots.expert.outcomes import outcomes
from deepblue.games.deep_blue.bots.expert.policy import candidates
from deepblue.games.deep_blue.bots.expert.search import QUICK, Search, WeighedMove
from deepblue.games.deep_blue.components import load_components
from deepblue.games.deep_blue.dives.solver import solve
from deepblue.games.deep_blue.dives.stakes import stakes_of
from deepblue.games.deep_blue.dives.tree import Limit
from deepblue.games.deep_blue.engine import turn
from deepblue.games.deep_blue.engine.collect import ends_the_game
from deepblue.games.deep_blue.engine.moves import Move, Refresh, Sail
from deepblue.games.deep_blue.engine.pieces import Components
from deepblue.games.deep_blue.engine.state import Phase, State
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
# How much of a dive is searched.
FOR_AVERAGES, FOR_CHOICES, FOR_LAST_CHOICES = Limit(1500, 2e-5), Limit(40, 0.01), Limit(500, 1e-4)


class Decision(NamedTuple):
    """A position that a move above water led to."""

    features: Features
    corrections: Array  # to its outlook, until the next one: what exploring gave up, less what luck brought


def play_games(networks: tuple[Layers, Layers], seed: int, players: int | None, numbers: range) -> Examples:
    """Play these games of a training run. Looking less far ahead than in real play makes them quick."""
    evaluator = Evaluator(*networks, FOR_CHOICES, FOR_LAST_CHOICES, charges_for_cards=False)
    return joined([_play(evaluator, roll(seed, f"training/{number}"), players) for number in numbers])


def opening(rng: Random, players: int | None) -> State:
    """Set up a game with a random set, rule set and scenario, for so many players or a random number."""
    components = _set(SETS[int(rng.random() * len(SETS))])
    rules = "boxed" if rng.random() < BOXED else "standard"
    fields = [HeaderField("rules", (rules,)), HeaderField("scenario", ("random",))]
    players = players or PLAYERS[int(rng.random() * len(PLAYERS))]
    state: State = header.start(components, players, rng.getrandbits(53), fields).state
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


def _play(evaluator: Evaluator, seed: int, players: int | None) -> Examples:
    """Play a game as far as the start of its last dive, whose chances the solver gives."""
    rng = Random(seed)
    state, decisions = opening(rng, players), list[Decision]()
    corrections = np.zeros((2, len(state.players)))
    while True:
        if (dive := state.dive) and not state.waiting:
            aftermath = evaluator.aftermath(state, dive)
            endings = solve(stakes_of(state, dive), aftermath.payoff, FOR_AVERAGES).endings
            average = aftermath.outlook(endings.vp, endings.chance)
            if ends_the_game(state, dive.tile):
                return _examples(decisions, average)
            before, state = state, _after_diving(evaluator, state, seed)
            paid = [[now.chest - then.chest] for now, then in zip(state.players, before.players, strict=True)]
            corrections += average.figures - aftermath.outlook(np.array(paid, float), np.ones(1)).figures
            continue
        known, moves = _choices(state)
        options = Search(evaluator, known, QUICK).options(_fewer(known, moves, rng))
        chosen = _explore(options, rng)
        corrections += options[0].outlook.figures - chosen.outlook.figures
        position, *more = outcomes(known, chosen.move)
        if not more and not isinstance(chosen.move, Refresh):
            corrections = np.zeros_like(corrections)
            decisions.append(Decision(features_of(position), corrections))
        state, _ = turn.play(state, chosen.move, Luck(seed))


def _after_diving(evaluator: Evaluator, state: State, seed: int) -> State:
    """Play a dive through. Its luck is corrected for, so it matters only for the cards that it uses up."""
    while state.dive:
        known, (move, *others) = _choices(state)
        if others and (state.phase is Phase.HAZARD or stakes_of(state, state.dive).danger()):
            move = Search(evaluator, known, QUICK).options([move, *others])[0].move
        state, _ = turn.play(state, move, Luck(seed))
    return state


def _choices(state: State) -> tuple[State, Sequence[Move]]:
    """Return the position as the next seat to ask would guess it, and the moves that it chooses among."""
    seat = seats_to_ask(deep_blue, state)[0]
    known = likely_state(view(state, [seat]))
    return known, candidates(known, turn.legal(state, seat))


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


def _examples(decisions: Sequence[Decision], end: Outlook) -> Examples:
    unit, seats = decisions[0].features.unit, len(end.chances)
    counted = np.array([*(decision.features.counted for decision in decisions), end.final_vp]) / unit
    won, more_vp = np.array([decision.corrections for decision in decisions]).swapaxes(0, 1)
    gained = np.diff(counted, axis=0) + more_vp / unit
    seated, goes_on = np.ones_like(gained), np.ones_like(gained)
    goes_on[-1] = 0
    won[-1] += end.chances
    columns = Examples(
        seated=seated,
        inputs=np.array([decision.features.inputs for decision in decisions], np.float32),
        stages=np.array([decision.features.stages for decision in decisions], np.float32),
        counted=counted[:-1],
        gained=gained - gained.mean(1, keepdims=True),
        goes_on=goes_on,
        won=won,
    )
    padding = [(0, 0), (0, SEATS - seats), (0, 0)]
    return Examples(*[np.pad(column, padding[: column.ndim]).astype(np.float16) for column in columns])
