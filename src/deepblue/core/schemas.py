"""Checking the shape of a component file with pydantic, and saying what is wrong with it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict, Discriminator, Tag, TypeAdapter, ValidationError, with_config

from deepblue.core.english import quoted, unknown
from deepblue.core.toml import Mistakes, Table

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


def validated(table: Table, adapter: TypeAdapter[Any], mistakes: Mistakes) -> Table:
    """Return what pydantic makes of a table. Note each key at fault, and leave out its section."""
    try:
        return dict(adapter.validate_python(table))
    except ValidationError as error:
        faults, schema = error.errors(), adapter.json_schema()
    found = [_explain(fault, table, schema) for fault in faults]
    # A misspelled key is also a missing one, and the misspelling is the better clue.
    meant = re.findall(r"Did you mean (?:\S+\.)?(\w+)\?", " ".join(found))
    for fault, line in zip(faults, found, strict=True):
        if fault["type"] != "missing" or fault["loc"][-1] not in meant:
            mistakes.append(line)
    spoiled = {fault["loc"][0] for fault in faults}
    return {key: value for key, value in table.items() if key not in spoiled}


def _explain(fault: Mapping[str, Any], table: Table, schema: dict[str, Any]) -> str:
    key = ".".join(str(part)[:40] for part in fault["loc"] if not re.fullmatch(r"\[[a-z]+\]", str(part)))
    if fault["type"] in ("extra_forbidden", "dict_type"):
        *path, typed = fault["loc"]
        for inner, keys in _tables_in(table):
            is_deeper = len(inner) > len(path) and inner[: len(path)] == path
            if is_deeper and typed in (*keys, *_keys_at(schema, inner)):
                return f"{key}: does not go here. Did you mean {'.'.join(inner)}.{typed}?"
        if fault["type"] == "extra_forbidden":
            return f"{key}: {unknown('key', str(typed), _keys_at(schema, path))}"
    template = _PROBLEMS.get(fault["type"])
    problem = template.format(**fault.get("ctx", {})) if template else fault["msg"]
    found = f", not {quoted(fault['input'])}" if isinstance(fault["input"], str) else ""
    return f"{key}: {problem}{found}."


def _tables_in(table: Table, path: Sequence[str] = ()) -> Iterator[tuple[list[str], list[str]]]:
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
