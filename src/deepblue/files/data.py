"""Where things live: the game's own data, and the player's folder."""

import os
import re
import shutil
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries `data` inside the package; a checkout keeps it at the top.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent.parent / "data"


@cache
def built_in_set(name: str) -> str:
    return (DATA / "components" / f"{name}.toml").read_text(encoding="utf-8")


def home() -> Path:
    if chosen := os.environ.get("DEEPBLUE_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("deepblue", appauthor=False)


def short_path(path: Path) -> str:
    for base, prefix in ((Path.cwd, ""), (Path.home, "~")):
        with suppress(OSError, RuntimeError, ValueError):
            return str(prefix / path.relative_to(base()))
    return str(path)


def command(verb: str, path: Path) -> str:
    """What to type to open a file again, the way that this program was started."""
    started = Path(sys.argv[0])
    on_path = shutil.which("deepblue") or started.stem != "deepblue"
    return f"{'deepblue' if on_path else _quoted(started.absolute())} {verb} {_quoted(path)}"


def _quoted(path: Path) -> str:
    return short_path(path) if re.fullmatch(r"[\w./~-]+", short_path(path)) else f'"{path}"'
