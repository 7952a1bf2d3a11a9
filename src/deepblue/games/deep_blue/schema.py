"""The keys of a component file, and the values that each may have."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from deepblue.files.schemas import Word, check, strict

Treasure = Literal["silver", "gold", "red", "green", "purple"]
Danger = Literal["black", "blue"]
Gem = Literal[Treasure, Danger]
Digit = Annotated[int, Field(ge=0, le=9)]
Count = Annotated[int, Field(ge=0, le=20)]
Price = Annotated[int, Field(ge=1, le=9)]
Points = Annotated[int, Field(ge=0, le=30)]
Warnings = Annotated[int, Field(ge=0, le=4)]

ROWS, COLUMNS = 4, 5  # what the chart can draw at 80x24


class RuleSet(TypedDict):
    prices: Annotated[list[Price], Field(min_length=1, max_length=4)]
    refresh: Price
    rest: Annotated[int, Field(ge=1, le=20)]


class Map(TypedDict):
    starting_sites: list[str]
    advanced_sites: list[str]
    buoys: NotRequired[list[str]]
    grid: Annotated[list[Annotated[list[str], Field(max_length=COLUMNS)]], Field(max_length=ROWS)]
    routes: list[str]


class Tile(TypedDict):
    bonus: NotRequired[Points]
    spots: NotRequired[Annotated[list[Literal[Gem, "either"]], Field(max_length=3)]]
    city: NotRequired[bool]


class Card(TypedDict):
    cash: NotRequired[Digit]
    propellers: NotRequired[Digit]
    defends: NotRequired[Danger]
    needs: NotRequired[Literal[Gem, "any", "same"]]
    count: NotRequired[Count]
    vp: NotRequired[Points]


class CrewCard(Card):
    copies: NotRequired[Count]
    adds: NotRequired[Gem]


class Scenario(TypedDict):
    gems_per_draw: NotRequired[Annotated[int, Field(ge=1, le=3)]]
    card_bonus: NotRequired[Points]
    scatter: NotRequired[bool]
    black_warnings: NotRequired[Warnings]
    blue_warnings: NotRequired[Warnings]
    gem_factor: NotRequired[Annotated[int, Field(ge=1, le=3)]]
    gem_vp: NotRequired[dict[Treasure, Points]]
    rush_reach: NotRequired[Annotated[int, Field(ge=1, le=9)]]


@strict
class Set(TypedDict):
    id: Word
    bag: dict[Gem, Count]
    supply: NotRequired[dict[Gem, Count]]
    gem_vp: dict[Treasure, Points]
    spot_vp: dict[Treasure, Points]
    starting_tokens: Annotated[list[Digit], Field(min_length=5, max_length=5)]
    rules: Annotated[dict[Word, RuleSet], Field(min_length=1, max_length=8)]
    map: Map
    starting_tiles: dict[Word, Tile]
    advanced_tiles: dict[Word, Tile]
    starting_crew: Annotated[dict[Word, Card], Field(max_length=9)]
    crew: Annotated[dict[Word, CrewCard], Field(max_length=40)]
    scenarios: Annotated[dict[Word, Scenario], Field(min_length=1, max_length=20)]


_ADAPTER = TypeAdapter(Set)


def check_shape(table: dict[str, Any]) -> None:
    check(table, _ADAPTER)
