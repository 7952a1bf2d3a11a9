"""The setting of a practice dive, as a record's starting position."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from deepblue.core.english import counted, one_of, who
from deepblue.core.errors import SetupError
from deepblue.core.fields import Field
from deepblue.core.piles import Pile, minus, plus
from deepblue.games import box_of
from deepblue.games.deep_blue.engine.moves import Lead
from deepblue.games.deep_blue.engine.pieces import CENTER, GEMS, Components
from deepblue.records.header import seats_for
from deepblue.records.history import History
from deepblue.table.opening import Plan
from deepblue.table.options import Options

NAMES = ("Ada", "Ben", "Cy", "Di", "Ed")
USUAL_WRECK, USUAL_CITY = "schooner", "temple"


class Diver(NamedTuple):
    spot: str = CENTER
    hand: Pile = ()


@dataclass(frozen=True)
class Drill:
    tile: str
    scenario: str
    divers: tuple[Diver, ...]  # the first one leads
    added: Pile = ()
    gems: tuple[str, ...] = ()  # the first draws
    seed: int | None = None

    @classmethod
    def usual(cls, tile: str | None = None, scenario: str | None = None) -> "Drill":
        """A leader with a treasure spot and a card to defend; a follower with the reverse."""
        box: Components = box_of("deep-blue")
        tile = one_of("tile", tile or (USUAL_CITY if scenario else USUAL_WRECK), box.tiles, SetupError)
        spots = box.tiles[tile].spots
        divers = Diver(spots[0], ("harpooner", "swimmer")), Diver(spots[-1], ("jeweler",))
        return cls(tile, scenario or next(iter(box.scenarios)), divers)

    def history(self) -> History:
        """Up to the first draw."""
        box: Components = box_of("deep-blue")
        if not 1 <= len(self.divers) <= len(NAMES):
            raise SetupError(f"A dive has 1 to {len(NAMES)} divers.")
        site = (box.chart.starting_sites if self.tile in box.starting_tiles else box.chart.advanced_sites)[0]
        seats = seats_for(NAMES[: max(2, len(self.divers))])
        fields = tuple(Field(key, tuple(words)) for key, *words in self._position(box, site, len(seats)))
        history = Plan("deep-blue", seats, fields, Options(open_hands=True, odds=True), self.seed).history()
        bag = plus(box.bag, self.added)
        if lacking := minus(tuple(one_of("gem", gem, GEMS, SetupError) for gem in self.gems), bag):
            held = counted(bag.count(lacking[0]), f"{lacking[0]} gem")
            raise SetupError(f"The first draws cannot be those: the bag holds {held}.")
        history.play(Lead(0, site))
        return history

    def _position(self, box: Components, site: str, seats: int) -> Iterator[tuple[str, ...]]:
        yield "scenario", self.scenario
        yield "first", "p1"
        if self.tile in box.starting_tiles:
            yield "tiles", self.tile, *minus(box.starting_tiles, [self.tile])
        else:
            yield "face-up", site, self.tile
        # The market must add no gems, and all other boats must be too far away to rush.
        deck = minus(box.deck, [card for diver in self.divers for card in diver.hand])
        yield "market", *sorted(deck, key=lambda card: bool(box.cards[card].adds))[:4]
        far = max(box.chart.buoys, key=box.chart.distance[site].__getitem__)
        if self.added:
            yield "added", *self.added
        for seat in range(seats):
            diver = self.divers[seat] if seat < len(self.divers) else None
            yield "boats", who(seat), f"{site}/{diver.spot}" if diver else far, far
            yield "hand", who(seat), *(diver.hand if diver else ())
