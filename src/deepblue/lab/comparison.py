"""Playing two sides on the same seeds, and working out how far they differ."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import accumulate
from math import cos, log10, pi, sqrt, tan
from statistics import pvariance
from typing import NamedTuple

from deepblue.core import toml
from deepblue.core.english import who
from deepblue.core.games import rules_of
from deepblue.core.rules import Tally
from deepblue.core.shares import SHARE
from deepblue.lab.processes import WorkerDied
from deepblue.lab.simulation import Results, Simulation

FALSE_ALARMS = 0.05
Z_POWER = 0.84  # a run this many standard errors past the threshold is clear four times in five

GOING = "share_won_going_"  # and a place in the turn order, from 1

GROUPS = 500  # further seeds share these, so that memory does not grow with the games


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


@dataclass
class GameResults(Results):
    """The results of some games of a comparison, with the seed and the tally of each by its number."""

    tallies: dict[int, tuple[int, Tally]] = field(default_factory=dict)


@dataclass
class PairedResults(Results):
    """Results that count pairs of games, and keep the old and the new side's tallies by seed.

    The games of one seed have the same deal, so only different groups are independent of each other.
    """

    groups: dict[int, tuple[Tally, Tally]] = field(default_factory=dict)
    unpaired: dict[int, Tally] = field(default_factory=dict)  # by the game's number

    def add(self, other: Results) -> None:
        """Merge a batch of games into this one. Each counts once the other game of its pair is in."""
        assert isinstance(other, GameResults)
        super().add(replace(other, counts=Counter()))
        for number, (seed, tally) in other.tallies.items():
            self.unpaired[number] = tally
            first = number - number % 2
            if first in self.unpaired and first + 1 in self.unpaired:
                self._count(seed, self.unpaired.pop(first), self.unpaired.pop(first + 1))

    def _count(self, seed: int, old: Tally, new: Tally) -> None:
        """Add a pair to its seed's group. Only finished games have figures for a comparison of sets."""
        self.counts["failed" if old["failed",] or new["failed",] else "games",] += 1
        if old["games",] and new["games",]:
            old_total, new_total = self.groups.setdefault(seed % GROUPS, (Counter(), Counter()))
            old_total.update(old)
            new_total.update(new)


@dataclass(frozen=True)
class Comparison:
    """Two simulations that differ in their first bot, or else in their set.

    Pair n has the seed n // rotations, and the first bot in seat n % rotations. Its old game has the number
    2n and its new one 2n + 1. They are played apart, so that a bot's death costs only its own.
    """

    old: Simulation
    new: Simulation
    of_bots: bool

    @property
    def rotations(self) -> int:
        """How often each seed is played: once in each seat, unless that would be the same game again."""
        return len(self.old.bots) if self.of_bots or len(set(self.old.bots)) > 1 else 1

    @property
    def custom_bots(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.old.custom_bots + self.new.custom_bots))

    @property
    def has_twin_sides(self) -> bool:
        """Whether both sides are the same, so that no number of games could show a difference."""
        old, new = (side.set_up(0).header.edition.text for side in (self.old, self.new))
        is_same_set = toml.parse(old) | {"id": ""} == toml.parse(new) | {"id": ""}
        return is_same_set and self.old.bots == self.new.bots

    def numbers(self, first_seed: int, pairs: int) -> range:
        """Return the numbers of the games of so many pairs, from this seed on."""
        first = first_seed * self.rotations
        return range(2 * first, 2 * (first + pairs))

    def seed_of(self, number: int) -> int:
        return number // 2 // self.rotations

    def run(self, numbers: range) -> GameResults:
        """Play these games."""
        return self._each(numbers, Simulation.run)

    def lost(self, numbers: range, death: WorkerDied) -> GameResults:
        """Count games whose process died or hung as failed."""
        return self._each(numbers, lambda side, seeds: side.lost(seeds, death))

    def _each(self, numbers: range, play: Callable[[Simulation, range], Results]) -> GameResults:
        results = GameResults()
        for number in numbers:
            seed, seat = divmod(number // 2, self.rotations)
            game = play(_rotated(self.new if number % 2 else self.old, seat), range(seed, seed + 1))
            results.add(game)
            results.tallies[number] = seed, self._tally(game.counts, seat)
        return results

    def figures(self, counts: Tally) -> dict[str, float]:
        """Work out what is compared from one side's tally: the bot's results, or the set's single numbers."""
        games = counts["games",]
        if self.of_bots:
            return {"share_won": counts["wins",] / SHARE / games, "mean_vp": counts["vp",] / games}
        rules = rules_of(self.old.game)
        figures = rules.bots.figures(counts, games)
        single = {name: value for name, value in figures.items() if not isinstance(value, list)}
        places = range(0 if rules.COOPERATIVE else len(self.old.bots))
        return {
            **{f"{GOING}{n + 1}": counts["order", n, "wins"] / SHARE / games for n in places},
            "moves_per_game": counts["moves",] / games,
            **{name: single[name] or 0.0 for name in single},  # a share of no VP at all is None
        }

    def _tally(self, counts: Tally, seat: int) -> Tally:
        """Return what `figures` needs of a game in which the first bot had this seat."""
        if not self.of_bots:
            return counts
        team = range(len(self.old.bots)) if rules_of(self.old.game).COOPERATIVE else [seat]
        wins = sum(counts["seat", member, "wins"] for member in team)
        vp = counts["seat", seat, "vp"]
        return Counter({("games",): 1, ("failed",): counts["failed",], ("wins",): wins, ("vp",): vp})


def _rotated(simulation: Simulation, seat: int) -> Simulation:
    """Return a simulation with its bots moved round, so that the first has this seat."""
    bots, records = simulation.bots, simulation.records
    return replace(simulation, bots=bots[-seat:] + bots[:-seat], records=records and records / who(seat))
