"""Seeded luck. Record format 1 fixes these functions: changing them would change saved games."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from hashlib import sha256
from typing import TypeVar

from deepblue.core.english import nearest, quoted
from deepblue.core.errors import ImpossibleLuck
from deepblue.core.piles import Pile, minus

MAX_SEED = 2**53 - 1
T = TypeVar("T")


def roll(seed: int, stream: str) -> int:
    """Return a 64-bit number that depends only on the seed and the stream.

    `stream` says what the number is for and which time this is, such as `gem/3/0`.
    """
    return int.from_bytes(sha256(f"{seed}/{stream}".encode()).digest()[:8], "big")


def pick(items: Sequence[T], seed: int, stream: str) -> T:
    """Return the item that the seed chooses."""
    return items[roll(seed, stream) % len(items)]


def shuffled(items: Sequence[T], seed: int, stream: str) -> list[T]:
    """Return the items in the order that the seed gives them."""
    order = sorted(range(len(items)), key=lambda index: roll(seed, f"{stream}/{index}"))
    return [items[index] for index in order]


@lru_cache(maxsize=16)
def fixed_shuffle(pile: Pile, seed: int, stream: str) -> tuple[str, ...]:
    """Return `shuffled`, cached, for an order that holds for a whole game."""
    return tuple(shuffled(pile, seed, stream))


class Luck:
    """The source of all that one move turns up.

    A record writes a move's luck after an arrow. If there is such `written` luck, it is checked and used.
    Otherwise the seed decides. `allow_partial` lets the seed finish written luck that is too short.
    """

    __slots__ = ("allow_partial", "revealed", "seed", "written")

    def __init__(self, seed: int, written: Sequence[str] | None = None, allow_partial: bool = False) -> None:
        self.seed, self.written, self.allow_partial = seed, written, allow_partial
        self.revealed: list[str] = []

    def reveal(self, what: str, seeded: str, among: Collection[str]) -> str:
        """Return the next written item, which must be in `among`, or else `seeded`.

        `what` names the item in errors, such as "gem in the bag".
        """
        if self.written is None or (self.allow_partial and len(self.revealed) >= len(self.written)):
            found = seeded
        elif len(self.revealed) == len(self.written):
            raise ImpossibleLuck(f"The luck is incomplete: it must also name a {what}.")
        elif (found := self.written[len(self.revealed)]) not in among:
            raise ImpossibleLuck(f"Impossible luck: {quoted(found)} is not a {what}.{_near(found, among)}")
        self.revealed.append(found)
        return found

    def draw(self, what: str, pile: Pile, stream: str) -> str:
        """Draw one item from a pile."""
        return self.reveal(what, pick(pile, self.seed, stream), pile)

    def top(self, what: str, whole: Pile, left: Pile, stream: str) -> str:
        """Turn up the top card of a deck. Cards that have left it were the earliest copies in its order."""
        remaining, top = list(left), ""
        for card in reversed(fixed_shuffle(whole, self.seed, stream)):
            if card in remaining:
                remaining.remove(card)
                top = card
        return self.reveal(what, top, left)

    def deal(self, what: str, pile: Pile, count: int, stream: str) -> Pile:
        """Draw `count` items from a pile, and return them sorted."""
        dealt: list[str] = []
        order = shuffled(pile, self.seed, stream)
        for seeded in sorted(order[:count]):
            left = minus(pile, dealt)
            # A short arrow may already have named the card that the seed would deal here.
            card = next(card for card in (seeded, *order) if card in left)
            dealt.append(self.reveal(what, card, left))
        return tuple(sorted(dealt))

    def uncover(
        self, what: str, pile: Pile, stream: str, places: Sequence[T], place: T, seen: Sequence[tuple[T, str]]
    ) -> str:
        """Turn up the face-down item at `place`.

        The seed lays `pile` out on `places`. An item that was `seen` somewhere else has changed places with
        the one that the seed put there.
        """
        layout = list(fixed_shuffle(pile, self.seed, stream))
        for where, name in seen:
            here, there = places.index(where), layout.index(name)
            layout[here], layout[there] = name, layout[here]
        return self.reveal(what, layout[places.index(place)], minus(pile, [name for _, name in seen]))

    def finish(self) -> tuple[str, ...]:
        """Return all that the move turned up, and refuse written luck that is left over."""
        if self.written is not None and len(self.written) > len(self.revealed):
            extra = quoted(self.written[len(self.revealed)])
            raise ImpossibleLuck(f"Impossible luck: {extra} is more than this turns up.")
        return tuple(self.revealed)


class ReshuffledLuck(Luck):
    """Luck for a game whose seed was replaced partway, so that its deck no longer follows a seed."""

    __slots__ = ()

    def top(self, what: str, whole: Pile, left: Pile, stream: str) -> str:
        return self.draw(what, left, f"{stream}/{len(left)}")


def _near(word: str, among: Collection[str]) -> str:
    return f" Did you mean {close}?" if (close := nearest(word, sorted(set(among)), 0.7)) else ""
