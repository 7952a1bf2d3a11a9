"""Lessons, puzzles and the practice dive in line mode."""

from collections.abc import Sequence

from deepblue.analysis.lines import AnalysisDialogue
from deepblue.core.commands import QUIT
from deepblue.core.english import percent, who
from deepblue.core.errors import IllegalMove, MalformedMove, SetupError
from deepblue.engine.moves import Move
from deepblue.game.words import describe_scores
from deepblue.learning.lessons import Ask, Lesson, LessonFile, Say, Task, first_game, list_lessons
from deepblue.learning.mistakes import MistakeFinder, people_to_ask
from deepblue.learning.practice import Practice, PracticeSetup
from deepblue.learning.puzzles import THEMES, Puzzle, PuzzleSource, list_puzzles, of_theme, puzzles_from
from deepblue.records.history import History
from deepblue.shell.dialogue import PlayDialogue, choose, show
from deepblue.shell.progress import Progress
from deepblue.terminal.console import Console

MARKS = {"": "", "you": " (your answer)", "then": " (your move in the game)"}


class LessonDialogue(PlayDialogue):
    """A lesson in line mode: it prints the script, and takes answers as well as moves."""

    def __init__(self, console: Console, lesson: Lesson) -> None:
        super().__init__(console, lesson)
        self.lesson = lesson
        self._shown_step: object = None

    def begin(self) -> None:
        self.say(
            f"Lesson: {self.lesson.lesson_file.title}. Type board for the position, or help for the commands."
        )
        self.report()

    def prompt(self) -> str:
        lesson = self.lesson
        while isinstance(lesson.current_step, Say):
            self.say(lesson.current_step.text.replace("`", ""))
            lesson.advance()
            self.report()
        step, is_new = lesson.current_step, self._shown_step is not lesson.current_step
        self._shown_step = step
        if isinstance(step, Ask):
            if is_new:
                self.say(step.text, *(f"  {n}) {answer.text}" for n, answer in enumerate(step.answers, 1)))
            return "Your answer"
        if isinstance(step, Task):
            prompt = self.ask_for_a_move()
            if is_new:
                tip = f" Type: {self.rules.write(step.step.move)}" if step.keys else ""
                self.say(step.text + tip)
            return prompt
        self.say("Lesson done.")
        return ""

    def handle_other(self, line: str) -> None:
        if not isinstance(step := self.lesson.current_step, Ask):
            super().handle_other(line)
        elif line.strip() in (numbers := [str(n) for n in range(1, len(step.answers) + 1)]):
            self.lesson.answer(numbers.index(line.strip()))
        else:
            raise MalformedMove(f"Answer with a number from 1 to {len(step.answers)}.")


class PracticeDialogue(AnalysisDialogue):
    """A practice dive in line mode."""

    ranks_unasked = False

    def begin(self) -> None:
        set_name = self.history.header.edition.set_name
        self.say(f"A practice dive, with open hands and {set_name}. Type help for the commands.")
        self.say(*self.analysis.log()[:-1], *self.analysis.explanation())


def choose_puzzle(console: Console, theme: str | None = None) -> None:
    """List the puzzles by theme, and set the one that is chosen."""
    puzzles, solved = list_puzzles(), Progress().done["puzzles"]
    for key in [theme] if theme else THEMES:
        listed = of_theme(puzzles, key)
        console.say(f"{THEMES[key]}: {sum(each.key in solved for each in listed)} of {len(listed)} solved.")
        for each in listed:
            console.say(
                f"  {each.number}) {each.title} ({each.level}{', solved' if each.key in solved else ''})"
            )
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


def ask_mistakes(console: Console, history: History | None = None, player: str = "") -> None:
    """Ask one person's mistakes again: those of one game, or else of the saved games."""
    people = [player] if player else people_to_ask(history)
    if len(people) > 1:
        console.say("Whose mistakes?")
        if not (chosen := choose(console, {name: name for name in people})):
            return
        people = [chosen]
    finder, last_move = MistakeFinder(history, "".join(people)), None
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
        if console.is_interactive and console.agrees("Try other moves on the analysis board?"):
            show(console, "analysis", puzzle.table)


class PuzzleDialogue(PlayDialogue):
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


def choose_lesson(console: Console) -> None:
    done = Progress().done["lessons"]
    labeled = {f"{each.title} (done)" if each.key in done else each.title: each for each in list_lessons()}
    take_lessons(console, choose(console, labeled))


def take_lessons(console: Console, lesson_file: LessonFile | None) -> None:
    """Run a lesson, and then offer the next."""
    while lesson_file:
        dialogue = LessonDialogue(console, lesson := Lesson(lesson_file))
        dialogue.run()
        lesson_file = None if dialogue.done else lesson.next_lesson
        if lesson_file and not console.agrees(f"Go on to {lesson_file.title}?"):
            return


def play_first_game(console: Console) -> None:
    show(console, "play", first_game().begin())


def practice(console: Console, setup: PracticeSetup | None = None) -> None:
    console.say("To choose the tile, divers and gems, see: deepblue dive --help")
    PracticeDialogue(console, Practice(setup or PracticeSetup.usual())).run()
