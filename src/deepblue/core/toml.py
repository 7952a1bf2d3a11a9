"""Reading a component file's TOML, and checking it against a schema."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import Annotated, Any, TypeVar

import tomli
from pydantic import AfterValidator, ConfigDict, Discriminator, Tag, TypeAdapter, ValidationError, with_config

from deepblue.core.english import quoted, unknown
from deepblue.core.errors import ComponentsError
from deepblue.core.files import FENCE, HAS_COLOR_CODES, split_lines, unquoted, without_controls

MAX_BYTES = 64_000
MAX_DOTS = 16  # in one key; tomli's memory grows with their square
MAX_NESTING = 8
FORMAT = 1

_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*"?|'[^']*'?|#.*""")
_CLOSED_STRING_OR_COMMENT = re.compile(r"""(?s:("{3}|'{3}).*?\1)|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*""")
_STRAIGHT_QUOTES = str.maketrans("“”„«»‘’‚", '"""""\'\'\'')

T = TypeVar("T")

strict = with_config(ConfigDict(strict=True, extra="forbid"))  # holds for the tables inside, too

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


def _word(text: str) -> str:
    if not re.fullmatch("[a-z0-9-]+", text):
        raise ValueError("must be a name of lowercase letters a to z, digits and hyphens")
    if not text[0].isalpha():
        raise ValueError("must start with a letter")
    if len(text) > 24:
        raise ValueError("must be a name of up to 24 characters")
    if seat := re.search(r"\bp[0-9]\b", text):
        raise ValueError(f"must be a name without {seat[0]}, which stands for a seat")
    return text


Word = Annotated[str, AfterValidator(_word)]


def by_shape(checks: Mapping[type, Any]) -> Any:
    """Return a check that goes by a value's type, so that an error is about one shape only.

    A value of any other type gets the first check.
    """
    first, *others = checks
    if not others:
        return checks[first]
    tagged = [Annotated[check, Tag(f"[{shape.__name__}]")] for shape, check in checks.items()]
    pick = Discriminator(lambda value: f"[{(type(value) if type(value) in checks else first).__name__}]")
    return Annotated[reduce(or_, tagged), pick]


def validated(table: dict[str, Any], adapter: TypeAdapter[T]) -> T:
    """Return what pydantic makes of a table, or raise `ComponentsError` with the key at fault."""
    try:
        return adapter.validate_python(table)
    except ValidationError as error:
        raise ComponentsError(without_controls(_explain(error, table, adapter))) from error


def _explain(error: ValidationError, table: dict[str, Any], adapter: TypeAdapter[Any]) -> str:
    # A misspelled key is also a missing one, and the misspelling is the better clue.
    first = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
    key = ".".join(str(part)[:40] for part in first["loc"] if not re.fullmatch(r"\[[a-z]+\]", str(part)))
    if first["type"] in ("extra_forbidden", "dict_type"):
        (*path, typed), schema = first["loc"], adapter.json_schema()
        for inner, keys in _tables_in(table):
            is_deeper = len(inner) > len(path) and inner[: len(path)] == path
            if is_deeper and typed in (*keys, *_keys_at(schema, inner)):
                return f"{key}: does not go here. Did you mean {'.'.join(inner)}.{typed}?"
        if first["type"] == "extra_forbidden":
            return f"{key}: {unknown('key', str(typed), _keys_at(schema, path))}"
    template = _PROBLEMS.get(first["type"])
    problem = template.format(**first.get("ctx", {})) if template else first["msg"]
    found = f", not {quoted(first['input'])}" if isinstance(first["input"], str) else ""
    return f"{key}: {problem}{found}."


def _tables_in(table: dict[str, Any], path: Sequence[str] = ()) -> Iterator[tuple[list[str], list[str]]]:
    """Yield the path and the keys of each table inside this one."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield [*path, key], [*value]
            yield from _tables_in(value, [*path, key])


def _keys_at(schema: dict[str, Any], path: Sequence[str | int]) -> list[str]:
    """List the keys that the table at this path may have, given the whole file's JSON schema."""
    table = schema
    for part in path:
        named = table.get("properties", {}).get(part)
        table = named or table.get("items") or table.get("additionalProperties") or {}
        if "$ref" in table:
            table = schema["$defs"][table["$ref"].rpartition("/")[2]]
    return sorted(table.get("properties", ()))
