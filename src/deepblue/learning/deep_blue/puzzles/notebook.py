"""What is remembered of a player's mistakes: which games were judged, and how each new try went.

The file has a line of JSON for each fact, and is only ever added to. So two programs can write at once, and
damage costs only the lines that it touches.
"""

from contextlib import suppress
from datetime import date
from pathlib import Path

from pydantic import BaseModel, PositiveInt, TypeAdapter, ValidationError

from deepblue.core.errors import FileError
from deepblue.files.data import home, short_path
from deepblue.files.text import cause, read_bytes

MAX_BYTES = 100_000_000


class _Judged(BaseModel):
    file: str  # its date and path
    mistakes: dict[str, PositiveInt]  # each one's key, and the number of its move


class _Tried(BaseModel):
    mistake: str
    day: date
    right: bool


_FACT: TypeAdapter[_Judged | _Tried] = TypeAdapter(_Judged | _Tried)


class Notebook:
    """The facts that were stored when it was opened, and those added since."""

    def __init__(self) -> None:
        self.judged: dict[str, dict[str, int]] = {}
        self.done: set[str] = set()
        self._missed_on: dict[str, date] = {}
        with suppress(FileError):
            for line in read_bytes(_path(), MAX_BYTES).decode("utf-8-sig", "replace").splitlines():
                with suppress(ValidationError):
                    self._learn(_FACT.validate_json(line))

    def is_due(self, mistake: str) -> bool:
        """Return whether a mistake is to be asked: it is not done, and was not missed today."""
        return mistake not in self.done and self._missed_on.get(mistake) != today()

    def add_game(self, file: str, mistakes: dict[str, int]) -> None:
        with suppress(FileError):  # it will only be judged again
            self._add(_Judged(file=file, mistakes=mistakes))

    def add_try(self, mistake: str, is_right: bool) -> None:
        """Store a try, or raise `FileError`. Only the day's first counts, since it shows the answer."""
        if self.is_due(mistake):
            self._add(_Tried(mistake=mistake, day=today(), right=is_right))

    def _learn(self, fact: _Judged | _Tried) -> None:
        if isinstance(fact, _Judged):
            self.judged[fact.file] = fact.mistakes
        elif fact.right:
            self.done.add(fact.mistake)
        else:
            self._missed_on[fact.mistake] = fact.day

    def _add(self, fact: _Judged | _Tried) -> None:
        self._learn(fact)
        try:
            home().mkdir(parents=True, exist_ok=True)
            with _path().open("ab") as file:
                # The line break comes first, so that a line that was cut short cannot spoil this one.
                file.write(f"\n{fact.model_dump_json()}".encode())
        except OSError as error:
            raise FileError(f"Cannot store this in {short_path(_path())}: {cause(error)}.") from error


def today() -> date:
    return date.today()


def _path() -> Path:
    return home() / "mistakes.jsonl"
