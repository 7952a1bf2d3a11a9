"""Reading a component file's TOML, within limits."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import tomli

from deepblue.core.errors import ComponentsError
from deepblue.core.files import FENCE, HAS_COLOR_CODES, split_lines, unquoted, without_controls

MAX_BYTES = 64_000
MAX_DOTS = 16  # in one key; tomli's memory grows with their square
MAX_NESTING = 8
FORMAT = 1

_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*"?|'[^']*'?|#.*""")
_CLOSED_STRING_OR_COMMENT = re.compile(r"""(?s:("{3}|'{3}).*?\1)|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*""")
_STRAIGHT_QUOTES = str.maketrans("“”„«»‘’‚", '"""""\'\'\'')


_PROBLEMS = {
    "missing": "is missing",
    "int_type": "must be a whole number",
    "bool_type": "must be true or false",
    "string_type": "must be text in quotes",
    "list_type": "must be a list in [brackets]",
    "dict_type": "must be a table",
    "literal_error": "must be {expected}",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "too_short": "has too few entries: it needs {min_length}",
    "too_long": "has too many entries: the most is {max_length}",
    "string_too_short": "must not be empty",
    "string_too_long": "is too long: the most is {max_length} characters",
    "value_error": "{error}",
}


def unwrapped(text: str) -> str:
    """Take a set out of the e-mail quote or the Markdown fence that it came in."""
    whole = lines = split_lines(text)
    if sample := next((line for line in lines if re.match(r"\s*>[>\s]*format\s*=", line)), None):
        quoted = [index for index, line in enumerate(lines) if line.lstrip().startswith(">")]
        lines = unquoted(lines[quoted[0] : quoted[-1] + 1], sample)
    fences = [index for index, line in enumerate(lines) if line.strip().startswith(FENCE)]
    if len(fences) == 2:
        lines = lines[fences[0] + 1 : fences[1]]
    return text if lines is whole else "\n".join([*lines, ""])


def parse(text: str) -> dict[str, Any]:
    """Parse TOML within limits of size and depth, or raise `ComponentsError`."""
    if len(text.rstrip("\r\n")) > MAX_BYTES:  # a record adds a final newline to the set that it embeds
        raise ComponentsError(f"The set is too large: the limit is {MAX_BYTES:,} bytes.")
    lines, depth = split_lines(normalized(text)), 0
    for number, line in enumerate(lines, 1):
        require("\x1b[" not in line, f"line {number}", HAS_COLOR_CODES)
        code = _STRING_OR_COMMENT.sub("", line)
        for bracket in re.findall(r"[\[\]{}]", code):
            depth = max(0, depth + (1 if bracket in "[{" else -1))
            require(depth <= MAX_NESTING, f"line {number}", f"is nested more than {MAX_NESTING} deep")
        require(code.count(".") <= MAX_DOTS, f"line {number}", f"has more than {MAX_DOTS} dots")
    try:
        return tomli.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        raise ComponentsError(without_controls(f"This is not valid TOML: {str(error)[:200]}.")) from error


def normalized(text: str) -> str:
    """Undo what a word processor does. Curly quotes stay if all of them are within strings and comments."""
    text = "\n".join(split_lines(text.replace("\xa0", " ")))
    code = _CLOSED_STRING_OR_COMMENT.sub("", text)
    return text if code == code.translate(_STRAIGHT_QUOTES) else text.translate(_STRAIGHT_QUOTES)


_parse_once = lru_cache(maxsize=8)(parse)  # its tables are shared, so nothing may change them


def game_named(text: str) -> object:
    """Return the value of a component file's `game` key, which may be anything."""
    return _parse_once(text).get("game")


def load(text: str, game: str) -> dict[str, Any]:
    """Return a component file's table without its `format` and `game` keys, after checking those two."""
    table = dict(_parse_once(text))
    version = table.pop("format", None)
    require(type(version) is int and version >= 1, "format", f"must be {FORMAT}, with no quotes")
    require(version == FORMAT, "format", "is from a newer version of Deep Blue; please upgrade")
    require(table.pop("game", None) == game, "game", f'must be "{game}"')
    return table


def require(holds: object, key: str, problem: str) -> None:
    """Raise `ComponentsError` with the key and its problem, unless the condition holds."""
    if not holds:
        raise ComponentsError(without_controls(f"{key}: {problem}."))


def require_distinct(key: str, names: Iterable[object]) -> None:
    """Raise `ComponentsError` if a name comes more than once."""
    for name, count in Counter(names).items():
        require(count == 1, key, f"has {name} more than once")
