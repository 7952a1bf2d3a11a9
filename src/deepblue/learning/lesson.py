"""A lesson in progress."""

from collections.abc import Sequence

from deepblue.challenges.progress import Progress
from deepblue.core.errors import IllegalMove
from deepblue.core.luck import Luck
from deepblue.core.rules import SomeMove, Step
from deepblue.learning.script import Ask, LessonFile, Say, Task, lesson_steps, list_lessons
from deepblue.records.reader import read_file
from deepblue.table.table import Table


class Lesson:
    """A `Playable` that follows a script, which makes every move that is not a task for the learner."""

    def __init__(self, lesson_file: LessonFile) -> None:
        script = read_file(lesson_file.path).whole()
        self.lesson_file, self.history, self.rules = lesson_file, script.first_moves(0), script.rules
        self.table = Table(self.history)
        self.table.options = self.table.options._replace(open_hands=True)
        self.log = self.table.log
        self._steps_left = list(lesson_steps(script))
        self.current_step: Say | Ask | Task | None = None  # None once the lesson is finished
        self.advance()

    @property
    def next_lesson(self) -> LessonFile | None:
        """The next lesson about the same game, or None after its last."""
        lessons = [lesson for lesson in list_lessons() if lesson.game == self.lesson_file.game]
        return next(iter(lessons[lessons.index(self.lesson_file) + 1 :]), None)

    def advance(self, made: Sequence[Step] = ()) -> None:
        """Move on to the next thing that needs the learner."""
        self.table.latest_steps = steps = list(made)
        self.table.scripted, self.current_step = set(self.history.seats), None
        while self._steps_left:
            if not isinstance(current_step := self._steps_left.pop(0), Step):
                self.current_step = current_step
                if isinstance(current_step, Task):
                    self.table.scripted.remove(current_step.step.move.seat)
                return
            steps.append(self.history.play(current_step.move, current_step.luck or None))
        Progress().finish("lessons", self.lesson_file.key)

    def answer(self, number: int) -> None:
        """Take the learner's answer to a question, counted from 0, or raise `IllegalMove` if it is wrong."""
        assert isinstance(self.current_step, Ask)
        answer = self.current_step.answers[number]
        if not answer.right:
            raise IllegalMove(f"Not quite. {answer.reason} Try again.")
        self.current_step = Say(f"Right! {answer.reason}", self.current_step.parts)

    def play(self, *moves: SomeMove) -> None:
        """Make the move that the task asks for, or raise `IllegalMove` with a correction."""
        task, [move] = self.current_step, moves
        if not isinstance(task, Task):
            raise IllegalMove("There is no move to make just now.")
        _, events = self.rules.play(self.history.state, move, Luck(self.history.header.seed))
        wanted, tried = task.step, self.rules.write(move, events)
        if move.seat != wanted.move.seat or tried != self.rules.write(wanted.move, wanted.events):
            raise IllegalMove(f"{self._correction(task, move, tried)} Try again.")
        self.advance([self.history.play(wanted.move, wanted.luck or None)])

    def _correction(self, task: Task, move: SomeMove, tried: str) -> str:
        """Say why a legal move, written as `tried`, is not the one that the task asks for."""
        if self.history.write(move) == self.history.write(task.step.move):
            # Only the payment can differ: it is what a move's events add to its notation.
            in_full = self.rules.write(task.step.move, task.step.events)
            return f"Right move, but this time pay{in_full.removeprefix(self.rules.write(move))}."
        reasons = (reason for start, reason in task.mistakes if tried.startswith(start))
        return next(reasons, "That is allowed, but the lesson needs another move.")

    def toggle_hold(self, seat: int, card: str) -> None:
        raise IllegalMove("In a lesson you play every card yourself, so there is no need to hold one.")
