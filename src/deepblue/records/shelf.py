"""The list of saved games."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from deepblue.core.english import counted, titled
from deepblue.core.errors import DeepBlueError
from deepblue.files.text import read_text
from deepblue.games import DEFAULT_GAME
from deepblue.records.layout import MAX_BYTES, lay_out
from deepblue.records.saves import saves_folder


class Saved(NamedTuple):
    path: Path
    modified: float
    names: tuple[str, ...]
    moves: int
    finished: bool
    game: str

    @property
    def summary(self) -> str:
        progress = "finished" if self.finished else counted(self.moves, "move")
        return progress if self.game == DEFAULT_GAME else f"{titled(self.game[:20])}, {progress}"


def saved_games(elsewhere: Iterable[str]) -> Iterator[Saved]:
    """Newest first. Nothing is replayed, so a long shelf lists quickly."""
    found = {}
    for path in (*saves_folder().glob("*.txt"), *map(Path, elsewhere)):
        with suppress(OSError, ValueError):
            if path.is_file():
                found[path.resolve()] = path.stat().st_mtime
    for path in sorted(found, key=found.__getitem__, reverse=True):
        try:
            layout = lay_out(read_text(path, MAX_BYTES))
        except DeepBlueError:
            continue
        names = tuple(line.text for line in layout.header if line.key == "player")
        game = next((line.text.lower() for line in layout.header if line.key == "game"), DEFAULT_GAME)
        yield Saved(path, found[path], names, len(layout.moves), layout.result is not None, game)
