"""What the program remembers between evenings. Of damaged settings, all that is still valid is used."""

import json
import os
import re
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated, Any, Literal

from filelock import FileLock
from pydantic import AfterValidator, BaseModel, BeforeValidator, ValidationError

from deepblue.core.english import listed, quoted
from deepblue.core.errors import FileError
from deepblue.files.data import home, short_path
from deepblue.files.text import cause, decode, keep_copy, read_bytes, write_atomically

MAX_BYTES = 10_000_000
LOCK_SECONDS = 2

# A comment, or else a string or a bare word, with the colon that makes it a key.
_TOKEN = re.compile(r"""(?:#|//).*|("(?:[^"\\\n]|\\.)*"|[\w-]+)['’”]?\s*(:?)""")

_any_case = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
_Keys = Annotated[list[Annotated[str, _any_case]], AfterValidator(lambda keys: list(dict.fromkeys(keys)))]


class Settings(BaseModel, extra="allow"):
    """The preferences and progress that are kept in `settings.json`. Keys that are not ours are kept too."""

    format: Literal[1] = 1
    motion: Annotated[Literal["normal", "fast", "none"], _any_case] = "normal"
    mouse: bool = True  # if not, the terminal keeps it, for selecting text
    table_talk: bool = True  # whether captains say their lines
    skip_curtains: bool = True  # as last chosen in setup; a record cannot tell "off" from "never asked"
    lessons: _Keys = []  # those finished
    puzzles: _Keys = []  # those solved
    recent: list[str] = []  # paths, so that games saved anywhere are listed
    random_options: list[str] = []  # "SEED KEY" for each option that a recent game left to luck

    @classmethod
    def load(cls) -> "Settings":
        """Read the settings. Any that is missing or damaged has its default."""
        try:
            return _parse(_stored())[0]
        except FileError:
            return cls()

    @classmethod
    def update(cls, **changes: Any) -> "Settings":
        """Store these changes and return the new settings. A change may be a function of the old value.

        The file is read afresh and under a lock, so that what another running program stores is kept.
        """
        with ExitStack() as stack:
            with suppress(OSError):  # a preference is not worth interrupting a game for
                stack.enter_context(FileLock(home() / ".settings.lock", timeout=LOCK_SECONDS))
            settings = cls.load()
            for key, change in changes.items():
                setattr(settings, key, change(getattr(settings, key)) if callable(change) else change)
            with suppress(OSError, FileError):
                _store(settings)
        return settings


def repair_settings() -> str:
    """Replace damaged settings by their valid part, and return a line that says so, or else nothing."""
    try:
        settings, damage = _parse(_stored())
    except FileError as error:
        return f"{error} The default settings are used."
    if not damage:
        return ""
    try:
        copy = _store(settings)
    except (OSError, FileError) as error:
        return f"{short_path(_path())}: {damage}. The rest is used. Cannot repair it: {cause(error)}."
    return f"{short_path(_path())}: {damage}. The rest is used, and the original is kept as {copy}."


def _store(settings: Settings) -> str:
    """Write the settings. If they replace a damaged file, copy that first, and return the copy's name."""
    stored = _stored()
    if stored is not None and not os.access(_path(), os.W_OK):  # or each try would leave another copy
        raise FileError("The file is read-only")
    copy = keep_copy(_path(), stored).name if stored is not None and _parse(stored)[1] else ""
    home().mkdir(parents=True, exist_ok=True)
    write_atomically(_path(), json.dumps(settings.model_dump(), indent=2).encode())
    return copy


def _stored() -> bytes | None:
    return read_bytes(_path(), MAX_BYTES) if os.path.exists(_path()) else None  # noqa: PTH110 (never raises)


def _parse(data: bytes | None) -> tuple[Settings, str]:
    """Return the valid settings in a file, and what is wrong with the others."""
    text = damage = ""
    try:
        stored = {} if data is None else json.loads(text := decode(data, _path()).text)
    except json.JSONDecodeError as error:
        stored, damage = _salvaged(text), f"Line {error.lineno} is not valid JSON"
    except (FileError, ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict):
        return Settings(), "This holds no settings"
    stored = {key.lower(): value for key, value in stored.items()}
    if stored.pop("suspense", None) is False:  # older settings could only turn the suspense off
        stored.setdefault("motion", "none")
    try:
        return Settings.model_validate(stored), damage
    except ValidationError as error:
        places = [problem["loc"] for problem in error.errors()]
    if not all(places):  # a key that is not text
        return Settings(), "This holds no settings"
    for key, *index in reversed(places):
        if index:
            del stored[key][index[0]]
        else:
            del stored[key]
    keys = listed(dict.fromkeys(quoted(str(key)) for key, *_ in places))
    return Settings.model_validate(stored), damage or f"There is a bad value for {keys}"


def _salvaged(text: str) -> dict[str, Any]:
    """Pick the settings out of broken JSON, going by its words alone and not by its commas or brackets."""
    found: dict[str, list[Any]] = {}
    values: list[Any] = []
    for word, colon in _TOKEN.findall(text):
        if colon:
            values = found.setdefault(word.strip('"').lower(), [])
        elif word:
            try:
                values.append(json.loads(word))
            except ValueError:
                values.append(word.strip('"'))
    return {
        key: found[key] if isinstance(default, list) else found[key][0]
        for key, default in [*Settings(), ("suspense", True)]
        if found.get(key)
    }


def _path() -> Path:
    return home() / "settings.json"
