"""The preferences and last choices that are kept in `settings.json`."""

import json
import os
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated, Any, Literal

from filelock import FileLock
from pydantic import BaseModel, BeforeValidator, ValidationError, model_validator

from deepblue.core.errors import FileError
from deepblue.core.files import home, keep_copy, read_bytes, short_path, write_atomically

MAX_BYTES = 10_000_000
LOCK_SECONDS = 2
_any_case = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)


class Settings(BaseModel, extra="allow"):
    """What the program remembers between evenings. Keys that are not ours are kept too."""

    format: Literal[1] = 1
    motion: Annotated[Literal["normal", "fast", "none"], _any_case] = "normal"
    mouse: bool = True  # if not, the terminal keeps it, for selecting text
    table_talk: bool = True  # whether captains say their lines
    skip_curtains: bool = True  # as last chosen in setup; a record cannot tell "off" from "never asked"
    recent: list[str] = []  # paths, so that games saved anywhere are listed
    random_options: list[str] = []  # "SEED KEY" for each option that a recent game left to luck

    @model_validator(mode="before")
    @classmethod
    def _migrate(cls, stored: object) -> object:
        if isinstance(stored, dict):
            stored = {key.lower(): value for key, value in stored.items()}
            if stored.pop("suspense", None) is False:  # the first release could only turn the suspense off
                stored.setdefault("motion", "none")
        return stored

    @classmethod
    def load(cls) -> "Settings":
        """Read the settings. If they are missing or damaged, return the defaults."""
        try:
            return _read()
        except (FileError, ValueError, RecursionError):
            return cls()

    @classmethod
    def update(cls, **changes: Any) -> "Settings":
        """Store these changes and return the new settings. None removes a key.

        A change may be a function of the old value. The file is read afresh and under a lock, so that what
        another running program stores is kept.
        """
        with ExitStack() as stack:
            with suppress(OSError):  # a preference is not worth interrupting a game for
                stack.enter_context(FileLock(home() / ".settings.lock", timeout=LOCK_SECONDS))
            set_aside_damage()
            stored = cls.load().model_dump()
            stored |= {key: new(stored[key]) if callable(new) else new for key, new in changes.items()}
            stored = {key: value for key, value in stored.items() if changes.get(key, key) is not None}
            with suppress(OSError, FileError, ValueError, RecursionError):
                _read()  # never replace a file that could not be read or set aside
                write_atomically(_path(), json.dumps(stored, indent=2).encode())
        return cls(**stored)


def set_aside_damage() -> str:
    """Move damaged settings out of the way, whole. Return a line that says so, or else nothing."""
    try:
        _read()
    except FileError as error:
        return f"{error} The default settings are used."
    except (ValueError, RecursionError) as error:
        keys = error.errors()[0]["loc"] if isinstance(error, ValidationError) else ()
        why = (
            f"{short_path(_path())}: {f'There is a bad value for {keys[0]}' if keys else 'This is not JSON'}."
        )
        try:
            copy = keep_copy(_path(), _path().read_bytes())
            _path().unlink()
        except OSError:
            return f"{why} The default settings are used."
        return f"{why} The default settings are used, and the file is kept as {copy.name}."
    return ""


def _read() -> Settings:
    data = read_bytes(_path(), MAX_BYTES) if os.path.exists(_path()) else b"{}"  # noqa: PTH110 (never raises)
    return Settings.model_validate(json.loads(data))  # unlike pydantic's parser, it takes any Unicode


def _path() -> Path:
    return home() / "settings.json"
