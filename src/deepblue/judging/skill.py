"""How well a player chose: what each move gave up, their accuracy, and their costliest habit."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from deepblue.core.judgment import Grade, Judgment, RankedMove, percent
from deepblue.core.rules import SomeMove

FAULTS = (Grade.INACCURACY, Grade.MISTAKE)
VP_FOR_A_WIN = 75  # in the last dive, a percentage point of the chance of winning counts as 0.75 VP
GREATEST_LOSS = 10  # VP that one move can count for, so that no single blunder decides an accuracy
HALVING_LOSS = 2  # the mean loss in VP that halves accuracy
FEW_CHOICES = 3
TIMES = ("once", "twice", "three times", "four times", "five times", "six times")


def is_fault(judgment: Judgment[SomeMove]) -> bool:
    return judgment.played.grade in FAULTS


def size_of(judgment: Judgment[SomeMove]) -> float:
    """Return what a move gave up in VP, or in what stands for them where only winning counts."""
    return VP_FOR_A_WIN * judgment.cost if judgment.played.loss is None else judgment.played.loss


def is_obvious(ranking: Sequence[RankedMove[SomeMove]]) -> bool:
    """Return whether choosing well shows no skill: no move is a fault, or its few rivals are mistakes."""
    others = [each.grade for each in ranking[1:]]
    is_clear = len(ranking) <= FEW_CHOICES and all(grade is Grade.MISTAKE for grade in others)
    return is_clear or not any(grade in FAULTS for grade in others)


def accuracy(judgments: Sequence[Judgment[SomeMove]]) -> float | None:
    """Rate some choices from 0 to 1 by their mean loss, or return None if there are none."""
    losses = [min(size_of(judgment), GREATEST_LOSS) for judgment in judgments]
    return 0.5 ** (fmean(losses) / HALVING_LOSS) if losses else None


class Habit(NamedTuple):
    """A player's faults of one kind."""

    name: str  # what they did, such as "stopped early"
    faults: Sequence[Judgment[SomeMove]]

    @property
    def size(self) -> float:
        return sum(map(size_of, self.faults))

    def __str__(self) -> str:
        count = len(self.faults)
        times = TIMES[count - 1] if count <= len(TIMES) else f"{count} times"
        costs = []
        if vp := sum(fault.played.loss or 0 for fault in self.faults):
            costs.append(f"about {max(1, round(vp))} VP")
        if chance := sum(fault.cost for fault in self.faults if fault.played.loss is None):
            costs.append(f"{percent(min(chance, 1))} to win in the last dive")
        return f"You {self.name} {times}, which cost {', and '.join(costs)}."
