"""One move as it happens: where its luck comes from, and where its events go."""

from deepblue.core.luck import Luck
from deepblue.games.deep_blue.engine.events import Event
from deepblue.games.deep_blue.engine.state import State


class Moment:
    __slots__ = ("events", "luck", "tell")

    def __init__(self, luck: Luck) -> None:
        self.luck = luck
        self.events: list[Event] = []
        self.tell = self.events.append

    def top_card(self, state: State) -> str:
        return self.luck.top("card in the deck", state.box.deck, state.deck, "deck")

    def tile_at(self, state: State, site: str) -> str:
        sites, tiles = state.box.chart.advanced_sites, state.box.advanced_tiles
        return self.luck.uncover("face-down tile", tiles, "advanced-tiles", sites, site, state.turned_up)
