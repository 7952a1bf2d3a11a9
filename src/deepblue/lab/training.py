"""A training run: rounds of self-play, turned into examples and learned from. It can stop and resume."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache, partial
from io import BytesIO
from itertools import chain
from math import cos, exp, pi
from pathlib import Path
from random import Random
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from deepblue.adviser.evaluator import INPUTS, WEIGHT_SCALE, Evaluator, Outlook
from deepblue.adviser.features import Features, features_of
from deepblue.adviser.guess import likely_state
from deepblue.adviser.inputs import StageInputs, names_of
from deepblue.adviser.search import QUICK, Search, WeighedMove, candidates, outcomes
from deepblue.adviser.solver import solve
from deepblue.adviser.stakes import stakes_of
from deepblue.adviser.tree import Limit
from deepblue.core.bots import seats_to_ask
from deepblue.core.errors import FileError
from deepblue.core.files import built_in_set, cause, read_text, write_atomically
from deepblue.core.luck import Luck, roll
from deepblue.core.piles import minus, plus
from deepblue.core.rules import HeaderField
from deepblue.engine import turn
from deepblue.engine.collect import ends_the_game
from deepblue.engine.moves import Move, Refresh, Sail
from deepblue.engine.pieces import Components
from deepblue.engine.state import Phase, State
from deepblue.engine.view import view
from deepblue.game import header
from deepblue.game import rules as deep_blue
from deepblue.game.components import load_components
from deepblue.lab.learner import SEATS, Array, Examples, Layers, Learner, joined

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

HIDDEN = (64, 48)
GAMES_PER_ROUND = 40
GAMES_PER_TASK = 2
GAMES_PER_CHECKPOINT = 400
MEMORY = 120  # the latest rounds, which are learned from again and again
BATCH = 256
REUSE = 24  # how many of them are picked after each round
FIRST_RATE, LAST_RATE = 2.5e-3, 2e-4
FIRST_RATE_ONWARD = 1e-3  # for weights that are trained already
MAX_WEIGHTS_BYTES = 50_000_000

Mapper = Callable[[Callable[[range], Examples], Iterable[range]], Iterable[Examples]]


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


class TrainingRun:
    """A training run, which picks up from its checkpoint if it has one.

    On one machine, the same seed and number of games give the same weights, however often it is stopped.
    """

    def __init__(
        self,
        seed: int,
        games: int,
        out: Path,
        force: bool = False,
        start: Path | None = None,
        players: int | None = None,
    ) -> None:
        self.seed, self.games, self.out, self.force, self.players = seed, games, out, force, players
        options = {"seed": seed, "games": games, "players": players, "from": start and start.name}
        self.options = " ".join(f"--{name} {value}" for name, value in options.items() if value is not None)
        self.command = f"deepblue train {self.options}"
        self.checkpoint = out.with_name(f"{out.name}.checkpoint")
        self.played = self.saved = 0
        self.learner = _learner_from(start) if start else untrained_learner(seed)
        self.first_rate = FIRST_RATE_ONWARD if start else FIRST_RATE
        self.memory: list[Examples] = []
        if self.checkpoint.exists():
            self._load()
        self._require_own_file()

    def rounds(self, mapper: Mapper = map) -> Iterator[int]:
        """Play and learn until the run is over, and yield the number of games played after each round."""
        while self.played < self.games:
            self._round(mapper, range(self.played, min(self.games, self.played + GAMES_PER_ROUND)))
            if self.played - self.saved >= GAMES_PER_CHECKPOINT or not self.saved:
                self._save()
            yield self.played
        self._learn()
        self._require_own_file()
        self._write(self.out, self._weights())
        self.checkpoint.unlink(missing_ok=True)

    def _round(self, mapper: Mapper, numbers: range) -> None:
        """Play these games, and learn from the earlier ones while the workers are at it."""
        tasks = [numbers[n : n + GAMES_PER_TASK] for n in range(0, len(numbers), GAMES_PER_TASK)]
        before = deepcopy(self.learner)
        try:
            playing = mapper(partial(play_games, before.averaged(), self.seed, self.players), tasks)
            if self.memory:
                self._learn()
            new = joined(list(playing))
        except (KeyboardInterrupt, SystemExit):  # Ctrl-C, or another signal
            self.learner = before
            self._save()
            raise
        recent = min(MEMORY, 1 + self.played // GAMES_PER_ROUND * 3 // 4)  # early games are unlike later ones
        self.memory, self.played = [*self.memory, new][-recent:], numbers.stop

    def _learn(self) -> None:
        rng = np.random.default_rng([self.seed, self.played])
        picked = [
            self.memory[number]
            for number in rng.integers(len(self.memory), size=min(REUSE, 4 * len(self.memory)))
        ]
        games, targets = joined(picked), np.concatenate([*map(self.learner.targets, picked)])
        rate = LAST_RATE + (self.first_rate - LAST_RATE) * (1 + cos(pi * self.played / self.games)) / 2
        for chosen in np.array_split(rng.permutation(len(targets)), 1 + len(targets) // BATCH):
            batch = Examples(*[column[chosen].astype(np.float32) for column in games])
            self.learner.step(batch, targets[chosen], rate)

    def _weights(self) -> bytes:
        main, stage = self.learner.averaged()
        weights = {
            "command": self.command,
            "games": self.played,
            "inputs": INPUTS,
            "main": main.as_whole_numbers(),
            "stage": stage.as_whole_numbers(),
        }
        return json.dumps(weights, separators=(",", ":")).encode() + b"\n"

    def _learned(self) -> list[Array]:
        learner = self.learner
        return [
            *learner.weights,
            *learner.first_weights,
            *learner.averages,
            *learner.momentum,
            *learner.variance,
        ]

    def _save(self) -> None:
        counts = np.array([self.played, self.learner.steps])
        np.savez(data := BytesIO(), self.options, counts, *self._learned(), *chain.from_iterable(self.memory))
        self._write(self.checkpoint, data.getvalue())
        stored = self._games_in_file()
        if stored is not None and stored < self.played < self.games:  # so finished weights stay until the end
            self._write(self.out, self._weights())
        self.saved = self.played

    def _games_in_file(self) -> int | None:
        """Return how many games the weights in `out` are from: 0 if none, or None if not this command's."""
        if not os.path.exists(self.out):  # noqa: PTH110 (never raises)
            return 0
        with suppress(FileError, ValueError, TypeError, KeyError, RecursionError):
            weights = json.loads(read_text(self.out, MAX_WEIGHTS_BYTES))
            if weights["command"] == self.command:
                return int(weights["games"])
        return None

    def _require_own_file(self) -> None:
        if not self.force and self._games_in_file() is None:
            raise FileError(f"{self.out}: This exists already. Choose another --out, or add --force.")

    def _load(self) -> None:
        learned, columns = self._learned(), len(Examples._fields)
        try:
            with np.load(self.checkpoint) as file:
                options, counts, *arrays = (file[f"arr_{n}"] for n in range(len(file)))
            self.played, self.learner.steps = counts.tolist()
            for array, stored in zip(learned, arrays[: len(learned)], strict=True):
                array[:] = stored.reshape(array.shape)
            self.memory = [
                Examples(*arrays[n : n + columns]) for n in range(len(learned), len(arrays), columns)
            ]
        except (OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile) as error:
            raise FileError(
                f"{self.checkpoint}: This checkpoint is damaged or out of date. Delete it to start again."
            ) from error
        if options.item() != self.options:
            raise FileError(f"{self.checkpoint}: This belongs to a run with {options}.")
        self.saved = self.played

    def _write(self, path: Path, data: bytes) -> None:
        try:
            write_atomically(path, data)
        except OSError as error:
            raise FileError(f"{path}: Cannot write it: {cause(error)}.") from error


def untrained_learner(seed: int) -> Learner:
    """Return a learner with random weights."""
    rng, stages = np.random.default_rng(seed), len(names_of(StageInputs))
    return Learner(Layers.untrained((len(INPUTS), *HIDDEN, 3), rng), Layers.untrained((stages, 2), rng))


def _learner_from(path: Path) -> Learner:
    """Return a learner that begins with the weights in a file."""
    shapes = [layer.shape for layer in untrained_learner(0).weights]
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        weights = json.loads(read_text(path, MAX_WEIGHTS_BYTES))
        main, stage = (
            [np.array(each, np.float32) / WEIGHT_SCALE for each in weights[key]] for key in ("main", "stage")
        )
        if weights["inputs"] == INPUTS and [layer.shape for layer in main + stage] == shapes:
            return Learner(Layers(main), Layers(stage))
    raise FileError(f"{path}: These are not weights that this version of the expert can use.")
