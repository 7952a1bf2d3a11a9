"""Exact odds for a dive's leader: the danger of the next draw, and what drawing on is worth in VP."""

from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from deepblue.games.deep_blue.dives.stakes import Stakes, diver_with
from deepblue.games.deep_blue.engine.state import Dive
from deepblue.games.deep_blue.engine.view import View

if TYPE_CHECKING:
    from deepblue.games.deep_blue.dives.solver import Solution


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
    from deepblue.games.deep_blue.dives.boards import has_every_board  # numpy is slow to import
    from deepblue.games.deep_blue.dives.kits import MOST_EDGES, edge_count, is_searched_whole

    return edge_count(stakes) <= MOST_EDGES and has_every_board(stakes) and is_searched_whole(stakes)


@lru_cache(maxsize=512)
def odds(stakes: Stakes) -> Odds:
    """Work out the exact odds of a leader's stakes."""
    solution = _solved(stakes)
    draw = Fraction(solution.total, solution.ways) if stakes.can_draw else None
    return Odds(stakes.danger(), round(solution.vp_now[0]), draw)


def draw_outlooks(stakes: Stakes, most: int = 8) -> tuple[DrawOutlook, ...]:
    """Return the outlook for each number of further draws, from none to `most`."""
    found = []
    for draws in range(min(most, -(-len(stakes.bag) // stakes.gems_per_draw)) + 1):
        endings = _solved(stakes).drawing_exactly(draws).endings
        found.append(DrawOutlook(draws, *endings.mean(endings.vp), *endings.mean(~endings.is_down)))
    return tuple(found)


@lru_cache(maxsize=1)
def _solved(stakes: Stakes) -> "Solution":
    from deepblue.games.deep_blue.dives.payoffs import EXACT_VP
    from deepblue.games.deep_blue.dives.solver import solve

    return solve(stakes, EXACT_VP)
