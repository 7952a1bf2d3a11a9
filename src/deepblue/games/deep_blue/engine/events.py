"""What a move made happen. Everything here is public, except the cards in `Rested`.

These are tuples, which are quick to define and to build. Tell them apart by type, never by equality.
"""

from typing import NamedTuple

from deepblue.core.piles import Pile
from deepblue.games.deep_blue.engine.state import Boat, Dive


class Hired(NamedTuple):
    seat: int
    payment: Pile
    card: str


class Refreshed(NamedTuple):
    seat: int
    payment: Pile
    discarded: tuple[str, ...]


class Sailed(NamedTuple):
    seat: int
    payment: Pile
    to: tuple[str | None, ...]


class CardTurnedUp(NamedTuple):
    card: str
    added: str | None


class TileTurnedUp(NamedTuple):
    site: str
    tile: str


class GemScattered(NamedTuple):
    site: str
    gem: str


class Anchored(NamedTuple):
    seat: int
    boat: Boat


class Rested(NamedTuple):
    seat: int
    drawn: int
    left: int
    cards: Pile | None  # None for those who may not know


class DiveBegan(NamedTuple):
    dive: Dive


class Rushed(NamedTuple):
    seat: int
    boats: tuple[Boat, ...]  # where they were; empty if the player stayed


class GemDrawn(NamedTuple):
    seat: int
    gem: str
    nth: int  # of its color on the board
    hazard: bool


class Defended(NamedTuple):
    seat: int
    danger: str
    means: str
    by_spot: bool


class Surfaced(NamedTuple):
    seat: int
    danger: str
    lost: int


class Scored(NamedTuple):
    seat: int
    card: str
    vp: int


class GemPayout(NamedTuple):
    gem: str
    number: int
    each: int


class Payout(NamedTuple):
    seat: int
    gem_payouts: tuple[GemPayout, ...]
    cards: tuple[tuple[str, int], ...]
    bonus: int

    @property
    def from_gems(self) -> int:
        return sum(haul.number * haul.each for haul in self.gem_payouts)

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


class DiveEnded(NamedTuple):
    dive: Dive
    payouts: tuple[Payout, ...]


class GameEnded(NamedTuple):
    chests: tuple[int, ...]
    crew_sizes: tuple[int, ...]
    winners: tuple[int, ...]


Paid = Hired | Refreshed | Sailed
AtSea = Paid | CardTurnedUp | TileTurnedUp | GemScattered | Anchored | Rested
InADive = DiveBegan | Rushed | GemDrawn | Defended | Surfaced | Scored | DiveEnded
Event = AtSea | InADive | GameEnded
