"""Quick estimates of what a dive would pay, for leader and followers alike.

The solver works out how deep a usual leader goes, on a bag whose treasures are all alike. What a gem or a
card is worth at each depth is then averaged over the real colors. So a few small searches serve every hand
and spot.
"""

# ruff: noqa: B019 (the caches are bounded, and one on each instance would make reference cycles)
from dataclasses import dataclass
from functools import lru_cache
from math import fsum

import numpy as np

from deepblue.adviser.solver import OWN_VP, solve
from deepblue.adviser.stakes import MOST_GEMS, Diver, Guard, Prize, Stakes, diver_with, prize_of
from deepblue.adviser.tree import Boards, Floats, Ints
from deepblue.core.piles import Pile, plus
from deepblue.engine.cards import Need
from deepblue.engine.gems import DANGERS, EITHER, GEMS, TREASURES
from deepblue.engine.pieces import Components, Scenario
from deepblue.engine.scoring import gem_value

MOST_DEFENSES = 3  # of one kind; more hardly changes a forecast, and would fill the caches
MOST_CELLS = 600_000  # for the boards over which a card is averaged
PLAIN = TREASURES[0]  # the color that stands for every treasure
# A treasure is worth 1 to a usual leader, who risks 2.4 of them to gain one, since cards and spots pay too.
USUAL_GEMS = tuple([int(gem == PLAIN) for gem in GEMS])
USUAL_CARDS = Prize(Need.of(PLAIN, 0), tuple([1.401 * count for count in range(MOST_GEMS)]), is_played=True)


@dataclass(frozen=True, eq=False)
class _Depth:
    """How far a diver gets."""

    chances: Floats  # of each last board on which the diver can score
    boards: tuple[Ints, ...]  # the black gems, blue gems and treasures of those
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
        self._plain_bag = tuple(sorted([gem if gem in DANGERS else PLAIN for gem in bag]))

    @lru_cache(maxsize=16384)
    def pay(self, scenario: Scenario, leader: Pile, hand: Pile, spots: Pile) -> tuple[float, float]:
        """Return the VP that a diver can expect from gems and from cards, given the leader's defenses."""
        cards = self.components.cards
        # A card that can defend or score is used once, so all of those are tried one way, and then the other.
        ways = [(hand, tuple([name for name in hand if not cards[name].defense]))]
        if any(cards[name].defense and cards[name].scoring for name in hand):
            ways.append((tuple([name for name in hand if not cards[name].scoring]), hand))
        pays = []
        for defending, scoring in ways:
            depth = self._depth(scenario, leader, defenses(self.components, defending, spots))
            from_cards = fsum([self._card(scenario, name, depth) for name in scoring])
            pays.append((depth.kept * self._mean_gem(scenario, spots), from_cards))
        return max(pays, key=sum)

    @lru_cache(maxsize=16384)
    def pay_when_leading(self, scenario: Scenario, hand: Pile, spots: Pile) -> float:
        """Return the VP that a leader can expect, without the bonus."""
        gems, cards = self.pay(scenario, defenses(self.components, hand, spots), hand, spots)
        return gems + cards

    def _depth(self, scenario: Scenario, leader: Pile, diver: Pile) -> _Depth:
        warnings = _warnings(self.components, scenario)
        return _depth(self._plain_bag, scenario.gems_per_draw, plus(warnings, leader), plus(warnings, diver))

    @lru_cache(maxsize=1024)
    def _mean_gem(self, scenario: Scenario, spots: Pile) -> float:
        values = [gem_value(self.components, scenario, gem, spots) for gem in self.bag if gem in TREASURES]
        return sum(values) / max(1, len(values))

    @lru_cache(maxsize=8192)
    def _card(self, scenario: Scenario, name: str, depth: _Depth) -> float:
        if not (scoring := self.components.cards[name].scoring):
            return 0.0
        by_board = _average_vp(self.bag, prize_of(scoring, scenario.card_bonus))
        boards = np.ravel_multi_index(depth.boards, by_board.shape, mode="clip")  # a huge bag's are cut short
        return float((depth.chances * by_board.take(boards)).sum())


forecast_for = lru_cache(maxsize=32)(Forecast)


@lru_cache(maxsize=64)
def _warnings(components: Components, scenario: Scenario) -> Pile:
    return tuple([guard.kind for guard in diver_with(components, scenario, ()).guards])


def _usual_diver(guards: Pile) -> Diver:
    return Diver(USUAL_GEMS, tuple(map(Guard, guards)), (USUAL_CARDS,))


@lru_cache(maxsize=256)
def _usual_dive(bag: Pile, gems_per_draw: int, leader: Pile) -> tuple[Floats, Ints, Ints]:
    """Return every draw of a usual leader with these guards, as `Solution.draws` does."""
    chance, *boards = solve(Stakes(bag, (), gems_per_draw, (_usual_diver(leader),)), OWN_VP).draws()
    before, after = [
        np.array([black, blue, sum(treasures, 0 * black)], int) for black, blue, *treasures in boards
    ]
    return chance, before, after


@lru_cache(maxsize=16384)
def _depth(bag: Pile, gems_per_draw: int, leader: Pile, diver: Pile) -> _Depth:
    chance, before, after = _usual_dive(bag, gems_per_draw, leader)
    is_down = _survival(diver, *map(bag.count, DANGERS))
    was_down, stays_down = is_down[before[0], before[1]], is_down[after[0], after[1]]
    # A draw that the diver comes through moves its chance from one board to the next.
    last = np.zeros([bag.count(gem) + 1 for gem in (*DANGERS, PLAIN)])
    last[0, 0, 0] = 1
    np.add.at(last, tuple(after), chance * stays_down)
    np.add.at(last, tuple(before), -chance * stays_down)
    kept = (chance * (after[2] * stays_down - before[2] * was_down)).sum()
    boards = (last > 1e-9).nonzero()
    return _Depth(last[boards], boards, float(kept))


@lru_cache(maxsize=1024)
def _survival(guards: Pile, blacks: int, blues: int) -> Ints:
    """Return whether a diver is still down, by the number of black gems drawn and then of blue ones."""
    diver = _usual_diver(guards)
    return np.array(
        [[diver.survives(black, blue) for blue in range(blues + 1)] for black in range(blacks + 1)], int
    )


@lru_cache(maxsize=1024)
def _average_vp(bag: Pile, prize: Prize) -> Floats:
    """Return a card's average VP, by the numbers of black gems, blue gems and treasures drawn."""
    never_up = Diver((0,) * len(GEMS), (Guard(EITHER),) * len(bag), (prize,))
    return Boards(Stakes(bag, (), 1, (never_up,)), MOST_CELLS).average_if_down(0)
