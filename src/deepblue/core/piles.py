"""A pile is a sorted tuple of names: a hand, a deck, a bag. It has no hidden order to leak."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

Pile = tuple[str, ...]
T = TypeVar("T")


def pile_of(counts: Mapping[str, int]) -> Pile:
    """Return a pile with so many copies of each name."""
    return tuple(sorted(name for name, count in counts.items() for _ in range(count)))


def plus(pile: Pile, more: Iterable[str]) -> Pile:
    """Return the pile with more names sorted into it."""
    both = [*pile, *more]
    both.sort()
    return tuple(both)


def minus(pile: Pile, gone: Iterable[str]) -> Pile:
    """Return the pile without one copy of each name in `gone`. Names that it lacks are ignored."""
    left = list(pile)
    for name in gone:
        if name in left:
            left.remove(name)
    return tuple(left)


def holds(pile: Pile, wanted: Pile) -> bool:
    """Return whether the pile has all of `wanted`, counting copies."""
    return not minus(wanted, pile)


def distinct(pile: Iterable[T]) -> tuple[T, ...]:
    """Return one of each item, in order. A set would be ordered differently in every process."""
    return tuple(dict.fromkeys(pile))


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """Return the tuple with `item` at `index`."""
    copy = list(items)
    copy[index] = item
    return tuple(copy)
