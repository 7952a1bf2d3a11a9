"""Exact odds for a dive's leader: the danger of the next draw, and what drawing on is worth in VP."""

from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from deepblue.adviser.stakes import Stakes, diver_with
from deepblue.engine.state import Dive
from deepblue.engine.view import View

if TYPE_CHECKING:
    from deepblue.adviser.solver import Solution
HOPELESS = 0.9  # a risk of surfacing past which nobody would draw


class Odds(NamedTuple):
    """The risk of the next draw, and the VP that stopping and drawing are each worth."""

    danger: Fraction
    stop: int
    draw: Fraction | None  # one more draw and then perfect play; None if the bag is empty

    @property
    def advice(self) -> str:
        """Return "draw" or "stop", whichever is worth more. A tie stops."""
        return "draw" if self.draw is not None and self.draw > self.stop else "stop"


class DrawOutlook(NamedTuple):
    """The average VP and the risk of surfacing, for a leader who draws exactly so many more times."""

    draws: int
    value: float
    risk: float


def hazard_chance(view: View, dive: Dive) -> Fraction:
    """Return the chance that the next draw brings a hazard, whether or not anyone can defend."""
    unguarded = diver_with(view.components, dive.scenario, dive.gems)
    return Stakes(view.bag, dive.gems, dive.scenario.gems_per_draw, (unguarded,)).danger()


def can_count(stakes: Stakes) -> bool:
    """Return whether the exact odds of a leader's stakes are quick enough to show during play."""
    from deepblue.adviser import tree  # numpy is slow to import

    is_small = tree.edge_count(stakes) <= tree.MOST_EDGES and tree.has_every_board(stakes)
    return is_small and tree.is_searched_whole(stakes)


@lru_cache(maxsize=512)
def odds(stakes: Stakes) -> Odds:
    """Work out the exact odds of a leader's stakes."""
    solution = _solved(stakes)
    draw = Fraction(solution.total, solution.ways) if stakes.can_draw else None
    return Odds(stakes.danger(), round(solution.vp_now[0]), draw)


def draw_outlooks(stakes: Stakes, most: int = 8) -> tuple[DrawOutlook, ...]:
    """Return the outlook for each number of further draws, from none to `most` or to a hopeless risk."""
    found = []
    for draws in range(min(most, -(-len(stakes.bag) // stakes.gems_per_draw)) + 1):
        endings = _solved(stakes).drawing_exactly(draws).endings
        found.append(DrawOutlook(draws, *endings.mean(endings.vp), *endings.mean(~endings.is_down)))
        if found[-1].risk >= HOPELESS:
            break
    return tuple(found)


@lru_cache(maxsize=1)
def _solved(stakes: Stakes) -> "Solution":
    from deepblue.adviser.solver import EXACT_VP, solve

    return solve(stakes, EXACT_VP)
