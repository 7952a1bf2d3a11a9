"""The keys of a component file, and the values that each may have."""

from types import GenericAlias
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field, GetPydanticSchema, TypeAdapter
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from deepblue.core.schemas import Word, by_shape, strict
from deepblue.engine.cards import EFFECTS, Allowed, ListOf, TableOf

Treasure = Literal["silver", "gold", "red", "green", "purple"]
Danger = Literal["black", "blue"]
Gem = Literal[Treasure, Danger]
# Checked as the literals above, but plain strings to mypy, as they are in the engine.
GemName = Annotated[str, GetPydanticSchema(lambda _, handler: handler.generate_schema(Gem))]
TreasureName = Annotated[str, GetPydanticSchema(lambda _, handler: handler.generate_schema(Treasure))]
Digit = Annotated[int, Field(ge=0, le=9)]
Count = Annotated[int, Field(ge=0, le=20)]
Price = Annotated[int, Field(ge=1, le=9)]
Points = Annotated[int, Field(ge=0, le=30)]
Warnings = Annotated[int, Field(ge=0, le=4)]

ROWS, COLUMNS = 6, 7  # what the chart can draw whole at 120x36


class RuleSet(TypedDict):
    """An entry of `[rules]`."""

    prices: Annotated[list[Price], Field(min_length=1, max_length=4)]
    refresh: Price
    rest: Annotated[int, Field(ge=1, le=20)]
    cities: NotRequired[Annotated[int, Field(ge=1, le=9)]]
    bonus_on_bust: NotRequired[bool]


class Map(TypedDict):
    """The `[map]` table."""

    starting_sites: list[str]
    advanced_sites: list[str]
    buoys: NotRequired[list[str]]
    grid: Annotated[list[Annotated[list[str], Field(max_length=COLUMNS)]], Field(max_length=ROWS)]
    routes: list[str]


class Tile(TypedDict):
    """An entry of `[starting_tiles]` or `[advanced_tiles]`. An empty one is a blank tile."""

    bonus: NotRequired[Points]
    spots: NotRequired[Annotated[list[Literal[Gem, "either"]], Field(max_length=4)]]
    city: NotRequired[bool]


def _card_table(name: str, in_market: bool) -> GetPydanticSchema:
    """Return the check of a card's table, whose keys come from `EFFECTS`."""
    shapes: dict[str, dict[type, Any]] = {"copies": {int: Count}} if in_market else {}
    for effect in EFFECTS:
        if in_market or not effect.MARKET_ONLY:
            for key, values in effect.KEYS:
                shape, check = _allowing(values)
                shapes.setdefault(key, {})[shape] = check
    keys = {key: by_shape(checks) for key, checks in shapes.items()}
    table = TypedDict(name, keys, total=False)  # type: ignore[misc]  # mypy cannot follow computed keys
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(table))


def _allowing(values: Allowed) -> tuple[type, Any]:
    """Return the type of these values, and their check."""
    match values:
        case range():
            return int, Annotated[int, Field(ge=values[0], le=values[-1])]
        case TableOf(names, numbers):
            return dict, GenericAlias(dict, (_allowing(names)[1], _allowing(numbers)[1]))
        case ListOf(numbers, most):
            items = GenericAlias(list, _allowing(numbers)[1])
            return list, Annotated[items, Field(min_length=1, max_length=most)]
    return str, Literal[values]


StartingCard = Annotated[dict[str, Any], _card_table("StartingCard", in_market=False)]
MarketCard = Annotated[dict[str, Any], _card_table("MarketCard", in_market=True)]


class Scenario(TypedDict):
    """An entry of `[scenarios]`. Each key is a field of the engine's `Scenario`."""

    gems_per_draw: NotRequired[Annotated[int, Field(ge=1, le=3)]]
    card_bonus: NotRequired[Points]
    scatter: NotRequired[bool]
    black_warnings: NotRequired[Warnings]
    blue_warnings: NotRequired[Warnings]
    gem_factor: NotRequired[Annotated[int, Field(ge=1, le=3)]]
    gem_vp: NotRequired[dict[TreasureName, Points]]
    rush_reach: NotRequired[Annotated[int, Field(ge=1, le=9)]]


@strict
class ComponentFile(TypedDict):
    """A whole file, without its `format` and `game` lines."""

    id: Word
    bag: dict[GemName, Count]
    supply: NotRequired[dict[GemName, Count]]
    gem_vp: dict[TreasureName, Points]
    spot_vp: dict[TreasureName, Points]
    starting_tokens: Annotated[list[Digit], Field(min_length=5, max_length=5)]
    rules: Annotated[dict[Word, RuleSet], Field(min_length=1, max_length=8)]
    map: Map
    starting_tiles: dict[Word, Tile]
    advanced_tiles: dict[Word, Tile]
    starting_crew: Annotated[dict[Word, StartingCard], Field(max_length=9)]
    crew: Annotated[dict[Word, MarketCard], Field(max_length=40)]
    scenarios: Annotated[dict[Word, Scenario], Field(min_length=1, max_length=20)]


ADAPTER = TypeAdapter(ComponentFile)
