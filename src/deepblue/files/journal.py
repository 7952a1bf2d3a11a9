"""A file of facts that is only ever added to, with a line of JSON for each.

So two programs can write at once, a killed one loses nothing that it had stored, and damage costs only the
lines that it touches.
"""

import os
from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from deepblue.core.errors import FileError
from deepblue.files.data import home, short_path
from deepblue.files.text import cause, read_bytes, split_lines

MAX_BYTES = 100_000_000

Fact = TypeVar("Fact")


class Journal(Generic[Fact]):
    """One such file in the player's folder."""

    def __init__(self, name: str, shape: TypeAdapter[Fact]) -> None:
        self.path, self._shape = home() / name, shape
        self.damage = ""  # what was wrong at the last reading

    def read(self) -> list[Fact]:
        """Return the facts that can be read, the oldest first."""
        facts, self.damage = [], ""
        try:
            data = read_bytes(self.path, MAX_BYTES) if os.path.lexists(self.path) else b""
        except FileError as error:
            data, self.damage = b"", str(error)
        for number, line in enumerate(split_lines(data.decode(errors="replace")), 1):
            try:
                facts += [self._shape.validate_json(line)] if line.strip() else []
            except ValidationError:
                self.damage = f"{short_path(self.path)}:{number}: This line is damaged. The rest is used."
        return facts

    def add(self, fact: Fact) -> None:
        """Store a fact, or raise `FileError`."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                # The line break comes first, so that a line that was cut short cannot spoil this one.
                file.write(b"\n" + self._shape.dump_json(fact, exclude_none=True))
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise FileError(f"Cannot store this in {short_path(self.path)}: {cause(error)}.") from error
