"""The moves. A `payment` names cards and tokens; None asks for the default one."""

from dataclasses import dataclass, replace

from deepblue.core.piles import Pile


@dataclass(frozen=True, slots=True)
class Move:
    """The base of every move: the seat that makes it."""

    seat: int


@dataclass(frozen=True, slots=True)
class Hire(Move):
    """Buy a card from the market."""

    card: str
    payment: Pile | None = None


@dataclass(frozen=True, slots=True)
class Refresh(Move):
    """Pay to replace the market."""

    payment: Pile | None = None


@dataclass(frozen=True, slots=True)
class Take(Move):
    """Take a card free, after a refresh."""

    card: str


@dataclass(frozen=True, slots=True)
class Sail(Move):
    """Move one boat or both."""

    to: tuple[str | None, ...]  # for each boat; None if it stays
    payment: Pile | None = None


@dataclass(frozen=True, slots=True)
class Anchor(Move):
    """Choose a spot, or the center, for a boat that has just arrived."""

    spot: str


@dataclass(frozen=True, slots=True)
class Lead(Move):
    """Start a dive."""

    site: str


@dataclass(frozen=True, slots=True)
class Rush(Move):
    """Join a nearby dive with these boats, numbered from 0."""

    boats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Defend(Move):
    """Stay down through a hazard."""

    means: str  # a card, or a kind of spot
    by_spot: bool = False


@dataclass(frozen=True, slots=True)
class Score(Move):
    """Play a scoring card."""

    card: str


class Rest(Move):
    """Take resting cards back into the hand."""

    __slots__ = ()


class Stay(Move):
    """Decline to rush."""

    __slots__ = ()


class Draw(Move):
    """Draw from the bag, as the leader."""

    __slots__ = ()


class Surface(Move):
    """Leave the dive at a hazard."""

    __slots__ = ()


class Stop(Move):
    """End the dive, as the leader."""

    __slots__ = ()


PaidMove = Hire | Refresh | Sail


def unpaid(move: Move) -> Move:
    """Return a move without its payment."""
    return replace(move, payment=None) if isinstance(move, PaidMove) else move
