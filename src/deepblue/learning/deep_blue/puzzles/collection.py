"""The puzzles that come with the game. Each is a record in `data/puzzles` whose last move is the answer."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from deepblue.challenges.progress import Progress
from deepblue.core.english import quoted
from deepblue.core.errors import SetupError
from deepblue.files.data import DATA
from deepblue.files.text import read_text
from deepblue.games.deep_blue.engine.moves import Move
from deepblue.learning.deep_blue.puzzles.position import Game, game_of, open_view
from deepblue.learning.deep_blue.puzzles.puzzle import Puzzle
from deepblue.records.history import annotated
from deepblue.records.parts import MAX_BYTES

FOLDER = DATA / "puzzles"
LEVELS = ("easy", "medium", "hard")
# A theme is the question that a puzzle raises. The answer to "rest" may be not to.
THEMES = {
    "dive": "Diving",
    "last-dive": "The last dive",
    "rush": "Rushing",
    "sail": "Sailing",
    "hire": "Hiring",
    "rest": "Resting",
}


class PuzzleFile(NamedTuple):
    """A puzzle's place in the list, its words, and its record."""

    number: int
    key: str  # what progress is kept by
    path: Path
    title: str
    level: str
    theme: str
    question: str
    note: str

    def position(self) -> tuple[Game, Move]:
        """Return the game up to the question, and the answer."""
        game = game_of(read_text(self.path, MAX_BYTES))
        return game, game.undo().move

    def open(self) -> Puzzle:
        game, _ = self.position()
        heading = f"Puzzle {self.number}"
        return Puzzle(game, open_view(game.state), heading, self._remember, self.question, self.note)

    def _remember(self, is_right: bool) -> str:
        progress = Progress()
        if is_right:
            progress.finish("puzzles", self.key)
        return progress.warning


def list_puzzles() -> list[PuzzleFile]:
    """List the puzzles by number."""
    puzzles = []
    for path in FOLDER.glob("*.txt"):
        lines, (number, _, key) = read_text(path, MAX_BYTES).splitlines(), path.stem.partition("-")
        words = (" ".join(annotated(lines, word)) for word in ("puzzle", "level", "theme", "ask", "why"))
        puzzles.append(PuzzleFile(int(number), key, path, *words))
    return sorted(puzzles)


def of_theme(puzzles: Sequence[PuzzleFile], theme: str | None) -> list[PuzzleFile]:
    """Return the puzzles of one theme, or else all, from easy to hard."""
    chosen = [puzzle for puzzle in puzzles if theme in (None, puzzle.theme)]
    return sorted(chosen, key=lambda puzzle: LEVELS.index(puzzle.level))


def puzzles_from(word: str, theme: str | None = None) -> list[PuzzleFile]:
    """Return the puzzle with this number and those that follow it in its list, or raise `SetupError`."""
    puzzles = list_puzzles()
    listed = of_theme(puzzles, theme) if theme else puzzles
    for place, puzzle in enumerate(listed):
        if str(puzzle.number) == word:
            return listed[place:]
    if theme:
        numbers = ", ".join(str(puzzle.number) for puzzle in sorted(listed))
        raise SetupError(f"The theme {theme} has no puzzle {quoted(word)}. It has {numbers}.")
    raise SetupError(f"There is no puzzle {quoted(word)}. They go from 1 to {len(puzzles)}.")
