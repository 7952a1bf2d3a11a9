"""What a game's adviser thinks of a seat's moves."""

from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

M = TypeVar("M")


class Grade(StrEnum):
    """How much a move gives up against the best one, from least to most."""

    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"


class RankedMove(NamedTuple, Generic[M]):
    """One of a seat's moves, with its payment, measured against the first of the ranking."""

    move: M
    chance: float  # of winning, for its player
    loss: float | None  # the VP that would make up for choosing it; None where only winning counts
    grade: Grade
    is_rough: bool = False  # it, or the first, rests on a dive that was too big for the usual search


class Judgment(NamedTuple, Generic[M]):
    """A move that was chosen, beside the first of the ranking."""

    best: RankedMove[M]
    played: RankedMove[M]

    @property
    def cost(self) -> float:
        """The chance of winning that the move gave up."""
        return self.best.chance - self.played.chance

    @property
    def is_mistake(self) -> bool:
        return self.played.grade is Grade.MISTAKE


class Advice(NamedTuple, Generic[M]):
    """One of a seat's choices. The first's reason compares it with a rival, and the rest with the first."""

    move: M
    chance: float | None  # of winning; None in a game that cannot estimate it
    grade: Grade
    reason: str
    is_rough: bool = False  # as for a `RankedMove`. The reason says so too


def percent(chance: float) -> str:
    """Return a chance as a whole percentage. Only a certainty is 0% or 100%."""
    whole = round(100 * chance)
    return f"{min(max(whole, 1), 99) if 1e-9 < chance < 1 - 1e-9 else whole}%"
