"""A list of moves that is kept in one part for each kind of move."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TypeVar, overload

M = TypeVar("M")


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
