"""Conditions on a position, such as `P1.vp > 20`, and the paths that they name."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from operator import ge, gt, le, lt
from typing import Any, NamedTuple, cast

from deepblue.core.english import SEAT, listed, quoted, seat_of, unknown, who
from deepblue.core.errors import DeepBlueError
from deepblue.core.rules import NULL, LazyTable, Shape
from deepblue.records.history import History
from deepblue.records.parts import words_of

ANY = "*"
COUNT = "count"

Selector = Callable[[Any], list[Any]]  # gives the parts of a value that one key names

COMPARISONS = {"<": lt, "<=": le, ">": gt, ">=": ge}
OPERATORS = {  # each, and how a failure words it
    "!=": "not to be",
    "<": "to be less than",
    "<=": "to be at most",
    ">": "to be more than",
    ">=": "to be at least",
    "has": "to have",
    "lacks": "to lack",
}

_FIRST_WORD = re.compile(r"([!<=>~]+|\S*)\s*(.*)", re.DOTALL)
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]*")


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


class Condition(NamedTuple):
    """A path, an operator (empty for equality) and a value. With a `*`, it holds if it does for any part."""

    path: KeyPath
    operator: str
    value: str
    other: KeyPath | None = None  # the path that the value names, if it is one

    @classmethod
    def parse(cls, text: str, positions: Positions) -> "Condition":
        """Read a condition, or raise `BadCondition` for its path. `fault` tells of any other flaw.

        A word is an operator only if it suits the path, since a player may be called "Has Bro".
        """
        if not (match := re.fullmatch(r"([^\s!<=>~]+)\s*(.*)", text.strip(), re.DOTALL)):
            raise BadCondition("Write a condition as 'PATH VALUE', such as 'P1.vp 12'.")
        path, (word, rest) = KeyPath.parse(match[1], positions), _first_word(match[2])
        if word in ("=", "=="):
            literal = cls(path, "", rest)
        else:
            literal = cls(path, word, rest) if _suits(word, path.shape) else cls(path, "", match[2])
        return literal._replace(other=literal._other_path(positions))

    def _other_path(self, positions: Positions) -> KeyPath | None:
        """Return the path that the value names, if it has a dot or makes no sense as a value."""
        if not ("." in self.value or self.fault(positions)):
            return None
        try:
            other = KeyPath.parse(self.value, positions)
        except BadCondition:
            if re.fullmatch(r"(?i)(P[0-9]|players)\.\S+", self.value):
                raise
            return None
        own = self.path.shape
        kinds = [own, own[0]] if self.operator in ("has", "lacks") and isinstance(own, list) else [own]
        if describe(other.shape) not in map(describe, kinds):
            raise BadCondition(
                f"{self.path.text} is {describe(own)}, but {other.text} is {describe(other.shape)}."
            )
        return other

    def fault(self, positions: Positions) -> str:
        """Say why the operator or the value is wrong whatever the position, or return nothing."""
        path, shape, (word, rest) = self.path.text, self.path.shape, _first_word(self.value)
        if not words_of(self.value):
            return f"A value must follow {quoted(self.operator or path)}."
        if self.other or not (fault := self._value_fault(positions)):
            return ""
        if not self.operator and word in OPERATORS:
            return f"The operator {quoted(word)} does not suit {path}, which is {describe(shape)}."
        begins_a_value = (
            word[0] in '"[{' or SEAT.fullmatch(word.upper()) or not words_fault(path, shape, word)
        )
        if word[0] in "!<=>~" or (rest and not self.operator and not begins_a_value):
            return f"Unknown operator {quoted(word)}. Use {listed(['==', *OPERATORS], 'or')}."
        return fault

    def _value_fault(self, positions: Positions) -> str:
        path, shape, value = self.path.text, self.path.shape, self.value
        if self.operator in COMPARISONS:
            return "" if _NUMBER.fullmatch(value) else _misfit(path, shape, value)
        if self.operator in ("has", "lacks"):
            if path.lower() == "legal":
                return _start_fault(value, positions)
            return words_fault(path, [tuple(shape)] if isinstance(shape, Mapping) else shape, value)
        if value.lower() == "none" and (isinstance(shape, list) or not _json_fault(path, shape, None)):
            return ""
        if path.lower().startswith("legal.") and shape is str:
            return _move_fault(value.strip('"'), positions)
        if path.lower() == "legal":
            if len(SEAT.findall(value.upper())) <= 1 and value[0] != "[":
                return _start_fault(value, positions)
            return words_fault(path, positions.shape["last_move"], re.sub(r'[]["]', " ", value))
        if (fault := words_fault(path, shape, value)) and (as_json := _as_json(value)):
            return _json_fault(path, shape, json.loads(as_json))
        if not fault and path.lower() == "last_move":
            return _move_fault(value, positions, as_listed=False)
        return fault

    def holds(self, position: Mapping[str, Any]) -> bool:
        """Return whether the condition holds. It does not in a position that lacks the path."""
        own, others = self.path.values(position), self.other.values(position) if self.other else None
        if others is None:
            return self.accepts(own)
        return any(
            self._replace(value=written(other) if other != [] else "").accepts(own) for other in others
        )

    def accepts(self, values: list[Any]) -> bool:
        """Return whether the condition holds for any of the values that its path led to."""
        return any(map(self._holds_for, values))

    def _holds_for(self, actual: Any) -> bool:
        if self.operator in COMPARISONS:
            return actual is not None and COMPARISONS[self.operator](actual, float(self.value))
        if self.path.text.lower() == "legal":
            start = words_of(self.value)
            is_met = _equals(self.value, actual) or any(
                words_of(move)[: len(start)] == start for move in actual
            )
            return is_met == (self.operator in ("", "has"))
        if self.operator in ("has", "lacks"):
            if isinstance(self.path.shape, list) and isinstance(self.path.shape[0], list):
                is_held = any(_membership("has", self.value, tuple(item)) for item in actual)
                return is_held == (self.operator == "has")
            return actual is not None and _membership(self.operator, self.value, tuple(map(written, actual)))
        return _equals(self.value, actual) != bool(self.operator)

    def failure(self, position: Mapping[str, Any]) -> str:
        """Say what the position has in place of what was expected."""
        if not (values := self.path.values(position)):
            return self.path.why_missing(position)
        expected = f"{OPERATORS.get(self.operator, 'to be')} {self.value or 'empty'}"
        if self.other:
            if not (others := self.other.values(position)):
                return self.other.why_missing(position)
            expected += f", which is {listed(map(written, others), 'or')}"
        return f"Expected {self.path.text} {expected}, but it is {listed(map(written, values), 'or')}."


def _first_word(text: str) -> tuple[str, str]:
    match = _FIRST_WORD.fullmatch(text)
    assert match
    return match[1].lower(), match[2]


def _suits(operator: str, shape: Shape) -> bool:
    if operator in ("has", "lacks"):
        return isinstance(shape, list | Mapping)
    return operator == "!=" or (operator in COMPARISONS and shape is int)


def words_fault(path: str, shape: Shape, value: str) -> str:
    """Say why these plain words could not be a value of this shape, or return nothing."""
    if isinstance(shape, list):
        return _first(words_fault(path, shape[0], word) for word in words_of(value))
    if isinstance(shape, tuple):
        return "" if words_of(value) in map(words_of, shape) else unknown(f"value of {path}:", value, shape)
    if shape is str or (shape is int and _WHOLE_NUMBER.fullmatch(value)):
        return ""
    if shape is bool and value.lower() in ("true", "false"):
        return ""
    return _misfit(path, shape, value)


def _json_fault(path: str, shape: Shape, value: Any) -> str:
    """Say why this data could not be a value of this shape, or return nothing."""
    if isinstance(shape, Mapping) and isinstance(value, dict | None):
        return _first(
            _json_fault(f"{path}.{key}", shape[key], part) if key in shape else unknown("key", key, shape)
            for key, part in (value or {}).items()
        )
    if isinstance(shape, list) and isinstance(value, list):
        return _first(_json_fault(path, shape[0], item) for item in value)
    if isinstance(shape, tuple):
        word = NULL if value is None else value
        return "" if word in shape else unknown(f"value of {path}:", written(value), shape)
    return "" if type(value) is shape else _misfit(path, shape, json.dumps(value))


def _move_fault(text: str, positions: Positions, as_listed: bool = True) -> str:
    """Say why this is not a whole move, or not as `legal` would list it, or return nothing."""
    try:
        move, _ = positions.history.parse(text)
    except DeepBlueError as error:
        return f"{quoted(text)} is not a whole move. {error}"
    if as_listed and words_of(usual := positions.history.write(move)) != words_of(text):
        return f"Write {quoted(text)} as it would be listed: {usual}."
    return ""


def _start_fault(text: str, positions: Positions) -> str:
    """Say why no listed move could start with these words, or return nothing."""
    [words] = cast(list[tuple[str, ...]], positions.shape["last_move"])
    fault = _move_fault(text, positions)
    return "" if fault and any(not _move_fault(f"{text} {word}", positions) for word in words) else fault


def is_move(text: str, history: History) -> bool:
    """Return whether these words are a whole move, legal or not."""
    return not _move_fault(text, Positions(history, ""))


def _misfit(path: str, shape: Shape, value: str) -> str:
    return f"{quoted(value)} does not suit {path}, which is {describe(shape)}."


def _first(faults: Iterable[str]) -> str:
    return next(filter(None, faults), "")


@lru_cache(maxsize=4096)  # most positions repeat the one before
def _membership(operator: str, text: str, items: tuple[str, ...]) -> bool:
    """Apply `has` or `lacks`. The text is one item of several words, such as a move, or an item a word."""
    held, wanted = Counter(map(words_of, items)), Counter(map(words_of, words_of(text)))
    if words_of(text) in held:
        return operator == "has"
    return wanted <= held if operator == "has" else not wanted & held


def _equals(text: str, actual: Any) -> bool:
    """Return whether some text gives this value, in plain words or in JSON."""
    if words_of(text) == words_of(written(actual)):
        return True
    if text.lower() in ("", "none"):
        return actual in ([], {}) or (actual is None and text != "")
    # Compared as text, since Python finds true equal to 1.
    return bool(expected := _as_json(text)) and expected == json.dumps(actual, sort_keys=True, default=dict)


@lru_cache(maxsize=64)
def _as_json(text: str) -> str:
    """Return JSON text in a standard form, or nothing if it is not JSON."""
    with suppress(ValueError, RecursionError):
        return json.dumps(json.loads(text), sort_keys=True)
    return ""
