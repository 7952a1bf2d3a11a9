"""The moves. A `payment` names cards and tokens; None asks for the default one."""

from dataclasses import dataclass

from deepblue.core.piles import Pile


@dataclass(frozen=True, slots=True)
class Move:
    seat: int


@dataclass(frozen=True, slots=True)
class Hire(Move):
    card: str
    payment: Pile | None = None


@dataclass(frozen=True, slots=True)
class Refresh(Move):
    payment: Pile | None = None


@dataclass(frozen=True, slots=True)
class Take(Move):
    card: str


@dataclass(frozen=True, slots=True)
class Sail(Move):
    to: tuple[str | None, ...]  # for each boat; None if it stays
    payment: Pile | None = None


@dataclass(frozen=True, slots=True)
class Anchor(Move):
    spot: str


@dataclass(frozen=True, slots=True)
class Lead(Move):
    """Start a dive."""

    site: str


@dataclass(frozen=True, slots=True)
class Rush(Move):
    boats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Defend(Move):
    means: str  # a card, or a kind of spot
    by_spot: bool = False


@dataclass(frozen=True, slots=True)
class Score(Move):
    card: str


class Rest(Move):
    __slots__ = ()


class Stay(Move):
    __slots__ = ()


class Draw(Move):
    __slots__ = ()


class Surface(Move):
    __slots__ = ()


class Stop(Move):
    __slots__ = ()
