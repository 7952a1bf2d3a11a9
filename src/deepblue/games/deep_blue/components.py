"""A component file, checked and turned into the engine's pieces."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, cast

from deepblue.core.english import quoted
from deepblue.core.piles import pile_of
from deepblue.files.toml import is_released, load, require, require_distinct
from deepblue.games.deep_blue.engine import pieces
from deepblue.games.deep_blue.engine.pieces import CITIES_TO_END, DANGERS, EITHER, GEMS, HARBOR

if TYPE_CHECKING:
    from deepblue.games.deep_blue.schema import Map, Set

MAX_GEMS, MAX_DECK = 60, 100
RESERVED = (*GEMS, EITHER, HARBOR, pieces.CENTER, pieces.TOKEN, "tokens", "with", "spot", "random")


@lru_cache(maxsize=8)
def load_components(text: str) -> pieces.Components:
    table = load(text, "deep-blue")
    if not is_released(text):
        from deepblue.games.deep_blue.schema import check_shape

        check_shape(table)
    given = cast("Set", table)
    _check_names(given)
    bag, supply = pile_of(dict(given["bag"].items())), pile_of(dict(given.get("supply", {}).items()))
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
        gem_vp=dict(given["gem_vp"].items()),
        spot_vp=dict(given["spot_vp"].items()),
        starting_tokens=tuple(given["starting_tokens"]),
        rule_sets={
            n: pieces.RuleSet(tuple(r["prices"]), r["refresh"], r["rest"]) for n, r in given["rules"].items()
        },
        chart=_chart(given["map"]),
        starting_tiles=tuple(sorted(given["starting_tiles"])),
        advanced_tiles=tuple(sorted(given["advanced_tiles"])),
        tiles=_tiles(given),
        starting_crew=tuple(sorted(given["starting_crew"])),
        deck=deck,
        cards=_cards(given),
        scenarios={name: pieces.Scenario(**_as_arguments(face)) for name, face in given["scenarios"].items()},
    )


def _as_arguments(face: Mapping[str, object]) -> dict[str, Any]:
    return {key: value for key, value in face.items() if key != "copies"}


def _check_names(given: "Set") -> None:
    for section in ("starting_tiles", "advanced_tiles", "starting_crew", "crew", "scenarios"):
        for name in given[section]:
            require(name not in RESERVED, f"{section}.{name}", "clashes with a word of the move notation")
    require_distinct("advanced_tiles", [*given["starting_tiles"], *given["advanced_tiles"]])
    require_distinct("crew", [*given["starting_crew"], *given["crew"]])


def _cards(given: "Set") -> dict[str, pieces.Card]:
    require(
        any(card.get("propellers") for card in given["starting_crew"].values()),
        "starting_crew",
        "has no card with propellers, so there is no way to sail",
    )
    cards = {}
    for section, faces in (("starting_crew", given["starting_crew"]), ("crew", given["crew"])):
        for name, face in faces.items():
            scoring = [bool(part) for part in map(face.get, ("needs", "count", "vp"))]
            require(
                all(scoring) or not any(scoring), f"{section}.{name}", "takes needs, count and vp together"
            )
            cards[name] = pieces.Card(**_as_arguments(face))
    return cards


def _tiles(given: "Set") -> dict[str, pieces.Tile]:
    tiles = {}
    for section, faces, sites in (
        ("starting_tiles", given["starting_tiles"], given["map"]["starting_sites"]),
        ("advanced_tiles", given["advanced_tiles"], given["map"]["advanced_sites"]),
    ):
        require(len(faces) == len(sites), section, f"has {len(faces)} tiles for {len(sites)} sites")
        for name, face in faces.items():
            key, starting = f"{section}.{name}", section == "starting_tiles"
            tile = pieces.Tile(face.get("bonus", 0), tuple(face.get("spots", ())), face.get("city", False))
            require(not (starting and tile.city), key, "is a city, and cities belong in advanced_tiles")
            require(starting or face, key, "is blank, which only a starting tile may be")
            for spot in tile.spots:
                require(
                    spot in (*DANGERS, EITHER, *given["spot_vp"]), key, f"has a {spot} spot with no spot_vp"
                )
            if face:
                tiles[name] = tile
    cities = sum(tile.city for tile in tiles.values())
    require(cities >= CITIES_TO_END, "advanced_tiles", f"has too few cities: the end takes {CITIES_TO_END}")
    return tiles


def _chart(given: "Map") -> pieces.Chart:
    lettered = [*given["starting_sites"], *given["advanced_sites"], *given.get("buoys", [])]
    for place in lettered:
        require(re.fullmatch("[A-Z]", place), "map", f"has a place {quoted(place)}: use one capital letter")
    require_distinct("map", lettered)
    cells = [(place, (x, y)) for y, row in enumerate(given["grid"]) for x, place in enumerate(row) if place]
    for place, _ in cells:
        require(place in (*lettered, HARBOR), "map.grid", f"has an unknown place, {quoted(place)}")
    require_distinct("map.grid", [place for place, _ in cells])
    at = dict(cells)
    for place in (*lettered, HARBOR):
        require(place in at, "map.grid", f"leaves out {place}")
    routes = []
    for route in given["routes"]:
        one, _, other = route.partition("-")
        require(
            one in at and other in at, "map.routes", f"has {quoted(route)}, which is not two known places"
        )
        apart = max(abs(a - b) for a, b in zip(at[one], at[other], strict=True))
        require(apart == 1, "map.routes", f"cannot draw {route}: its ends must be neighbors in the grid")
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
