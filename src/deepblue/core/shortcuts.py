"""A list and a copy that are quicker than the usual ones, for the places that every move passes through."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar, overload

M = TypeVar("M")

T = TypeVar("T", bound=NamedTuple)


class MoveList(Sequence[M]):
    """A sequence made of parts, none of them empty.

    It is here for speed: a turn can have hundreds of sailings, and this shares them instead of copying them.
    """

    __slots__ = ("parts",)

    def __init__(self, *parts: Sequence[M]) -> None:
        self.parts = list(filter(None, parts))

    def __len__(self) -> int:
        return sum(map(len, self.parts))

    def __iter__(self) -> Iterator[M]:
        return chain.from_iterable(self.parts)

    @overload
    def __getitem__(self, index: int) -> M: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[M]: ...

    def __getitem__(self, index: int | slice) -> M | Sequence[M]:
        return list(self)[index]


def replacer(kind: type[T], *names: str) -> Callable[..., T]:
    """Return a function that takes a tuple of this kind and a value for each name, and returns the copy."""
    places = {name: place for place, name in enumerate((*kind._fields, *names))}  # the later place wins
    pick = itemgetter(*[places[field] for field in kind._fields])

    def replace(old: T, *values: Any) -> T:
        return tuple.__new__(kind, pick(old + values))

    return replace
