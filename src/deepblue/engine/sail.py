"""Sailing: move the boats, turn up what they found, and anchor."""

from collections.abc import Iterable

from deepblue.core.english import listed
from deepblue.core.errors import IllegalMove
from deepblue.core.piles import distinct, minus, replaced
from deepblue.engine.events import Anchored, GemScattered, MoveContext, Sailed, TileTurnedUp
from deepblue.engine.moves import Anchor, Move, Sail
from deepblue.engine.pay import pay
from deepblue.engine.pieces import CENTER, FACE_DOWN, Chart, Tile
from deepblue.engine.state import Boat, Boats, Phase, State


def sail_cost(chart: Chart, boats: Boats, to: Iterable[str | None]) -> int:
    """Return the propellers that a sailing takes: one for each route, by the shortest way."""
    return sum([chart.distance[boat.place][place] for boat, place in zip(boats, to, strict=True) if place])


def sail(state: State, move: Sail, context: MoveContext) -> State:
    """Pay for a sailing, move the boats, and turn up the face-down tiles where they end."""
    boats = state.players[move.seat].boats
    moved = {number: place for number, place in enumerate(move.to) if place}
    if not moved:
        raise IllegalMove("At least one boat must move.")
    price = sail_cost(state.components.chart, boats, move.to)
    for number, place in moved.items():
        if place == boats[number].place:
            raise IllegalMove(f"Boat {number + 1} is already there. A boat that moves ends somewhere else.")
        boats = replaced(boats, number, Boat(place))
    player, payment = pay(state, move.payment, price, "propellers")
    context.emit(Sailed(move.seat, payment, move.to))
    for place in moved.values():
        if state.tiles.get(place) == FACE_DOWN:
            state = _turn_up(state, place, context)
    return _next_anchor(state.with_player(move.seat, player.with_boats(boats)), tuple(moved))


def _turn_up(state: State, site: str, context: MoveContext) -> State:
    tile = context.tile_at(state, site)
    context.emit(TileTurnedUp(site, tile))
    state = state._replace(tiles={**state.tiles, site: tile}, turned_up=(*state.turned_up, (site, tile)))
    if state.scenario.scatter and state.components.tiles[tile].city:
        return _scatter(state, site, context)
    return state


def _scatter(state: State, city: str, context: MoveContext) -> State:
    """Put a gem on the city, and then on each neighboring tile that has none."""
    for site in (city, *state.components.chart.neighbors[city]):
        if site in state.tiles and site not in state.scattered and state.bag:
            gem = context.luck.draw("gem in the bag", state.bag, f"scatter/{site}")
            context.emit(GemScattered(site, gem))
            state = state._replace(bag=minus(state.bag, [gem]), scattered={**state.scattered, site: gem})
    return state


def free_spots(tile: Tile, site: str, fleets: Iterable[Boats]) -> tuple[str, ...]:
    """Return the spots of a tile that no boat is on."""
    return minus(tile.spots, [boat.spot for boats in fleets for boat in boats if boat.place == site])


def _spots_for(state: State, number: int) -> tuple[str, ...]:
    site = state.players[state.turn].boats[number].place
    if site not in state.tiles:
        return ()
    return free_spots(
        state.components.tiles[state.tiles[site]], site, [player.boats for player in state.players]
    )


def _next_anchor(state: State, boats: tuple[int, ...]) -> State:
    """Wait for the next boat that has a free spot to choose, or end the turn if none has."""
    while boats and not _spots_for(state, boats[0]):
        boats = boats[1:]
    return state._replace(anchoring=boats, phase=Phase.ANCHOR) if boats else state.next_turn()


def anchor_moves(state: State) -> list[Move]:
    """List where the next boat can anchor: each free spot, and the center."""
    return [Anchor(state.turn, spot) for spot in (*distinct(_spots_for(state, state.anchoring[0])), CENTER)]


def anchor(state: State, move: Anchor, context: MoveContext) -> State:
    """Put a boat that has just arrived on a spot, or in the center."""
    player, number = state.players[move.seat], state.anchoring[0]
    boat = Boat(player.boats[number].place, move.spot)
    if move.spot not in (free := (*_spots_for(state, number), CENTER)):
        raise IllegalMove(
            f"{boat.place} has no free {move.spot} spot. Choose {listed(distinct(free), 'or')}."
        )
    context.emit(Anchored(move.seat, boat))
    state = state.with_player(move.seat, player.with_boats(replaced(player.boats, number, boat)))
    return _next_anchor(state, state.anchoring[1:])
