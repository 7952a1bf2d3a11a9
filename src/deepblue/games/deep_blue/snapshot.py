"""A position as plain data, for `replay --json`, the Python API and testers' bots."""

from collections.abc import Sequence
from typing import Any

from deepblue.core.english import who
from deepblue.core.rules import Seats
from deepblue.games.deep_blue.engine.collect import ending
from deepblue.games.deep_blue.engine.pieces import DANGERS, TREASURES
from deepblue.games.deep_blue.engine.state import Phase, State
from deepblue.games.deep_blue.engine.view import View, view


def as_json(state: State, names: Sequence[str], viewers: Seats) -> dict[str, Any]:
    """Return the position as these seats know it. What they may not know is None."""
    known = view(state, viewers)
    over, dive = known.phase is Phase.OVER, known.dive
    return {
        "rules": known.in_play.rules,
        "scenario": known.in_play.scenario,
        "over": over,
        "winners": list(map(who, ending(state).winners)) if over else [],
        "players": [_player(known, n, name, sizes=len(viewers) < len(names)) for n, name in enumerate(names)],
        "market": list(known.market),
        "deck": known.deck_size,
        "bag": {gem: known.bag.count(gem) for gem in DANGERS + TREASURES if gem in known.bag},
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


def _player(known: View, seat: int, name: str, sizes: bool) -> dict[str, Any]:
    player, secrets = known.players[seat], known.secrets.get(seat)
    return {
        "name": name,
        "vp": secrets and secrets.chest,
        "tokens": player.tokens,
        "hand": secrets and list(secrets.hand),
        "played": list(player.played),
        "resting": secrets and list(secrets.resting),
        "boats": list(map(str, player.boats)),
    } | ({"hand_size": player.hand_size, "resting_size": player.resting_size} if sizes else {})
