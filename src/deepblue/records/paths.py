"""Paths into a position, such as `P1.hand`, `players.*.vp` or `dive.gems.red`."""

import json
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from deepblue.core.english import quoted, seat_of, unknown, who
from deepblue.core.errors import DeepBlueError
from deepblue.core.positions import NULL, LazyTable, Shape
from deepblue.records.history import History

ANY = "*"
COUNT = "count"

Selector = Callable[[Any], list[Any]]  # gives the parts of a value that one key names


class BadCondition(DeepBlueError):
    """A condition could hold in no position of this game, since it is misspelled or makes no sense."""


class Positions:
    """All that paths can reach in a history. `current` follows the history as it grows."""

    def __init__(self, history: History, file: str) -> None:
        rules, names = history.rules, history.header.names
        self.history, self.seats = history, len(names)
        game: Mapping[str, Any] = rules.shape(history.components, self.seats)
        self.shape: dict[str, Shape] = {
            "file": str,
            "moves": int,
            "to_move": (*map(who, history.seats), NULL),
            "legal": [str],
            **game,
            "players": [game["players"][0] | {"name": names}],
        }

        def read(key: str, history: History) -> Any:
            return rules.position(history.state, names)[key]

        functions: dict[str, Callable[[History], Any]] = {
            **{key: partial(read, key) for key in game},
            "file": lambda _: file,
            "moves": lambda history: len(history.steps),
            "last_move": lambda history: history.line(history.steps[-1]).split() if history.steps else [],
            "to_move": lambda history: None if history.to_move is None else who(history.to_move),
            "legal": lambda history: list(map(history.write, history.legal(history.seats))),
        }
        self.current = LazyTable(functions, history)


class KeyPath(NamedTuple):
    """A path that some position of a game could have, and the shape of what it leads to."""

    text: str
    selectors: list[Selector]
    shape: Shape

    @classmethod
    def parse(cls, text: str, positions: Positions) -> "KeyPath":
        """Check a path against the shape of every position, or raise `BadCondition`."""
        keys, selectors = text.split("."), []
        shape: Shape = positions.shape
        try:
            if re.fullmatch(r"[Pp]\d+", keys[0]):
                keys[:1] = "players", str(seat_of(keys[0], positions.seats, BadCondition))
            elif seat := re.match(r"(?i)players\.([0-9]{1,9})(\.|$)", text):
                seat_of(who(int(seat[1])), positions.seats, BadCondition)
            for key in keys:
                selector, shape = _select(key, shape)
                selectors.append(selector)
        except BadCondition as error:
            raise BadCondition(f"There is no {text}. {error}") from error
        return cls(text, selectors, shape)

    def values(self, position: Mapping[str, Any]) -> list[Any]:
        """List what the path leads to: one value, several through a `*`, or none in this position."""
        values: list[Any] = [position]
        for selector in self.selectors:
            parents, values = values, []
            for parent in parents:
                if parent is not None:
                    values += selector(parent)
        return values

    def why_missing(self, position: Mapping[str, Any]) -> str:
        """Say where the path breaks off in this position."""
        shorter = self
        while not (values := shorter.values(position)):
            shorter = shorter._replace(text=shorter.text.rpartition(".")[0], selectors=shorter.selectors[:-1])
        return f"There is no {self.text}, since {shorter.text} is {written(values[0])}."


def _select(key: str, shape: Shape) -> tuple[Selector, Shape]:
    """Return how to follow a key from a value of this shape, and the shape of what it leads to."""
    if isinstance(shape, Mapping):
        first, *others = shape.values()
        if key == ANY and all(other == first for other in others):
            return lambda table: list(table.values()), first
        name = _spelled(key, tuple(shape))
        absent = [0] if shape[name] is int else []  # a count of none is left out of its table
        return partial(_entry, name, absent), shape[name]
    if not isinstance(shape, list):
        raise BadCondition(f"What comes before {quoted(key)} is {describe(shape)}, which has no parts.")
    [item] = shape
    if key == ANY:
        return list, item
    if re.fullmatch(r"[0-9]{1,9}", key):
        return lambda items: items[int(key) : int(key) + 1], item
    word = _spelled(key, (*(item if isinstance(item, tuple) else ()), "0", ANY, COUNT))
    return lambda items: [len(items) if word == COUNT else items.count(word)], int


def _entry(name: str, absent: list[Any], table: Mapping[str, Any]) -> list[Any]:
    try:
        return [table[name]]
    except KeyError:
        return absent


def _spelled(key: str, names: tuple[str, ...]) -> str:
    """Return the name that a key gives in any case."""
    for name in names:
        if name.lower() == key.lower():
            return name
    raise BadCondition(unknown("key", key, names))


def describe(shape: Shape) -> str:
    """Name a kind of value, such as "a number"."""
    if isinstance(shape, type):
        return {int: "a number", bool: "true or false", str: "text"}[shape]
    return "a list" if isinstance(shape, list) else "a word" if isinstance(shape, tuple) else "a table"


def written(value: Any) -> str:
    """Return a value as a condition gives it: text and lists of text as plain words, and the rest as JSON."""
    if value and isinstance(value, list) and all(isinstance(item, str) for item in value):
        return " ".join(value)
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=dict)
