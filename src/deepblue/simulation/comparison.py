"""Playing two simulations on the same seeds, in pairs of games, with the seats rotated."""

from collections import Counter
from dataclasses import dataclass, field, replace

from deepblue.core.english import who
from deepblue.core.rules import Tally
from deepblue.core.shares import SHARE
from deepblue.games import rules_of
from deepblue.simulation.simulation import Results, Simulation

GROUPS = 500  # further seeds share these, so that memory does not grow with the games


@dataclass
class PairedResults(Results):
    """Results that count pairs of games, and keep the old and the new side's tallies by seed.

    The games of one seed have the same deal, so only different groups are independent of each other.
    """

    groups: dict[int, tuple[Tally, Tally]] = field(default_factory=dict)

    def add(self, other: Results) -> None:
        """Merge another batch into this one."""
        super().add(other)
        if isinstance(other, PairedResults):
            for group, sides in other.groups.items():
                self.count(group, *sides)

    def count(self, seed: int, old: Tally, new: Tally) -> None:
        """Add both sides' tallies to a seed's group."""
        old_total, new_total = self.groups.setdefault(seed % GROUPS, (Counter(), Counter()))
        old_total.update(old)
        new_total.update(new)


@dataclass(frozen=True)
class Comparison:
    """Two simulations that differ in their first bot, or else in their set.

    Pair number n has the seed n // rotations, and the first bot in seat n % rotations.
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
        return replace(self.old, records=None) == replace(self.new, records=None)

    def numbers(self, first_seed: int, games: int) -> range:
        """Return the numbers of so many pairs, from this seed on."""
        return range(first_seed * self.rotations, first_seed * self.rotations + games)

    def run(self, numbers: range) -> PairedResults:
        """Play these pairs. If either game fails, neither counts."""
        results = PairedResults()
        for number in numbers:
            seed, seat = divmod(number, self.rotations)
            old, new = (_rotated(side, seat).run(range(seed, seed + 1)) for side in (self.old, self.new))
            failures = old.failures + new.failures
            outcome = Counter([("failed" if failures else "games",)])
            results.add(Results(outcome, failures, old.began, new.ended))
            if not failures:
                results.count(seed, self._tally(old.counts, seat), self._tally(new.counts, seat))
        return results

    def lost(self, numbers: range, error: Exception) -> PairedResults:
        """Count pairs whose process died as failed."""
        results = PairedResults()
        side = self.new if self.new.custom_bots else self.old
        for seed, seat in (divmod(number, self.rotations) for number in numbers):
            results.add(_rotated(side, seat).lost(range(seed, seed + 1), error))
        return results

    def figures(self, counts: Tally) -> dict[str, float]:
        """Work out what is compared from one side's tally: the bot's results, or the set's single numbers."""
        games = counts["games",]
        if self.of_bots:
            return {"share_won": counts["wins",] / SHARE / games, "mean_vp": counts["vp",] / games}
        figures = rules_of(self.old.game).bots.figures(counts, games)
        single = {name: value for name, value in figures.items() if not isinstance(value, list)}
        # A share of no VP at all is None.
        return {"moves_per_game": counts["moves",] / games} | {name: single[name] or 0.0 for name in single}

    def _tally(self, counts: Tally, seat: int) -> Tally:
        """Return what `figures` needs of a game in which the first bot had this seat."""
        if not self.of_bots:
            return counts
        team = range(len(self.old.bots)) if rules_of(self.old.game).COOPERATIVE else [seat]
        wins = sum(counts["seat", member, "wins"] for member in team)
        return Counter({("games",): 1, ("wins",): wins, ("vp",): counts["seat", seat, "vp"]})


def _rotated(simulation: Simulation, seat: int) -> Simulation:
    """Return a simulation with its bots moved round, so that the first has this seat."""
    bots, records = simulation.bots, simulation.records
    return replace(simulation, bots=bots[-seat:] + bots[:-seat], records=records and records / who(seat))
