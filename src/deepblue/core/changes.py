"""Editing a component file's text with changes written KEY=VALUE. The rest of the file keeps its layout."""

import json
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import tomlkit

from deepblue.core import toml
from deepblue.core.english import nearest, quoted
from deepblue.core.errors import ComponentsError, SetupError

_KEY = re.compile(rf"[a-z0-9_-]+(\.[a-z0-9_-]+){{0,{toml.MAX_NESTING - 1}}}")
_STRING_OR_BARE_WORD = re.compile(r""""[^"]*"|'[^']*'|(?<![\w.-])([A-Za-z][\w-]*+)(?!\s*=)""")


class Change(NamedTuple):
    """The value of a key before and after an edit. None means that the file leaves the key out."""

    key: str
    old: object
    new: object

    def __str__(self) -> str:
        old, new = ("unset" if value is None else json.dumps(value) for value in (self.old, self.new))
        if self.old == self.new:
            return f"{self.key}: no change, since it is already {old}"
        return f"{self.key}: was {old}, now {new}"


def changed(text: str, changes: Iterable[str]) -> str:
    """Return a file's text with these changes made, in order. The caller checks the result."""
    document = tomlkit.parse(toml.normalized(text))
    added: dict[str, Any] = {}
    for path, value in map(_path_and_value, changes):
        holder: Any = document
        for depth, name in enumerate(path[:-1]):
            key = ".".join(path[: depth + 1])
            if isinstance(holder, dict) and name not in holder:
                if meant := _key_meant(document, holder, path, depth):
                    may_be_new = depth > 0 and name not in meant.split(".")
                    advice = f" To add it, write {key}={{...}}." if may_be_new else ""
                    raise ComponentsError(f"{key}: is not in this set. Did you mean {meant}?{advice}")
                holder[name] = tomlkit.inline_table()
                added[key] = holder[name]
            holder = holder[_index(holder, path[: depth + 1])]
        holder[_index(holder, path)] = value
    for key, table in added.items():  # copies of a blank card are never what was meant
        toml.require(list(table) != ["copies"], key, "is not in this set")
    return tomlkit.dumps(document)


def changes_made(before: str, after: str, changes: Iterable[str]) -> list[Change]:
    """List what each changed key holds in a file's text before and after."""
    old, new = toml.parse(before), toml.parse(after)
    paths = {".".join(path): path for path, _ in map(_path_and_value, changes)}
    return [Change(key, _value_at(old, path), _value_at(new, path)) for key, path in paths.items()]


def entries_edited(changes: Iterable[str]) -> list[str]:
    """List the names that may be entries edited in part, such as the doctor of `crew.doctor.copies=2`."""
    return [name for path, _ in map(_path_and_value, changes) for name in path[:-1][:2]]


def _value_at(value: Any, path: list[str]) -> object:
    for name in path:
        if isinstance(value, list):
            value = {str(index): item for index, item in enumerate(value)}
        value = value.get(name) if isinstance(value, dict) else None
    return value


def _key_meant(document: dict[str, Any], holder: dict[str, Any], path: list[str], depth: int) -> str | None:
    """Return the key that was probably meant, given that `holder` lacks the path's name at this depth."""
    sections = {
        entry: section
        for section, entries in document.items()
        if isinstance(entries, dict)
        for entry in entries
        if isinstance(entries[entry], dict)
    }

    def in_own_section(likeness: float) -> str | None:
        for index in range(depth, min(2, len(path) - 1)):
            if entry := nearest(path[index], sections, likeness):
                return ".".join([sections[entry], entry, *path[index + 1 :]])
        return None

    close = nearest(path[depth], list(holder), 0.75)
    respelled = close and ".".join([*path[:depth], close, *path[depth + 1 :]])
    return in_own_section(likeness=1) or respelled or in_own_section(likeness=0.8)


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
