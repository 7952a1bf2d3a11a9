"""The practice dive: its setting as a starting position, and stepping through it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from deepblue.analysis.analysis import Analysis
from deepblue.analysis.explain import scenario_note
from deepblue.core.english import counted, one_of, who
from deepblue.core.errors import IllegalMove, SetupError
from deepblue.core.luck import Luck
from deepblue.core.piles import Pile, minus
from deepblue.core.rules import HeaderField
from deepblue.engine.dive import can_draw, draw_size
from deepblue.engine.gems import GEMS
from deepblue.engine.moves import Defend, Draw, Lead, Move, Score, Surface
from deepblue.engine.pieces import CENTER, HARBOR, Components
from deepblue.engine.state import Dive, Phase
from deepblue.records.history import History
from deepblue.records.seats import seats_for
from deepblue.records.sets import Edition
from deepblue.shell.options import Options
from deepblue.shell.start import NewGame

NAMES = ("Ada", "Ben", "Cy", "Di", "Ed")
BOATS = 2
USUAL_EDITION = Edition("deep-blue")


class DiverSetup(NamedTuple):
    """Where one diver's boats are on the tile, and the cards in their hand."""

    spots: tuple[str, ...] = (CENTER,)  # one for each boat that is there
    hand: Pile = ()

    @classmethod
    def from_words(cls, words: Sequence[str]) -> "DiverSetup":
        """Read a spot, or two joined by a plus sign, and then any cards."""
        spots, *hand = words or [CENTER]
        return cls(tuple(spots.split("+")), tuple(hand))


@dataclass(frozen=True)
class PracticeSetup:
    """All that can be chosen before a practice dive."""

    tile: str
    scenario: str | None  # None leaves it to the set
    divers: tuple[DiverSetup, ...]  # the first one leads
    added: Pile = ()
    drawn: tuple[str, ...] = ()  # the gems already on the board, in order
    gems: tuple[str, ...] = ()  # the next draws
    seed: int | None = None
    edition: Edition = USUAL_EDITION

    @classmethod
    def usual(
        cls, tile: str | None = None, scenario: str | None = None, edition: Edition = USUAL_EDITION
    ) -> "PracticeSetup":
        """Return the default setup, in which a leader and a follower have different spots and cards."""
        components = edition.components
        tile = one_of(
            "tile", tile or _usual_tile(components, city=bool(scenario)), components.tiles, SetupError
        )
        first, *others = components.tiles[tile].spots or (CENTER,)
        leader, follower = _usual_hands(components)
        divers = DiverSetup((first,), leader), DiverSetup((others[-1] if others else CENTER,), follower)
        return cls(tile, scenario, divers, edition=edition)

    def history(self) -> History:
        """Return a game in which this dive has begun, and has got as far as the gems already drawn."""
        components = self.edition.components
        if not 1 <= len(self.divers) <= len(NAMES):
            raise SetupError(f"A dive has 1 to {len(NAMES)} divers.")
        if any(len(diver.spots) > BOATS for diver in self.divers):
            raise SetupError("A diver has two boats, and so two spots at most.")
        chart = components.chart
        site = chart.starting_sites[0] if self.tile in components.starting_tiles else chart.advanced_sites[0]
        new_game = self._new_game(components, site)
        history, drawn = new_game.history(), self.drawn
        bag = history.state.bag
        named = tuple(one_of("gem", gem, GEMS, SetupError) for gem in (*drawn, *self.gems))
        if lacking := minus(named, bag):
            held = counted(bag.count(lacking[0]), f"{lacking[0]} gem")
            raise SetupError(f"The first draws cannot be those: the bag holds {held}.")
        if history.state.scenario.scatter and (spare := minus(bag, self.gems)):
            seed = history.header.seed
            gem = drawn[0] if drawn else Luck(seed).draw("gem in the bag", spare, f"scatter/{site}")
            fields = (*new_game.fields, HeaderField("scattered", (site, gem)))
            history = replace(new_game, fields=fields, seed=seed).history()
            drawn = drawn[1:]
        history.play(Lead(0, site))
        _play_draws(history, drawn)
        return history

    def _new_game(self, components: Components, site: str) -> NewGame:
        seats = seats_for(NAMES[: max(2, len(self.divers))])
        fields = tuple(
            HeaderField(key, tuple(words)) for key, *words in self._position(components, site, len(seats))
        )
        game, custom_set, options = self.edition
        shown = Options(open_hands=True, odds=True)
        return NewGame(game, seats, options + fields, shown, self.seed, custom_set=custom_set)

    def _position(self, components: Components, site: str, seats: int) -> Iterator[tuple[str, ...]]:
        """Yield the header lines that arrange the dive, each as its key and its words."""
        yield "scenario", self.scenario or next(iter(components.scenarios))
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
        yield "market", *sorted(deck, key=lambda card: bool(components.cards[card].added_gem))[:slots]
        far = max(components.chart.buoys or (HARBOR,), key=components.chart.distance[site].__getitem__)
        if self.added:
            yield "added", *self.added
        for seat in range(seats):
            diver = self.divers[seat] if seat < len(self.divers) else None
            here = [f"{site}/{spot}" for spot in diver.spots] if diver else []
            yield "boats", who(seat), *[*here, far, far][:BOATS]
            yield "hand", who(seat), *(diver.hand if diver else ())


def _play_draws(history: History, gems: Sequence[str]) -> None:
    """Draw these gems. The divers deal with each draw but the last, which is left for the user."""
    while gems:
        _defend_and_score(history)
        dive, bag = history.state.dive, history.state.bag
        assert dive
        if not can_draw(dive, bag):
            raise SetupError(
                f"{NAMES[0]} had to surface before the {gems[0]} gem could be drawn. "
                "Give each diver the cards and spots that they began the dive with."
            )
        count = draw_size(dive, bag)
        if len(gems) < count:
            raise SetupError(f"This scenario draws {count} gems at a time, so the last draw is incomplete.")
        history.play(Draw(dive.leader), gems[:count])
        gems = gems[count:]


def _defend_and_score(history: History) -> None:
    """Have every diver defend if they can, with a card before a spot, and play the cards that score."""
    while history.state.phase is Phase.HAZARD:
        answers = history.legal(history.state.waiting[:1])
        history.play(next(move for move in answers if isinstance(move, Defend | Surface)))
    while scores := [move for move in history.legal(history.seats) if isinstance(move, Score)]:
        history.play(scores[0])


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
    defenses = [
        n for n, card in cards.items() if card.defense and card.defense.covers("black") and not card.scoring
    ]
    scoring = {
        name: (card.scoring.need.count, -card.least_vp)
        for name, card in cards.items()
        if card.scoring and card.scoring.is_met(components.bag)
    }
    starting = [name for name in scoring if name in components.starting_crew]
    hired = sorted((name for name in scoring if name in components.deck), key=lambda name: scoring[name])
    return (*defenses[:1], *starting[:1]), tuple(hired[:1])


class Practice(Analysis):
    """The analysis board, opened on one dive whose first draws may be fixed."""

    first_move = 1

    def __init__(self, setup: PracticeSetup) -> None:
        history = setup.history()
        super().__init__(history, len(history.steps), seed=history.header.seed)
        self.setup, self.table.options = setup, Options.of(history)
        self._fixed_board = history.state.dive.gems + setup.gems

    @property
    def finished(self) -> bool:
        return self.history.state.dive is None

    def play(self, *moves: Move) -> None:
        for move in moves:
            self.play_with(move, self._fixed_gems() if isinstance(move, Draw) else ())

    def play_with(self, move: Move, luck: Sequence[str]) -> None:
        if self.finished:
            raise IllegalMove("The dive is over. Step back, or start another.")
        super().play_with(move, luck)

    def _fixed_gems(self) -> Sequence[str]:
        """Return the gems that the setup fixes for the next draw, unless the dive has strayed from them."""
        dive: Dive | None = self.history.state.dive
        fixed: Sequence[str] = self._fixed_board
        if dive is None or dive.gems != fixed[: len(dive.gems)]:
            return ()
        return fixed[len(dive.gems) :][: dive.scenario.gems_per_draw]

    def explanation(self) -> list[str]:
        note = scenario_note(self.history.components, self.setup.tile, self.setup.scenario)
        is_opening = len(self.history.steps) == len(self.game.steps)
        return [*([note] if note and is_opening else []), *super().explanation()]
