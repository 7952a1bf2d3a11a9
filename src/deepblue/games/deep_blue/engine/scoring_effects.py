"""The effects that score VP in a dive."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Self

from deepblue.core.english import listed
from deepblue.games.deep_blue.engine.effects import Allowed, Effect, Entry, ListOf, TableOf
from deepblue.games.deep_blue.engine.gems import GEMS
from deepblue.games.deep_blue.engine.needs import ANY, SAME, Gems, Need
from deepblue.games.deep_blue.engine.spans import Span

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
