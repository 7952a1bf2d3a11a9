"""One move as it happens: where its luck comes from, and where its events go."""

from functools import lru_cache

from deepblue.core.luck import Luck, shuffled
from deepblue.core.piles import Pile, minus
from deepblue.games.deep_blue.engine.events import Event
from deepblue.games.deep_blue.engine.state import State


class Moment:
    __slots__ = ("events", "luck", "tell")

    def __init__(self, luck: Luck) -> None:
        self.luck = luck
        self.events: list[Event] = []
        self.tell = self.events.append

    def top_card(self, state: State) -> str:
        """Cards that have left the deck were always the earliest copies in its seeded order."""
        left, top = list(state.deck), ""
        for card in reversed(_seeded(state.box.deck, self.luck.seed, "deck")):
            if card in left:
                left.remove(card)
                top = card
        return self.luck.bring("card in the deck", top, state.deck)

    def tile_at(self, state: State, site: str) -> str:
        """A tile that turned up away from its seeded site has swapped places with the one there."""
        sites, tiles = state.box.chart.advanced_sites, state.box.advanced_tiles
        layout = list(_seeded(tiles, self.luck.seed, "advanced-tiles"))
        for seen_at, seen in state.turned_up:
            here, there = sites.index(seen_at), layout.index(seen)
            layout[here], layout[there] = seen, layout[here]
        unseen = minus(tiles, [tile for _, tile in state.turned_up])
        return self.luck.bring("face-down tile", layout[sites.index(site)], unseen)


@lru_cache(maxsize=16)
def _seeded(pile: Pile, seed: int, stream: str) -> tuple[str, ...]:
    return tuple(shuffled(pile, seed, stream))
