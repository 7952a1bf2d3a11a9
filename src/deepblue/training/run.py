"""A training run: rounds of self-play and learning, which can be stopped and resumed."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from functools import partial
from io import BytesIO
from itertools import chain
from math import cos, pi
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from deepblue.core.errors import FileError
from deepblue.files.text import cause, read_text, write_atomically
from deepblue.games.deep_blue.bots.expert.evaluator import INPUTS
from deepblue.games.deep_blue.bots.expert.inputs import StageInputs, names_of
from deepblue.games.deep_blue.bots.expert.network import WEIGHT_SCALE
from deepblue.training.learner import Array, Examples, Layers, Learner, joined
from deepblue.training.self_play import play_games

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
