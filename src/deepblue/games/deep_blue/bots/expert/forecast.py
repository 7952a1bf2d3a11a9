"""Quick estimates of what a dive pays, for leader and followers alike. The exact odds are too slow here."""

# ruff: noqa: B019 (the caches are bounded, and one on each instance would make reference cycles)
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from math import comb, fsum, prod

from deepblue.core.piles import Pile, distinct
from deepblue.games.deep_blue.engine.needs import ANY, SAME
from deepblue.games.deep_blue.engine.pieces import DANGERS, EITHER, TREASURES, Components, Scenario
from deepblue.games.deep_blue.engine.scoring import card_value, gem_value
from deepblue.games.deep_blue.odds import survives

NERVE = 2.4  # a usual leader risks this many treasures to gain one, since cards and spots pay too
MOST_DEFENSES = 3  # of one kind; more hardly changes a forecast, and would fill the caches


@dataclass(frozen=True, eq=False)
class _Depth:
    """How far a diver gets: the chance of seeing so many treasures, and so many gems of any color."""

    treasures: dict[int, float]
    gems: dict[int, float]
    kept: float  # treasures, on average


@lru_cache(maxsize=8192)
def defenses(components: Components, hand: Pile, spots: Pile = ()) -> Pile:
    """List what a diver can defend against, with cards or spots: `black`, `blue` or `either` for each."""
    means = [*spots, *[defense.kind for card in hand if (defense := components.cards[card].defense)]]
    return tuple([kind for kind in (*DANGERS, EITHER) for _ in range(min(MOST_DEFENSES, means.count(kind)))])


class Forecast:
    """Estimates for dives from one bag."""

    def __init__(self, components: Components, bag: Pile) -> None:
        self.components, self.bag = components, bag
        self.counts = {gem: bag.count(gem) for gem in TREASURES + DANGERS}
        self.treasures = sum([self.counts[gem] for gem in TREASURES])

    @lru_cache(maxsize=16384)
    def pay(self, scenario: Scenario, leader: Pile, hand: Pile, spots: Pile) -> tuple[float, float]:
        """Return the VP that a diver can expect from gems and from cards, given the leader's defenses."""
        depth = self._depth(scenario, leader, defenses(self.components, hand, spots))
        cards = fsum([self._card(scenario, name, depth) for name in hand])
        return depth.kept * self._mean_gem(scenario, spots), cards

    @lru_cache(maxsize=16384)
    def pay_when_leading(self, scenario: Scenario, hand: Pile, spots: Pile) -> float:
        """Return the VP that a leader can expect, without the bonus."""
        gems, cards = self.pay(scenario, defenses(self.components, hand, spots), hand, spots)
        return gems + cards

    def _depth(self, scenario: Scenario, leader: Pile, diver: Pile) -> _Depth:
        rules = _hazard_rules(scenario.gems_per_draw, scenario.black_warnings, scenario.blue_warnings)
        return _depth(rules, self.counts["black"], self.counts["blue"], self.treasures, leader, diver)

    @lru_cache(maxsize=1024)
    def _mean_gem(self, scenario: Scenario, spots: Pile) -> float:
        total = sum(
            [gem_value(self.components, scenario, gem, spots) * self.counts[gem] for gem in TREASURES]
        )
        return total / max(1, self.treasures)

    @lru_cache(maxsize=8192)
    def _card(self, scenario: Scenario, name: str, depth: _Depth) -> float:
        card = self.components.cards[name]
        if card.scoring is None:
            return 0.0
        need = card.scoring.need
        if need.kind == ANY:
            chance = fsum([chance for seen, chance in depth.gems.items() if seen >= need.count])
        elif need.kind in DANGERS:
            chance = _chance_met(need.count, (self.counts[need.kind],), len(self.bag), depth, True)
        else:
            colors = [gem for gem in distinct(self.bag) if gem in TREASURES and need.kind in (gem, SAME)]
            counts = tuple([self.counts[gem] for gem in colors])
            chance = _chance_met(need.count, counts, self.treasures, depth, False)
        return chance * card_value(card, scenario)


forecast_for = lru_cache(maxsize=32)(Forecast)


@cache
def _hazard_rules(gems_per_draw: int, black_warnings: int, blue_warnings: int) -> Scenario:
    """Return one scenario for all that have the same hazards, so that they share cached results."""
    return Scenario(gems_per_draw, black_warnings=black_warnings, blue_warnings=blue_warnings)


@lru_cache(maxsize=1024)
def _survival(scenario: Scenario, blacks: int, blues: int, means: Pile) -> list[list[bool]]:
    """Return whether a diver is still down, by the number of black gems drawn and then of blue ones."""
    return [[survives(scenario, (), means, b, u) for u in range(blues + 2)] for b in range(blacks + 2)]


@lru_cache(maxsize=16384)
def _depth(scenario: Scenario, blacks: int, blues: int, treasures: int, leader: Pile, diver: Pile) -> _Depth:
    """Follow every way that a dive can go, counting only black gems, blue gems and treasures."""
    leads, dives = _survival(scenario, blacks, blues, leader), _survival(scenario, blacks, blues, diver)
    seen_treasures: dict[int, float] = defaultdict(float)
    seen_gems: dict[int, float] = defaultdict(float)
    in_bag, kept, boards = blacks + blues + treasures, 0.0, {(0, 0): 1.0}
    for drawn in range(in_bag + 1):
        onward: dict[tuple[int, int], float] = defaultdict(float)
        for (black, blue), chance in boards.items():
            found, down = drawn - black - blue, dives[black][blue]
            fatal = (blacks - black) * (not leads[black + 1][blue]) + (blues - blue) * (
                not leads[black][blue + 1]
            )
            stops = drawn % scenario.gems_per_draw == 0 and fatal * found > NERVE * (treasures - found)
            if stops or drawn == in_bag or not (down and leads[black][blue]):
                seen_treasures[found] += chance
                seen_gems[drawn if down else drawn - 1] += chance
                kept += chance * found if down else 0
                continue
            each = chance / (in_bag - drawn)
            if found < treasures:
                onward[black, blue] += each * (treasures - found)
            if black < blacks:
                onward[black + 1, blue] += each * (blacks - black)
            if blue < blues:
                onward[black, blue + 1] += each * (blues - blue)
        boards = onward
    return _Depth(seen_treasures, seen_gems, kept)


@lru_cache(maxsize=32768)
def _chance_met(need: int, colors: tuple[int, ...], total: int, depth: _Depth, any_gem: bool) -> float:
    """Return the chance that a diver sees `need` gems of one of the colors, given as counts in the bag."""
    return fsum(
        chance * (1 - prod([_chance_of_fewer(need, drawn, color, total) for color in colors], start=1.0))
        for drawn, chance in (depth.gems if any_gem else depth.treasures).items()
    )


@lru_cache(maxsize=16384)
def _chance_of_fewer(need: int, drawn: int, color: int, total: int) -> float:
    ways = sum(comb(color, n) * comb(total - color, drawn - n) for n in range(min(need, drawn + 1)))
    return ways / comb(total, drawn)
