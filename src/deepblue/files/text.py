"""Reading text however it was saved, and writing it so that a crash loses nothing."""

import codecs
import errno
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from deepblue.core.errors import FileError

# What a terminal would obey, or could not be sent, rather than show.
CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


def harmless(line: str) -> str:
    return CONTROL.sub("?", line)


def split_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, only at the line ends that an editor counts."""
    return re.split("\r\n|\r|\n", text.removeprefix("\ufeff"))


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), path)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.is_dir():
            raise FileError(f"{path}: This is a folder, not a file.")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise FileError(f"{path}: Cannot read it: {cause(error)}.") from error
    if len(data) > limit:
        raise FileError(f"{path}:1: The file is too large: the limit is {limit:,} bytes.")
    return data


def decode(data: bytes, path: Path) -> str:
    if data and not data.strip(b"\0"):
        raise FileError(f"{path}:1: The file holds nothing but zero bytes.")
    for encoding in _likely_encodings(data):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if not text.strip():
                raise FileError(f"{path}:1: The file is empty.")
            if "\0" not in text[:64]:  # later zeros are damage, and get their line number
                return text
    raise FileError(f"{path}:1: This is not a text file in UTF-8, UTF-16 or Windows-1252.")


def _likely_encodings(data: bytes) -> list[str]:
    if marked := [encoding for mark, encoding in _MARKS.items() if data.startswith(mark)]:
        return marked[:1]
    if len(data) >= 4 and (data[0] == data[2] == 0) != (data[1] == data[3] == 0):
        return ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    return ["utf-8", "cp1252"]


def write_atomically(path: Path, data: bytes) -> None:
    """Afterward the file is wholly new or wholly old, whenever the program dies."""
    draft = path.with_name(f".{path.name}.tmp")
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise


def cause(error: Exception) -> str:
    reason = getattr(error, "strerror", None) or str(error)
    return reason[:1].lower() + reason[1:]
