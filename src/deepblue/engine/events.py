"""The events that a move can cause. Everything here is public, except the cards in `Rested`.

They are named tuples, which are much quicker than dataclasses to define and to build. The price is that
two events of different types can be equal, so tell them apart with `match` or `isinstance`.
"""

from typing import NamedTuple

from deepblue.core.luck import Luck
from deepblue.core.piles import Pile
from deepblue.engine.state import Boat, Dive, State


class Hired(NamedTuple):
    """A player took a card from the market. The payment is empty after a refresh."""

    seat: int
    payment: Pile
    card: str


class Refreshed(NamedTuple):
    """A player paid to replace the market."""

    seat: int
    payment: Pile
    discarded: tuple[str, ...]


class Sailed(NamedTuple):
    """A player paid to move one boat or both."""

    seat: int
    payment: Pile
    to: tuple[str | None, ...]


class CardTurnedUp(NamedTuple):
    """A card came into the market, and perhaps added a gem to the bag."""

    card: str
    added: str | None


class TileTurnedUp(NamedTuple):
    """A boat ended on a face-down tile and turned it up."""

    site: str
    tile: str


class GemScattered(NamedTuple):
    """The scenario put a gem from the bag on a site."""

    site: str
    gem: str


class Anchored(NamedTuple):
    """A boat took a spot, or the center."""

    seat: int
    boat: Boat


class Rested(NamedTuple):
    """A player drew resting cards back, and has `left` still resting."""

    seat: int
    drawn: int
    left: int
    cards: Pile | None  # None for those who may not know


class DiveBegan(NamedTuple):
    """A player led a dive."""

    dive: Dive


class Rushed(NamedTuple):
    """A player answered the chance to rush."""

    seat: int
    boats: tuple[Boat, ...]  # where they were; empty if the player stayed


class GemDrawn(NamedTuple):
    """The leader drew one gem."""

    seat: int
    gem: str
    nth: int  # of its color on the board
    hazard: bool


class Defended(NamedTuple):
    """A diver stayed down through a hazard, by means of a card or a spot."""

    seat: int
    danger: str
    means: str
    by_spot: bool


class Surfaced(NamedTuple):
    """A diver left the dive, and `lost` so many VP of gems, and perhaps the leader's bonus."""

    seat: int
    danger: str
    lost: int
    lost_bonus: int = 0


class Scored(NamedTuple):
    """A diver played a scoring card, for `vp` so far. One that grows may end up paying more."""

    seat: int
    card: str
    vp: int


class GemPayout(NamedTuple):
    """The gems of one color in a payout, and the VP of each."""

    gem: str
    number: int
    each: int


class Payout(NamedTuple):
    """What one diver gets from a dive: gems, scored cards with their VP, and the leader's bonus."""

    seat: int
    gem_payouts: tuple[GemPayout, ...]
    cards: tuple[tuple[str, int], ...]
    bonus: int
    bonus_at_risk: int = 0  # how much of the bonus surfacing would take away

    @property
    def from_gems(self) -> int:
        return sum(gems.number * gems.each for gems in self.gem_payouts)

    @property
    def from_cards(self) -> int:
        return sum(vp for _, vp in self.cards)

    @property
    def safe(self) -> int:
        """Return the VP that surfacing cannot take away."""
        return self.from_cards + self.bonus - self.bonus_at_risk

    @property
    def at_risk(self) -> int:
        """Return the VP that surfacing would take away."""
        return self.from_gems + self.bonus_at_risk

    @property
    def total(self) -> int:
        return self.safe + self.at_risk


class DiveEnded(NamedTuple):
    """The leader stopped, and all who took part were paid."""

    dive: Dive
    payouts: tuple[Payout, ...]


class GameEnded(NamedTuple):
    """The dive at the last Sunken City ended."""

    chests: tuple[int, ...]
    crew_sizes: tuple[int, ...]
    winners: tuple[int, ...]


Paid = Hired | Refreshed | Sailed
AtSea = Paid | CardTurnedUp | TileTurnedUp | GemScattered | Anchored | Rested
InADive = DiveBegan | Rushed | GemDrawn | Defended | Surfaced | Scored | DiveEnded
Event = AtSea | InADive | GameEnded


class MoveContext:
    """The luck of the move being played, and its events so far. A rule adds one with `emit`."""

    __slots__ = ("emit", "events", "luck")

    def __init__(self, luck: Luck) -> None:
        self.luck = luck
        self.events: list[Event] = []
        self.emit = self.events.append

    def top_card(self, state: State) -> str:
        """Turn up the top card of the deck."""
        return self.luck.top("card in the deck", state.components.deck, state.deck, "deck")

    def tile_at(self, state: State, site: str) -> str:
        """Turn up the face-down tile at a site."""
        sites, tiles = state.components.chart.advanced_sites, state.components.advanced_tiles
        return self.luck.uncover("face-down tile", tiles, "advanced-tiles", sites, site, state.turned_up)
