"""Two moves to compare, and the wording that all reasons share."""

from typing import NamedTuple

from deepblue.adviser.ranking import RankedMove
from deepblue.core.english import who
from deepblue.core.rules import Grade
from deepblue.engine.state import State

LEAST_VP = 0.25  # a smaller difference between two estimates is not worth telling


class Comparison(NamedTuple):
    """A move to give the reason for, and the one to set it against, which may be the same."""

    state: State  # as the mover knows it
    first: RankedMove
    second: RankedMove
    hides_scores: bool

    @property
    def seat(self) -> int:
        return self.first.move.seat

    @property
    def is_close(self) -> bool:
        return self.second.grade in (Grade.BEST, Grade.GOOD)


def standing(totals: list[int], seat: int) -> str:
    """Say where a seat stands, such as "2 VP behind P2"."""
    rival = max([other for other in range(len(totals)) if other != seat], key=totals.__getitem__)
    if not (lead := totals[seat] - totals[rival]):
        return f"level with {who(rival)}"
    return f"{abs(lead)} VP {'ahead of' if lead > 0 else 'behind'} {who(rival)}"
