"""Two moves to compare, and the wording that all reasons share."""

from typing import NamedTuple

from deepblue.adviser.ranking import RankedMove
from deepblue.core.english import who
from deepblue.core.rules import Grade
from deepblue.engine.state import State

LONGEST = 152  # characters: about two lines at 80 columns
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


def fitting(*wordings: str) -> str:
    """Return the first wording that is short enough, or else the shortest."""
    return next((each for each in wordings if len(each) <= LONGEST), min(wordings, key=len))


def apart(one: float, other: float) -> tuple[str, str]:
    """Write two estimates as whole numbers, or with a decimal if they are near each other."""
    digits = 0 if abs(one - other) >= 2 else 1
    return f"{one:.{digits}f}", f"{other:.{digits}f}"


def lead_over_rivals(totals: list[int], seat: int) -> tuple[int, int]:
    """Return a seat's lead over its best rival, which is negative if it trails, and that rival."""
    rival = max([other for other in range(len(totals)) if other != seat], key=totals.__getitem__)
    return totals[seat] - totals[rival], rival


def standing(totals: list[int], seat: int) -> str:
    """Say where a seat stands, such as "2 VP behind P2"."""
    lead, rival = lead_over_rivals(totals, seat)
    if not lead:
        return f"level with {who(rival)}"
    return f"{abs(lead)} VP {'ahead of' if lead > 0 else 'behind'} {who(rival)}"
