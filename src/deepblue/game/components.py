"""Reading a component file: the engine's pieces that it makes, and what is probably a slip in it."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from deepblue.core.english import counted, quoted
from deepblue.core.files import built_in_set
from deepblue.core.piles import distinct, minus, pile_of
from deepblue.core.toml import Mistakes, Table, load
from deepblue.engine import pieces
from deepblue.engine.cards import Card
from deepblue.engine.gems import DANGERS, EITHER, GEMS
from deepblue.engine.pieces import HARBOR, Components

SETS = {
    "pearl-bay": "Pearl Bay is quick, and its gems decide.",
    "coral-sea": "Coral Sea is longer, and its crews decide.",
}
MAX_GEMS, MAX_DECK = 60, 100
RESERVED = (*GEMS, EITHER, HARBOR, pieces.CENTER, pieces.TOKEN, "tokens", "with", "spot", "random")


@lru_cache(maxsize=8)
def load_components(text: str) -> pieces.Components:
    """Return the pieces that a component file describes, or raise `ComponentsError`."""
    table, mistakes = load(text, "deep-blue"), Mistakes()
    if text in map(built_in_set, SETS):  # the tests check these, and the schema is slow to build
        return _components(table, mistakes)
    from deepblue.core.schemas import validated
    from deepblue.game.schema import ADAPTER

    return _components(validated(table, ADAPTER, mistakes), mistakes)


def _components(given: Table, mistakes: Mistakes) -> pieces.Components:
    """Build the pieces, checking what no single key shows: that the set can be played and drawn."""
    _check_names(given, mistakes)
    for name, rules in given.get("rules", {}).items():
        is_sorted = rules["prices"] == sorted(rules["prices"])
        mistakes.check(is_sorted, f"rules.{name}.prices", "must go from cheapest to dearest")
    with mistakes.part():
        bag, supply = pile_of(given["bag"]), pile_of(given.get("supply", {}))
        mistakes.check(len(bag) >= 3, "bag", "has too few gems: it needs 3")
        mistakes.check(len(bag + supply) <= MAX_GEMS, "bag", f"and supply may hold {MAX_GEMS} gems in all")
    deck = pile_of({name: card.get("copies", 1) for name, card in given.get("crew", {}).items()})
    mistakes.check(len(deck) <= MAX_DECK, "crew", f"has too many cards: the most is {MAX_DECK}")
    with mistakes.part():
        chart = _chart(given["map"], mistakes)
    with mistakes.part():
        tiles = _tiles(given, mistakes)
    cards = _cards(given, mistakes)
    mistakes.report()
    return pieces.Components(
        id=given["id"],
        bag=bag,
        supply=supply,
        gem_vp=given["gem_vp"],
        spot_vp=given["spot_vp"],
        starting_tokens=tuple(given["starting_tokens"]),
        rule_sets={n: _rule_set(r) for n, r in given["rules"].items()},
        chart=chart,
        starting_tiles=tuple(sorted(given["starting_tiles"])),
        advanced_tiles=tuple(sorted(given["advanced_tiles"])),
        tiles=tiles,
        starting_crew=tuple(sorted(given["starting_crew"])),
        deck=deck,
        cards=cards,
        scenarios={name: pieces.Scenario(**entry) for name, entry in given["scenarios"].items()},
    )


def _rule_set(entry: Mapping[str, Any]) -> pieces.RuleSet:
    return pieces.RuleSet(**{**entry, "prices": tuple(entry["prices"])})


def _check_names(given: Table, mistakes: Mistakes) -> None:
    for section in ("starting_tiles", "advanced_tiles", "starting_crew", "crew", "scenarios"):
        for name in given.get(section, {}):
            mistakes.check(
                name not in RESERVED, f"{section}.{name}", "clashes with a word of the move notation"
            )
    mistakes.check_distinct(
        "advanced_tiles", [*given.get("starting_tiles", {}), *given.get("advanced_tiles", {})]
    )
    mistakes.check_distinct("crew", [*given.get("starting_crew", {}), *given.get("crew", {})])


def _cards(given: Table, mistakes: Mistakes) -> dict[str, Card]:
    with mistakes.part():
        can_sail = any(card.get("propellers") for card in given["starting_crew"].values())
        mistakes.check(can_sail, "starting_crew", "has no card with propellers, so there is no way to sail")
    cards = {}
    for section in ("starting_crew", "crew"):
        for name, entry in given.get(section, {}).items():
            try:
                cards[name] = Card.read(entry)
            except ValueError as problem:
                mistakes.check(False, f"{section}.{name}", str(problem))
    return cards


def _tiles(given: Table, mistakes: Mistakes) -> dict[str, pieces.Tile]:
    tiles = {}
    for section, key_of_sites in (("starting_tiles", "starting_sites"), ("advanced_tiles", "advanced_sites")):
        entries = given[section]
        with mistakes.part():
            sites = given["map"][key_of_sites]
            mistakes.check(
                len(entries) == len(sites), section, f"has {len(entries)} tiles for {len(sites)} sites"
            )
        for name, entry in entries.items():
            key, starting = f"{section}.{name}", section == "starting_tiles"
            tile = pieces.Tile(entry.get("bonus", 0), tuple(entry.get("spots", ())), entry.get("city", False))
            mistakes.check(
                not (starting and tile.city), key, "is a city, and cities belong in advanced_tiles"
            )
            mistakes.check(starting or entry, key, "is blank, which only a starting tile may be")
            for spot in tile.spots:
                mistakes.check(
                    spot in (*DANGERS, EITHER, *given["spot_vp"]), key, f"has a {spot} spot with no spot_vp"
                )
            if entry:
                tiles[name] = tile
    cities = sum(tile.city for tile in tiles.values())
    for name, rules in given["rules"].items():
        needed = _rule_set(rules).cities
        mistakes.check(
            cities >= needed, "advanced_tiles", f"has too few cities: the {name} rules end after {needed}"
        )
    return tiles


def _chart(given: Table, mistakes: Mistakes) -> pieces.Chart:
    before = len(mistakes)
    lettered = [*given["starting_sites"], *given["advanced_sites"], *given.get("buoys", [])]
    for place in lettered:
        mistakes.check(
            re.fullmatch("[A-Z]", place), "map", f"has a place {quoted(place)}: use one capital letter"
        )
    mistakes.check_distinct("map", lettered)
    in_grid = [place for row in given["grid"] for place in row if place]
    for place in in_grid:
        mistakes.check(place in (*lettered, HARBOR), "map.grid", f"has an unknown place, {quoted(place)}")
    mistakes.check_distinct("map.grid", in_grid)
    for place in (*lettered, HARBOR):
        mistakes.check(place in in_grid, "map.grid", f"leaves out {place}")
    routes = []
    for route in given["routes"]:
        one, _, other = route.partition("-")
        is_known = {one, other} <= {*in_grid, *lettered, HARBOR}
        if mistakes.check(is_known, "map.routes", f"has {quoted(route)}, which is not two known places"):
            mistakes.check(one != other, "map.routes", f"has {route}, which leads nowhere")
            routes.append((min(one, other), max(one, other)))
    mistakes.check_distinct("map.routes", ["-".join(route) for route in routes])
    chart = pieces.Chart(
        tuple(given["starting_sites"]),
        tuple(given["advanced_sites"]),
        tuple(given.get("buoys", [])),
        tuple(map(tuple, given["grid"])),
        tuple(routes),
    )
    if len(mistakes) == before:  # or a mistyped route would also be blamed for what it cuts off
        cut_off = [place for place in lettered if place not in chart.distance[HARBOR]]
        mistakes.check(not cut_off, "map.routes", f"leave {', '.join(cut_off)} unreachable from the harbor")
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
