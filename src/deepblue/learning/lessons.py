"""A lesson: its script, read from the annotations of a record in `data/lessons`, and playing through it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from deepblue.catalog import GAMES
from deepblue.core.english import one_of
from deepblue.core.errors import IllegalMove, SetupError
from deepblue.core.files import DATA, read_text
from deepblue.core.games import DEFAULT_GAME
from deepblue.core.luck import Luck
from deepblue.core.rules import HeaderField, SomeMove, Step
from deepblue.records.history import History
from deepblue.records.parts import MAX_BYTES, annotated
from deepblue.records.seats import seats_for
from deepblue.records.sets import Edition
from deepblue.records.text import read_file
from deepblue.shell.options import Options
from deepblue.shell.progress import Progress
from deepblue.shell.start import SHORTENED, NewGame
from deepblue.shell.table import Table

Parts = tuple[str, ...]  # the names of the things to highlight on the screen

# Two cities and two wrecks fewer about halve a game.
SHORT_GAME = ("rules.standard.cities=2", "starting_tiles.barge={}", "starting_tiles.dredger={}")


class Say(NamedTuple):
    """Text for the learner to read."""

    text: str
    parts: Parts = ()


class Answer(NamedTuple):
    """One answer to a question, and why it is right or wrong."""

    text: str
    reason: str
    right: bool


class Ask(NamedTuple):
    """A multiple-choice question."""

    text: str
    answers: list[Answer]
    parts: Parts = ()


class Task(NamedTuple):
    """A move for the learner to make."""

    text: str
    step: Step
    keys: str
    mistakes: list[tuple[str, str]]  # how a wrong move starts, and what to say to it
    parts: Parts = ()


LessonStep = Say | Ask | Task | Step  # a bare step plays itself


class LessonFile(NamedTuple):
    """A lesson's name on the command line, its title, its record, and its game."""

    key: str
    title: str
    path: Path
    game: str


def list_lessons() -> list[LessonFile]:
    """List the lessons in the order of their file names, which start with a number."""
    lessons = map(_lesson_file, sorted((DATA / "lessons").glob("*.txt")))
    return [lesson for lesson in lessons if lesson.game in GAMES]


def _lesson_file(path: Path) -> LessonFile:
    lines = read_text(path, MAX_BYTES).splitlines()
    game = next((line.split()[1] for line in lines if line.startswith("game:")), DEFAULT_GAME)
    return LessonFile(path.stem.partition("-")[2], annotated(lines, "lesson")[0], path, game)


def find_lesson(word: str) -> LessonFile:
    """Return the lesson with this name or number, or raise `SetupError`."""
    lessons = list_lessons()
    by_key = {lesson.key: lesson for lesson in lessons}
    by_number = {str(number): lesson for number, lesson in enumerate(lessons, 1)}
    return by_number.get(word) or by_key[one_of("lesson", word.lower(), by_key, SetupError)]


def lesson_steps(script: History) -> Iterator[LessonStep]:
    """Yield what a lesson says, asks and plays, in order."""
    for step in script.steps:
        yield from _written_before(step, step.notes)
        if not annotated(step.notes, "task"):
            yield step
    yield from _written_before(None, script.notes)


def _written_before(step: Step | None, notes: Sequence[str]) -> list[Say | Ask | Task]:
    """Read the annotations that come before a move, or after the last one."""
    found: list[Say | Ask | Task] = []
    for note in notes:
        word, _, text = note.partition(" ")
        if word in ("@say", "@ask"):
            found.append(Say(text) if word == "@say" else Ask(text, []))
        elif word == "@task" and step:
            mistakes = [_split_at_bar(mistake) for mistake in annotated(notes, "instead")]
            found.append(Task(text, step, " ".join(annotated(notes, "keys")), mistakes))
        elif word in ("@right", "@wrong") and found and isinstance(question := found[-1], Ask):
            question.answers.append(Answer(*_split_at_bar(text), right=word == "@right"))
        elif word == "@show" and found:
            found[-1] = found[-1]._replace(parts=tuple(text.split()))
    return found


def _split_at_bar(text: str) -> tuple[str, str]:
    first, _, second = text.partition("|")
    return first.strip(), second.strip()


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
                    self.table.scripted.remove(current_step.step.seat)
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


def first_game() -> NewGame:
    """Return a short game with a coach, against two casual bots."""
    edition = Edition().with_changes(SHORT_GAME)
    return NewGame(
        DEFAULT_GAME,
        seats_for(["Captain"], ["casual", "casual"]),
        (HeaderField("scenario", ("best-of-the-best",)), HeaderField("first", ("P1",))),
        Options(hints=True, open_scores=True, coach=True),
        custom_set=edition.custom_set,
        notes=(f"@{SHORTENED}",),
    )
