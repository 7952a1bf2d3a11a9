"""A training run: rounds of self-play and learning, which can be stopped and resumed."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import BytesIO
from math import cos, pi
from pathlib import Path
from random import Random
from zipfile import BadZipFile

import numpy as np

from deepblue.core.errors import FileError
from deepblue.files.text import cause, write_atomically
from deepblue.games.deep_blue.bots.expert.features import features_of
from deepblue.training.learner import SEATS, Array, Examples, Layers, Learner
from deepblue.training.self_play import opening, play_games

HIDDEN = (64, 32)
GAMES_PER_ROUND = 40
GAMES_PER_TASK = 5
GAMES_PER_CHECKPOINT = 400
MEMORY = 300_000  # the latest positions, which are learned from again and again
BATCH = 256
REUSE = 16  # how often a position is learned from, on average
FIRST_RATE, LAST_RATE = 1.5e-3, 2e-4

Mapper = Callable[[Callable[[range], Examples], Iterable[range]], Iterable[Examples]]


class TrainingRun:
    """A training run, which picks up from its checkpoint if it has one.

    On one machine, the same seed and number of games give the same weights, however often it is stopped.
    """

    def __init__(self, seed: int, games: int, out: Path) -> None:
        self.seed, self.games, self.out = seed, games, out
        self.checkpoint = out.with_name(f"{out.name}.checkpoint")
        self.played = self.saved = self.positions = 0
        rng, shape = np.random.default_rng(seed), features_of(opening(Random(0)))
        inputs, stages = len(shape.inputs[0]), len(shape.stages[0])
        self.learner = Learner(
            Layers.untrained((inputs, *HIDDEN, 1), rng), Layers.untrained((stages, 2), rng)
        )
        widths = [{"inputs": (inputs,), "stages": (stages,)}.get(name, ()) for name in Examples._fields]
        self.memory = Examples(*[np.zeros((MEMORY, SEATS, *width), np.float16) for width in widths])
        if self.checkpoint.exists():
            self._load()

    def rounds(self, mapper: Mapper = map) -> Iterator[float]:
        """Play and learn until the run is over, and yield the mean squared error after each round."""
        while self.played < self.games:
            numbers = range(self.played, min(self.games, self.played + GAMES_PER_ROUND))
            tasks = [numbers[n : n + GAMES_PER_TASK] for n in range(0, len(numbers), GAMES_PER_TASK)]
            try:
                played = list(mapper(partial(play_games, self.learner.averaged(), self.seed), tasks))
            except KeyboardInterrupt:
                self._save()
                raise
            error = self._learn(Examples(*map(np.concatenate, zip(*played, strict=True))))
            self.played = numbers.stop
            if self.played - self.saved >= GAMES_PER_CHECKPOINT or not self.saved:
                self._save()
            yield error
        self._write(self.out, self._weights())
        self.checkpoint.unlink(missing_ok=True)

    def _learn(self, new: Examples) -> float:
        count, rng = len(new.seated), np.random.default_rng([self.seed, self.played])
        for kept, column in zip(self.memory, new, strict=True):
            kept[(self.positions + np.arange(count)) % MEMORY] = column
        self.positions += count
        recent = min(MEMORY, max(count, self.positions * 3 // 4))  # the first games are unlike later play
        places = np.arange(self.positions - recent, self.positions) % MEMORY
        games = Examples(*[column[places] for column in self.memory])
        rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 + cos(pi * self.played / self.games)) / 2
        targets, errors = self.learner.targets(games), []
        for _ in range(1 + count * REUSE // BATCH):
            chosen = rng.integers(recent, size=BATCH)
            batch = Examples(*[column[chosen].astype(np.float32) for column in games])
            errors.append(self.learner.step(batch, targets[chosen], rate))
        return float(np.mean(errors))

    def _weights(self) -> bytes:
        future_vp, stage = self.learner.averaged()
        weights = {
            "command": f"deepblue train --seed {self.seed} --games {self.games}",
            "games": self.played,
            "future_vp": future_vp.as_whole_numbers(),
            "stage": stage.as_whole_numbers(),
        }
        return json.dumps(weights, separators=(",", ":")).encode() + b"\n"

    def _arrays(self) -> list[Array]:
        learner, memory = self.learner, [column[: self.positions] for column in self.memory]
        return [*learner.weights, *learner.averages, *learner.momentum, *learner.variance, *memory]

    def _save(self) -> None:
        counts = np.array([self.seed, self.games, self.played, self.positions, self.learner.steps])
        np.savez(data := BytesIO(), counts, *self._arrays())
        self._write(self.checkpoint, data.getvalue())
        self._write(self.out, self._weights())
        self.saved = self.played

    def _load(self) -> None:
        try:
            with np.load(self.checkpoint) as file:
                counts, *arrays = (file[f"arr_{n}"] for n in range(len(file)))
            seed, games, self.played, self.positions, self.learner.steps = counts.tolist()
            for array, stored in zip(self._arrays(), arrays, strict=True):
                array[:] = stored
        except (OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile) as error:
            raise FileError(
                f"{self.checkpoint}: This checkpoint is damaged. Delete it to start again."
            ) from error
        if (seed, games) != (self.seed, self.games):
            raise FileError(f"{self.checkpoint}: This belongs to a run with --seed {seed} --games {games}.")
        self.saved = self.played

    def _write(self, path: Path, data: bytes) -> None:
        try:
            write_atomically(path, data)
        except OSError as error:
            raise FileError(f"{path}: Cannot write it: {cause(error)}.") from error
