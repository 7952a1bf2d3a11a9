"""The end of a dive, and of the game."""

from collections.abc import Sequence

from deepblue.core.errors import IllegalMove
from deepblue.core.piles import plus
from deepblue.engine.dive import off_spots
from deepblue.engine.events import DiveEnded, GameEnded, MoveContext
from deepblue.engine.moves import Stop
from deepblue.engine.scoring import payout
from deepblue.engine.state import Dive, Phase, Player, State
from deepblue.engine.view import PublicPlayer, View


def can_stop(state: State, dive: Dive) -> bool:
    """Return whether the leader may stop, which takes one draw first unless the bag is empty."""
    return bool(dive.drawn or not state.bag)


def stop(state: State, dive: Dive, move: Stop, context: MoveContext) -> State:
    """End the dive and pay everyone who took part. The last Sunken City also ends the game."""
    if not can_stop(state, dive):
        raise IllegalMove("The leader must draw at least once.")
    players = list(state.players)
    took_part = [seat for seat in state.clockwise() if seat in dive.divers + dive.surfaced]
    payouts = [payout(state.components, dive, seat, players[seat].boats) for seat in took_part]
    context.emit(DiveEnded(dive, tuple(payouts)))
    for paid in payouts:
        players[paid.seat] = players[paid.seat]._replace(chest=players[paid.seat].chest + paid.total)
    is_last = ends_the_game(state, dive.tile)
    state = clear_dive(state._replace(players=tuple(players)), dive)
    if not is_last:
        return state
    context.emit(ending(state))
    return state._replace(phase=Phase.OVER)


def clear_dive(state: State, dive: Dive) -> State:
    """Put the gems back in the bag, take the tile off the chart, and pass the turn."""
    state = state.next_turn()
    return state._replace(
        players=tuple([player.with_boats(off_spots(player.boats, dive.site)) for player in state.players]),
        bag=plus(state.bag, dive.gems),
        tiles={site: tile for site, tile in state.tiles.items() if site != dive.site},
        cities=(*state.cities, dive.tile) if state.components.tiles[dive.tile].city else state.cities,
        dives=state.dives + 1,
        dive=None,
    )


def cities_found(view: View) -> int:
    """Return how many Sunken Cities have been turned up, whether dived or not."""
    return len(view.cities) + sum(1 for place in view.tiles if (tile := view.tile(place)) and tile.city)


def cities_left(known: State | View) -> int:
    """Return how many more dives at Sunken Cities end the game."""
    return known.rules.cities - len(known.cities)


def ends_the_game(known: State | View, tile: str) -> bool:
    """Return whether a dive at this tile is the last of the game."""
    return known.components.tiles[tile].city and cities_left(known) <= 1


def merit(player: Player | PublicPlayer, chest: int) -> tuple[int, int]:
    """Return what ranks a player who ends with this chest: the most VP, and then the most crew."""
    return chest, len(player.memory.crew)


def winners(known: State | View, chests: Sequence[int]) -> tuple[int, ...]:
    """Return the seats that win with these chests. All who have the best merit share the win."""
    merits = list(map(merit, known.players, chests))
    best = max(merits)
    return tuple([seat for seat, own in enumerate(merits) if own == best])


def ending(state: State) -> GameEnded:
    """Return the final scores and the winners."""
    chests = tuple(player.chest for player in state.players)
    crew_sizes = tuple(len(player.hand + player.resting) for player in state.players)
    return GameEnded(chests, crew_sizes, winners(state, chests))
