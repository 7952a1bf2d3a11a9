"""Component files: TOML within safe limits, and complaints that name the key and the problem."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from deepblue.core.errors import ComponentsError
from deepblue.files.text import harmless, split_lines

MAX_BYTES = 64_000
MAX_DOTS = 16  # in one key; tomllib's memory grows with their square
MAX_NESTING = 8
FORMAT = 1
RELEASED = {
    "222fa561fa635659": "coral-sea",
    "edcc1f0a6597f3fd": "pearl-bay",
    "083bd5f93afe7cc9": "lantern-reef",
}

_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*"?|'[^']*'?|#.*""")


def parse(text: str) -> dict[str, Any]:
    if len(text) > MAX_BYTES:
        raise ComponentsError(f"The set is too large: the limit is {MAX_BYTES:,} bytes.")
    lines, depth = split_lines(text.replace("\xa0", " ")), 0
    for number, line in enumerate(lines, 1):
        code = _STRING_OR_COMMENT.sub("", line)
        for bracket in re.findall(r"[\[\]{}]", code):
            depth = max(0, depth + (1 if bracket in "[{" else -1))
            require(depth <= MAX_NESTING, f"line {number}", f"is nested more than {MAX_NESTING} deep")
        require(code.count(".") <= MAX_DOTS, f"line {number}", f"has more than {MAX_DOTS} dots")
    try:
        return tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        raise ComponentsError(harmless(f"This is not valid TOML: {str(error)[:200]}.")) from error


def load(text: str, game: str) -> dict[str, Any]:
    table = parse(text)
    version = table.pop("format", None)
    require(type(version) is int and version >= 1, "format", f"must be {FORMAT}")
    require(version == FORMAT, "format", "is from a newer version of Deep Blue; please upgrade")
    require(table.pop("game", None) == game, "game", f'must be "{game}"')
    return table


def is_released(text: str) -> bool:
    """A released set, byte for byte, has a known shape. Not importing pydantic saves a third of start-up."""
    return sha256(text.encode(errors="replace")).hexdigest()[:16] in RELEASED


def require(holds: object, key: str, problem: str) -> None:
    if not holds:
        raise ComponentsError(harmless(f"{key}: {problem}."))


def require_distinct(key: str, names: Iterable[object]) -> None:
    for name, count in Counter(names).items():
        require(count == 1, key, f"has {name} more than once")
