"""Saved games on disk. One program at a time writes a file, and never over someone else's work."""

import os
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from deepblue.core.errors import FileError
from deepblue.core.files import (
    cause,
    decode,
    home,
    keep_copy,
    read_bytes,
    short_path,
    with_retries,
    write_atomically,
)
from deepblue.records.parts import MAX_BYTES
from deepblue.records.text import ReadResult, read_decoded

FAILED = "failed"  # the annotation that ends the record of a game that failed in a simulation


def saves_folder() -> Path:
    return home() / "games"


class SaveFile:
    """The file that one game is saved in, locked against other copies of the program.

    A failed write never stops play: it leaves a `warning`, and the next write tries again. If someone else
    changes the file, saving moves to a new one beside it.
    """

    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path))  # unlike `resolve`, it does not raise at a loop of links
        self.failure = ""  # why the last save failed
        self.notice = ""  # news of the file, until the next write
        self.rescue = ""  # why closing put the game in the default folder
        self.unsaved = ""  # the latest record, until it is on disk
        self._original: bytes | None = None  # in a legacy encoding, and not yet copied
        self._written: bytes | None = None
        self._around: tuple[Sequence[str], Sequence[str]] = ((), ())
        self._lock: BaseFileLock | None = None

    @classmethod
    def create(cls, path: Path) -> "SaveFile":
        """Lock a path for a new save, or raise `FileError` if it is taken."""
        save = cls(path)
        if os.path.islink(save.path):  # noqa: PTH114 (never raises)
            raise FileError(f"{path}: Cannot save here: this link leads back to itself.")
        if os.path.lexists(save.path):
            raise FileError(f"{path}: This exists already. Resume it, or choose another name.")
        save._take_lock()
        return save

    @classmethod
    def named_after(cls, names: Sequence[str]) -> "SaveFile":
        """Create a save in the default folder, named after today's date and the players."""
        letters = unicodedata.normalize("NFKD", " ".join(names)).encode("ascii", "ignore").decode().lower()
        stem = "-".join([date.today().isoformat(), *re.findall("[a-z0-9]+", letters)])[:50].rstrip("-")
        return cls.beside(saves_folder() / f"{stem}.txt")

    @classmethod
    def beside(cls, path: Path) -> "SaveFile":
        """Create a save at `path` if that is free, or else at the first free `path-2`, `path-3`..."""
        for number in count(1):
            with suppress(FileError):
                return cls.create(path if number == 1 else path.with_stem(f"{path.stem}-{number}"))
        raise AssertionError

    @classmethod
    def open(cls, path: Path, encoding: str | None = None) -> tuple["SaveFile", ReadResult]:
        """Lock an existing save, and return it with its record as far as that could be read."""
        read_bytes(path, MAX_BYTES)  # a missing path gets its message before a lock is made beside it
        save = cls(path)
        save._take_lock()
        try:
            save._written = read_bytes(path, MAX_BYTES)
            decoded = decode(save._written, path, encoding)
            reading = read_decoded(decoded, str(path))
        except BaseException:
            save.close()
            raise
        save._around = reading.parts.before, reading.parts.after
        save.notice = reading.encoding_warning
        if decoded.guess or (encoding and decoded.text.encode(errors="replace") != save._written):
            save._original = save._written
        return save, reading

    @property
    def warning(self) -> str:
        return self.failure and f"NOT SAVED: {self.failure}. Play goes on; each move tries again."

    def write(self, record: str) -> None:
        """Replace the file's record. This never raises: a failure leaves a `warning` instead."""
        self.notice, self.unsaved = "", record
        before, after = self._around
        text = "".join([*(f"{line}\n" for line in before), record, *(f"{line}\n" for line in after)])
        if len(data := text.encode(errors="replace")) > MAX_BYTES:
            self.failure = "the record would be too large to open"
            return
        try:
            if self._changed_from_outside(data):
                name = self.path.name
                self._move_to(SaveFile.beside(self.path))
                self.notice = f"{name} was changed from outside. Now saving to {self.path.name}."
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._keep_original()
            write_atomically(self.path, data)
        except OSError as error:
            self.failure = cause(error)
        else:
            self._written, self.failure, self.unsaved = data, "", ""

    def close(self) -> None:
        """Let go of the file. A game that cannot be saved there is saved in the default folder."""
        if self.unsaved:
            self.write(self.unsaved)
        if self.unsaved:
            other = SaveFile.beside(saves_folder() / f"{self.path.stem[:50]}.txt")
            other.write(self.unsaved)
            other.unlock()
            if not other.failure:
                self.rescue = f"Could not save to {short_path(self.path)}: {self.failure}."
                self._move_to(other)
                self.failure = self.unsaved = ""
        self.unlock()

    def _move_to(self, other: "SaveFile") -> None:
        self.unlock()
        self.path, self._lock, self._written, self._original = other.path, other._lock, other._written, None

    def _keep_original(self) -> None:
        """Copy a file in a legacy encoding before replacing it, since a wrong guess garbles names."""
        if self._original:
            copy = keep_copy(self.path, self._original)
            self._original, self.notice = None, f"Now saved in UTF-8. The original is kept as {copy.name}."

    def _changed_from_outside(self, data: bytes) -> bool:
        """Return whether someone else has locked or changed the file.

        Editors ignore locks, so the bytes are compared too. An interrupted write may have left `data`.
        """
        try:
            self._take_lock()
        except FileError:
            return True
        if not os.path.exists(self.path):  # noqa: PTH110 (never raises)
            return False
        return with_retries(self.path.read_bytes) not in (self._written, data)

    def _take_lock(self) -> None:
        """Lock a side file, because replacing the save would lose a lock on the save itself."""
        if self._lock is None:
            lock = FileLock(self.path.with_name(f".{self.path.name}.lock"), blocking=False)
            try:
                lock.acquire()
            except Timeout:
                if _locks_work(self.path.parent):
                    raise FileError(f"{self.path}: Another Deep Blue is playing this game.") from None
                _remove(lock)
            except (OSError, RuntimeError):
                return  # where no lock can be made, no save can either, and `write` says so
            else:
                self._lock = lock

    def unlock(self) -> None:
        if self._lock:
            _remove(self._lock)
            self._lock = None


def write_once(record: str, path: Path) -> Path:
    """Write a record at `path` or beside it, and return where it went."""
    save = SaveFile.beside(path)
    save.write(record)
    save.unlock()
    if save.failure:
        raise FileError(f"{save.path}: Cannot save: {save.failure}.")
    return save.path


def delete(path: Path) -> None:
    """Delete a saved game, unless it is being played."""
    save = SaveFile(path)
    save._take_lock()
    try:
        with_retries(lambda: save.path.unlink(missing_ok=True))
    except OSError as error:
        raise FileError(f"{path}: Cannot delete it: {cause(error)}.") from error
    finally:
        save.unlock()


def _locks_work(folder: Path) -> bool:
    """Return whether a new lock can be taken here. Some file systems report every lock as taken."""
    probe = FileLock(folder / f".{os.urandom(8).hex()}.lock", blocking=False)
    try:
        probe.acquire()
    except OSError as error:
        return not isinstance(error, Timeout)
    finally:
        _remove(probe)
    return True


def _remove(lock: BaseFileLock) -> None:
    with suppress(OSError):
        Path(lock.lock_file).unlink()
    lock.release()
