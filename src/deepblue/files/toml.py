"""Component files: TOML in, a checked model out, or one line that names the key and the problem."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError

from deepblue.core.english import quoted, unknown
from deepblue.core.errors import ComponentsError
from deepblue.files.text import harmless, split_lines

MAX_BYTES = 64_000
MAX_DOTS = 16  # in one key; tomllib's memory grows with their square
MAX_NESTING = 8
FORMAT = 1

_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*"?|'[^']*'?|#.*""")
_PROBLEMS = {
    "missing": "is missing",
    "int_type": "must be a whole number",
    "bool_type": "must be true or false",
    "string_type": "must be text in quotes",
    "list_type": "must be a list in [brackets]",
    "dict_type": "must be a table",
    "model_type": "must be a table",
    "literal_error": "must be {expected}",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "too_short": "has too few entries: it needs {min_length}",
    "too_long": "has too many entries: the most is {max_length}",
    "string_too_short": "must not be empty",
    "string_too_long": "is too long: the most is {max_length} characters",
    "value_error": "{error}",
}


class Model(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True)


def _word(text: str) -> str:
    if not re.fullmatch("[a-z][a-z0-9-]{0,23}", text) or re.search(r"\bp[0-9]\b", text):
        raise ValueError("must be a name of up to 24 lowercase letters, digits and hyphens, and no seat")
    return text


Word = Annotated[str, AfterValidator(_word)]
M = TypeVar("M", bound=Model)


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


def load(text: str, model: type[M], game: str) -> M:
    table = parse(text)
    version = table.pop("format", None)
    require(type(version) is int and version >= 1, "format", f"must be {FORMAT}")
    require(version == FORMAT, "format", "is from a newer version of Deep Blue; please upgrade")
    require(table.pop("game", None) == game, "game", f'must be "{game}"')
    try:
        return model.model_validate(table)
    except ValidationError as error:
        raise ComponentsError(harmless(_explain(error, model))) from error


def _explain(error: ValidationError, model: type[Model]) -> str:
    # A misspelled key is also a missing one, and the misspelling is the better clue.
    first = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
    key = ".".join(str(part)[:40] for part in first["loc"] if part != "[key]")
    if first["type"] == "extra_forbidden":
        schema = model.model_json_schema()
        known = {name for part in (schema, *schema["$defs"].values()) for name in part.get("properties", ())}
        return f"{key}: {unknown('key', str(first['loc'][-1]), sorted(known - {first['loc'][-1]}))}"
    template = _PROBLEMS.get(first["type"])
    problem = template.format(**first.get("ctx", {})) if template else first["msg"]
    found = f", not {quoted(first['input'])}" if isinstance(first["input"], str) else ""
    return f"{key}: {problem}{found}."


def require(holds: object, key: str, problem: str) -> None:
    if not holds:
        raise ComponentsError(harmless(f"{key}: {problem}."))


def require_distinct(key: str, names: Iterable[object]) -> None:
    for name, count in Counter(names).items():
        require(count == 1, key, f"has {name} more than once")
