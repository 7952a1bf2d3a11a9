"""Puzzles in lines: the list of them, a player's own mistakes, and one at a time."""

from collections.abc import Sequence

from deepblue.challenges.progress import Progress
from deepblue.console import Console
from deepblue.core.commands import QUIT
from deepblue.core.english import who
from deepblue.core.errors import IllegalMove, SetupError
from deepblue.core.judgment import percent
from deepblue.games.deep_blue.engine.events import Event
from deepblue.games.deep_blue.engine.moves import Move
from deepblue.games.deep_blue.engine.pieces import Components
from deepblue.games.deep_blue.engine.state import State
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.words.describe import describe_scores
from deepblue.learning.deep_blue.puzzles.collection import THEMES, list_puzzles, of_theme, puzzles_from
from deepblue.learning.deep_blue.puzzles.mistakes import MistakeFinder
from deepblue.learning.deep_blue.puzzles.puzzle import Puzzle, PuzzleSource
from deepblue.lines.play import PlayDialogue
from deepblue.records.history import History

MARKS = {"": "", "you": " (your answer)", "then": " (your move in the game)"}


def choose_puzzle(console: Console, theme: str | None) -> None:
    """List the puzzles by theme, and set the one that is chosen."""
    puzzles, solved = list_puzzles(), Progress().done["puzzles"]
    for key in [theme] if theme else THEMES:
        listed = of_theme(puzzles, key)
        console.say(f"{THEMES[key]}: {sum(each.key in solved for each in listed)} of {len(listed)} solved.")
        for each in listed:
            console.say(f"  {each.number}) {each.title} ({each.level}{', solved' * (each.key in solved)})")
    console.say(f"Type a number, a theme ({', '.join(THEMES)}), or mine for your own mistakes.")
    while (typed := (console.ask("Number") or "").strip().lower()) and not QUIT.is_named(typed):
        if typed in THEMES:
            return choose_puzzle(console, typed)
        if typed == "mine":
            return ask_mistakes(console)
        try:
            chosen = puzzles_from(typed, theme)
        except SetupError as error:
            console.complain(error)
        else:
            return ask_puzzles(console, chosen)
    return None


def ask_mistakes(console: Console, history: History | None = None) -> None:
    """Ask the mistakes of one game again, or else those of the saved games."""
    finder, last_move = MistakeFinder(history), None
    for players, move, moves in finder.search():
        if last_move is None or move <= last_move:
            console.say(f"Judging a game of {moves} moves: {players}.", [players])
        last_move = move
    if finder.mistakes:
        ask_puzzles(console, finder.mistakes)
    else:
        console.say(finder.why_none())


def ask_puzzles(console: Console, sources: Sequence[PuzzleSource]) -> None:
    """Set the first puzzle, and after each answer offer the next."""
    for place, source in enumerate(sources):
        if place and not console.agrees(f"Go on to {source.title.rstrip('?')}?"):
            return
        PuzzleDialogue(console, puzzle := source.open()).run()
        if not puzzle.feedback:
            return


class PuzzleDialogue(PlayDialogue[Components, State, View, Move, Event]):
    """Describes a puzzle's position, takes one move, and explains the answer."""

    def __init__(self, console: Console, puzzle: Puzzle) -> None:
        super().__init__(console, puzzle)
        self.puzzle = puzzle

    def begin(self) -> None:
        puzzle, view = self.puzzle, self.puzzle.view
        hands = ", and hand P2 for a rival's cards" if len(view.secrets) > 1 else ""
        # Not `say`, which would put a name in for P2.
        self.console.say(f"{puzzle.heading}. Type board for the whole position{hands}.")
        self.say(describe_scores(view))
        if not view.dive:  # a turn can hang on anything on the table
            self.board()
        self.say_all(self.rules.words.describe_hand(view, puzzle.seat))
        self.describe_choice()
        self.say(puzzle.question)
        self._offer_moves(puzzle.seat)

    def prompt(self) -> str:
        return "" if self.puzzle.feedback else "Your move"

    def _own_seat(self, word: str) -> int:
        if (seat := self.seat(word, self.puzzle.seat)) not in self.puzzle.view.secrets:
            raise IllegalMove(f"{who(seat)}'s hand was hidden from you in the game, so it is here too.")
        return seat

    def make(self, move: Move, luck: Sequence[str] | None) -> None:
        self.puzzle.play(move)
        feedback = self.puzzle.feedback
        assert feedback
        self.say(feedback.verdict, *feedback.paragraphs, "Your chance of winning, before any rival's reply:")
        for label, chance, grade, mark in feedback.moves:
            self.say(f"  {label}: {percent(chance)}, {grade}{MARKS[mark]}")
