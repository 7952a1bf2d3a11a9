"""The difference between two sides of a comparison in each figure, and how far to trust it."""

from bisect import bisect
from collections.abc import Callable, Collection, Mapping
from functools import cache
from itertools import accumulate
from math import cos, log10, pi, sqrt, tan
from statistics import pvariance
from typing import NamedTuple

from deepblue.core.rules import Tally

FALSE_ALARMS = 0.05
Z_POWER = 0.84  # a run this many standard errors past the threshold is clear four times in five


class Difference(NamedTuple):
    """One figure on both sides. Its standard error is None if there are too few seeds to estimate one."""

    name: str
    old: float
    new: float
    error: float | None
    seeds: int

    @property
    def size(self) -> float:
        return self.new - self.old

    def interval(self, tests: int = 1) -> tuple[float, float] | None:
        """Return the 95% interval, or a wider one, so that so many of them all hold 95 times in 100."""
        if self.error is None:
            return None
        margin = self.error * student_t(FALSE_ALARMS / tests, self.seeds - 1)
        low, high = self.size - margin, self.size + margin
        return (max(low, -1.0), min(high, 1.0)) if self.name.startswith("share") else (low, high)

    def is_clear(self, tests: int = 1) -> bool:
        """Return whether chance is an unlikely cause, given that so many figures were looked at."""
        interval = self.interval(tests)
        return interval is not None and not interval[0] <= 0 <= interval[1]

    def more_games(self, games: int, tests: int = 1) -> int | None:
        """Return about how many more games would make an unclear difference clear, if it is real."""
        if self.error is None or not self.size or self.is_clear(tests):
            return None
        needed = (student_t(FALSE_ALARMS / tests, 1000) + Z_POWER) * self.error / self.size
        more = max(games * (needed**2 - 1), games)
        return int(round(more, 1 - int(log10(more))))


def differences(
    groups: Collection[tuple[Tally, Tally]], figures: Callable[[Tally], Mapping[str, float]], are_twins: bool
) -> list[Difference]:
    """Compare the figures of two sides, given both tallies for each independent group of games.

    The errors are the jackknife's: it sees how far a difference moves when each group is left out in turn.
    That serves for ratios, such as busts per dive, as well as for means.
    """
    if not groups:
        return []
    old_total, new_total = totals = Tally(), Tally()
    for old, new in groups:
        old_total.update(old)
        new_total.update(new)
    before, after = map(figures, totals)
    others = [(figures(old_total - old), figures(new_total - new)) for old, new in groups if len(groups) > 1]

    def error(name: str) -> float | None:
        if are_twins or not others:
            return 0.0 if are_twins else None
        variance = (len(others) - 1) * pvariance([new[name] - old[name] for old, new in others])
        return sqrt(variance + _unseen_variance(name, variance, before[name], old_total["games",]))

    return [Difference(name, before[name], after[name], error(name), max(2, len(groups))) for name in before]


def _unseen_variance(name: str, variance: float, value: float, games: int) -> float:
    """Allow for differences that are too rare to have shown, as if one more game had gone each way.

    Without this, a few games that all went alike would claim certainty. A share of the games needs it
    always, since it may rest on a handful that differed. Any other figure needs it only if nothing varied.
    """
    is_share_of_games = name.startswith("share") and not name.startswith("share_of")
    return 2 * (max(1.0, value) / games) ** 2 if is_share_of_games or variance < 1e-18 else 0.0


@cache
def student_t(outside: float, degrees: int) -> float:
    """Return how far from 0 Student's t distribution leaves only this chance outside, on both sides.

    Written as t = sqrt(degrees) * tan(angle), its density is cos(angle) ** (degrees - 1), which is summed.
    """
    steps = 20_000
    step = pi / 2 / steps
    within = list(accumulate(cos((n + 0.5) * step) ** (degrees - 1) for n in range(steps)))
    return sqrt(degrees) * tan((bisect(within, (1 - outside) * within[-1]) + 0.5) * step)
