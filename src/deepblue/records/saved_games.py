"""The list of saved games."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from deepblue.core.english import counted, titled
from deepblue.core.errors import DeepBlueError, RecordError
from deepblue.files.text import read_text
from deepblue.games import DEFAULT_GAME
from deepblue.records.parts import MAX_BYTES, split_record
from deepblue.records.saves import saves_folder

CLOCK_SLACK = 5  # seconds; some file systems round a date up


class SavedGame(NamedTuple):
    """What a list of saves shows about one file."""

    path: Path
    modified: float
    names: tuple[str, ...]
    moves: int
    finished: bool
    game: str
    problem: str = ""  # why it is no record at all

    @property
    def summary(self) -> str:
        if self.problem:
            return "damaged"
        progress = "finished" if self.finished else counted(self.moves, "move")
        return progress if self.game == DEFAULT_GAME else f"{titled(self.game[:20])}, {progress}"


def dated_paths(recent: Sequence[str]) -> list[tuple[Path, float]]:
    """List the files in the default folder and the `recent` ones, with their dates, newest first."""
    found = {}
    for path in (*map(Path, recent), *saves_folder().glob("*.txt")):
        with suppress(OSError, ValueError):
            if path.is_file():
                found[path.resolve()] = path.stat().st_mtime
    dates = _plausible_dates(found, list(map(Path, recent)))
    return [(path, found[path]) for path in sorted(found, key=dates.__getitem__, reverse=True)]


def saved_games(recent: Sequence[str]) -> Iterator[SavedGame]:
    """Yield the saved games, newest first. Nothing is replayed, for speed."""
    for path, modified in dated_paths(recent):
        try:
            parts = split_record(read_text(path, MAX_BYTES))
        except DeepBlueError as error:
            problem = f"{path}:{error.line}: {error.reason}" if isinstance(error, RecordError) else str(error)
            yield SavedGame(path, modified, (path.name,), 0, False, DEFAULT_GAME, problem)
            continue
        names = tuple(line.text for line in parts.header if line.key == "player")
        game = next((line.text.lower() for line in parts.header if line.key == "game"), DEFAULT_GAME)
        yield SavedGame(path, modified, names, len(parts.moves), parts.result is not None, game)


def _plausible_dates(dates: dict[Path, float], recent: list[Path]) -> dict[Path, float]:
    """Return the dates to sort by. A game dated in the future goes by when it was opened, or else last."""
    now = time.time() + CLOCK_SLACK
    believed = {path: date if date <= now else 0.0 for path, date in dates.items()}
    for place, path in enumerate(recent):
        if dates.get(path, 0) > now:
            earlier = (believed.get(other, 0.0) for other in recent[place:])
            believed[path] = max(earlier) if place else now
    return believed
