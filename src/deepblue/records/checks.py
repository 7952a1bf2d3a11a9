"""Records as tests: the `@expect` and `@illegal` annotations, which only `deepblue check` enforces."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from deepblue.core.english import nearest, quoted
from deepblue.core.errors import DeepBlueError, IllegalMove, RecordError
from deepblue.records.conditions import Condition, Positions, is_move, words_fault
from deepblue.records.history import History
from deepblue.records.parts import RecordLine, RecordParts, words_of
from deepblue.records.seats import after_seat_line
from deepblue.records.text import OtherSet, read_file

CHECKS = ("expect", "illegal")
OTHER_ANNOTATIONS = (
    "todo",
    *("option", "hold", "series", "best-of-three", "branch", "tip", "hinted", "shortened"),  # of saved games
    *("seat", "series-player", "challenge", "seal", "failed"),
    *("lesson", "say", "show", "ask", "right", "wrong", "task", "keys", "instead"),  # of lessons
    *("puzzle", "level", "theme", "why"),
)

_ANNOTATION = re.compile(r"@(\s*\S*)\s*(.*)", re.DOTALL)


class CheckFailed(DeepBlueError):
    """An annotation does not hold, or cannot be understood."""


class CheckResult(NamedTuple):
    """How many annotations of one file held, and each failure in the order of its lines."""

    held: int
    failures: list[DeepBlueError]


def check_file(path: Path, encoding: str | None = None, other_set: OtherSet | None = None) -> CheckResult:
    """Replay a record, and test each annotation that comes before any bad line."""
    try:
        reading = read_file(path, encoding, other_set=other_set)
    except DeepBlueError as error:
        return CheckResult(0, [error])
    held = 0
    failures: list[DeepBlueError] = []
    for line, moves in _annotations(reading.parts):
        if reading.error and line.number > reading.error.line:
            break
        try:
            position = None if moves is None else reading.history.first_moves(moves)
            held += _enforce(line.text, position, reading.file)
        except DeepBlueError as error:
            failures.append(RecordError(str(error), line.number, reading.file))
    return CheckResult(held, [*failures, reading.error] if reading.error else failures)


def _annotations(parts: RecordParts) -> Iterator[tuple[RecordLine, int | None]]:
    """Yield each annotation, and how many moves precede it: None if it is above the record.

    The text around the record is searched too, so that no check is passed over in silence.
    """
    for number, text in enumerate(parts.before, 1):
        if text.strip().startswith("@"):
            yield RecordLine(number, text.strip()), None
    yield from parts.annotations
    for number, text in enumerate(parts.after, parts.last_line + 1):
        if text.strip().startswith("@"):
            yield RecordLine(number, text.strip()), len(parts.moves)


def _enforce(annotation: str, position: History | None, file: str) -> bool:
    """Raise an error unless an annotation holds, and return whether it was a check at all."""
    match = _ANNOTATION.fullmatch(annotation)
    assert match
    word, text = match[1].lower(), re.split(r"\s#", match[2])[0]
    if word == "seat" and position:
        after_seat_line(position.seated, match[2])
    if word in OTHER_ANNOTATIONS:
        return False
    if word not in CHECKS:
        close = nearest(word, CHECKS + OTHER_ANNOTATIONS, 0.65)
        hint = (
            f"Did you mean @{close}?"
            if close
            else "A check is @expect or @illegal, and a comment starts with #."
        )
        raise CheckFailed(f"Unknown annotation {quoted('@' + word)}. {hint}")
    if position is None:
        raise CheckFailed(f"This @{word} is above the record. Move it below the header.")
    if word == "expect":
        _expect(text, position, file)
    else:
        _expect_refusal(text, position)
    return True


def _expect(text: str, history: History, file: str) -> None:
    if not text:
        raise CheckFailed("Write this line as '@expect PATH VALUE', such as '@expect P1.vp 12'.")
    positions = Positions(history, file)
    condition = Condition.parse(text, positions)
    fault = condition.fault(positions)
    if condition.operator and fault:
        raise CheckFailed(fault)
    holds = condition.holds(positions.current)
    if _gives_brief_table(condition, history):
        holds = not condition.operator
    if not holds:
        raise CheckFailed(f"{condition.failure(positions.current)} {fault}".rstrip())
    if (condition.path.text.lower(), condition.operator) == ("legal", "lacks") and is_move(
        condition.value, history
    ):
        _expect_refusal(condition.value, history)  # the list leaves out some legal moves, such as gifts


def _gives_brief_table(condition: Condition, history: History) -> bool:
    """Return whether the value is the whole table as `replay --json` has it, without a bot's keys."""
    return "{" in condition.value and condition._replace(operator="").holds(history.as_json())


def _expect_refusal(text: str, position: History) -> None:
    """Raise an error unless the move is well formed and the rules refuse it, in any words after a bar.

    Its luck plays no part, but must be spelled right.
    """
    line, bar, words = text.partition("|")
    move, luck = position.parse(line.strip())
    if bar and not words_of(words):
        raise CheckFailed("Some words of the refusal must follow the '|'.")
    try:
        position.play(move)
    except IllegalMove as refusal:
        if " ".join(words_of(words)) not in " ".join(words_of(str(refusal))):
            raise CheckFailed(
                f"Expected a refusal with {quoted(words.strip())}, but it is: {refusal}"
            ) from None
    else:
        raise CheckFailed(f"Expected {position.write(move)} to be illegal, but the rules allow it.")
    if luck and (fault := words_fault("luck", Positions(position, "").shape["last_move"], " ".join(luck))):
        raise CheckFailed(fault)
