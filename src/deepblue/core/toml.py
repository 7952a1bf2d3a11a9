"""Reading a component file's TOML, within limits."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import tomli

from deepblue.core.errors import ComponentsError
from deepblue.core.files import FENCE, HAS_COLOR_CODES, split_lines, unquoted, without_controls

MAX_BYTES = 64_000
MAX_DOTS = 16  # in one key; tomli's memory grows with their square
MAX_NESTING = 8
MOST_MISTAKES = 50  # to list
FORMAT = 1

Table = dict[str, Any]

_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*"?|'[^']*'?|#.*""")
_CLOSED_STRING_OR_COMMENT = re.compile(r"""(?s:("{3}|'{3}).*?\1)|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*""")
_STRAIGHT_QUOTES = str.maketrans("“”„«»‘’‚", '"""""\'\'\'')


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


def parse(text: str) -> Table:
    """Parse TOML within limits of size and depth, or raise `ComponentsError`."""
    if len(text.rstrip("\r\n")) > MAX_BYTES:  # a record adds a final newline to the set that it embeds
        raise ComponentsError(f"The set is too large: the limit is {MAX_BYTES:,} bytes.")
    lines, depth = split_lines(normalized(text)), 0
    statements = {}
    for number, line in enumerate(lines, 1):
        if not depth:
            statements[number] = line
        require("\x1b[" not in line, f"line {number}", HAS_COLOR_CODES)
        code = _STRING_OR_COMMENT.sub("", line)
        for bracket in re.findall(r"[\[\]{}]", code):
            depth = max(0, depth + (1 if bracket in "[{" else -1))
            require(depth <= MAX_NESTING, f"line {number}", f"is nested more than {MAX_NESTING} deep")
        require(code.count(".") <= MAX_DOTS, f"line {number}", f"has more than {MAX_DOTS} dots")
    try:
        return tomli.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        if str(error).startswith("Cannot"):  # overwrite a value, or declare a table twice
            _repeats(statements).report()
        raise ComponentsError(without_controls(f"This is not valid TOML: {str(error)[:200]}.")) from error


def _repeats(statements: dict[int, str]) -> "Mistakes":
    """Find each table or key that is written twice, given the lines that begin outside any brackets."""
    mistakes, table, table_line = Mistakes(), "", 0
    first_lines: dict[str, int] = {}
    for number, line in statements.items():
        bare = re.sub(r"""[\s"']""", "", line)
        if header := re.match(r"\[([\w.-]+)\]", bare):
            key, table, table_line = header[1], header[1], number
        elif (entry := re.match(r"([\w.-]+)=", bare)) and (not table or first_lines[table] == table_line):
            key = f"{table}.{entry[1]}".lstrip(".")
        else:  # such as a comment, or an entry of a table that is itself a repeat
            continue
        first = first_lines.setdefault(key, number)
        mistakes.check(first == number, key, f"is written twice, on lines {first} and {number}")
    return mistakes


def normalized(text: str) -> str:
    """Undo what a word processor does. Curly quotes stay if all of them are within strings and comments."""
    text = "\n".join(split_lines(text.replace("\xa0", " ")))
    code = _CLOSED_STRING_OR_COMMENT.sub("", text)
    return text if code == code.translate(_STRAIGHT_QUOTES) else text.translate(_STRAIGHT_QUOTES)


_parse_once = lru_cache(maxsize=8)(parse)  # its tables are shared, so nothing may change them


def game_named(text: str) -> object:
    """Return the value of a component file's `game` key, which may be anything."""
    return _parse_once(text).get("game")


def load(text: str, game: str) -> Table:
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


class Mistakes(list[str]):
    """The mistakes found in a set so far, to be reported together."""

    def check(self, holds: object, key: str, problem: str) -> bool:
        """Note the key and its problem unless the condition holds, and return whether it does."""
        if not holds:
            self.append(f"{key}: {problem}.")
        return bool(holds)

    def check_distinct(self, key: str, names: Iterable[object]) -> None:
        """Note each name that comes more than once."""
        for name, count in Counter(names).items():
            self.check(count == 1, key, f"has {name} more than once")

    @contextmanager
    def part(self) -> Iterator[None]:
        """Run a block as far as it can go without whatever an earlier mistake has left out."""
        try:
            yield
        except KeyError:
            if not self:
                raise

    def report(self) -> None:
        """Raise `ComponentsError` with the mistakes on one line, if there are any."""
        if found := list(dict.fromkeys(self)):
            numbered = " ".join(f"({n}) {each}" for n, each in enumerate(found[:MOST_MISTAKES], 1))
            message = f"{len(found)} mistakes. {numbered}" if found[1:] else found[0]
            raise ComponentsError(without_controls(message))
