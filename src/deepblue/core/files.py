"""Files: where they live, reading text however it was saved, and writing so that a crash loses nothing."""

import errno
import os
import re
import shlex
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar

from deepblue.core.errors import FileError

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries `data` inside the package; a checkout keeps it at the top.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent.parent / "data"
WINDOWS = os.name == "nt"

# What a terminal would obey, or could not be sent, rather than show.
CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
COLOR_CODE = re.compile(r"\x1b\[[0-9;:]*[mK]")
HAS_COLOR_CODES = "holds terminal color codes. Copy the text again, without its colors"
FENCE = ("```", "~~~")  # in Markdown
_PASSING_ERRORS = (errno.EACCES, errno.EPERM, errno.EBUSY, errno.EAGAIN, errno.EIO)
_RETRY_SECONDS = (0.01, 0.03, 0.1, 0.2)

T = TypeVar("T")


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
    words = (_quoted(each) if isinstance(each, Path) else quoted_word(each) for each in arguments)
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
    return quoted_word(whole)


def quoted_word(word: str) -> str:
    if not WINDOWS:
        return shlex.quote(word)
    if re.fullmatch(r"[\w.:=/\\-]+", word):
        return word
    if re.search('[$`"“”„]', word):  # PowerShell reads these even in double quotes
        return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"
    return f'"{word}"'


class Decoded(NamedTuple):
    """The text of a file, and whether its encoding was a guess."""

    text: str
    guess: str = ""  # the encoding that was assumed, if the bytes did not settle it

    @property
    def encoding_warning(self) -> str:
        """Return a warning for the player if the encoding was a guess."""
        return self.guess and f"The encoding is a guess: {self.guess}. If names look wrong, use --encoding."


def without_controls(line: str) -> str:
    """Replace each control character with a question mark."""
    return CONTROL.sub("?", line)


def split_lines(text: str) -> list[str]:
    """Split text at the line ends that an editor counts, which are fewer than `str.splitlines` knows."""
    return re.split("\r\n|\r|\n", text.removeprefix("\ufeff"))


def unquoted(lines: list[str], sample: str) -> list[str]:
    """Remove as many e-mail quote marks from each line as `sample` starts with."""
    depth = sample[: len(sample) - len(sample.lstrip("> \t\xa0"))].count(">")
    marks = re.compile(rf"^(?:\s*>){{{depth}}} ?")
    return [marks.sub("", line) for line in lines] if depth else lines


def with_retries(action: Callable[[], T]) -> T:
    """Run a file action, retrying briefly, because a virus scanner may hold a newly written file."""
    for seconds in _RETRY_SECONDS:
        try:
            return action()
        except OSError as error:
            if error.errno not in _PASSING_ERRORS:
                raise
        time.sleep(seconds)
    return action()


def read_text(path: Path, limit: int) -> str:
    """Return a file's text, in whatever encoding it has, or raise `FileError`."""
    return decode(read_bytes(path, limit), path).text


def read_bytes(path: Path, limit: int) -> bytes:
    """Return a file's bytes, or raise `FileError` if it is unreadable or longer than `limit`."""
    try:
        if path.is_dir():
            raise FileError(f"{path}: This is a folder, not a file.")
        with with_retries(lambda: path.open("rb")) as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise FileError(f"{path}: Cannot read it: {cause(error)}.") from error
    if len(data) > limit:
        raise FileError(f"{path}:1: The file is too large: the limit is {limit:,} bytes.")
    return data


def decode(data: bytes, path: Path, encoding: str | None = None) -> Decoded:
    """Return a file's bytes as text. An `encoding` is for a file that is not plainly Unicode."""
    import ftfy  # slow to import, and a new game reads no file

    try:
        text, found = ftfy.guess_bytes(data)
        if encoding and ("\0" in text or not found.startswith("utf")):
            text = data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        named = encoding or "the encoding of the rest"
        raise FileError(f"{path}:{line}: This line is not in {named}. Try another --encoding.") from error
    text = text.removeprefix("\ufeff")
    if not text.strip().strip("\0"):
        raise FileError(
            f"{path}:1: The file {'holds nothing but zero bytes' if text.strip() else 'is empty'}."
        )
    if "\0" in text[:64]:  # later zeros are damage, and get their line number
        raise FileError(f"{path}:1: This is not a text file, or it needs an --encoding.")
    return Decoded(text, "" if encoding or found.startswith("utf") else found.removeprefix("sloppy-").title())


def write_atomically(path: Path, data: bytes) -> None:
    """Write a file so that it is wholly new or wholly old, whenever the program dies. A link is followed."""
    path = Path(os.path.realpath(path))
    if os.path.lexists(path) and not path.is_file():
        raise OSError(errno.EINVAL, "it is not a regular file", str(path))
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")  # two programs never share one
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    try:
        with with_retries(lambda: draft.open("wb")) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, draft)
        with_retries(lambda: draft.replace(path))
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def keep_copy(path: Path, data: bytes) -> Path:
    """Write a file's original bytes to `PATH.orig`, or the first free `PATH-2.orig`..., and return where."""
    names = (f"{path}{f'-{number}' if number > 1 else ''}.orig" for number in count(1))
    copy = Path(next(name for name in names if not os.path.lexists(name)))
    write_atomically(copy, data)
    return copy


def cause(error: Exception) -> str:
    """Return the reason for an error, in lowercase to follow a colon."""
    reason = getattr(error, "strerror", None) or str(error)
    return reason[:1].lower() + reason[1:]
