"""Conditions on a position, `PATH VALUE` or `PATH OPERATOR VALUE`, for `@expect` and `deepblue find`."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from operator import ge, gt, le, lt
from typing import Any, NamedTuple

from deepblue.core.english import SEAT, listed, quoted, unknown
from deepblue.core.errors import DeepBlueError
from deepblue.core.positions import NULL, Shape
from deepblue.records.parts import words_of
from deepblue.records.paths import BadCondition, KeyPath, Positions, describe, written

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


class Condition(NamedTuple):
    """A path, an operator (empty for equality) and a value. With a `*`, it holds if it does for any part."""

    path: KeyPath
    operator: str
    value: str

    @classmethod
    def parse(cls, text: str, positions: Positions) -> "Condition":
        """Read a condition, or raise `BadCondition` for its path. `fault` tells of any other flaw.

        A word is an operator only if it suits the path, since a player may be called "Has Bro".
        """
        if not text.strip():
            raise BadCondition("Write a condition as 'PATH VALUE', such as 'P1.vp 12'.")
        name, *more = text.split(None, 1)
        path, value = KeyPath.parse(name, positions), "".join(more).strip()
        word, rest = _first_word(value)
        return cls(path, word, rest) if _suits(word, path.shape) else cls(path, "", value)

    def fault(self, positions: Positions) -> str:
        """Say why the operator or the value is wrong whatever the position, or return nothing."""
        path, shape, (word, rest) = self.path.text, self.path.shape, _first_word(self.value)
        if not words_of(self.value):
            return f"A value must follow {quoted(self.operator or path)}."
        if not (fault := self._value_fault(positions)):
            return ""
        if not self.operator and word in OPERATORS:
            return f"The operator {quoted(word)} does not suit {path}, which is {describe(shape)}."
        begins_a_value = (
            word[0] in '"[{' or SEAT.fullmatch(word.upper()) or not words_fault(path, shape, word)
        )
        if word[0] in "!<=>~" or (rest and not self.operator and not begins_a_value):
            return f"Unknown operator {quoted(word)}. Use {listed(OPERATORS, 'or')}, or none for equality."
        return fault

    def _value_fault(self, positions: Positions) -> str:
        path, shape, value = self.path.text, self.path.shape, self.value
        if self.operator in COMPARISONS:
            return "" if _NUMBER.fullmatch(value) else _misfit(path, shape, value)
        if self.operator in ("has", "lacks"):
            if path.lower() == "legal":
                return _move_fault(value, positions)
            return words_fault(path, [tuple(shape)] if isinstance(shape, Mapping) else shape, value)
        if value.lower() == "none" and (isinstance(shape, list) or not _json_fault(path, shape, None)):
            return ""
        if path.lower().startswith("legal.") and shape is str:
            return _move_fault(value.strip('"'), positions)
        if path.lower() == "legal":
            return words_fault(path, positions.shape["last_move"], re.sub(r'[]["]', " ", value))
        if (fault := words_fault(path, shape, value)) and (as_json := _as_json(value)):
            return _json_fault(path, shape, json.loads(as_json))
        if not fault and path.lower() == "last_move":
            return _move_fault(value, positions, as_listed=False)
        return fault

    def holds(self, position: Mapping[str, Any]) -> bool:
        """Return whether the condition holds. It does not in a position that lacks the path."""
        return self.accepts(self.path.values(position))

    def accepts(self, values: list[Any]) -> bool:
        """Return whether the condition holds for any of the values that its path led to."""
        return any(map(self._holds_for, values))

    def _holds_for(self, actual: Any) -> bool:
        if self.operator in COMPARISONS:
            return actual is not None and COMPARISONS[self.operator](actual, float(self.value))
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
