"""Exact odds for a dive's leader: the danger of the next draw, and what drawing on is worth.

The order of the gems on the board does not matter, only how many there are of each color. So a dive has at
most some thousands of positions, and each is valued once, from the empty bag backward. A value is kept as a
whole number, multiplied by the number of orders in which the rest of the bag could come out.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from math import comb, factorial, prod
from typing import NamedTuple

from deepblue.core.piles import Pile
from deepblue.games.deep_blue.engine.needs import ANY, SAME
from deepblue.games.deep_blue.engine.pieces import DANGERS, EITHER, TREASURES, Components, Scenario
from deepblue.games.deep_blue.engine.scoring import card_value, gem_value, is_met
from deepblue.games.deep_blue.engine.state import Dive, spots_held
from deepblue.games.deep_blue.engine.view import View

MAX_POSITIONS = 400_000  # about a second's work; only a custom set has more


def survives(scenario: Scenario, board: Pile, defenses: Pile, black: int, blue: int) -> bool:
    """Return whether a diver with these spots and defenses is still down after so many more of each gem."""
    unmet = 0
    for danger, drawn in zip(DANGERS, (black, blue), strict=True):
        warnings = max(0, scenario.warnings(danger) - board.count(danger))
        unmet += max(0, drawn - warnings - defenses.count(danger))
    return unmet <= defenses.count(EITHER)


class LeaderPosition(NamedTuple):
    """All that the leader's odds depend on. The hazards on the board are already survived."""

    components: Components
    scenario: Scenario
    bag: Pile
    board: Pile
    spots: Pile = ()  # of any kind, still held
    defenses: Pile = ()  # the colors of the defense cards in hand
    cards: Pile = ()  # scoring cards in hand

    @classmethod
    def of(cls, view: View, dive: Dive) -> "LeaderPosition":
        """Return the position of a dive's leader, counting only the cards that `view` is sure of."""
        spots = spots_held(view.players[dive.leader].boats, dive.site)
        position = cls(view.components, dive.scenario, view.bag, tuple(sorted(dive.gems)), spots)
        return position.holding(view.known_cards(dive.leader)[0])

    def holding(self, hand: Pile) -> "LeaderPosition":
        """Return the position with these cards too. One that can defend or score counts as a defense."""
        by_name = self.components.cards
        defenses = tuple(defense.kind for name in hand if (defense := by_name[name].defense))
        cards = tuple(name for name in hand if by_name[name].scoring and not by_name[name].defense)
        return self._replace(defenses=self.defenses + defenses, cards=self.cards + cards)

    def survives(self, black: int, blue: int) -> bool:
        """Return whether the leader, always defending, is still down after so many more of each gem."""
        return survives(self.scenario, self.board, self.spots + self.defenses, black, blue)

    def danger(self, black: int = 0, blue: int = 0, others: int = 0) -> Fraction:
        """Return the chance that one draw forces the leader up, after so many more gems are out."""
        left = [self.bag.count("black") - black, self.bag.count("blue") - blue]
        total = len(self.bag) - black - blue - others
        size = min(self.scenario.gems_per_draw, total)
        fatal = sum(
            comb(left[0], b) * comb(left[1], u) * comb(total - sum(left), size - b - u)
            for b in range(size + 1)
            for u in range(size + 1 - b)
            if not self.survives(black + b, blue + u)
        )
        return Fraction(fatal, comb(total, size))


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
    value: Fraction
    risk: Fraction


def hazard_chance(view: View, dive: Dive) -> Fraction:
    """Return the chance that the next draw brings a hazard, whether or not anyone can defend."""
    return LeaderPosition(view.components, dive.scenario, view.bag, dive.gems).danger()


def position_count(position: LeaderPosition) -> int:
    """Return how many positions `odds` would have to value."""
    return prod(count + 1 for _, count in _colors(position)) * len(_survivable(position))


@lru_cache(maxsize=512)
def odds(position: LeaderPosition) -> Odds:
    """Work out the exact odds of a position."""
    treasure, in_bag, per_draw = _TreasureDraws(position), len(position.bag), position.scenario.gems_per_draw
    orders = [factorial(left) for left in range(in_bag + 1)]
    nothing = [0] * len(treasure.hauls)
    worth: dict[tuple[int, int], list[int]] = {}
    for black, blue in reversed(_survivable(position)):
        here = worth[black, blue] = nothing.copy()
        blacks, after_black = position.bag.count("black") - black, worth.get((black + 1, blue), nothing)
        blues, after_blue = position.bag.count("blue") - blue, worth.get((black, blue + 1), nothing)
        fatal = [
            int(position.danger(black, blue, n) * orders[in_bag - black - blue - n]) for n in treasure.sizes
        ]
        for index, haul in treasure.backward:
            drawing = blacks * after_black[index] + blues * after_blue[index]
            for left, after in haul.onward:
                drawing += left * here[after]
            drawn = haul.size + black + blue
            if drawn % per_draw == 0 or drawn == in_bag:  # halfway through a draw there is no choice
                safe = treasure.safe(haul, black, blue)
                drawing += fatal[haul.size] * safe
                stopping = (haul.vp + safe) * orders[in_bag - drawn]
                here[index] = stopping if stopping > drawing else drawing
            else:
                here[index] = drawing
    # The last position valued was the present one.
    stop = treasure.hauls[0].vp + treasure.safe(treasure.hauls[0], 0, 0)
    return Odds(position.danger(), stop, Fraction(drawing, orders[in_bag]) if in_bag else None)


@lru_cache(maxsize=64)
def draw_outlooks(position: LeaderPosition, most: int = 8) -> tuple[DrawOutlook, ...]:
    """Return the outlook for each number of further draws, from none to `most`."""
    treasure, in_bag, found = _TreasureDraws(position), len(position.bag), []
    kept = Fraction(0)  # from cards played in the dives that have gone wrong so far
    for draws in range(min(most, -(-in_bag // position.scenario.gems_per_draw)) + 1):
        drawn = min(draws * position.scenario.gems_per_draw, in_bag)
        down = value = 0
        at_stake = Fraction(0)
        for black, blue in _survivable(position):
            ways = comb(position.bag.count("black"), black) * comb(position.bag.count("blue"), blue)
            if hauls := [haul for haul in treasure.hauls if haul.size + black + blue == drawn]:
                safe = ways * sum(haul.ways * treasure.safe(haul, black, blue) for haul in hauls)
                down += ways * sum(haul.ways for haul in hauls)
                value += ways * sum(haul.ways * haul.vp for haul in hauls) + safe
                at_stake += safe * position.danger(black, blue, hauls[0].size)
        boards = comb(in_bag, drawn)
        found.append(DrawOutlook(draws, kept + Fraction(value, boards), 1 - Fraction(down, boards)))
        kept += at_stake / boards
    return tuple(found)


def _survivable(position: LeaderPosition) -> list[tuple[int, int]]:
    """List the numbers of further black and blue gems that the leader would survive."""
    blacks, blues = (range(position.bag.count(danger) + 1) for danger in DANGERS)
    return [(black, blue) for black in blacks for blue in blues if position.survives(black, blue)]


def _colors(position: LeaderPosition) -> list[tuple[str, int]]:
    """Count the bag's treasure by color. Colors that pay the same, and no card tells apart, are one."""
    needs = {s.need.kind for name in position.cards if (s := position.components.cards[name].scoring)}
    groups: dict[object, list[str]] = {}
    for gem in position.bag:
        if gem in TREASURES:
            alike = (
                gem
                if needs & {gem, SAME}
                else gem_value(position.components, position.scenario, gem, position.spots)
            )
            groups.setdefault(alike, []).append(gem)
    return [(gems[0], len(gems)) for gems in groups.values()]


class _Haul(NamedTuple):
    """One combination of treasure gems that could be drawn from here on."""

    size: int
    ways: int  # to draw it from the bag
    vp: int  # of all gems on the board
    met: int  # a bit for each card whose need it meets
    onward: list[tuple[int, int]]  # for each color still in the bag: how many, and the haul with one more


class _TreasureDraws:
    """Every combination of treasure that could still be drawn, and what the leader's cards pay for it."""

    def __init__(self, position: LeaderPosition) -> None:
        self.position, self.cards = position, [position.components.cards[name] for name in position.cards]
        self.hauls = list(self._hauls(_colors(position)))
        self.backward = list(enumerate(self.hauls))[::-1]
        self.sizes = range(self.hauls[-1].size + 1)
        self._by_dangers = cache(lambda black, blue: self._met(("black",) * black + ("blue",) * blue))
        self._by_count = [self._met(TREASURES[:1] * drawn, ANY) for drawn in range(len(position.bag) + 1)]
        self._paid = cache(
            lambda met: sum(
                card_value(card, position.scenario) for n, card in enumerate(self.cards) if met >> n & 1
            )
        )

    def safe(self, haul: _Haul, black: int, blue: int) -> int:
        """Return the VP of the cards that have scored once these gems are out."""
        return self._paid(haul.met | self._by_dangers(black, blue) | self._by_count[haul.size + black + blue])

    def _met(self, drawn: tuple[str, ...], only: str | None = None) -> int:
        """Return a bit for each card whose need is met with these further gems."""
        board = self.position.board + drawn
        return sum(
            1 << n
            for n, card in enumerate(self.cards)
            if card.scoring and only in (None, card.scoring.need.kind) and is_met(card, board)
        )

    def _hauls(self, colors: list[tuple[str, int]]) -> Iterator[_Haul]:
        position = self.position
        value = {
            gem: gem_value(position.components, position.scenario, gem, position.spots) for gem in TREASURES
        }
        so_far = sum(value.get(gem, 0) for gem in position.board)
        strides = [prod(count + 1 for _, count in colors[n + 1 :]) for n in range(len(colors))]
        for index, counts in enumerate(product(*(range(count + 1) for _, count in colors))):
            taken = list(zip(colors, counts, strides, strict=True))
            gems = tuple(gem for (gem, _), number, _ in taken for _ in range(number))
            yield _Haul(
                len(gems),
                prod(comb(count, number) for (_, count), number, _ in taken),
                so_far + sum(value[gem] * number for (gem, _), number, _ in taken),
                self._met(gems),
                [(count - number, index + stride) for (_, count), number, stride in taken if number < count],
            )
