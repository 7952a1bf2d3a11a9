"""The moves, and what they make happen."""

from dataclasses import dataclass

from deepblue.core.piles import Pile


@dataclass(frozen=True, slots=True)
class Move:
    seat: int


@dataclass(frozen=True, slots=True)
class Swim(Move):
    number: int
    to: int


@dataclass(frozen=True, slots=True)
class Solve(Move):
    tokens: Pile


@dataclass(frozen=True, slots=True)
class Line(Move):
    starfish: int | None = None  # to borrow it from


@dataclass(frozen=True, slots=True)
class Give(Move):
    taker: int
    tokens: Pile


class Collect(Move):
    __slots__ = ()


class Pass(Move):
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class TurnedUp:
    space: int
    card: str


@dataclass(frozen=True, slots=True)
class Boarded:
    seat: int
    air: Pile


@dataclass(frozen=True, slots=True)
class Ended:
    score: int
    lost: tuple[int, ...]
    no_way_out: bool


Event = Move | TurnedUp | Boarded | Ended  # a move is its own first event
