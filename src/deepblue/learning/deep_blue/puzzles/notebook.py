"""What is remembered of a player's mistakes: which games were judged, and how each new try went."""

from contextlib import suppress
from datetime import date

from pydantic import BaseModel, PositiveInt, TypeAdapter

from deepblue.core.errors import FileError
from deepblue.files.journal import Journal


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
        self._journal = Journal("mistakes.jsonl", _FACT)
        for fact in self._journal.read():
            self._learn(fact)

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
        self._journal.add(fact)


def today() -> date:
    return date.today()
