"""Editing a component file's text with changes written KEY=VALUE. The rest of the file keeps its layout."""

import re
from collections.abc import Iterable
from typing import Any

import tomlkit

from deepblue.core.english import nearest, quoted
from deepblue.core.errors import ComponentsError, SetupError
from deepblue.files import toml

_KEY = re.compile(rf"[a-z0-9_-]+(\.[a-z0-9_-]+){{0,{toml.MAX_NESTING - 1}}}")
_STRING_OR_BARE_WORD = re.compile(r""""[^"]*"|'[^']*'|(?<![\w.-])([A-Za-z][\w-]*+)(?!\s*=)""")


def changed(text: str, changes: Iterable[str]) -> str:
    """Return a file's text with these changes made, in order. The caller checks the result."""
    document = tomlkit.parse(toml.normalized(text))
    added: dict[str, Any] = {}
    for path, value in map(_path_and_value, changes):
        holder: Any = document
        for depth, name in enumerate(path[:-1]):
            key = ".".join(path[: depth + 1])
            if isinstance(holder, dict) and name not in holder:
                close = nearest(name, list(holder), 0.75)
                hint = f"Did you mean {close}? To add it, write {key}={{...}}"
                toml.require(not close, key, f"is not in this set. {hint}")
                holder[name] = tomlkit.inline_table()
                added[key] = holder[name]
            holder = holder[_index(holder, path[: depth + 1])]
        holder[_index(holder, path)] = value
    for key, table in added.items():  # copies of a blank card are never what was meant
        toml.require(list(table) != ["copies"], key, "is not in this set")
    return tomlkit.dumps(document)


def entries_edited(changes: Iterable[str]) -> list[str]:
    """List the entries that these changes edit in part, such as the doctor of `crew.doctor.copies=2`."""
    return [path[1] for path, _ in map(_path_and_value, changes) if path[2:]]


def _index(holder: object, path: list[str]) -> str | int:
    """Return the last part of a path as a key of the table, or an index of the list, that holds it."""
    key, name = ".".join(path[:-1]), path[-1]
    if isinstance(holder, list):
        numbers = [str(number) for number in range(len(holder))]
        toml.require(name in numbers, key, f"is a list of {len(holder)}, counted from 0, and has no {name}")
        return int(name)
    toml.require(isinstance(holder, dict), key, f"is not a table, so it has no {name}")
    return name


def _path_and_value(change: str) -> tuple[list[str], object]:
    key, _, typed = (part.strip() for part in toml.normalized(change).partition("="))
    if not (typed and _KEY.fullmatch(key.lower())):
        raise SetupError(f"Write a change as KEY=VALUE, such as bag.red=2, not {quoted(change)}.")
    value = _STRING_OR_BARE_WORD.sub(_with_quotes, typed)
    try:
        toml.parse(f"value = {value}")  # for its limits
        return key.lower().split("."), tomlkit.value(value)
    except (ComponentsError, ValueError):
        raise SetupError(
            f"{key}: {quoted(typed)} is not a TOML value, such as 3, true, gold, [1, 2] or {{cash = 2}}."
        ) from None


def _with_quotes(match: re.Match[str]) -> str:
    """Return a bare word as a string, since a shell takes the quotes away. True and false stay booleans."""
    if word := match[1]:
        return word.lower() if word.lower() in ("true", "false") else f'"{word}"'
    return match[0]
