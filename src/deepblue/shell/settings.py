"""The preferences and last choices that are kept in `settings.json`."""

import json
import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from deepblue.core.errors import FileError
from deepblue.core.files import home, keep_copy, read_bytes, short_path, write_atomically

MAX_BYTES = 10_000_000
LOCK_SECONDS = 2
CHOICES: dict[str, Sequence[object]] = {
    "format": [1],
    "motion": ["normal", "fast", "none"],
    **{switch: [True, False] for switch in ("mouse", "table_talk", "skip_curtains")},
}


class Settings(NamedTuple):
    """What the program remembers between evenings. It is no pydantic model, which would slow every start."""

    motion: str = "normal"
    mouse: bool = True  # if not, the terminal keeps it, for selecting text
    table_talk: bool = True  # whether captains say their lines
    skip_curtains: bool = True  # as last chosen in setup; a record cannot tell "off" from "never asked"
    recent: Sequence[str] = ()  # paths, so that games saved anywhere are listed
    random_options: Sequence[str] = ()  # "SEED KEY" for each option that a recent game left to luck

    @classmethod
    def load(cls) -> "Settings":
        """Read the settings. If they are missing or damaged, return the defaults."""
        return cls(**{key: value for key, value in stored_settings().items() if key in cls._fields})

    @classmethod
    def update(cls, **changes: Any) -> "Settings":
        """Store these changes and return the new settings. None removes a key.

        A change may be a function of the old value. The file is read afresh and under a lock, so that what
        another running program stores is kept, as are keys that are not ours.
        """
        with ExitStack() as stack:
            with suppress(OSError):  # a preference is not worth interrupting a game for
                stack.enter_context(FileLock(home() / ".settings.lock", timeout=LOCK_SECONDS))
            set_aside_damage()
            stored = {"format": 1, **cls()._asdict(), **stored_settings()}
            for key, new in changes.items():
                stored[key] = new(stored[key]) if callable(new) else new
                if new is None:
                    del stored[key]
            with suppress(OSError, FileError, ValueError):
                _read()  # never replace a file that could not be read or set aside
                write_atomically(_path(), json.dumps(stored, indent=2).encode())
        return cls(*[stored[key] for key in cls._fields])


def stored_settings() -> dict[str, Any]:
    """Return all that the file holds, or nothing if it is damaged."""
    try:
        return _read()
    except (FileError, ValueError):
        return {}


def set_aside_damage() -> str:
    """Move damaged settings out of the way, whole. Return a line that says so, or else nothing."""
    try:
        _read()
    except FileError as error:
        return f"{error} The default settings are used."
    except ValueError as error:
        news = f"{short_path(_path())}: {error}. The default settings are used"
        try:
            copy = keep_copy(_path(), _path().read_bytes())
            _path().unlink()
        except OSError:
            return f"{news}."
        return f"{news}, and the file is kept as {copy.name}."
    return ""


def _read() -> dict[str, Any]:
    """Return the file's keys and values, or raise `ValueError` with the damage."""
    data = read_bytes(_path(), MAX_BYTES) if os.path.exists(_path()) else b"{}"  # noqa: PTH110 (never raises)
    try:
        stored = {key.lower(): value for key, value in json.loads(data).items()}
    except (ValueError, AttributeError, RecursionError):
        raise ValueError("This is not a JSON object") from None
    if stored.pop("suspense", None) is False:  # the first release could only turn the suspense off
        stored.setdefault("motion", "none")
    for key in stored.keys() & {*Settings._fields, "format"}:
        if key in CHOICES:
            word = str(stored[key]).strip().lower()
            found = [
                choice for choice in CHOICES[key] if stored[key] == choice or word == str(choice).lower()
            ]
        else:
            is_list = isinstance(stored[key], list) and all(isinstance(item, str) for item in stored[key])
            found = [stored[key]] if is_list else []
        if not found:
            raise ValueError(f"There is a bad value for {key}")
        stored[key] = found[0]
    return stored


def _path() -> Path:
    return home() / "settings.json"
