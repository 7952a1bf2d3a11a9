"""Playing many seeded games between bots, in batches that several processes share."""

import random
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf
from pathlib import Path
from typing import ClassVar, NamedTuple, Protocol

from deepblue.core.bots import bot_rng, first_move, seats_to_ask
from deepblue.core.english import who
from deepblue.core.errors import DeepBlueError, FileError
from deepblue.core.files import command, home
from deepblue.core.luck import Luck
from deepblue.core.rules import HeaderField, Seat, SomeEvent, SomeState, Tally
from deepblue.core.shares import SHARE
from deepblue.lab.bot_modules import Sources
from deepblue.lab.custom_bots import BotFailed, custom_bot, is_custom_bot
from deepblue.lab.processes import WorkerDied, as_completed, tell_parent
from deepblue.records.history import Header, History
from deepblue.records.saves import FAILED, write_once
from deepblue.records.seats import COLORS, GUEST
from deepblue.records.text import write

MOVE_LIMIT = 10_000
FAILURES_KEPT = 20

BATCH_SECONDS = 0.1  # long enough to hide the cost of a hand-over, short enough for Ctrl-C to lose little


class Failure(NamedTuple):
    """A game that could not be finished, and the path of its record."""

    seed: int
    reason: str
    record: str
    traceback: str  # of a tester's bot that crashed, or else empty
    seat: str | None  # whose tester's bot failed, if one did
    command: str  # that plays the game again


class FinishedGame(NamedTuple):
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
        self.failures = sorted(self.failures + other.failures, key=lambda each: each[:4])[:FAILURES_KEPT]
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

    COMMAND: ClassVar[str] = "simulate"  # which repeats a game

    game: str
    bots: tuple[str, ...]
    fields: tuple[HeaderField, ...] = ()
    custom_set: str | None = None
    records: Path | None = None
    sources: Sources | None = None  # needed for testers' bots
    options: tuple[str, ...] = ()  # those with which `simulate` would play this set and these rules

    @property
    def custom_bots(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(is_custom_bot, self.bots)))

    def set_up(self, seed: int) -> History:
        """Return the game of one seed, before its first move."""
        return History(self.header(seed))

    def header(self, seed: int) -> Header:
        """Return all that sets up the game of one seed."""
        levels = [GUEST if is_custom_bot(level) else level for level in self.bots]
        seats = (
            Seat(f"{level.title()} {n + 1}", COLORS[n % len(COLORS)], level) for n, level in enumerate(levels)
        )
        return Header(self.game, seed, tuple(seats), self.fields, self.custom_set)

    def run(self, seeds: range) -> Results:
        """Play a game for each seed, and return their results."""
        self.set_up(seeds[0])  # reading the components is start-up, not play
        results = Results(began=time.monotonic())
        for seed in seeds:
            self._one_game(self.set_up(seed), results)
        results.ended = time.monotonic()
        return results

    def lost(self, seeds: range, death: WorkerDied) -> Results:
        """Count games whose process died or hung as failed.

        A game with a tester's bot has left notes: each move's line, and each seat whose code was called.
        """
        results = Results()
        for seed in seeds:
            history, culprit = self.set_up(seed), None
            for note in death.notes:
                if isinstance(note, int):
                    culprit = note
                else:
                    history.play(*history.parse(str(note)))
            error = death if culprit is None else BotFailed(f"{self.bots[culprit]} failed. {death}")
            self._fail(history, error, culprit, results)
        return results

    def _one_game(self, history: History, results: Results) -> None:
        """Play one game and count it, or note its failure and save its record."""
        keep_steps = self.records is not None or bool(self.custom_bots)
        called: list[int] = []
        try:
            outcome = self._play(history, keep_steps, called)
        except Exception as error:
            if not keep_steps:
                with suppress(Exception):  # the same seed fails again, and this time leaves a record
                    self._play(history, True, called)
            culprit = called[-1] if isinstance(error, BotFailed | FileError) and called else None
            self._fail(history, error, culprit, results)
            return
        self.count(history, outcome, results.counts)
        if self.records:
            _save_record(history, self.records)

    def count(self, history: History, outcome: FinishedGame, counts: Tally) -> None:
        """Add a finished game to the counts."""
        rules, opening, end = history.rules, history.opening.state, outcome.state
        counts.update(rules.bots.tally(opening, outcome.events))
        counts["games",] += 1
        counts["moves",] += outcome.moves
        _count_standings(history, rules.bots.wins(end), rules.scores(end), counts)

    def _fail(self, history: History, error: Exception, culprit: int | None, results: Results) -> None:
        """Count a game as failed, and as the culprit's loss, and save its record."""
        reason = str(error) if isinstance(error, DeepBlueError) else f"{type(error).__name__}: {error}"
        history.notes.append(f"@{FAILED}")
        try:
            record = str(_save_record(history, self.records or home() / "failures"))
        except FileError as trouble:
            record = f"not saved ({trouble})"
        results.counts["failed",] += 1
        _count_standings(history, *_forfeit(history, culprit), results.counts)
        seed, traceback = history.header.seed, "\n".join(getattr(error, "__notes__", ()))
        bots = (f"--bot={bot}" for bot in self.bots)
        again = command(self.COMMAND, "--games=1", f"--seed={seed}", *self.options, *bots)
        seat = None if culprit is None else who(culprit)
        results.failures.append(Failure(seed, reason, record, traceback, seat, again))

    def _play(self, history: History, keep_steps: bool, called: list[int]) -> FinishedGame:
        """Play a game to its end. Only records and custom bots need the history's steps, which cost time.

        `called` gets the seat of a tester's bot each time that its code is about to run.
        """

        def on_call(seat: int) -> None:
            called.append(seat)
            tell_parent(seat)

        rules, state = history.rules, history.state
        has_guests = bool(self.custom_bots)
        if has_guests:  # one may use `random` itself, which must not carry over between games
            random.seed(bot_rng(history.header.seed, len(self.bots)).random())
        bots = {
            seat: custom_bot(level, self.sources, history, seat, on_call)
            if self.sources and is_custom_bot(level)
            else rules.bots.bot(level)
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
                if has_guests:
                    tell_parent(history.line(step))
            else:
                state, happened = rules.play(state, move, luck)
            events += happened
            moves += 1
        return FinishedGame(state, events, moves)


def _forfeit(history: History, culprit: int | None) -> tuple[list[Fraction], list[int]]:
    """Return each seat's share of a failed game, and its score.

    The culprit scores nothing, and the leader of the rest wins. With no culprit, or in a team, all lose.
    """
    rivals = [seat for seat in history.seats if seat != culprit and not history.rules.COOPERATIVE]
    scores = [
        score if seat in rivals else 0 for seat, score in enumerate(history.rules.scores(history.state))
    ]
    winners = [] if culprit is None else [seat for seat in rivals if scores[seat] == max(scores)]
    return [Fraction(seat in winners, len(winners) or 1) for seat in history.seats], scores


def _count_standings(
    history: History, shares: Sequence[Fraction], scores: Sequence[int], counts: Tally
) -> None:
    """Add a game's wins and scores to the counts, by seat and by turn order."""
    first, seats = history.rules.to_move(history.opening.state) or 0, len(history.seats)
    for seat, (share, score) in enumerate(zip(shares, scores, strict=True)):
        wins = int(share * SHARE) if share else 0
        for group, number in (("seat", seat), ("order", (seat - first) % seats)):
            counts[group, number, "wins"] += wins
            counts[group, number, "vp"] += score
            counts[group, number, "vp2"] += score**2


def _save_record(history: History, folder: Path) -> Path:
    return write_once(write(history), folder / f"seed-{history.header.seed}.txt")


class Trial(Protocol):
    """Numbered games that can be played in any order: a `Simulation` or a `Comparison`."""

    @property
    def custom_bots(self) -> tuple[str, ...]: ...

    def run(self, numbers: range, /) -> Results: ...

    def lost(self, numbers: range, death: WorkerDied, /) -> Results: ...


def run(
    trial: Trial,
    numbers: range,
    jobs: int,
    on_slow: Callable[[range], object] = lambda _: None,
    timeout: float = inf,
) -> Generator[Results, None, None]:
    """Play these games, and yield the results in batches. Closing it stops the workers.

    A tester's bot always plays in a worker, one game to a batch, so that its death costs that game alone.
    It may take `timeout` seconds over a move.
    """
    size = 1

    def batches() -> Iterator[range]:
        left = numbers
        while left:
            count = min(size, len(left) // (2 * jobs) + 1)  # so that the workers finish together
            yield left[:count]
            left = left[count:]

    if jobs == 1 and not trial.custom_bots:
        for results in map(trial.run, batches()):
            size = _next_size(results)
            yield results
        return
    with closing(as_completed(trial.run, batches(), jobs, on_slow, timeout)) as finished:
        for batch, outcome in finished:
            if isinstance(outcome, WorkerDied):
                yield trial.lost(batch, outcome)
            else:
                size = 1 if trial.custom_bots else _next_size(outcome)
                yield outcome


def _next_size(batch: Results) -> int:
    """Return how many games should take about `BATCH_SECONDS`, to judge by this batch."""
    return max(1, min(200, int(BATCH_SECONDS * batch.tried / max(batch.seconds, 1e-3))))
