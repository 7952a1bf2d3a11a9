"""Quick estimates of what a dive pays, for leader and followers alike. The exact odds are too slow here."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import comb, prod

from deepblue.core.piles import Pile, kinds, plus
from deepblue.games.deep_blue.engine.pieces import ANY, DANGERS, EITHER, SAME, TREASURES, Components, Scenario
from deepblue.games.deep_blue.engine.scoring import card_value, gem_value, is_met
from deepblue.games.deep_blue.odds import Bet

Take = tuple[float, float]  # the VP to expect from gems, and from cards
NERVE = 1.3  # a usual leader risks this many treasures to gain one


@dataclass(frozen=True, eq=False)
class _Depth:
    """How far a diver gets: the chance of seeing so many treasures, and so many gems of any color."""

    treasures: dict[int, float]
    gems: dict[int, float]
    kept: float  # treasures, on average


def guards(box: Components, hand: Pile, spots: Pile = ()) -> Pile:
    """A diver's defenses, whether cards or spots."""
    means = [*spots, *[box.cards[card].defends for card in hand]]
    return tuple(sorted([guard for guard in means if guard and guard in (*DANGERS, EITHER)]))


@lru_cache(maxsize=16384)
def take(box: Components, scenario: Scenario, bag: Pile, leader: Pile, hand: Pile, spots: Pile) -> Take:
    """For a diver with this hand and these spots, when the leader has these guards."""
    plain = plus((), [gem if gem in DANGERS else TREASURES[0] for gem in bag])  # many bags go equally deep
    depth = _depth(box, scenario, plain, leader, guards(box, hand, spots))
    values = [gem_value(box, scenario, gem, spots) * bag.count(gem) for gem in TREASURES]
    cards = [card_value(box.cards[name], scenario) * _chance(box, name, bag, depth) for name in hand]
    return depth.kept * sum(values) / max(1, plain.count(TREASURES[0])), sum(cards)


def next_draw(bet: Bet) -> float:
    """What exactly one more draw gains a diver, on average."""

    def value(board: Pile, down: bool) -> int:
        cards = [card for name in bet.cards if is_met(card := bet.box.cards[name], board)]
        gems = sum([worth[gem] for gem in board]) if down else 0
        return gems + sum([card_value(card, bet.scenario) for card in cards])

    worth = {gem: gem_value(bet.box, bet.scenario, gem, bet.spots) for gem in TREASURES + DANGERS}
    after, drawn = 0, min(bet.scenario.gems_per_draw, len(bet.bag))
    for gems in combinations_with_replacement(kinds(bet.bag), drawn):
        ways = prod([comb(bet.bag.count(gem), gems.count(gem)) for gem in kinds(gems)])
        down = bet.survives(gems.count("black"), gems.count("blue"))
        after += ways * value(bet.board + gems if down else bet.board, down)
    return after / comb(len(bet.bag), drawn) - value(bet.board, True)


@lru_cache(maxsize=8192)
def _depth(box: Components, scenario: Scenario, bag: Pile, leader: Pile, diver: Pile) -> _Depth:
    leads, dives = (cache(Bet(box, scenario, bag, (), means).survives) for means in (leader, diver))
    treasures: dict[int, float] = defaultdict(float)
    gems: dict[int, float] = defaultdict(float)
    kept, boards = 0.0, {(0, 0): 1.0}
    for drawn in range(len(bag) + 1):
        onward: dict[tuple[int, int], float] = defaultdict(float)
        for (black, blue), chance in boards.items():
            found, down = drawn - black - blue, dives(black, blue)
            blacks, blues, left = bag.count("black") - black, bag.count("blue") - blue, len(bag) - drawn
            good = left - blacks - blues
            fatal = blacks * (not leads(black + 1, blue)) + blues * (not leads(black, blue + 1))
            stops = drawn % scenario.gems_per_draw == 0 and fatal * found > NERVE * good
            if stops or not (left and down and leads(black, blue)):
                treasures[found] += chance
                gems[drawn - (not down)] += chance
                kept += chance * found * down
                continue
            for board, ways in ((black, blue), good), ((black + 1, blue), blacks), ((black, blue + 1), blues):
                if ways:
                    onward[board] += chance * ways / left
        boards = onward
    return _Depth(treasures, gems, kept)


@lru_cache(maxsize=16384)
def _chance(box: Components, name: str, bag: Pile, depth: _Depth) -> float:
    """That a scoring card's need is met while its owner is still down."""
    if (card := box.cards[name]).needs == ANY:
        return sum([chance for seen, chance in depth.gems.items() if seen >= card.count])
    treasure = tuple([gem for gem in bag if gem in TREASURES])
    pool, seen = (bag, depth.gems) if card.needs in DANGERS else (treasure, depth.treasures)
    colors = [pool.count(gem) for gem in kinds(pool) if card.needs in (gem, SAME)]
    return sum(
        chance * (1 - prod([_fewer(card.count, drawn, color, len(pool)) for color in colors]))
        for drawn, chance in seen.items()
    )


@lru_cache(maxsize=16384)
def _fewer(count: int, drawn: int, color: int, total: int) -> float:
    """That fewer than `count` of the gems drawn are of a color that the bag has so many of."""
    ways = sum(comb(color, n) * comb(total - color, drawn - n) for n in range(min(count, drawn + 1)))
    return ways / comb(total, drawn)
