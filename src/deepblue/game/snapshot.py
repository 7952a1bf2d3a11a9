"""A position as plain data, for `replay --json`, the Python API, conditions and testers' bots."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from deepblue.core.english import who
from deepblue.core.piles import Pile, minus
from deepblue.core.rules import LazyTable, Seats, Shape
from deepblue.engine.collect import ending
from deepblue.engine.gems import DANGERS, EITHER, TREASURES
from deepblue.engine.pieces import CENTER, FACE_DOWN, TOKEN, Components
from deepblue.engine.state import UNSEEN, Boat, Phase, State, spots_held
from deepblue.engine.view import PublicPlayer, Secrets, View, view
from deepblue.game.notation import FORMS

COLORS = DANGERS + TREASURES


class _Table(NamedTuple):
    state: State  # read only for what is public; whatever is a player's own comes through a view
    viewers: Seats
    names: Sequence[str]
    player_keys: "Mapping[str, Callable[[_Player], Any]]"
    full: bool


class _Player(NamedTuple):
    known: View
    seat: int
    name: str
    public: PublicPlayer
    secrets: Secrets | None


_KEYS: dict[str, Callable[[_Table], Any]] = {
    "rules": lambda table: table.state.in_play.rules,
    "scenario": lambda table: table.state.in_play.scenario,
    "over": lambda table: table.state.phase is Phase.OVER,
    "winners": lambda table: _labels(ending(table.state).winners) if table.state.phase is Phase.OVER else [],
    "players": lambda table: _players(table),
    "market": lambda table: list(table.state.market),
    "deck": lambda table: len(table.state.deck),
    "bag": lambda table: _by_color(table.state.bag),
    "tiles": lambda table: dict(sorted(table.state.tiles.items())),
    "scattered": lambda table: dict(sorted(table.state.scattered.items())),
    "cities": lambda table: len(table.state.cities),
    "dive": lambda table: _dive(table),
}
_FULL_KEYS: dict[str, Callable[[_Table], Any]] = _KEYS | {
    "turn": lambda table: who(table.state.turn),
    "phase": lambda table: table.state.phase.value,
    "prices": lambda table: list(table.state.rules.prices[: len(table.state.market)]),
    "refresh_price": lambda table: table.state.rules.refresh,
    "supply": lambda table: _by_color(table.state.supply),
    "discarded": lambda table: list(table.state.discarded),
    "turned_up": lambda table: dict(table.state.turned_up),
    "sites": lambda table: _sites(view(table.state, ())),
}
_PLAYER_KEYS: dict[str, Callable[[_Player], Any]] = {
    "name": lambda player: player.name,
    "vp": lambda player: player.secrets and player.secrets.chest,
    "tokens": lambda player: player.public.tokens,
    "hand": lambda player: player.secrets and list(player.secrets.hand),
    "played": lambda player: list(player.public.played),
    "resting": lambda player: player.secrets and list(player.secrets.resting),
    "boats": lambda player: list(map(str, player.public.boats)),
}
_SIZE_KEYS: dict[str, Callable[[_Player], Any]] = {
    "hand_size": lambda player: player.public.hand_size,
    "resting_size": lambda player: player.public.resting_size,
}
_MEMORY_KEYS: dict[str, Callable[[_Player], Any]] = {
    "public_vp": lambda player: player.public.paid_out,
    "crew": lambda player: list(player.public.memory.crew),
    "known_hand": lambda player: list(player.known.known_cards(player.seat)[0]),
    "maybe_in_hand": lambda player: list(player.known.known_cards(player.seat)[1]),
}
_ALL_PLAYER_KEYS = _PLAYER_KEYS | _SIZE_KEYS | _MEMORY_KEYS


def as_json(state: State, names: Sequence[str], viewers: Seats, full: bool = False) -> dict[str, Any]:
    """Return the position as these seats know it. What they may not know is None."""
    sizes = _SIZE_KEYS if len(set(viewers)) < len(names) else {}
    table = _Table(state, viewers, names, _PLAYER_KEYS | sizes | (_MEMORY_KEYS if full else {}), full)
    data = LazyTable(_FULL_KEYS if full else _KEYS, table).as_dict()
    return data | {"players": [player.as_dict() for player in data["players"]]}


def position(state: State, names: Sequence[str]) -> LazyTable:
    return LazyTable(_FULL_KEYS, _Table(state, range(len(names)), names, _ALL_PLAYER_KEYS, True))


def shape(components: Components, seats: int) -> dict[str, Shape]:
    seat, card = tuple(_labels(range(seats))), tuple(components.cards)
    tile, spot = (*components.tiles, FACE_DOWN), (*COLORS, EITHER)
    sites = components.chart.starting_sites + components.chart.advanced_sites
    face: Shape = {"bonus": int, "city": bool, "spots": [spot], "free_spots": [spot]}
    player: Shape = {
        "name": str,
        "boats": [(*components.chart.places, *(str(Boat(site, kind)) for site in sites for kind in spot))],
        "crew": [(*card, UNSEEN)],
        **dict.fromkeys(("vp", "tokens", "hand_size", "resting_size", "public_vp"), int),
        **{pile: [card] for pile in ("hand", "played", "resting", "known_hand", "maybe_in_hand")},
    }
    places = components.chart.places
    legs = tuple(f"{boat}>{place}" for boat in "12" for place in places)
    small_words = ("with", "spot", "1", "2", "->", TOKEN, CENTER)
    return {
        "last_move": [(*seat, *FORMS, *small_words, *card, *tile, *spot, *places, *legs)],
        "rules": tuple(components.rule_sets),
        "scenario": tuple(components.scenarios),
        "over": bool,
        "winners": [seat],
        "players": [player],
        "turn": seat,
        "phase": tuple(phase.value for phase in Phase),
        "prices": [int],
        "scattered": dict.fromkeys(sites, COLORS),
        "sites": dict.fromkeys(sites, face),
        **dict.fromkeys(("deck", "cities", "refresh_price"), int),
        **{key: [card] for key in ("market", "discarded")},
        **{key: dict.fromkeys(COLORS, int) for key in ("bag", "supply")},
        **{key: dict.fromkeys(sites, tile) for key in ("tiles", "turned_up")},
        "dive": {
            "site": sites,
            "leader": seat,
            "gems": [COLORS],
            "divers": [seat],
            "tile": tile,
            "hazards": [DANGERS],
            "surfaced": [seat],
            "scored": [[seat + card]],
        },
    }


def _players(table: _Table) -> list[LazyTable]:
    known = view(table.state, table.viewers)
    return [
        LazyTable(table.player_keys, _Player(known, seat, name, known.players[seat], known.secrets.get(seat)))
        for seat, name in enumerate(table.names)
    ]


def _dive(table: _Table) -> dict[str, Any] | None:
    if not (dive := table.state.dive):
        return None
    data: dict[str, Any] = {
        "site": dive.site,
        "leader": who(dive.leader),
        "gems": list(dive.gems),
        "divers": _labels(dive.divers),
    }
    if table.full:
        data.update(
            tile=dive.tile,
            hazards=list(dive.hazards),
            surfaced=_labels(dive.surfaced),
            scored=[[who(seat), card] for seat, card in dive.scored],
        )
    return data


def _sites(known: View) -> dict[str, Any]:
    """Return the face of each face-up tile, and which of its spots no boat is on."""
    boats = tuple(boat for player in known.players for boat in player.boats)
    return {
        site: {
            "bonus": tile.bonus,
            "city": tile.city,
            "spots": list(tile.spots),
            "free_spots": list(minus(tuple(sorted(tile.spots)), spots_held(boats, site))),
        }
        for site in sorted(known.tiles)
        if (tile := known.tile(site))
    }


def _labels(seats: Seats) -> list[str]:
    return list(map(who, seats))


def _by_color(gems: Pile) -> dict[str, int]:
    return {gem: gems.count(gem) for gem in COLORS if gem in gems}
