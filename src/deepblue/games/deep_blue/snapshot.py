"""A position as plain data, for `replay --json`, the Python API and testers' bots."""

from collections.abc import Sequence
from typing import Any

from deepblue.core.english import who
from deepblue.core.piles import Pile, minus
from deepblue.core.rules import Seats
from deepblue.games.deep_blue.engine.collect import ending
from deepblue.games.deep_blue.engine.pieces import DANGERS, TREASURES
from deepblue.games.deep_blue.engine.state import Phase, State, spots_held
from deepblue.games.deep_blue.engine.view import View, view


def as_json(state: State, names: Sequence[str], viewers: Seats, full: bool = False) -> dict[str, Any]:
    """Return the position as these seats know it. What they may not know is None."""
    known = view(state, viewers)
    position = _position(state, known, names)
    if full:
        _add_table(position, known)
    return position


def _position(state: State, known: View, names: Sequence[str]) -> dict[str, Any]:
    over, dive = known.phase is Phase.OVER, known.dive
    return {
        "rules": known.in_play.rules,
        "scenario": known.in_play.scenario,
        "over": over,
        "winners": list(map(who, ending(state).winners)) if over else [],
        "players": [_player(known, n, name) for n, name in enumerate(names)],
        "market": list(known.market),
        "deck": known.deck_size,
        "bag": _by_color(known.bag),
        "tiles": dict(sorted(known.tiles.items())),
        "scattered": dict(sorted(known.scattered.items())),
        "cities": len(known.cities),
        "dive": dive
        and {
            "site": dive.site,
            "leader": who(dive.leader),
            "gems": list(dive.gems),
            "divers": list(map(who, dive.divers)),
        },
    }


def _player(known: View, seat: int, name: str) -> dict[str, Any]:
    player, secrets = known.players[seat], known.secrets.get(seat)
    sizes = len(known.secrets) < len(known.players)
    return {
        "name": name,
        "vp": secrets and secrets.chest,
        "tokens": player.tokens,
        "hand": secrets and list(secrets.hand),
        "played": list(player.played),
        "resting": secrets and list(secrets.resting),
        "boats": list(map(str, player.boats)),
    } | ({"hand_size": player.hand_size, "resting_size": player.resting_size} if sizes else {})


def _add_table(position: dict[str, Any], known: View) -> None:
    """Add the rest of what a person at the table sees or could remember."""
    position.update(
        turn=who(known.turn),
        phase=known.phase.value,
        prices=list(known.rules.prices[: len(known.market)]),
        refresh_price=known.rules.refresh,
        supply=_by_color(known.supply),
        discarded=list(known.discarded),
        turned_up=dict(known.turned_up),
        sites=_sites(known),
    )
    for seat, player in enumerate(known.players):
        sure, maybe = known.known_cards(seat)
        position["players"][seat].update(
            public_vp=player.paid_out,
            crew=list(player.memory.crew),
            known_hand=list(sure),
            maybe_in_hand=list(maybe),
        )
    if dive := known.dive:
        position["dive"].update(
            tile=dive.tile,
            hazards=list(dive.hazards),
            surfaced=list(map(who, dive.surfaced)),
            scored=[[who(seat), card] for seat, card in dive.scored],
        )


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


def _by_color(gems: Pile) -> dict[str, int]:
    return {gem: gems.count(gem) for gem in DANGERS + TREASURES if gem in gems}
