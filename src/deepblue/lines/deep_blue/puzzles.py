"""A puzzle, in lines."""

from collections.abc import Sequence

from deepblue.console import Console
from deepblue.games.deep_blue.engine.events import Event
from deepblue.games.deep_blue.engine.moves import Move
from deepblue.games.deep_blue.engine.pieces import Components
from deepblue.games.deep_blue.engine.state import State
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.words.describe import describe_scores
from deepblue.learning.deep_blue.puzzle import Puzzle
from deepblue.lines.play import PlayDialogue


class PuzzleDialogue(PlayDialogue[Components, State, View, Move, Event]):
    """Describes a puzzle's position, takes one move, and explains the answer."""

    def __init__(self, console: Console, puzzle: Puzzle) -> None:
        super().__init__(console, puzzle)
        self.puzzle = puzzle

    def begin(self) -> None:
        puzzle, about = self.puzzle, self.puzzle.puzzle_file
        self.say(f"Puzzle {about.number}, {about.level}: {about.title}. Type board for the whole position.")
        self.say(describe_scores(puzzle.view))
        self.say_all(puzzle.rules.words.describe_hand(puzzle.view, puzzle.answer.seat))
        self.describe_choice()
        self.numbered = puzzle.choices
        self.say(about.question, *self._numbered_lines(self.numbered))

    def prompt(self) -> str:
        return "" if self.puzzle.attempt else "Your move"

    def make(self, move: Move, luck: Sequence[str] | None) -> None:
        puzzle = self.puzzle
        puzzle.play(move)
        measure, worths = puzzle.worths()
        self.say(puzzle.verdict(), puzzle.puzzle_file.explanation, f"{measure}:")
        self.say_all(f"  {worth.label}: {worth.figure}" for worth in worths)
