"""The end of a dive, and of the game."""

from deepblue.core.errors import IllegalMove
from deepblue.core.piles import plus
from deepblue.games.deep_blue.engine.dive import off_spots
from deepblue.games.deep_blue.engine.events import DiveEnded, GameEnded
from deepblue.games.deep_blue.engine.moment import Moment
from deepblue.games.deep_blue.engine.moves import Stop
from deepblue.games.deep_blue.engine.pieces import CITIES_TO_END
from deepblue.games.deep_blue.engine.scoring import payout
from deepblue.games.deep_blue.engine.state import Dive, Phase, State


def can_stop(state: State, dive: Dive) -> bool:
    return bool(dive.drawn or not state.bag)


def stop(state: State, dive: Dive, move: Stop, now: Moment) -> State:
    if not can_stop(state, dive):
        raise IllegalMove("The leader must draw at least once.")
    players = list(state.players)
    took_part = [seat for seat in state.clockwise() if seat in dive.divers + dive.surfaced]
    payouts = [payout(state.box, dive, seat, players[seat].boats) for seat in took_part]
    now.tell(DiveEnded(dive, tuple(payouts)))
    for paid in payouts:
        player = players[paid.seat]
        boats = off_spots(player.boats, dive.site)
        players[paid.seat] = player._replace(chest=player.chest + paid.total, boats=boats)
    state = state._replace(
        players=tuple(players),
        bag=plus(state.bag, dive.gems),
        tiles={site: tile for site, tile in state.tiles.items() if site != dive.site},
        cities=(*state.cities, dive.tile) if state.box.tiles[dive.tile].city else state.cities,
        dives=state.dives + 1,
        dive=None,
    ).next_turn()
    if len(state.cities) < CITIES_TO_END:
        return state
    now.tell(ending(state))
    return state._replace(phase=Phase.OVER)


def ending(state: State) -> GameEnded:
    """The most VP wins; then the most crew; then the win is shared."""
    chests = tuple(player.chest for player in state.players)
    crews = tuple(len(player.hand + player.resting) for player in state.players)
    ranks = list(zip(chests, crews, strict=True))
    return GameEnded(chests, crews, tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks)))
