"""How far some people have come on the voyage, and sailing its next leg."""

from collections.abc import Sequence
from pathlib import Path

from deepblue.challenges.deep_blue.legs import MOST_PEOPLE, PREFIX, STARS_A_LEG, Leg, leg_of, story
from deepblue.challenges.progress import Progress, last_players
from deepblue.core.english import listed
from deepblue.core.errors import SetupError
from deepblue.records.header import folded
from deepblue.table.start import resume
from deepblue.table.table import Table


def last_crew() -> tuple[str, ...]:
    return last_players(PREFIX, MOST_PEOPLE)


class Voyage:
    """The voyage of one to three people. It shows every star that any of them has earned."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names, self.progress, self.legs = tuple(names), Progress(), story().legs

    def stars(self, leg: Leg) -> set[int]:
        """Return which stars have been earned at a leg, over all tries."""
        tries = self.progress.at(leg.challenge, self.names)
        earned = {star for each in tries if each.result for star in each.result.stars}
        return earned.intersection(range(STARS_A_LEG))

    def has_won(self, leg: Leg) -> bool:
        return 0 in self.stars(leg)

    def aids(self, leg: Leg) -> list[str]:
        """List the help that a leg's stars took. Earning them again without it clears the list."""
        results = [each.result for each in self.progress.at(leg.challenge, self.names) if each.result]
        aided = self.stars(leg) - {star for result in results if not result.aids for star in result.stars}
        return list(dict.fromkeys(aid for each in results if aided & set(each.stars) for aid in each.aids))

    @property
    def total(self) -> int:
        return sum(len(self.stars(leg)) for leg in self.legs)

    @property
    def tally(self) -> str:
        return f"{self.total} of {STARS_A_LEG * len(self.legs)} stars"

    @property
    def next_leg(self) -> Leg | None:
        """The first leg that has not been won, or None at the end of the voyage."""
        return next((leg for leg in self.legs if not self.has_won(leg)), None)

    def refusal(self, leg: Leg) -> str | None:
        """Return the reason why a leg cannot be sailed yet, or None if it can."""
        if (due := self.next_leg) and leg.number > due.number and not self.has_won(leg):
            return f"Win leg {due.number}, at {due.port}, first."
        return None

    def unfinished(self, leg: Leg) -> Path | None:
        """Return the save of these very people's latest try at a leg, if it is still to be finished."""
        crew = set(map(folded, self.names))
        own = [t for t in self.progress.at(leg.challenge, self.names) if set(map(folded, t.names)) == crew]
        return own[-1].saved_game() if own and not own[-1].result else None

    @property
    def current_leg(self) -> Leg | None:
        """The leg that was left unfinished last, or else the next one."""
        tried = (
            leg_of(each.challenge)
            for each in reversed(self.progress.tries.values())
            if each.is_by(self.names)
        )
        latest = next(filter(None, tried), None)
        return latest if latest and self.unfinished(latest) else self.next_leg

    def sail(self, leg: Leg, afresh: bool = False) -> Table:
        """Go on with a leg, or deal it anew if there is nothing to go on with."""
        if refusal := self.refusal(leg):
            raise SetupError(refusal)
        self.progress.recover(leg.challenge)
        if not afresh and (path := self.unfinished(leg)):
            return resume(path)
        return self.progress.begin(leg.challenge, leg.game(self.names))

    @property
    def rank(self) -> str:
        """Name the rank that a finished voyage's stars have earned."""
        ranks = story().ranks
        held = ranks[max(stars for stars in ranks if stars <= self.total)]
        aids = list(dict.fromkeys(aid for leg in self.legs for aid in self.aids(leg)))
        return f"Rank: {held}, with {self.tally}{f', using {listed(aids)}' if aids else ''}."

    @property
    def next_rank(self) -> str:
        higher = [(stars, rank) for stars, rank in story().ranks.items() if stars > self.total]
        return "{1} takes {0} stars.".format(*min(higher)) if higher else "There is none higher."
