"""The list of saved games."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from deepblue.core.english import counted, titled
from deepblue.core.errors import DeepBlueError, RecordError
from deepblue.core.files import read_text
from deepblue.core.games import DEFAULT_GAME
from deepblue.core.rules import Seat
from deepblue.records.checks import CHECKS
from deepblue.records.history import History
from deepblue.records.parts import MAX_BYTES, annotated, split_record
from deepblue.records.saves import saves_folder
from deepblue.records.seats import BOT_SUFFIX, after_notes
from deepblue.shell.settings import Settings

CLOCK_SLACK = 5  # seconds; some file systems round a date up

_LAST_LINE_IS_RESULT = re.compile(r"\nresult: .*\s*\Z")


class SavedGame(NamedTuple):
    """What a list of saves shows about one file."""

    path: Path
    modified: float
    names: tuple[str, ...]
    moves: int
    finished: bool
    game: str
    problem: str = ""  # why it is no record at all
    notes: Sequence[str] = ()  # its annotations
    first_names: tuple[str, ...] = ()  # before any seat changed hands

    @property
    def people(self) -> list[str]:
        """The names of the people who have had a seat."""
        seated = tuple(Seat(name, "") for name in self.first_names)
        seatings = accumulate(([note] for note in self.notes), after_notes, initial=seated)
        names = dict.fromkeys(seat.name for seating in seatings for seat in seating)
        return [name for name in names if not name.endswith(BOT_SUFFIX)]

    @property
    def is_branch(self) -> bool:
        return bool(annotated(self.notes, "branch"))

    @property
    def is_test(self) -> bool:
        return any(annotated(self.notes, word) for word in CHECKS)

    @property
    def summary(self) -> str:
        if self.problem:
            return "damaged"
        progress = "finished" if self.finished else counted(self.moves, "move")
        return progress if self.game == DEFAULT_GAME else f"{titled(self.game[:20])}, {progress}"


def dated_paths() -> list[tuple[Path, float]]:
    """List the files in the default folder and the recent ones, with their dates, newest first."""
    found, recent = {}, list(map(Path, Settings.load().recent))
    for path in (*recent, *saves_folder().glob("*.txt")):
        with suppress(OSError, ValueError):
            if path.is_file():
                found[path.resolve()] = path.stat().st_mtime
    dates = _plausible_dates(found, recent)
    return [(path, found[path]) for path in sorted(found, key=dates.__getitem__, reverse=True)]


def saved_games(unfinished_only: bool = False) -> Iterator[SavedGame]:
    """Yield the saved games, newest first. Nothing is replayed, for speed."""
    for path, modified in dated_paths():
        try:
            text = read_text(path, MAX_BYTES)
            if unfinished_only and _LAST_LINE_IS_RESULT.search(text):  # quick, as there may be thousands
                continue
            parts = split_record(text)
        except DeepBlueError as error:
            problem = f"{path}:{error.line}: {error.reason}" if isinstance(error, RecordError) else str(error)
            yield SavedGame(path, modified, (path.name,), 0, False, DEFAULT_GAME, problem)
            continue
        first = tuple(line.text for line in parts.header if line.key == "player")
        game = next((line.text.lower() for line in parts.header if line.key == "game"), DEFAULT_GAME)
        notes, finished = [line.text for line, _ in parts.annotations], parts.result is not None
        names = tuple(seat.name for seat in after_notes(tuple(Seat(name, "") for name in first), notes))
        if not (unfinished_only and finished):
            yield SavedGame(path, modified, names, len(parts.moves), finished, game, "", notes, first)


def _plausible_dates(dates: dict[Path, float], recent: list[Path]) -> dict[Path, float]:
    """Return the dates to sort by. A game dated in the future goes by when it was opened, or else last."""
    now = time.time() + CLOCK_SLACK
    believed = {path: date if date <= now else 0.0 for path, date in dates.items()}
    for place, path in enumerate(recent):
        if dates.get(path, 0) > now:
            earlier = (believed.get(other, 0.0) for other in recent[place:])
            believed[path] = max(earlier) if place else now
    return believed


def is_real_game(history: History) -> bool:
    """Return whether a game counts: it is no branch, test or starting position."""
    return not (history.opening.position or any(history.annotations(word) for word in ("branch", *CHECKS)))
