"""A crew card and the effects that it is made of. Each holds its keys in a set, its words and its rule."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, Self, get_args

from deepblue.core.english import counted, listed, upper_first
from deepblue.engine.gems import DANGERS, EITHER, GEMS, HAZARDS

ANY, SAME = "any", "same"  # what a card can need, besides a color

Gems = tuple[str, ...]

Currency = Literal["cash", "propellers"]
Entry = Mapping[str, Any]  # a card's table in a component file


class Span(NamedTuple):
    """A piece of a card's wording."""

    text: str
    # A "spare" span is the last thing to go when space is tight.
    role: Literal["plain", "cash", "propellers", "vp", "count", "gem", "spare"] = "plain"
    gem: str = ""  # the color that a "gem" span is about
    tight: str | None = None  # what to write instead when space is tight


def plain_text(spans: list[Span]) -> str:
    """Join spans into text with no styles."""
    return "".join(span.text for span in spans)


@dataclass(frozen=True)
class Need:
    """Groups of gems, each some colors and how many gems of them together."""

    groups: tuple[tuple[Gems, int], ...]
    all_of: bool = True  # every group must be reached; if False, any one

    @classmethod
    def of(cls, kind: str, count: int) -> "Need":
        """Return the need for so many gems of a color, of ANY colors, or of the SAME color."""
        if kind == SAME:
            return cls(tuple(((gem,), count) for gem in GEMS), all_of=False)
        return cls(((GEMS if kind == ANY else (kind,), count),))

    @classmethod
    def mixed(cls, counts: Mapping[str, int]) -> "Need":
        """Return the need for so many gems of each of these colors."""
        return cls(tuple(((gem,), count) for gem, count in counts.items()))

    @cached_property
    def count(self) -> int:
        """Return the fewest gems that meet the need."""
        return (sum if self.all_of else min)([count for _, count in self.groups])

    @property
    def kind(self) -> str:
        """Return the first color that is needed, or ANY or SAME."""
        colors, _ = self.groups[0]
        return SAME if not self.all_of else ANY if colors == GEMS else colors[0]

    def surplus(self, gems: Gems) -> int:
        """Return how far the board is past the need. From 0 up, the need is met."""
        beyond = [sum(map(gems.count, colors)) - count for colors, count in self.groups]
        return min(beyond) if self.all_of else max(beyond)

    def parts(self) -> list["Need"]:
        """List the needs of one kind each that make up this one."""
        return [Need((group,)) for group in self.groups] if self.all_of else [self]

    def progress(self, gems: Gems) -> int:
        """Return how many of the `count` gems are on the board."""
        return sum(part.count + min(0, part.surplus(gems)) for part in self.parts())

    def words(self, number: str = "") -> str:
        """Return the need in full, such as "2 gold gems". Any `number` is written in place of the count."""
        if len(self.parts()) > 1:
            return listed(part.words() for part in self.parts())
        number = number or str(self.count)
        gems = "gem" if number == "1" else "gems"
        kinds = {ANY: f"{gems} of any colors", SAME: f"{gems} of one color"}
        return f"{number} {kinds.get(self.kind, f'{self.kind} {gems}')}"

    def noun(self) -> str:
        """Return one word for the gems that count, such as "gold" or "alike"."""
        return "gems" if len(self.parts()) > 1 else {ANY: "gems", SAME: "alike"}.get(self.kind, self.kind)

    def spans(self, number: str = "", tight: str = "") -> list[Span]:
        """Return the need for a card's face. Any `number`, or its `tight` form, replaces the count."""
        if len(self.parts()) > 1:
            spans = [
                span for part in self.parts() for span in (Span(" and ", tight=" + "), *part.spans()[:2])
            ]
            return spans[1:]
        number = number or str(self.count)
        tight, gems = tight or number, "gem" if number == "1" else "gems"
        if self.kind == ANY:
            return [Span(f"{number} {gems}", "count", tight=f"{tight} {gems}")]
        if self.kind == SAME:
            return [Span(self.words(number), tight=f"{tight} alike")]
        color = Span(self.kind, "gem", self.kind)
        return [Span(f"{number} ", "count", tight=f"{tight} "), color, Span(f" {gems}", tight="")]


@dataclass(frozen=True)
class TableOf:
    """A table of numbers, with some of these names as its keys."""

    names: tuple[str, ...]
    numbers: range


@dataclass(frozen=True)
class ListOf:
    """A list of numbers, with from one to `most` entries."""

    numbers: range
    most: int


Allowed = range | tuple[str, ...] | TableOf | ListOf  # values that a key may have


def amount(number: int, currency: Currency) -> str:
    """Return a price in words, such as "$2" or "2 propellers"."""
    return f"${number}" if currency == "cash" else counted(number, "propeller")


class Effect(ABC):
    """One thing that a card can do."""

    KEYS: ClassVar[Sequence[tuple[str, Allowed]]]  # a key is listed once for each shape that it can take
    AUTOMATIC: ClassVar = False  # it happens by itself, and is not something that the card is played for
    MARKET_ONLY: ClassVar = False  # starting crew cannot have it

    @classmethod
    def read(cls, entry: Entry) -> Self | None:
        """Return the effect if a card's table has it. Raise `ValueError` if its keys do not go together."""
        values = [entry.get(key) for key, _ in cls.KEYS]
        return cls(*values) if all(values) else None

    def gives(self, currency: Currency) -> int:
        """Return what the effect pays in one currency."""
        return 0

    @abstractmethod
    def long(self) -> str:
        """Return the wording to follow the card's name, as in "pays $2", or a sentence if automatic."""

    @abstractmethod
    def short(self) -> list[Span]:
        """Return a few plain words for the card's face."""


@dataclass(frozen=True)
class Cash(Effect):
    """Pays for crew."""

    KEYS: ClassVar = [("cash", range(10))]
    dollars: int

    def gives(self, currency: Currency) -> int:
        return self.dollars if currency == "cash" else 0

    def long(self) -> str:
        return f"pays {amount(self.dollars, 'cash')}"

    def short(self) -> list[Span]:
        return [Span("get "), Span(amount(self.dollars, "cash"), "cash")]


@dataclass(frozen=True)
class Propellers(Effect):
    """Pays for sailing."""

    KEYS: ClassVar = [("propellers", range(10))]
    number: int

    def gives(self, currency: Currency) -> int:
        return self.number if currency == "propellers" else 0

    def long(self) -> str:
        return f"gives {amount(self.number, 'propellers')}"

    def short(self) -> list[Span]:
        return [Span("sail "), Span(str(self.number), "propellers")]


@dataclass(frozen=True)
class Defense(Effect):
    """Keeps a diver down through one hazard."""

    KEYS: ClassVar = [("defends", (*DANGERS, EITHER))]
    kind: str  # a danger or EITHER, as for a spot

    def covers(self, danger: str) -> bool:
        """Return whether it defends against this danger."""
        return self.kind in (danger, EITHER)

    def long(self) -> str:
        if self.kind == EITHER:
            return "defends against a black or a blue gem (either hazard)"
        return f"defends against a {self.kind} gem ({HAZARDS[self.kind]})"

    def short(self) -> list[Span]:
        if self.kind == EITHER:
            return [Span("blocks "), Span("either"), Span(" hazard", "spare")]
        hazard = HAZARDS[self.kind]
        article = [Span("a ", tight="")] if hazard.startswith("a ") else []
        return [Span("blocks "), *article, Span(hazard.removeprefix("a "), "gem", self.kind)]


@dataclass(frozen=True)
class AddsGem(Effect):
    """Moves a gem from the supply to the bag when the card turns up in the market."""

    KEYS: ClassVar = [("adds", GEMS)]
    AUTOMATIC: ClassVar = True
    MARKET_ONLY: ClassVar = True
    gem: str

    def long(self) -> str:
        return f"When it turns up in the market, a {self.gem} gem goes into the bag."

    def short(self) -> list[Span]:
        return [Span("adds a "), Span(f"{self.gem} gem", "gem", self.gem)]


NEED_KEYS: list[tuple[str, Allowed]] = [("needs", (*GEMS, ANY, SAME)), ("count", range(21))]


@dataclass(frozen=True)
class Scoring(Effect):
    """Scores once the gems on the board meet a need."""

    grows: ClassVar[bool] = False  # more gems can make it pay more, even after it is played
    need: Need

    def is_met(self, gems: Gems) -> bool:
        """Return whether the card can be played with these gems on the board."""
        return len(gems) >= self.need.count and self.need.surplus(gems) >= 0

    @abstractmethod
    def vp_at(self, surplus: int) -> int:
        """Return the VP on a board that is so far past the need, without any bonus from the scenario."""


def _need(entry: Entry, vp_key: str) -> Need:
    if entry.get("needs") and isinstance(entry["needs"], dict):
        raise ValueError("has a table of needs, which takes one number as vp, and no count")
    if not (entry.get("needs") and entry.get("count")):
        raise ValueError(f"takes needs, count and {vp_key} together")
    return Need.of(entry["needs"], entry["count"])


def _if_drawn(gems: list[Span], is_one: bool = False) -> list[Span]:
    return [Span(" if "), *gems, Span(" is" if is_one else " are", tight=""), Span(" drawn", "spare")]


@dataclass(frozen=True)
class FlatVP(Scoring):
    """Scores the same however many more gems come."""

    KEYS: ClassVar = [*NEED_KEYS, ("needs", TableOf(GEMS, range(1, 21))), ("vp", range(31))]
    vp: int

    @classmethod
    def read(cls, entry: Entry) -> Self | None:
        needs, vp = entry.get("needs"), entry.get("vp")
        if not (vp and isinstance(vp, int)):
            return None
        if isinstance(needs, dict) and needs and not entry.get("count"):
            return cls(Need.mixed(needs), vp)
        return cls(_need(entry, "vp"), vp)

    def vp_at(self, surplus: int) -> int:
        return self.vp

    def long(self) -> str:
        return f"scores {self.vp} VP once a dive has {self.need.words()}"

    def short(self) -> list[Span]:
        return [Span(f"{self.vp} VP", "vp"), *_if_drawn(self.need.spans(), is_one=self.need.count == 1)]


@dataclass(frozen=True)
class Tiers(Scoring):
    """Scores the next of its amounts for each gem past the need, as far as the last."""

    KEYS: ClassVar = [*NEED_KEYS, ("vp", ListOf(range(1, 31), most=6))]
    grows: ClassVar = True
    amounts: tuple[int, ...]

    @classmethod
    def read(cls, entry: Entry) -> Self | None:
        if not isinstance(amounts := entry.get("vp"), list):
            return None
        if amounts != sorted(amounts):
            raise ValueError("must list its vp from least to most")
        return cls(_need(entry, "vp"), tuple(amounts))

    def vp_at(self, surplus: int) -> int:
        return self.amounts[min(surplus, len(self.amounts) - 1)]

    def _columns(self) -> tuple[list[str], list[str]]:
        """Return the VP of each tier, and its number of gems."""
        counts = range(self.need.count, self.need.count + len(self.amounts))
        return list(map(str, self.amounts)), list(map(str, counts))

    def long(self) -> str:
        vp, counts = (listed(numbers, "or") for numbers in self._columns())
        return f"scores {vp} VP for {self.need.words(counts)} in a dive"

    def short(self) -> list[Span]:
        vp, counts = self._columns()
        gems = self.need.spans("/".join(counts), tight=f"{counts[0]}+")
        return [Span(f"{'/'.join(vp)} VP", "vp", tight=f"{vp[0]}+ VP"), *_if_drawn(gems)]


@dataclass(frozen=True)
class VPForEach(Scoring):
    """Scores for every gem that counts toward the need."""

    KEYS: ClassVar = [*NEED_KEYS, ("vp_each", range(1, 31))]
    grows: ClassVar = True
    each: int

    @classmethod
    def read(cls, entry: Entry) -> Self | None:
        return cls(_need(entry, "vp_each"), entry["vp_each"]) if "vp_each" in entry else None

    def vp_at(self, surplus: int) -> int:
        return self.each * (self.need.count + surplus)

    def long(self) -> str:
        return f"scores {self.each} VP each for {self.need.words(f'{self.need.count} or more')} in a dive"

    def short(self) -> list[Span]:
        return [
            Span(f"{self.each} VP", "vp"),
            Span(" each"),
            *_if_drawn(self.need.spans(f"{self.need.count}+")),
        ]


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
