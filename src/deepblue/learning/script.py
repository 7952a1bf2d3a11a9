"""A lesson's script, read from the annotations of a record in `data/lessons`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from deepblue.core.english import one_of
from deepblue.core.errors import SetupError
from deepblue.core.rules import Step
from deepblue.files.data import DATA
from deepblue.files.text import read_text
from deepblue.records.history import History, annotated
from deepblue.records.parts import MAX_BYTES


class Say(NamedTuple):
    """Text for the learner to read."""

    text: str


class Answer(NamedTuple):
    """One answer to a question, and why it is right or wrong."""

    text: str
    reason: str
    right: bool


class Ask(NamedTuple):
    """A multiple-choice question."""

    text: str
    answers: list[Answer]


class Task(NamedTuple):
    """A move for the learner to make."""

    text: str
    step: Step
    keys: str
    mistakes: list[tuple[str, str]]  # how a wrong move starts, and what to say to it


LessonStep = Say | Ask | Task | Step  # a bare step plays itself


class LessonFile(NamedTuple):
    """A lesson's name on the command line, its title, and its record."""

    key: str
    title: str
    path: Path


def list_lessons() -> list[LessonFile]:
    """List the lessons in the order of their file names, which start with a number."""
    return [
        LessonFile(
            path.stem.partition("-")[2], annotated(read_text(path, MAX_BYTES).splitlines(), "lesson")[0], path
        )
        for path in sorted((DATA / "lessons").glob("*.txt"))
    ]


def find_lesson(word: str) -> LessonFile:
    """Return the lesson with this name or number, or raise `SetupError`."""
    lessons = list_lessons()
    by_key = {lesson.key: lesson for lesson in lessons}
    by_number = {str(number): lesson for number, lesson in enumerate(lessons, 1)}
    return by_number.get(word) or by_key[one_of("lesson", word.lower(), by_key, SetupError)]


def lesson_steps(script: History) -> Iterator[LessonStep]:
    """Yield what a lesson says, asks and plays, in order."""
    for step in script.steps:
        yield from _says_and_asks(step.notes)
        if task := annotated(step.notes, "task"):
            mistakes = [_split_at_bar(text) for text in annotated(step.notes, "instead")]
            yield Task(task[0], step, " ".join(annotated(step.notes, "keys")), mistakes)
        else:
            yield step
    yield from _says_and_asks(script.notes)


def _says_and_asks(notes: Sequence[str]) -> list[Say | Ask]:
    found: list[Say | Ask] = []
    for note in notes:
        word, _, text = note.partition(" ")
        if word in ("@say", "@ask"):
            found.append(Say(text) if word == "@say" else Ask(text, []))
        elif word in ("@right", "@wrong") and found and isinstance(question := found[-1], Ask):
            question.answers.append(Answer(*_split_at_bar(text), right=word == "@right"))
    return found


def _split_at_bar(text: str) -> tuple[str, str]:
    first, _, second = text.partition("|")
    return first.strip(), second.strip()
