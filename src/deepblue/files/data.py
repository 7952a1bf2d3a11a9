"""Where things live: the game's own data, and the player's folder."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries `data` inside the package; a checkout keeps it at the top.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent.parent / "data"


def built_in_set(name: str) -> str:
    return (DATA / "components" / f"{name}.toml").read_text(encoding="utf-8")


def home() -> Path:
    if chosen := os.environ.get("DEEPBLUE_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("deepblue", appauthor=False)
