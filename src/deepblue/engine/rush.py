"""The start of a dive: the leader rings the bell, and nearby boats may rush in."""

from deepblue.core.english import counted, who
from deepblue.core.errors import IllegalMove
from deepblue.core.piles import distinct, replaced
from deepblue.engine.events import DiveBegan, MoveContext, Rushed
from deepblue.engine.moves import Lead, Move, Rush, Stay
from deepblue.engine.pieces import ORDINARY, Chart, Scenario, Tile
from deepblue.engine.state import Boat, Boats, Dive, Phase, State


def scenario_at(tile: Tile, scenario: Scenario) -> Scenario:
    """Return the scenario for a dive at this tile. The Captain's Log applies at Sunken Cities only."""
    return scenario if tile.city else ORDINARY


def in_reach(chart: Chart, boats: Boats, site: str, scenario: Scenario) -> tuple[int, ...]:
    """Return the numbers of the boats that are near enough to rush to a site."""
    away = chart.distance[site]
    return tuple([number for number, boat in enumerate(boats) if 0 < away[boat.place] <= scenario.rush_reach])


def dive_moves(state: State) -> list[Move]:
    """List the dives that the player to move can lead."""
    sites = [boat.place for boat in state.players[state.turn].boats if boat.place in state.tiles]
    return [Lead(state.turn, site) for site in distinct(sites)] if sites else []


def lead(state: State, move: Lead, context: MoveContext) -> State:
    """Start a dive, and offer the rush to each player with a boat in reach."""
    site, components = move.site, state.components
    if all(boat.place != site for boat in state.players[move.seat].boats):
        raise IllegalMove(f"{who(move.seat)} has no boat at {site}.")
    if site not in state.tiles:
        raise IllegalMove("There is no wreck here. Sail a boat to a tile, and dive on a later turn.")
    scenario = scenario_at(components.tiles[state.tiles[site]], state.scenario)
    scattered = dict(state.scattered)
    gems = (scattered.pop(site),) if site in scattered else ()
    divers, bonus_on_bust = _on_site(state, site), state.rules.bonus_on_bust
    dive = Dive(site, state.tiles[site], move.seat, scenario, gems, divers, bonus_on_bust=bonus_on_bust)
    context.emit(DiveBegan(dive))
    near = [
        seat
        for seat in state.clockwise()
        if in_reach(components.chart, state.players[seat].boats, site, scenario)
    ]
    return _offer_rush(state._replace(scattered=scattered), dive, tuple(near))


def rush_moves(chart: Chart, dive: Dive, seat: int, boats: Boats) -> list[Move]:
    """List a player's answers to a dive nearby: stay, or rush either boat or both."""
    near = in_reach(chart, boats, dive.site, dive.scenario)
    choices = distinct([*[(number,) for number in near], near])
    return [Stay(seat), *[Rush(seat, numbers) for numbers in choices]]


def rush(state: State, dive: Dive, move: Rush, context: MoveContext) -> State:
    """Move boats to the center of the dive site, for free."""
    player = state.players[move.seat]
    boats = player.boats
    for number in move.boats:
        if number not in in_reach(state.components.chart, player.boats, dive.site, dive.scenario):
            away = counted(state.components.chart.distance[dive.site][boats[number].place], "route")
            raise IllegalMove(f"Boat {number + 1} cannot rush: it is {away} from {dive.site}.")
        boats = replaced(boats, number, Boat(dive.site))
    context.emit(Rushed(move.seat, tuple([player.boats[number] for number in move.boats])))
    state = state.with_player(move.seat, player.with_boats(boats))
    return _offer_rush(state, dive._replace(divers=_on_site(state, dive.site)), state.waiting[1:])


def stay(state: State, dive: Dive, move: Stay, context: MoveContext) -> State:
    """Decline to rush."""
    context.emit(Rushed(move.seat, ()))
    return _offer_rush(state, dive, state.waiting[1:])


def _on_site(state: State, site: str) -> tuple[int, ...]:
    """Return the seats with a boat at this site. None of them can sit the dive out."""
    players = state.players
    return tuple([seat for seat in state.clockwise() if site in [boat.place for boat in players[seat].boats]])


def _offer_rush(state: State, dive: Dive, seats: tuple[int, ...]) -> State:
    """Wait for these seats to rush or stay, or start the drawing if there are none."""
    return state.with_dive(dive, Phase.RUSH if seats else Phase.DRAW, seats)
