"""Where things live: the game's own data, the player's folder, and how to name a file in their shell."""

import os
import re
import shlex
import shutil
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries `data` inside the package; a checkout keeps it at the top.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent.parent / "data"
WINDOWS = os.name == "nt"


@cache
def built_in_set(name: str) -> str:
    """Return the text of a built-in component file."""
    return (DATA / "components" / f"{name}.toml").read_text(encoding="utf-8")


def home() -> Path:
    """Return the folder that holds the player's settings and saved games."""
    if chosen := os.environ.get("DEEPBLUE_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("deepblue", appauthor=False)


def short_path(path: Path) -> str:
    """Return a path relative to the current folder or to `~`, if it is inside either."""
    for base, prefix in ((Path.cwd, ""), (Path.home, "~")):
        with suppress(OSError, RuntimeError, ValueError):
            return str(prefix / path.relative_to(base()))
    return str(path)


def command(verb: str, *arguments: Path | str) -> str:
    """Return a shell command with its arguments quoted, calling this program as it was started."""
    words = (_quoted(each) if isinstance(each, Path) else _quoted_word(each) for each in arguments)
    return " ".join([_program(), verb, *words])


def _program() -> str:
    started = Path(sys.argv[0])
    if started.parts[-2:] == ("deepblue", "__main__.py"):
        return f"{_called(Path(sys.executable))} -m deepblue"
    if started.stem != "deepblue" or _is_on_the_path(started):
        return "deepblue"
    return _called(started.absolute())


def _is_on_the_path(started: Path) -> bool:
    if started.parent == Path() and not started.exists():
        return True
    if "UV" in os.environ:  # uvx and uv run extend the path for this one run
        return False
    found = shutil.which("deepblue")
    return found is not None and Path(found).resolve().parent == started.resolve().parent


def _called(program: Path) -> str:
    word = _quoted(program)
    if word[0] in "'\"":
        return f"& {word}" if WINDOWS else word  # to PowerShell, a quoted word alone is only a string
    return f".{os.sep}{word}" if word == program.name else word


def _quoted(path: Path) -> str:
    short, whole = short_path(path), str(path.absolute())
    # A shell takes a leading ~ for the home folder, except on Windows, and we take a leading - for an option.
    is_in_home = short.startswith("~/") and Path(short).expanduser() == path
    if not WINDOWS:
        is_plain = re.fullmatch(r"(?!-)[\w./-]+", short.removeprefix("~") if is_in_home else short)
        return short if is_plain else shlex.quote(whole)
    if plain := [word for word in (short, whole) if re.fullmatch(r"(?!-)[\w.:/\\-]+", word)]:
        return plain[0]
    return _quoted_word(whole)


def _quoted_word(word: str) -> str:
    if not WINDOWS:
        return shlex.quote(word)
    if re.fullmatch(r"[\w.:=/\\-]+", word):
        return word
    if re.search('[$`"“”„]', word):  # PowerShell reads these even in double quotes
        return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"
    return f'"{word}"'
