"""One move as it happens: where its luck comes from, and where its events go."""

from deepblue.core.luck import Luck
from deepblue.games.deep_blue.engine.events import Event
from deepblue.games.deep_blue.engine.state import State


class MoveContext:
    __slots__ = ("emit", "events", "luck")

    def __init__(self, luck: Luck) -> None:
        self.luck = luck
        self.events: list[Event] = []
        self.emit = self.events.append

    def top_card(self, state: State) -> str:
        return self.luck.top("card in the deck", state.components.deck, state.deck, "deck")

    def tile_at(self, state: State, site: str) -> str:
        sites, tiles = state.components.chart.advanced_sites, state.components.advanced_tiles
        return self.luck.uncover("face-down tile", tiles, "advanced-tiles", sites, site, state.turned_up)
