"""Setting up: the tiles, the crews, the first player and the market."""

from collections.abc import Sequence

from deepblue.core.luck import Luck, pick, shuffled
from deepblue.core.piles import minus
from deepblue.engine.events import MoveContext
from deepblue.engine.market import fill
from deepblue.engine.pieces import FACE_DOWN, Components
from deepblue.engine.state import Memory, Phase, Player, RulesInPlay, State


def first_player(seats: int, seed: int) -> int:
    """Return the seat that the seed chooses to start."""
    return pick(range(seats), seed, "first")


def starting_tiles(components: Components, luck: Luck) -> tuple[str, ...]:
    """Return the starting tiles in the order of their sites."""
    for seeded in shuffled(components.starting_tiles, luck.seed, "starting-tiles"):
        luck.reveal("starting tile left to place", seeded, minus(components.starting_tiles, luck.revealed))
    return luck.finish()


def initial_state(
    components: Components, in_play: RulesInPlay, seats: int, first: int, tiles: Sequence[str]
) -> State:
    """Return the state before the first turn, with an empty market.

    The market is dealt later, once any starting position has taken its cards out of the deck.
    """
    crew, chart = components.starting_crew, components.chart
    tokens = [components.starting_tokens[(seat - first) % seats] for seat in range(seats)]
    face_up = {
        site: tile for site, tile in zip(chart.starting_sites, tiles, strict=True) if tile in components.tiles
    }
    return State(
        components=components,
        in_play=in_play,
        players=tuple(Player(crew, Memory(crew, crew), count) for count in tokens),
        turn=first,
        phase=Phase.ACTION,
        anchoring=(),
        idle_turns=0,
        market=(),
        deck=components.deck,
        bag=components.bag,
        supply=components.supply,
        tiles=face_up | dict.fromkeys(chart.advanced_sites, FACE_DOWN),
        scattered={},
    )


def open_market(state: State, luck: Luck) -> State:
    """Deal the first market."""
    state = fill(state, MoveContext(luck))
    luck.finish()
    return state
