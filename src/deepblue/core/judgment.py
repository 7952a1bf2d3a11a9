"""What a game's best bot thinks of a choice that was made."""

from typing import Generic, NamedTuple, TypeVar

M = TypeVar("M")


class Judgment(NamedTuple, Generic[M]):
    """A move compared with the best one, by its player's chance of winning."""

    best: M  # the move itself, if nothing was better
    best_chance: float
    played_chance: float
    noise: float  # the gap that the estimate could get wrong; next to nothing where it is exact

    @property
    def cost(self) -> float:
        """The chance of winning that the move gave up."""
        return self.best_chance - self.played_chance

    @property
    def is_mistake(self) -> bool:
        return self.cost > self.noise


def percent(chance: float) -> str:
    """Return a chance as a whole percentage. Only a certainty is 0% or 100%."""
    whole = round(100 * chance)
    return f"{min(max(whole, 1), 99) if 1e-9 < chance < 1 - 1e-9 else whole}%"
