"""Records as tests: the `@expect` and `@illegal` annotations, which only `deepblue check` enforces."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from deepblue.core.english import nearest, quoted, seat_of, unknown, who
from deepblue.core.errors import DeepBlueError, IllegalMove, RecordError
from deepblue.records.history import History
from deepblue.records.parts import RecordLine, RecordParts, words_of
from deepblue.records.reader import read_file
from deepblue.records.writer import write

CHECKS = ("expect", "illegal")
OTHER_ANNOTATIONS = ("option", "hold", "series", "best-of-three", "branch")

_ANNOTATION = re.compile(r"@(\s*\S*)\s*(.*)", re.DOTALL)


class CheckFailed(DeepBlueError):
    """An annotation does not hold, or cannot be understood."""


class CheckResult(NamedTuple):
    """How many annotations of one file held, and each failure in the order of its lines."""

    held: int
    failures: list[DeepBlueError]


def check_file(path: Path, encoding: str | None = None) -> CheckResult:
    """Replay a record, and test each annotation that comes before any bad line."""
    try:
        reading = read_file(path, encoding)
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


def position_as_test(history: History) -> str:
    """Return the record of a history, with an `@expect` line for each fact of its last position."""
    position = history.as_json()
    del position["legal"]  # it can run to hundreds of moves
    players = {who(seat): player for seat, player in enumerate(position.pop("players"))}
    test = history.first_moves(len(history.steps))
    for key, value in (position | players).items():
        if key in players:
            del value["name"]
        test.notes += [line for line in _expectations(key, value) if line not in test.notes]
    return write(test)


def _expectations(path: str, value: Any) -> Iterator[str]:
    if isinstance(value, dict) and value:
        for key, part in value.items():
            yield from _expectations(f"{path}.{key}", part)
    else:
        yield f"@expect {path} {_written(value)}"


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
    if word not in CHECKS:
        close = nearest(word, CHECKS, 0.65) or nearest(word, OTHER_ANNOTATIONS, 0.75)
        if close and close != word:
            raise CheckFailed(f"Unknown annotation {quoted('@' + word)}. Did you mean @{close}?")
        return False
    if position is None:
        raise CheckFailed(f"This @{word} is above the record. Move it below the header.")
    if word == "expect":
        _expect(text, {"file": file, **position.as_json()})
    else:
        _expect_refusal(text, position)
    return True


def _expect(text: str, position: dict[str, Any]) -> None:
    if not text:
        raise CheckFailed("Write this line as '@expect PATH VALUE', such as '@expect P1.vp 12'.")
    path, *rest = text.split(None, 1)
    expected, value = "".join(rest).strip(), _value_at(path, position)
    if not _matches(expected, value):
        raise CheckFailed(f"Expected {path} to be {expected or 'empty'}, but it is {_written(value)}.")


def _value_at(path: str, position: dict[str, Any]) -> Any:
    """Return the part of a position that a path such as `P1.hand` or `market.0` names."""
    keys, value = path.split("."), position
    for depth, key in enumerate(keys):
        parent = ".".join(keys[:depth])
        if depth == 0 and re.fullmatch(r"[Pp]\d+", key):
            value = position["players"][seat_of(key, len(position["players"]))]
            continue
        if not (value and isinstance(value, dict | list)):
            raise CheckFailed(f"There is no {path}, since {parent} is {_written(value)}.")
        parts = value if isinstance(value, dict) else {str(index): item for index, item in enumerate(value)}
        names = {name.lower(): name for name in parts}
        if key.lower() not in names:
            raise CheckFailed(f"There is no {path}. {unknown('key', key, parts)}")
        value = parts[names[key.lower()]]
    return value


def _matches(expected: str, value: Any) -> bool:
    """Return whether some text gives this value, in plain words or in JSON."""
    if words_of(expected) == words_of(_written(value)):
        return True
    if expected.lower() in ("", "none"):
        return value in ([], {}) or (value is None and expected != "")
    with suppress(ValueError, RecursionError):
        # Compared as text, since Python finds true equal to 1.
        return json.dumps(json.loads(expected), sort_keys=True) == json.dumps(value, sort_keys=True)
    return False


def _written(value: Any) -> str:
    """Return a value as `@expect` writes it: text and lists of text as plain words, and the rest as JSON."""
    if value and isinstance(value, list) and all(isinstance(item, str) for item in value):
        return " ".join(value)
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _expect_refusal(text: str, position: History) -> None:
    """Raise an error unless the move is well formed and the rules refuse it. Its luck plays no part."""
    move, _ = position.parse(text)
    with suppress(IllegalMove):
        position.play(move)
        raise CheckFailed(f"Expected {position.write(move)} to be illegal, but the rules allow it.")
