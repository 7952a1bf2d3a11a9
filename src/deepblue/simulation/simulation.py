"""Playing some games in one process, and counting what happened."""

import random
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from deepblue.core.bots import bot_rng, first_move, seats_to_ask
from deepblue.core.english import who
from deepblue.core.errors import DeepBlueError, FileError
from deepblue.core.fields import HeaderField
from deepblue.core.luck import Luck
from deepblue.core.rules import SomeEvent, SomeState, Tally
from deepblue.core.shares import SHARE
from deepblue.files.data import home
from deepblue.records.header import COLORS, GUEST, Header, Seat
from deepblue.records.history import History
from deepblue.records.saves import write_once
from deepblue.records.writer import write
from deepblue.simulation.custom_bots import custom_bot, is_custom_bot

MOVE_LIMIT = 10_000
FAILURES_KEPT = 20


class Failure(NamedTuple):
    """A game that could not be finished, and the path of its record."""

    seed: int
    reason: str
    record: str
    traceback: str  # of a tester's bot that crashed, or else empty


class Outcome(NamedTuple):
    """All that the counts need from a finished game."""

    state: SomeState
    events: list[SomeEvent]
    moves: int


@dataclass
class Results:
    """The counts from some games, and the first few failures. It does not grow with the number of games."""

    counts: Tally = field(default_factory=Counter)
    failures: list[Failure] = field(default_factory=list)
    began: float = float("inf")
    ended: float = 0.0

    def add(self, other: "Results") -> None:
        """Merge another batch into this one."""
        self.counts.update(other.counts)
        self.failures = sorted(self.failures + other.failures)[:FAILURES_KEPT]
        self.began, self.ended = min(self.began, other.began), max(self.ended, other.ended)

    @property
    def tried(self) -> int:
        return self.counts["games",] + self.counts["failed",]

    @property
    def seconds(self) -> float:
        return max(0.0, self.ended - self.began)


@dataclass(frozen=True)
class Simulation:
    """The game, the bots and the options that are to be played under many seeds."""

    game: str
    bots: tuple[str, ...]
    fields: tuple[HeaderField, ...] = ()
    custom_set: str | None = None
    records: Path | None = None

    @property
    def custom_bots(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(is_custom_bot, self.bots)))

    def set_up(self, seed: int) -> History:
        """Return the game of one seed, before its first move."""
        levels = [GUEST if is_custom_bot(level) else level for level in self.bots]
        seats = (
            Seat(f"{level.title()} {n + 1}", COLORS[n % len(COLORS)], level) for n, level in enumerate(levels)
        )
        return History(Header(self.game, seed, tuple(seats), self.fields, self.custom_set))

    def run(self, seeds: range) -> Results:
        """Play a game for each seed, and return their results."""
        self.set_up(seeds[0])  # reading the components is start-up, not play
        results = Results(began=time.monotonic())
        for seed in seeds:
            self._one_game(self.set_up(seed), results)
        results.ended = time.monotonic()
        return results

    def lost(self, seeds: range, error: Exception) -> Results:
        """Count games whose process died as failed. Their records have no moves."""
        results = Results()
        for seed in seeds:
            self._fail(self.set_up(seed), error, results)
        return results

    def _one_game(self, history: History, results: Results) -> None:
        """Play one game and count it, or note its failure and save its record."""
        keep_steps = self.records is not None or bool(self.custom_bots)
        try:
            outcome = self._play(history, keep_steps)
        except Exception as error:
            if not keep_steps:
                with suppress(Exception):  # the same seed fails again, and this time leaves a record
                    self._play(history, keep_steps=True)
            self._fail(history, error, results)
            return
        _count(history, outcome, results.counts)
        if self.records:
            _save_record(history, self.records)

    def _fail(self, history: History, error: Exception, results: Results) -> None:
        """Count a game as failed, and save its record."""
        reason = str(error) if isinstance(error, DeepBlueError) else f"{type(error).__name__}: {error}"
        try:
            record = str(_save_record(history, self.records or home() / "failures"))
        except FileError as trouble:
            record = f"not saved ({trouble})"
        results.counts["failed",] += 1
        traceback = "\n".join(getattr(error, "__notes__", ()))
        results.failures.append(Failure(history.header.seed, reason, record, traceback))

    def _play(self, history: History, keep_steps: bool) -> Outcome:
        """Play a game to its end. Only records and custom bots need the history's steps, which cost time."""
        rules, state = history.rules, history.state
        if self.custom_bots:  # one may use `random` itself, which must not carry over between games
            random.seed(bot_rng(history.header.seed, len(self.bots)).random())
        bots = {
            seat: custom_bot(level, history) if is_custom_bot(level) else rules.bots.bot(level)
            for seat, level in enumerate(self.bots)
        }
        rng_of = [bot_rng(history.header.seed, seat) for seat in history.seats].__getitem__
        luck, moves = Luck(history.header.seed), 0
        events: list[SomeEvent] = []
        while seats := seats_to_ask(rules, state):
            if moves == MOVE_LIMIT:
                raise DeepBlueError(
                    f"The game passed the limit of {MOVE_LIMIT:,} moves, with {who(seats[-1])} to move."
                )
            move = first_move(rules, state, seats, bots, rng_of)
            assert move is not None  # a bot may decline only out of turn
            if keep_steps:
                step = history.play(move)
                state, happened = step.state, step.events
            else:
                state, happened = rules.play(state, move, luck)
            events += happened
            moves += 1
        return Outcome(state, events, moves)


def _count(history: History, outcome: Outcome, counts: Tally) -> None:
    """Add a finished game to the counts, by seat and by turn order."""
    rules, opening, end = history.rules, history.opening.state, outcome.state
    counts.update(rules.bots.tally(opening, outcome.events))
    counts["games",] += 1
    counts["moves",] += outcome.moves
    first, seats = rules.to_move(opening) or 0, len(history.seats)
    for seat, (share, score) in enumerate(zip(rules.bots.wins(end), rules.scores(end), strict=True)):
        wins = int(share * SHARE) if share else 0
        for group, number in (("seat", seat), ("order", (seat - first) % seats)):
            counts[group, number, "wins"] += wins
            counts[group, number, "vp"] += score
            counts[group, number, "vp2"] += score**2


def _save_record(history: History, folder: Path) -> Path:
    return write_once(write(history), folder / f"seed-{history.header.seed}.txt")
