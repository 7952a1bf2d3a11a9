"""A lesson's script, read from the annotations of a record in `data/lessons`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from deepblue.core.english import one_of
from deepblue.core.errors import SetupError
from deepblue.core.rules import Step
from deepblue.files.data import DATA
from deepblue.files.text import read_text
from deepblue.games import DEFAULT_GAME
from deepblue.records.history import History, annotated
from deepblue.records.parts import MAX_BYTES

Parts = tuple[str, ...]  # the names of the things to highlight on the screen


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
    return [_lesson_file(path) for path in sorted((DATA / "lessons").glob("*.txt"))]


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
