"""Sailing: move the boats, turn up what they found, and anchor."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache

from deepblue.core.english import listed
from deepblue.core.errors import IllegalMove
from deepblue.core.piles import distinct, minus, replaced
from deepblue.games.deep_blue.engine.context import MoveContext
from deepblue.games.deep_blue.engine.events import Anchored, GemScattered, Sailed, TileTurnedUp
from deepblue.games.deep_blue.engine.moves import Anchor, Move, Sail
from deepblue.games.deep_blue.engine.pay import funds, pay
from deepblue.games.deep_blue.engine.pieces import CENTER, FACE_DOWN, Chart, Tile
from deepblue.games.deep_blue.engine.state import Boat, Boats, Phase, State


def sail_moves(state: State) -> Sequence[Move]:
    """List every sailing that the player to move can afford."""
    player = state.players[state.turn]
    first, second = player.boats
    propellers = funds(state.components, player.hand, player.tokens, "propellers")
    return (
        _sail_moves(state.components.chart, state.turn, first.place, second.place, propellers)
        if propellers
        else ()
    )


@lru_cache(maxsize=16384)
def _sail_moves(chart: Chart, seat: int, first: str, second: str, propellers: int) -> Sequence[Move]:
    moves: list[Move] = []
    _, costs = _destinations(chart, second)
    for one, spent in zip(*_destinations(chart, first), strict=True):
        if spent > propellers:
            break
        moves += _moves_with_first_boat_to(chart, seat, one, second)[
            : bisect_right(costs, propellers - spent)
        ]
    del moves[0]  # neither boat moves
    return moves


@lru_cache(maxsize=256)
def _destinations(chart: Chart, start: str) -> tuple[tuple[str | None, ...], tuple[int, ...]]:
    """Return where a boat could end, nearest first, and the cost of each. None is staying put."""
    _, *places = sorted(chart.places, key=chart.distance[start].__getitem__)
    return (None, *places), (0, *[chart.distance[start][place] for place in places])


@lru_cache(maxsize=4096)
def _moves_with_first_boat_to(chart: Chart, seat: int, one: str | None, second: str) -> tuple[Sail, ...]:
    """List the moves that take boat 1 to `one`. They are cached because many lists share them."""
    return tuple([_sail(seat, (one, two)) for two in _destinations(chart, second)[0]])


_sail = lru_cache(maxsize=4096)(Sail)


def sail_cost(chart: Chart, boats: Boats, to: Iterable[str | None]) -> int:
    """Return the propellers that a sailing takes: one for each route, by the shortest way."""
    return sum([chart.distance[boat.place][place] for boat, place in zip(boats, to, strict=True) if place])


def sail(state: State, move: Sail, context: MoveContext) -> State:
    """Pay for a sailing, move the boats, and turn up the face-down tiles where they end."""
    chart, boats = state.components.chart, state.players[move.seat].boats
    moved, after, price = _resolve_sail(chart, boats, move.to)
    player, payment = pay(state, move.payment, price, "propellers")
    context.emit(Sailed(move.seat, payment, move.to))
    for number in moved:
        if state.tiles.get(after[number].place) == FACE_DOWN:
            state = _turn_up(state, after[number].place, context)
    return _next_anchor(state.with_player(move.seat, player.with_boats(after)), moved)


def _resolve_sail(
    chart: Chart, boats: Boats, to: tuple[str | None, ...]
) -> tuple[tuple[int, ...], Boats, int]:
    """Return the numbers of the boats that move, where both boats end, and the price."""
    moved, after, price = [], list(boats), 0
    for number, place in enumerate(to):
        if place == boats[number].place:
            raise IllegalMove(f"Boat {number + 1} is already there. A boat that moves ends somewhere else.")
        if place:
            moved.append(number)
            after[number] = Boat(place)
            price += chart.distance[boats[number].place][place]
    if not moved:
        raise IllegalMove("At least one boat must move.")
    return tuple(moved), tuple(after), price


def _turn_up(state: State, site: str, context: MoveContext) -> State:
    tile = context.tile_at(state, site)
    context.emit(TileTurnedUp(site, tile))
    state = state._replace(tiles={**state.tiles, site: tile}, turned_up=(*state.turned_up, (site, tile)))
    return (
        _scatter(state, site, context)
        if state.scenario.scatter and state.components.tiles[tile].city
        else state
    )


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
