"""A quicker `_replace` for named tuples, for the few copies that are made at every move."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T", bound=NamedTuple)


def replacer(kind: type[T], *names: str) -> Callable[..., T]:
    """Return a function that takes a tuple of this kind and a value for each name, and returns the copy."""
    places = {name: place for place, name in enumerate((*kind._fields, *names))}  # the later place wins
    pick = itemgetter(*[places[field] for field in kind._fields])

    def replace(old: T, *values: Any) -> T:
        return tuple.__new__(kind, pick(old + values))

    return replace
