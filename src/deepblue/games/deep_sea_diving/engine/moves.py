"""The moves, and what they make happen."""

from dataclasses import dataclass

from deepblue.core.piles import Pile


@dataclass(frozen=True, slots=True)
class Move:
    """The base of every move: the seat that makes it."""

    seat: int


@dataclass(frozen=True, slots=True)
class Swim(Move):
    """Spend the air token with this number, to swim so many steps."""

    number: int
    to: int


@dataclass(frozen=True, slots=True)
class Solve(Move):
    """Spend tokens to get past a danger."""

    tokens: Pile


@dataclass(frozen=True, slots=True)
class Line(Move):
    """Climb a line from a danger to the ship."""

    starfish: int | None = None  # to borrow it from


@dataclass(frozen=True, slots=True)
class Give(Move):
    """Hand tokens to a buddy on the same space."""

    taker: int
    tokens: Pile


class Collect(Move):
    """Raise the treasure that the diver has just landed on."""

    __slots__ = ()


class Pass(Move):
    """End the turn without doing anything more."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class TurnedUp:
    """A diver landed on a face-down card and turned it up."""

    space: int
    card: str


@dataclass(frozen=True, slots=True)
class Boarded:
    """A diver reached the ship, and took this spare air."""

    seat: int
    air: Pile


@dataclass(frozen=True, slots=True)
class Ended:
    """The game ended. If nobody is `lost`, the team is home."""

    score: int
    lost: tuple[int, ...]
    no_way_out: bool


Event = Move | TurnedUp | Boarded | Ended  # a move is its own first event
