"""Reading a component file: its keys, the engine's pieces that it makes, and what is probably a slip."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from types import GenericAlias
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field, GetPydanticSchema, TypeAdapter
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from deepblue.core.english import counted, quoted
from deepblue.core.piles import distinct, minus, pile_of
from deepblue.core.toml import Word, by_shape, load, require, require_distinct, strict, validated
from deepblue.engine import pieces
from deepblue.engine.cards import EFFECTS, Allowed, Card, ListOf, TableOf
from deepblue.engine.gems import DANGERS, EITHER, GEMS
from deepblue.engine.pieces import HARBOR, Components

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

MAX_GEMS, MAX_DECK = 60, 100
RESERVED = (*GEMS, EITHER, HARBOR, pieces.CENTER, pieces.TOKEN, "tokens", "with", "spot", "random")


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
    table = TypedDict(name, keys, total=False)  # type: ignore[misc]  # its keys are known only now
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


_ADAPTER = TypeAdapter(ComponentFile)


def validate(table: dict[str, Any]) -> ComponentFile:
    """Return a parsed file as a `ComponentFile`, or raise `ComponentsError` with the key at fault."""
    return validated(table, _ADAPTER)


@lru_cache(maxsize=8)
def load_components(text: str) -> pieces.Components:
    """Return the pieces that a component file describes, or raise `ComponentsError`."""
    return _components(validate(load(text, "deep-blue")))


def _components(given: ComponentFile) -> pieces.Components:
    """Build the pieces, checking what no single key shows: that the set can be played and drawn."""
    _check_names(given)
    bag, supply = pile_of(given["bag"]), pile_of(given.get("supply", {}))
    for name, rules in given["rules"].items():
        require(
            rules["prices"] == sorted(rules["prices"]),
            f"rules.{name}.prices",
            "must go from cheapest to dearest",
        )
    require(len(bag) >= 3, "bag", "has too few gems: it needs 3")
    require(len(bag + supply) <= MAX_GEMS, "bag", f"and supply may hold {MAX_GEMS} gems in all")
    deck = pile_of({name: card.get("copies", 1) for name, card in given["crew"].items()})
    require(len(deck) <= MAX_DECK, "crew", f"has too many cards: the most is {MAX_DECK}")
    return pieces.Components(
        id=given["id"],
        bag=bag,
        supply=supply,
        gem_vp=given["gem_vp"],
        spot_vp=given["spot_vp"],
        starting_tokens=tuple(given["starting_tokens"]),
        rule_sets={n: _rule_set(r) for n, r in given["rules"].items()},
        chart=_chart(given["map"]),
        starting_tiles=tuple(sorted(given["starting_tiles"])),
        advanced_tiles=tuple(sorted(given["advanced_tiles"])),
        tiles=_tiles(given),
        starting_crew=tuple(sorted(given["starting_crew"])),
        deck=deck,
        cards=_cards(given),
        scenarios={name: pieces.Scenario(**entry) for name, entry in given["scenarios"].items()},
    )


def _rule_set(entry: Mapping[str, Any]) -> pieces.RuleSet:
    return pieces.RuleSet(**{**entry, "prices": tuple(entry["prices"])})


def _check_names(given: ComponentFile) -> None:
    for section in ("starting_tiles", "advanced_tiles", "starting_crew", "crew", "scenarios"):
        for name in given[section]:
            require(name not in RESERVED, f"{section}.{name}", "clashes with a word of the move notation")
    require_distinct("advanced_tiles", [*given["starting_tiles"], *given["advanced_tiles"]])
    require_distinct("crew", [*given["starting_crew"], *given["crew"]])


def _cards(given: ComponentFile) -> dict[str, Card]:
    require(
        any(card.get("propellers") for card in given["starting_crew"].values()),
        "starting_crew",
        "has no card with propellers, so there is no way to sail",
    )
    cards = {}
    for section, entries in (("starting_crew", given["starting_crew"]), ("crew", given["crew"])):
        for name, entry in entries.items():
            try:
                cards[name] = Card.read(entry)
            except ValueError as problem:
                require(False, f"{section}.{name}", str(problem))
    return cards


def _tiles(given: ComponentFile) -> dict[str, pieces.Tile]:
    tiles = {}
    for section, entries, sites in (
        ("starting_tiles", given["starting_tiles"], given["map"]["starting_sites"]),
        ("advanced_tiles", given["advanced_tiles"], given["map"]["advanced_sites"]),
    ):
        require(len(entries) == len(sites), section, f"has {len(entries)} tiles for {len(sites)} sites")
        for name, entry in entries.items():
            key, starting = f"{section}.{name}", section == "starting_tiles"
            tile = pieces.Tile(entry.get("bonus", 0), tuple(entry.get("spots", ())), entry.get("city", False))
            require(not (starting and tile.city), key, "is a city, and cities belong in advanced_tiles")
            require(starting or entry, key, "is blank, which only a starting tile may be")
            for spot in tile.spots:
                require(
                    spot in (*DANGERS, EITHER, *given["spot_vp"]), key, f"has a {spot} spot with no spot_vp"
                )
            if entry:
                tiles[name] = tile
    cities = sum(tile.city for tile in tiles.values())
    for name, rules in given["rules"].items():
        needed = _rule_set(rules).cities
        require(
            cities >= needed, "advanced_tiles", f"has too few cities: the {name} rules end after {needed}"
        )
    return tiles


def _chart(given: Map) -> pieces.Chart:
    lettered = [*given["starting_sites"], *given["advanced_sites"], *given.get("buoys", [])]
    for place in lettered:
        require(re.fullmatch("[A-Z]", place), "map", f"has a place {quoted(place)}: use one capital letter")
    require_distinct("map", lettered)
    in_grid = [place for row in given["grid"] for place in row if place]
    for place in in_grid:
        require(place in (*lettered, HARBOR), "map.grid", f"has an unknown place, {quoted(place)}")
    require_distinct("map.grid", in_grid)
    for place in (*lettered, HARBOR):
        require(place in in_grid, "map.grid", f"leaves out {place}")
    routes = []
    for route in given["routes"]:
        one, _, other = route.partition("-")
        require(
            {one, other} <= {*in_grid}, "map.routes", f"has {quoted(route)}, which is not two known places"
        )
        require(one != other, "map.routes", f"has {route}, which leads nowhere")
        routes.append((min(one, other), max(one, other)))
    require_distinct("map.routes", ["-".join(route) for route in routes])
    chart = pieces.Chart(
        tuple(given["starting_sites"]),
        tuple(given["advanced_sites"]),
        tuple(given.get("buoys", [])),
        tuple(map(tuple, given["grid"])),
        tuple(routes),
    )
    for place in lettered:
        require(place in chart.distance[HARBOR], "map.routes", f"leave {place} unreachable from the harbor")
    return chart


def set_warnings(components: Components) -> Iterator[str]:
    """Name each card that is blank or can never score, and each gem that can never come, after its key."""
    added = [gem for name in components.deck if (gem := components.cards[name].added_gem)]
    stranded = minus(components.supply, added)
    fullest_bag = components.bag + minus(components.supply, stranded)
    for name in distinct(components.starting_crew + components.deck):
        card = components.cards[name]
        key = f"{'starting_crew' if name in components.starting_crew else 'crew'}.{name}"
        if not card.effects:
            yield f"{key}: is a blank card, which does nothing."
        if card.added_gem and card.added_gem not in components.supply:
            yield f"{key}: adds a {card.added_gem} gem, but the supply has none."
        if card.scoring and not card.scoring.is_met(fullest_bag):
            need = card.scoring.need
            most = need.progress(fullest_bag)
            come = f"only {most} of those can come" if most else "none can come"
            yield f"{key}: can never score. It needs {need.words()}, and {come}."
    for gem in distinct(stranded):
        never = counted(stranded.count(gem), f"{gem} gem")
        yield f"supply.{gem}: {never} can never come, for lack of cards that add one."
