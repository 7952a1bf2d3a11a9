"""What the program remembers between evenings. Damaged settings fall back to the defaults."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from deepblue.core.errors import FileError
from deepblue.files.data import home
from deepblue.files.text import read_text, write_atomically

FORMAT = 1
MOTIONS = ("normal", "fast", "none")


@dataclass
class Settings:
    """The preferences and progress that are kept in `settings.json`."""

    motion: str = "normal"  # one of MOTIONS
    mouse: bool = True  # if not, the terminal keeps it, for selecting text
    lessons: list[str] = field(default_factory=list)  # those finished
    puzzles: list[str] = field(default_factory=list)  # those solved
    recent: list[str] = field(default_factory=list)  # paths, so that games saved anywhere are listed

    @classmethod
    def load(cls) -> "Settings":
        """Read the settings. Any that is missing or of the wrong type has its default."""
        settings = cls()
        with suppress(FileError, ValueError, RecursionError, AttributeError):
            stored = json.loads(read_text(_path(), 100_000))
            for key, default in asdict(settings).items():
                value = stored.get(key)
                if type(value) is type(default):
                    texts = [item for item in value if type(item) is str] if type(value) is list else value
                    setattr(settings, key, texts)
            if stored.get("motion") not in MOTIONS:  # older settings could only turn the suspense off
                settings.motion = "none" if stored.get("suspense") is False else "normal"
        return settings

    @classmethod
    def update(cls, **changes: Any) -> "Settings":
        """Store these changes and return the new settings.

        The file is read afresh, so that what another running program stored is kept.
        """
        settings = replace(cls.load(), **changes)
        with suppress(OSError):  # a preference is not worth interrupting a game for
            home().mkdir(parents=True, exist_ok=True)
            write_atomically(_path(), json.dumps({"format": FORMAT, **asdict(settings)}, indent=2).encode())
        return settings


def remember_game(path: Path) -> None:
    """Put a save at the top of the recent games."""
    Settings.update(recent=list(dict.fromkeys([str(path), *Settings.load().recent]))[:30])


def _path() -> Path:
    return home() / "settings.json"
