"""Setting up: the tiles, the crews, the first player and the market."""

from collections.abc import Sequence

from deepblue.core.luck import Luck, pick, shuffled
from deepblue.core.piles import minus
from deepblue.games.deep_blue.engine.market import fill
from deepblue.games.deep_blue.engine.memory import Memory
from deepblue.games.deep_blue.engine.moment import Moment
from deepblue.games.deep_blue.engine.pieces import FACE_DOWN, Components
from deepblue.games.deep_blue.engine.state import Edition, Phase, Player, State


def first_player(seats: int, seed: int) -> int:
    return pick(range(seats), seed, "first")


def starting_tiles(box: Components, luck: Luck) -> tuple[str, ...]:
    for seeded in shuffled(box.starting_tiles, luck.seed, "starting-tiles"):
        luck.bring("starting tile left to place", seeded, minus(box.starting_tiles, luck.met))
    return luck.arrow()


def lay_out(box: Components, edition: Edition, seats: int, first: int, tiles: Sequence[str]) -> State:
    """Everything but the market, which is dealt once any starting position has taken its cards."""
    crew, chart = box.starting_crew, box.chart
    tokens = [box.starting_tokens[(seat - first) % seats] for seat in range(seats)]
    face_up = {
        site: tile for site, tile in zip(chart.starting_sites, tiles, strict=True) if tile in box.tiles
    }
    return State(
        box=box,
        edition=edition,
        players=tuple(Player(crew, Memory(crew, crew), count) for count in tokens),
        turn=first,
        phase=Phase.ACTION,
        anchoring=(),
        idle_turns=0,
        market=(),
        deck=box.deck,
        bag=box.bag,
        supply=box.supply,
        tiles=face_up | dict.fromkeys(chart.advanced_sites, FACE_DOWN),
        scattered={},
    )


def open_market(state: State, luck: Luck) -> State:
    state = fill(state, Moment(luck))
    luck.arrow()
    return state
