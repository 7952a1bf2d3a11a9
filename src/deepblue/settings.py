"""What the program remembers between evenings. Damaged settings fall back to the defaults."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from deepblue.core.errors import FileError
from deepblue.files.data import home
from deepblue.files.text import read_text, write_atomically

FORMAT = 1


@dataclass
class Settings:
    suspense: bool = True
    recent: list[str] = field(default_factory=list)  # paths, so that games saved anywhere are listed

    @classmethod
    def load(cls) -> "Settings":
        settings = cls()
        with suppress(FileError, ValueError, RecursionError, AttributeError):
            stored = json.loads(read_text(_path(), 100_000))
            for key, default in asdict(settings).items():
                value = stored.get(key)
                if type(value) is type(default):
                    texts = [item for item in value if type(item) is str] if type(value) is list else value
                    setattr(settings, key, texts)
        return settings

    def store(self) -> None:
        with suppress(OSError):  # a preference is not worth interrupting a game for
            home().mkdir(parents=True, exist_ok=True)
            write_atomically(_path(), json.dumps({"format": FORMAT, **asdict(self)}, indent=2).encode())


def remember_game(path: Path) -> None:
    settings = Settings.load()
    settings.recent = list(dict.fromkeys([str(path), *settings.recent]))[:30]
    settings.store()


def _path() -> Path:
    return home() / "settings.json"
