"""The header lines of a record that belong to its game, such as `rules: boxed`."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from deepblue.core.english import one_of, quoted
from deepblue.core.errors import DeepBlueError, RecordError, SetupError


class HeaderField(NamedTuple):
    """One header line: its key, and the words after the colon."""

    key: str
    words: tuple[str, ...]
    line: int = 0  # 0 if it does not come from a file

    def choice(self, choices: Collection[str]) -> str:
        """Return the line's value, or raise an error if it is not among the choices."""
        with errors_at_line(self.line):
            return one_of(self.key, " ".join(self.words), choices, SetupError)


@contextmanager
def errors_at_line(line: int) -> Iterator[None]:
    """Turn any error raised inside into a `RecordError` at this line. Line 0 leaves errors as they are."""
    try:
        yield
    except DeepBlueError as error:
        if isinstance(error, RecordError) or not line:
            raise
        raise RecordError(str(error), line) from error


def whole_number(what: str, text: str, most: int) -> int:
    """Read a number from 0 to `most`, or raise a `SetupError` that calls it `what`."""
    if not (text.isascii() and text.isdigit() and len(text) <= 20 and int(text) <= most):
        raise SetupError(f"The {what} must be a whole number from 0 to {most}, not {quoted(text)}.")
    return int(text)


def by_key(fields: Iterable[HeaderField]) -> dict[str, HeaderField]:
    """Return header lines by their keys, and refuse a key that is given twice."""
    found: dict[str, HeaderField] = {}
    for field in fields:
        if found.setdefault(field.key, field) is not field:
            with errors_at_line(field.line):
                raise SetupError(f"There is already a '{field.key}:' line.")
    return found
