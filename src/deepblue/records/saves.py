"""Saved games on disk. One program at a time writes a file, and never over someone else's work."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from deepblue.core.errors import FileError
from deepblue.files.data import home
from deepblue.files.text import cause, decode, read_bytes, write_atomically
from deepblue.records.layout import MAX_BYTES
from deepblue.records.reader import Reading, read


def saves_folder() -> Path:
    return home() / "games"


class SaveFile:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.failure = ""  # why the last save failed
        self.notice = ""  # that the game has moved to another file
        self._written: bytes | None = None
        self._around: tuple[Sequence[str], Sequence[str]] = ((), ())
        self._lock: BaseFileLock | None = None

    @classmethod
    def create(cls, path: Path) -> "SaveFile":
        save = cls(path)
        if _is_taken(save.path):
            raise FileError(f"{path}: This exists already. Resume it, or choose another name.")
        save._claim()
        return save

    @classmethod
    def named_after(cls, names: Sequence[str]) -> "SaveFile":
        letters = unicodedata.normalize("NFKD", " ".join(names)).encode("ascii", "ignore").decode().lower()
        stem = "-".join([date.today().isoformat(), *re.findall("[a-z0-9]+", letters)])[:50].rstrip("-")
        return cls.beside(saves_folder() / f"{stem}.txt")

    @classmethod
    def beside(cls, path: Path) -> "SaveFile":
        """At `path` if that is free, or else at the first free `path-2`, `path-3`..."""
        for number in count(1):
            with suppress(FileError):
                return cls.create(path if number == 1 else path.with_stem(f"{path.stem}-{number}"))
        raise AssertionError

    @classmethod
    def open(cls, path: Path) -> tuple["SaveFile", Reading]:
        read_bytes(path, MAX_BYTES)  # a missing path gets its message before a lock is made beside it
        save = cls(path)
        save._claim()
        try:
            save._written = read_bytes(path, MAX_BYTES)
            reading = read(decode(save._written, path), str(path))
        except BaseException:
            save.close()
            raise
        save._around = reading.layout.before, reading.layout.after
        return save, reading

    @property
    def warning(self) -> str:
        return self.failure and f"NOT SAVED: {self.failure}. Play goes on; each move tries again."

    def write(self, record: str) -> None:
        """Never raises: a failure leaves a `warning`, and the next write tries again."""
        self.notice = ""
        if self._changed_from_outside():
            self.close()
            other = SaveFile.beside(self.path)
            self.notice = f"{self.path.name} was changed from outside. Now saving to {other.path.name}."
            self.path, self._lock, self._written = other.path, other._lock, None
        before, after = self._around
        data = "".join([*(f"{line}\n" for line in before), record, *(f"{line}\n" for line in after)]).encode()
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path, data)
        except OSError as error:
            self.failure = cause(error)
        else:
            self._written, self.failure = data, ""

    def _changed_from_outside(self) -> bool:
        """Editors ignore locks, so the bytes are compared too."""
        try:
            self._claim()
            return _is_taken(self.path) and self.path.read_bytes() != self._written
        except (FileError, OSError):
            return True

    def _claim(self) -> None:
        """The lock is on a side file, because replacing the save would lose a lock on the save itself."""
        if self._lock is None:
            lock = FileLock(self.path.with_name(f".{self.path.name}.lock"), blocking=False)
            try:
                lock.acquire()
            except Timeout:
                raise FileError(f"{self.path}: Another Deep Blue is playing this game.") from None
            except OSError:
                return  # where no lock can be made, no save can either, and `write` says so
            self._lock = lock

    def close(self) -> None:
        if self._lock:
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
            self._lock.release()
            self._lock = None


def keep(record: str, path: Path) -> Path:
    """Write a record once, at `path` or beside it."""
    save = SaveFile.beside(path)
    save.write(record)
    save.close()
    if save.failure:
        raise FileError(f"{save.path}: Cannot save: {save.failure}.")
    return save.path


def _is_taken(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False
