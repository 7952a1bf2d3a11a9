"""A position as plain data: what it may hold, and a way to read one part without working out the rest."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeAlias

NULL = "null"  # among the words of a value that may be None

# What a value may be: a table with some of these keys (or None), a list of items with this one shape, one of
# these words, or any `int`, `bool` or `str`.
Shape: TypeAlias = "Mapping[str, Shape] | list[Shape] | tuple[str, ...] | type"


class LazyTable(Mapping[str, Any]):
    """A mapping that works out a value each time it is read, by calling that key's function on `source`."""

    def __init__(self, functions: Mapping[str, Callable[[Any], Any]], source: object) -> None:
        self._functions, self._source = functions, source

    def __getitem__(self, key: str) -> Any:
        return self._functions[key](self._source)

    def __iter__(self) -> Iterator[str]:
        return iter(self._functions)

    def __len__(self) -> int:
        return len(self._functions)

    def as_dict(self) -> dict[str, Any]:
        return {key: function(self._source) for key, function in self._functions.items()}
