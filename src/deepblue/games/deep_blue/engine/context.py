"""What a rule needs while it plays a move, besides the state."""

from deepblue.core.luck import Luck
from deepblue.games.deep_blue.engine.events import Event
from deepblue.games.deep_blue.engine.state import State


class MoveContext:
    """The luck of the move being played, and its events so far. A rule adds one with `emit`."""

    __slots__ = ("emit", "events", "luck")

    def __init__(self, luck: Luck) -> None:
        self.luck = luck
        self.events: list[Event] = []
        self.emit = self.events.append

    def top_card(self, state: State) -> str:
        """Turn up the top card of the deck."""
        return self.luck.top("card in the deck", state.components.deck, state.deck, "deck")

    def tile_at(self, state: State, site: str) -> str:
        """Turn up the face-down tile at a site."""
        sites, tiles = state.components.chart.advanced_sites, state.components.advanced_tiles
        return self.luck.uncover("face-down tile", tiles, "advanced-tiles", sites, site, state.turned_up)
