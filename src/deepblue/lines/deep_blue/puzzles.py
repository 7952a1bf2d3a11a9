"""A puzzle, in lines."""

from collections.abc import Sequence
from typing import cast

from deepblue.console import Console
from deepblue.core.rules import SomeMove
from deepblue.games.deep_blue.engine.moves import Move
from deepblue.games.deep_blue.words.describe import describe_scores
from deepblue.learning.deep_blue.puzzle import Puzzle
from deepblue.lines.play import GameDialogue


class PuzzleDialogue(GameDialogue):
    """Describes a puzzle's position, takes one move, and explains the answer."""

    def __init__(self, console: Console, puzzle: Puzzle) -> None:
        super().__init__(console, puzzle.as_any_game())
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

    def make(self, move: SomeMove, luck: Sequence[str] | None) -> None:
        puzzle = self.puzzle
        puzzle.play(cast(Move, move))  # it was read by Deep Blue's rules
        measure, worths = puzzle.worths()
        self.say(puzzle.verdict(), puzzle.puzzle_file.explanation, f"{measure}:")
        self.say_all(f"  {worth.label}: {worth.figure}" for worth in worths)
