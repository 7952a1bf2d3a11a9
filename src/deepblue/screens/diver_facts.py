"""What the table knows of the divers: what they hold, and what has just happened to them."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from deepblue.core.english import listed, titled, upper_first
from deepblue.engine.cards import Need
from deepblue.engine.events import Defended, DiveBegan, DiveEnded, GemDrawn, Scored, Surfaced
from deepblue.engine.gems import DANGERS, TREASURES
from deepblue.engine.scoring import gem_value, is_met
from deepblue.engine.state import Dive, spots_held
from deepblue.engine.words import spot_name
from deepblue.game.hot_seat import could_defend_against
from deepblue.screens.glyphs import GEM, KnownCard, defenses_brought, first_that_fits, known_cards
from deepblue.screens.scene import RenderInput

Deed = TypeVar("Deed", Defended, Scored, Surfaced)

WARNING, NOTE = "#ffd9d6", "#cfe6f2"  # colors that can be read on the water
UNSURE = " A ? marks a card that may be resting."
MEMORY = " This is the table's memory: hires and plays are public."


class Playback(NamedTuple):
    """The events of a dive, which are all public, and how far their animation has got."""

    recent: Sequence[object]  # from the last draw on
    earlier: Sequence[object]  # the rest of the dive
    moves: int  # how many moves `recent` comes from
    moving: Sequence[int] = ()  # the seats whose lanes are being animated
    progress: float = 1.0
    falling: float | None = None  # how far the next draw has fallen, from 0 to 1
    ended: DiveEnded | None = None  # given once the payout is to be shown

    @classmethod
    def of(cls, inputs: RenderInput) -> "Playback":
        """Return the moment that the inputs show, with nothing in motion."""
        moves = []  # the events of each move of this dive, the latest first
        for _, events in inputs.past() if inputs.past else ():
            if isinstance(events[0], DiveBegan):
                break
            moves.append(events)
        count = next((n for n, events in enumerate(moves, 1) if isinstance(events[0], GemDrawn)), 0)
        recent, earlier = (
            [event for events in reversed(part) for event in events]
            for part in (moves[:count], moves[count:])
        )
        return cls(recent, earlier, count)

    def just(self, kind: type[Deed], seat: int) -> list[Deed]:
        """List a seat's recent events of one kind. They are over once the next draw is falling."""
        if self.falling is not None:
            return []
        return [event for event in self.recent if isinstance(event, kind) and event.seat == seat]

    def surfacing(self, seat: int) -> Surfaced | None:
        """Return how a seat came to surface, if that is known."""
        events = (*self.earlier, *self.recent)
        return next((event for event in events if isinstance(event, Surfaced) and event.seat == seat), None)


class DiverFacts:
    """One diver's defenses, spots and scoring cards, worded for as much room as there is."""

    def __init__(self, inputs: RenderInput, dive: Dive, seat: int) -> None:
        self.view, self.dive, self.seat = inputs.view, dive, seat
        self.spots = spots_held(self.view.players[seat].boats, dive.site)
        self.shows_cards = inputs.memory or seat in self.view.secrets
        self.source = MEMORY if self.shows_cards and seat not in self.view.secrets else ""
        self.cards = known_cards(inputs, seat)
        self.defenses = defenses_brought(inputs, seat, self.spots)

    def defense_lines(self, room: int, most: int = 1) -> list[str]:
        """Return the defenses in at most `most` lines: by name if each can have a line."""
        if not self.defenses:
            unknown = any(could_defend_against(self.view, self.dive, self.seat, gem) for gem in DANGERS)
            return [f"[{NOTE}]cards unseen" if unknown or not self.shows_cards else f"[{WARNING}]no defense"]
        if most > 1 and len(self.defenses) <= most:
            return [
                first_that_fits([f"{name} blocks {signs}", f"blocks {signs}"], room)
                for name, signs in self.defenses
            ]
        signs = " ".join(signs for _, signs in self.defenses)
        return [first_that_fits([f"blocks {signs}", f"{len(self.defenses)} defenses"], room)]

    def about_defenses(self) -> str:
        defenses = [f"{name} blocks {signs} once" for name, signs in self.defenses]
        if not defenses:
            return f"No defense is known. A hazard forces up whoever has none.{self.source}"
        unsure = any(doubt and card.defense for _, card, doubt in self.cards)
        return f"{upper_first(listed(defenses))}.{UNSURE if unsure else ''}{self.source}"

    def _treasure_spots(self) -> dict[str, int]:
        components, scenario = self.view.components, self.dive.scenario
        return {
            gem: gem_value(components, scenario, gem, self.spots) for gem in self.spots if gem in TREASURES
        }

    def spot_lines(self, room: int, most: int = 1) -> list[str]:
        """Return the treasure spots that the diver holds, in at most `most` lines."""
        spots = self._treasure_spots()
        if len(spots) <= most:
            return [
                f"[{NOTE}]" + first_that_fits([f"{gem} pays {each} VP", f"{gem} pays {each}"], room)
                for gem, each in spots.items()
            ]
        return [f"[{NOTE}]" + first_that_fits([spot_name(*spots).removeprefix("the "), "on two spots"], room)]

    def about_spots(self) -> str:
        values = [f"{each} VP for each {gem} gem" for gem, each in self._treasure_spots().items()]
        return f"Scouting pays this diver {listed(values)}." if values else ""

    def scoring_cards(self) -> list[KnownCard]:
        """List the scoring cards that are still to play, the nearest to scoring first."""

        def distance(known: KnownCard) -> tuple[bool, int, int]:
            missing = known.need.count - known.need.progress(self.dive.gems)
            return not self.can_be_met(known), missing, -known.card.least_vp

        cards = [] if self.seat in self.dive.surfaced else self.cards
        return sorted((known for known in cards if known.card.scoring), key=distance)

    def can_be_met(self, known: KnownCard) -> bool:
        """Return whether the bag still holds the gems that a card needs."""
        return is_met(known.card, self.dive.gems + self.view.bag)

    def progress(self, need: Need) -> tuple[str, str]:
        """Return how near a need is to being met, in words and in signs."""
        gems = self.dive.gems
        signs = "".join(GEM.get(part.kind, "●") * part.progress(gems) for part in need.parts())
        found = need.progress(gems)
        return f"{found} of {need.count} {need.noun()}", f"{signs}[quiet]{'·' * (need.count - found)}"

    def about_cards(self) -> str:
        known = dict.fromkeys(self.scoring_cards())
        said = [
            f"{titled(name)}{doubt} {card.scoring.long()}." for name, card, doubt in known if card.scoring
        ]
        if unmet := [f"the {titled(card.name)}" for card in known if not self.can_be_met(card)]:
            said.append(f"The bag has too few gems for {listed(unmet)}.")
        if bonus := self.dive.scenario.card_bonus:
            said.append(f"Cards pay {bonus} VP more here.")
        return " ".join(said) + (UNSURE if any(card.doubt for card in known) else "") + self.source
