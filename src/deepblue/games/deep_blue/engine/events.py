"""What a move made happen. Everything here is public, except the cards in `Rested`."""

from dataclasses import dataclass
from typing import NamedTuple

from deepblue.core.piles import Pile
from deepblue.games.deep_blue.engine.state import Boat, Dive


class Event:
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Paid(Event):
    seat: int
    payment: Pile


@dataclass(frozen=True, slots=True)
class Hired(Paid):
    card: str


@dataclass(frozen=True, slots=True)
class Refreshed(Paid):
    discarded: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Sailed(Paid):
    to: tuple[str | None, ...]


@dataclass(frozen=True, slots=True)
class CardTurnedUp(Event):
    card: str
    added: str | None


@dataclass(frozen=True, slots=True)
class TileTurnedUp(Event):
    site: str
    tile: str


@dataclass(frozen=True, slots=True)
class GemScattered(Event):
    site: str
    gem: str


@dataclass(frozen=True, slots=True)
class Anchored(Event):
    seat: int
    boat: Boat


@dataclass(frozen=True, slots=True)
class Rested(Event):
    seat: int
    count: int
    left: int
    cards: Pile | None  # None for those who may not know


@dataclass(frozen=True, slots=True)
class DiveBegan(Event):
    dive: Dive


@dataclass(frozen=True, slots=True)
class Rushed(Event):
    seat: int
    boats: tuple[Boat, ...]  # where they were; empty if the player stayed


@dataclass(frozen=True, slots=True)
class GemDrawn(Event):
    seat: int
    gem: str
    nth: int  # of its color on the board
    hazard: bool


@dataclass(frozen=True, slots=True)
class Defended(Event):
    seat: int
    danger: str
    means: str
    by_spot: bool


@dataclass(frozen=True, slots=True)
class Surfaced(Event):
    seat: int
    danger: str
    lost: int


@dataclass(frozen=True, slots=True)
class Scored(Event):
    seat: int
    card: str
    vp: int


class Haul(NamedTuple):
    gem: str
    number: int
    each: int


class Payout(NamedTuple):
    seat: int
    hauls: tuple[Haul, ...]
    cards: tuple[tuple[str, int], ...]
    bonus: int

    @property
    def from_gems(self) -> int:
        return sum(haul.number * haul.each for haul in self.hauls)

    @property
    def from_cards(self) -> int:
        return sum(vp for _, vp in self.cards)

    @property
    def safe(self) -> int:
        """What surfacing cannot take away."""
        return self.from_cards + self.bonus

    @property
    def total(self) -> int:
        return self.from_gems + self.safe


@dataclass(frozen=True, slots=True)
class DiveEnded(Event):
    dive: Dive
    payouts: tuple[Payout, ...]


@dataclass(frozen=True, slots=True)
class GameEnded(Event):
    chests: tuple[int, ...]
    crews: tuple[int, ...]
    winners: tuple[int, ...]
