"""What a card can do. An effect holds its keys in a component file, its wording and its behavior."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

from deepblue.core.english import counted
from deepblue.games.deep_blue.engine.gems import DANGERS, EITHER, GEMS, HAZARDS
from deepblue.games.deep_blue.engine.spans import Span

Currency = Literal["cash", "propellers"]
Entry = Mapping[str, Any]  # a card's table in a component file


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
