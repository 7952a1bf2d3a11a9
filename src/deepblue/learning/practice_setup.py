"""The setting of a practice dive, as a record's starting position."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, cast

from deepblue.core.english import counted, one_of, who
from deepblue.core.errors import SetupError
from deepblue.core.fields import HeaderField
from deepblue.core.piles import Pile, minus, plus
from deepblue.games.deep_blue.engine.events import Event
from deepblue.games.deep_blue.engine.moves import Lead, Move
from deepblue.games.deep_blue.engine.pieces import CENTER, GEMS, HARBOR, Components
from deepblue.games.deep_blue.engine.scoring import is_met
from deepblue.games.deep_blue.engine.state import State
from deepblue.games.deep_blue.engine.view import View
from deepblue.records.header import seats_for
from deepblue.records.history import History
from deepblue.records.sets import Edition
from deepblue.table.options import Options
from deepblue.table.start import NewGame

DeepBlueHistory = History[Components, State, View, Move, Event]

NAMES = ("Ada", "Ben", "Cy", "Di", "Ed")
USUAL_EDITION = Edition("deep-blue").with_unseeded_defaults()


class Diver(NamedTuple):
    """Where one diver's boat is on the tile, and the cards in their hand."""

    spot: str = CENTER
    hand: Pile = ()


@dataclass(frozen=True)
class PracticeSetup:
    """All that can be chosen before a practice dive."""

    tile: str
    scenario: str
    divers: tuple[Diver, ...]  # the first one leads
    added: Pile = ()
    gems: tuple[str, ...] = ()  # the first draws
    seed: int | None = None
    edition: Edition = USUAL_EDITION

    @classmethod
    def usual(
        cls, tile: str | None = None, scenario: str | None = None, edition: Edition = USUAL_EDITION
    ) -> "PracticeSetup":
        """Return the default setup, in which a leader and a follower have different spots and cards."""
        components = cast(Components, edition.components)
        tile = one_of(
            "tile", tile or _usual_tile(components, city=bool(scenario)), components.tiles, SetupError
        )
        first, *others = components.tiles[tile].spots or (CENTER,)
        leader, follower = _usual_hands(components)
        divers = Diver(first, leader), Diver(others[-1] if others else CENTER, follower)
        return cls(tile, scenario or next(iter(components.scenarios)), divers, edition=edition)

    def history(self) -> DeepBlueHistory:
        """Return a game in which this dive has begun, and no gem has been drawn."""
        components = cast(Components, self.edition.components)
        if not 1 <= len(self.divers) <= len(NAMES):
            raise SetupError(f"A dive has 1 to {len(NAMES)} divers.")
        chart = components.chart
        site = chart.starting_sites[0] if self.tile in components.starting_tiles else chart.advanced_sites[0]
        seats = seats_for(NAMES[: max(2, len(self.divers))])
        fields = tuple(
            HeaderField(key, tuple(words)) for key, *words in self._position(components, site, len(seats))
        )
        # The set is always named, or a dive with no seed would change to the one for random games.
        game, custom_set, options = self.edition.with_defaults(components=components.id)
        shown = Options(open_hands=True, odds=True)
        new_game = NewGame(game, seats, options + fields, shown, self.seed, custom_set=custom_set)
        history = cast(DeepBlueHistory, new_game.history())
        bag = plus(components.bag, self.added)
        if lacking := minus(tuple(one_of("gem", gem, GEMS, SetupError) for gem in self.gems), bag):
            held = counted(bag.count(lacking[0]), f"{lacking[0]} gem")
            raise SetupError(f"The first draws cannot be those: the bag holds {held}.")
        history.play(Lead(0, site))
        return history

    def _position(self, components: Components, site: str, seats: int) -> Iterator[tuple[str, ...]]:
        """Yield the header lines that arrange the dive, each as its key and its words."""
        yield "scenario", self.scenario
        yield "first", "p1"
        if self.tile in components.starting_tiles:
            yield "tiles", self.tile, *minus(components.starting_tiles, [self.tile])
        else:
            yield "face-up", site, self.tile
        # The market must add no gems, and all other boats must be too far away to rush.
        deck = minus(components.deck, [card for diver in self.divers for card in diver.hand])
        rules = "standard" if "standard" in components.rule_sets else next(iter(components.rule_sets))
        slots = len(components.rule_sets[rules].prices)
        yield "rules", rules
        yield "market", *sorted(deck, key=lambda card: bool(components.cards[card].adds))[:slots]
        far = max(components.chart.buoys or (HARBOR,), key=components.chart.distance[site].__getitem__)
        if self.added:
            yield "added", *self.added
        for seat in range(seats):
            diver = self.divers[seat] if seat < len(self.divers) else None
            yield "boats", who(seat), f"{site}/{diver.spot}" if diver else far, far
            yield "hand", who(seat), *(diver.hand if diver else ())


def _usual_tile(components: Components, city: bool) -> str:
    """Return the set's last starting wreck, or its first Sunken City if `city`."""
    wrecks = [name for name in components.tiles if name in components.starting_tiles]
    if wrecks and not city:
        return wrecks[-1]
    return next(name for name, tile in components.tiles.items() if tile.city)


def _usual_hands(components: Components) -> tuple[Pile, Pile]:
    """Return the leader's hand and the follower's.

    The leader has a defense and a starting scoring card, and the follower the deck's easiest scoring card.
    """
    cards = components.cards
    defenses = [name for name, card in cards.items() if card.defends == "black" and not card.needs]
    scoring = [name for name, card in cards.items() if is_met(card, components.bag)]
    starting = [name for name in scoring if name in components.starting_crew]
    hired = sorted(
        (name for name in scoring if name in components.deck), key=lambda n: (cards[n].count, -cards[n].vp)
    )
    return (*defenses[:1], *starting[:1]), tuple(hired[:1])
