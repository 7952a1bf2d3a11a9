"""The gems that a scoring card needs on the board."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from deepblue.core.english import listed
from deepblue.games.deep_blue.engine.gems import GEMS
from deepblue.games.deep_blue.engine.spans import Span

ANY, SAME = "any", "same"  # what a card can need, besides a color

Gems = tuple[str, ...]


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
        if self.parts()[1:]:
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
        if self.parts()[1:]:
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
