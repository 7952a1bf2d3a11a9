"""The game's components. Cards, tiles and scenarios are data: no rule asks for one by name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from deepblue.core.piles import Pile
from deepblue.core.routes import distances
from deepblue.engine.cards import Card

# Cards are built on these, so they are defined below this module, and passed on with the other pieces.
from deepblue.engine.cards import Currency as Currency
from deepblue.engine.gems import DANGERS as DANGERS
from deepblue.engine.gems import EITHER as EITHER
from deepblue.engine.gems import GEMS as GEMS
from deepblue.engine.gems import HAZARDS as HAZARDS
from deepblue.engine.gems import TREASURES as TREASURES

TOKEN = "token"  # a starting token, which pays $1 or one propeller, once
HARBOR = "harbor"
CENTER = "center"
FACE_DOWN = "?"


@dataclass(frozen=True)
class Tile:
    """A wreck or a Sunken City, with the leader's bonus and its scouting spots."""

    bonus: int
    spots: tuple[str, ...]
    city: bool


@dataclass(frozen=True, eq=False)
class Scenario:
    """How a dive at a Sunken City differs. The defaults are an ordinary dive."""

    gems_per_draw: int = 1
    card_bonus: int = 0
    scatter: bool = False
    black_warnings: int = 1
    blue_warnings: int = 1
    gem_factor: int = 1
    gem_vp: Mapping[str, int] = field(default_factory=dict)
    rush_reach: int = 1

    def warnings(self, danger: str) -> int:
        """Return how many gems of this danger are harmless before one is a hazard."""
        return self.black_warnings if danger == "black" else self.blue_warnings


ORDINARY = Scenario()


class RuleSet(NamedTuple):
    """The market's prices, and the other rules that a table may choose."""

    prices: tuple[int, ...]
    refresh: int  # its price
    rest: int  # how many cards a Rest draws
    cities: int = 4  # how many Sunken Cities end the game
    bonus_on_bust: bool = True  # a leader who surfaces keeps the tile's bonus


@dataclass(frozen=True, eq=False)
class Chart:
    """The map: its places, where each is drawn, and the routes between them."""

    starting_sites: tuple[str, ...]
    advanced_sites: tuple[str, ...]
    buoys: tuple[str, ...]
    grid: tuple[tuple[str, ...], ...]
    routes: tuple[tuple[str, str], ...]

    @cached_property
    def places(self) -> tuple[str, ...]:
        """Return every place in alphabetical order, with the harbor last."""
        return (*sorted(self.starting_sites + self.advanced_sites + self.buoys), HARBOR)

    @cached_property
    def neighbors(self) -> Mapping[str, tuple[str, ...]]:
        """Return the places one route away from each place."""
        links = [*self.routes, *((b, a) for a, b in self.routes)]
        return {place: tuple(sorted(b for a, b in links if a == place)) for place in self.places}

    @cached_property
    def distance(self) -> Mapping[str, Mapping[str, int]]:
        """Return the fewest routes between any two places."""
        return {place: distances(self.neighbors, place) for place in self.places}


@dataclass(frozen=True, eq=False)
class Components:
    """One component set, as read from its file. It is hashed by identity, to be a cheap cache key."""

    id: str
    bag: Pile
    supply: Pile
    gem_vp: Mapping[str, int]
    spot_vp: Mapping[str, int]
    starting_tokens: tuple[int, ...]
    rule_sets: Mapping[str, RuleSet]
    chart: Chart
    starting_tiles: Pile
    advanced_tiles: Pile
    tiles: Mapping[str, Tile]  # leaves out the blank ones, which setup discards
    starting_crew: Pile
    deck: Pile
    cards: Mapping[str, Card]
    scenarios: Mapping[str, Scenario]

    @property
    def cities(self) -> int:
        """Return how many of the tiles are Sunken Cities."""
        return sum(tile.city for tile in self.tiles.values())
