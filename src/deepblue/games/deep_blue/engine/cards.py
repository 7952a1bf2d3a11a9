"""A crew card, which is made of effects."""

from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from deepblue.core.english import upper_first
from deepblue.games.deep_blue.engine.effects import (
    AddsGem,
    Cash,
    Currency,
    Defense,
    Effect,
    Entry,
    Propellers,
)
from deepblue.games.deep_blue.engine.scoring_effects import FlatVP, Scoring, Tiers, VPForEach
from deepblue.games.deep_blue.engine.spans import Span

# In the order in which a card lists them. The file check takes its keys from here.
EFFECTS: tuple[type[Effect], ...] = (Cash, Propellers, Defense, FlatVP, Tiers, VPForEach, AddsGem)


@dataclass(frozen=True)
class Card:
    """A crew card. Its player chooses one of its uses each time."""

    effects: tuple[Effect, ...] = ()

    @classmethod
    def read(cls, entry: Entry) -> "Card":
        """Return the card that a table describes. Raise `ValueError` if its keys do not go together."""
        card = cls(tuple(effect for kind in EFFECTS if (effect := kind.read(entry))))
        if not card.scoring and ("needs" in entry or entry.get("count")):
            together = "needs and vp" if isinstance(entry.get("needs"), dict) else "needs, count and vp"
            raise ValueError(f"takes {together} together")
        if sum(isinstance(effect, Scoring) for effect in card.effects) > 1:
            raise ValueError("can score in only one way")
        return card

    def gives(self, currency: Currency) -> int:
        """Return what the card pays in one currency."""
        return self._given[currency]

    @cached_property
    def _given(self) -> dict[Currency, int]:
        return {
            currency: sum(effect.gives(currency) for effect in self.effects)
            for currency in get_args(Currency)
        }

    @cached_property
    def defense(self) -> Defense | None:
        return next((effect for effect in self.effects if isinstance(effect, Defense)), None)

    @cached_property
    def scoring(self) -> Scoring | None:
        return next((effect for effect in self.effects if isinstance(effect, Scoring)), None)

    @cached_property
    def added_gem(self) -> str | None:
        """Return the gem that goes into the bag when the card turns up in the market."""
        return next((effect.gem for effect in self.effects if isinstance(effect, AddsGem)), None)

    @cached_property
    def least_vp(self) -> int:
        """Return what the card scores on a board that only just meets its need."""
        return self.scoring.vp_at(0) if self.scoring else 0

    @property
    def grows(self) -> bool:
        """Return whether more gems can make the card score more, even after it is played."""
        return self.scoring is not None and self.scoring.grows

    @cached_property
    def total_given(self) -> int:
        """Return its cash and its propellers added up, as a rough measure of its use at sea."""
        return self.gives("cash") + self.gives("propellers")

    @property
    def uses(self) -> list[Effect]:
        """List the effects that the card can be played for."""
        return [effect for effect in self.effects if not effect.AUTOMATIC]

    @property
    def automatic_effects(self) -> list[Effect]:
        """List the effects that happen by themselves."""
        return [effect for effect in self.effects if effect.AUTOMATIC]

    def short(self) -> list[Span]:
        """Return the card's uses in a few words, such as "Sail 1, or 7 VP if 8 gems are drawn"."""
        spans = [span for use in self.uses for span in (Span(", or ", tight=" or "), *use.short())]
        first, *rest = spans[1:] or [Span("has no use in hand")]
        return [first._replace(text=upper_first(first.text)), *rest]
