"""Every board that a dive could reach, numbered, with what it pays each diver."""

from collections.abc import Iterator
from functools import cache, reduce
from itertools import combinations_with_replacement
from math import comb, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deepblue.games.deep_blue.dives.stakes import MOST_GEMS, Diver, Prize, Stakes
from deepblue.games.deep_blue.engine.pieces import DANGERS, EITHER, GEMS

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

MOST_CELLS = 8_000_000  # boards, times the tables that hold a number for each
_COMBINATIONS = np.array([[comb(n, k) for k in range(MOST_GEMS + 1)] for n in range(MOST_GEMS + 1)])


class PrizeTable(NamedTuple):
    """A card on every board: whether it is played before the next draw, and its VP."""

    seat: int
    is_played: Flags
    vp: Floats


class Boards:
    """The boards of a dive, by how many more gems of each color are out. Board 0 is the present one.

    Black and blue are the first two colors. Treasures that no diver tells apart count as one color.
    If there are too many boards, those with the most gems of a color are left out.
    """

    def __init__(self, stakes: Stakes, most_cells: int = MOST_CELLS) -> None:
        self._stakes = stakes
        self._colors, in_bag = zip(*_colors(stakes), strict=True)
        self._in_bag = np.array(in_bag)[:, None]
        whole = _whole_shape(stakes)
        self._shape = _shrunk(whole, most_cells // _table_count(stakes), stakes.gems_per_draw + 1)
        self._cut = np.flatnonzero(np.less(self._shape, whole))  # the colors that are not followed to the end
        self._strides = np.array([prod(self._shape[n + 1 :]) for n in range(len(self._shape))])
        self._grid = np.indices(self._shape, sparse=True)
        self.if_down = np.zeros((len(stakes.divers), prod(self._shape)))  # VP for staying down to the end
        self._fixed = np.zeros_like(self.if_down)  # VP of the cards that do not grow
        self._growing: list[PrizeTable] = []
        for seat, diver in enumerate(stakes.divers):
            if diver:
                self._add(seat, diver)

    def _add(self, seat: int, diver: Diver) -> None:
        vp = dict(zip(GEMS, diver.gem_vp, strict=True))
        gems = sum(vp[color] * drawn for color, drawn in zip(self._colors, self._grid, strict=True))
        fixed = growing = np.zeros(())
        for prize in diver.prizes:
            if len(prize.vp) == 1:
                fixed = fixed + prize.vp[0] * (self._surplus(prize) >= 0)
            else:
                self._growing.append(self.table(seat, prize))
                growing = growing + self._growing[-1].vp
        so_far = diver.bonus + sum([vp[gem] for gem in self._stakes.board])
        self.if_down[seat] = self._flat(gems + fixed + so_far) + growing
        self._fixed[seat] = self._flat(fixed)
        self._fixed[seat, 0] *= diver.scores_first

    def table(self, seat: int, prize: Prize) -> PrizeTable:
        """Work out a diver's card on every board."""
        surplus, diver = self._flat(self._surplus(prize)), self._stakes.divers[seat]
        assert diver
        is_played = surplus >= 0
        vp = is_played * np.array(prize.vp, float).take(surplus, mode="clip")
        is_played[0] &= diver.scores_first or prize.is_played
        return PrizeTable(seat, is_played, vp)

    def _surplus(self, prize: Prize) -> Ints:
        """Return `Need.surplus` for every board, along only the axes that it depends on."""
        surpluses = [
            sum([drawn for color, drawn in zip(self._colors, self._grid, strict=True) if color in group])
            + np.array(sum(map(self._stakes.board.count, group)) - count)
            for group, count in prize.need.groups
        ]
        return np.asarray(reduce(np.minimum if prize.need.all_of else np.maximum, surpluses))

    def _flat(self, table: NDArray[np.generic]) -> Ints:
        return np.broadcast_to(table, self._shape).ravel()

    def drawn(self, boards: Ints) -> Ints:
        """Return how many gems of each color have come out of the bag, on each of these boards."""
        return np.asarray(np.unravel_index(boards, self._shape))

    def have_room(self, boards: Ints) -> Flags:
        """Return whether every draw from each of these boards leads to a board that is numbered."""
        if not len(self._cut):
            return np.ones(len(boards), bool)
        room = np.array(self._shape)[:, None] - self.drawn(boards)
        return np.asarray((room[self._cut] > self._stakes.gems_per_draw).all(0))

    def draws(self, boards: Ints, size: int) -> tuple[Ints, Ints, Ints]:
        """Describe each handful that a draw of `size` gems could be.

        Returns the ways to draw it from each board, the step in the board's number, and its black and blue
        gems.
        """
        handfuls = _handfuls(len(self._shape), size)
        left = self._in_bag - self.drawn(boards)
        ways = left if size == 1 else _COMBINATIONS[left, handfuls[..., None]].prod(1)
        return ways, handfuls @ self._strides, handfuls[:, : len(DANGERS)]

    def if_surfaced(self, before: Ints, after: Ints) -> Floats:
        """Return the VP of the cards that each seat keeps if the draw between two boards forces it up."""
        kept = self._fixed.take(before, 1)
        for seat, is_played, vp in self._growing:
            kept[seat] += is_played[before] * vp[after]
        return kept

    def average_if_down(self, seat: int) -> Floats:
        """Return a diver's average VP, by the numbers of black gems, blue gems and treasures drawn."""
        drawn = self.drawn(np.arange(prod(self._shape[2:])))
        treasures, ways = drawn.sum(0), _COMBINATIONS[self._in_bag, drawn].astype(float).prod(0)
        rows = self.if_down[seat].reshape(-1, len(ways))
        totals = np.array([np.bincount(treasures, row * ways) for row in rows])
        return np.asarray((totals / np.bincount(treasures, ways)).reshape(*self._shape[:2], -1))


def _colors(stakes: Stakes) -> Iterator[tuple[str, int]]:
    """Yield each color that plays differently, and its count in the bag."""
    yield from [(danger, stakes.bag.count(danger)) for danger in DANGERS]
    divers = [diver for diver in stakes.divers if diver]
    prizes = [
        prize for diver in divers for prize in (*diver.prizes, *[guard.prize for guard in diver.guards])
    ]
    groups = [group for prize in prizes if prize for group, _ in prize.need.groups]
    alike: dict[object, list[str]] = {}
    for number, gem in enumerate(GEMS):
        if gem in stakes.bag and gem not in DANGERS:
            role = *[diver.gem_vp[number] for diver in divers], *[gem in group for group in groups]
            alike.setdefault(role, []).append(gem)
    yield from [(gems[0], sum(map(stakes.bag.count, gems))) for gems in alike.values()]


def _whole_shape(stakes: Stakes) -> tuple[int, ...]:
    return tuple([_most_drawn(stakes, *color) + 1 for color in _colors(stakes)])


def _table_count(stakes: Stakes) -> int:
    """Count the tables that have a number for every board: two for a seat, and one for a card that scores."""
    divers = [diver for diver in stakes.divers if diver]
    cards = [len(diver.prizes) + sum([bool(guard.prize) for guard in diver.guards]) for diver in divers]
    return 2 * len(stakes.divers) + sum(cards)


def _shrunk(whole: tuple[int, ...], most: int, shortest: int) -> tuple[int, ...]:
    """Shorten the axes in proportion, but none below `shortest`, until they hold at most so many boards."""
    shape = list(whole)
    while prod(shape) > most and (axes := [n for n, length in enumerate(shape) if length > shortest]):
        shape[max(axes, key=lambda n: shape[n] / whole[n])] -= 1
    return tuple(shape)


def has_every_board(stakes: Stakes) -> bool:
    """Return whether a dive has few enough boards for all to be numbered."""
    return prod(_whole_shape(stakes)) * _table_count(stakes) <= MOST_CELLS


def handful_count(stakes: Stakes) -> int:
    """Return how many different handfuls of gems a draw can bring."""
    return len(_handfuls(len([*_colors(stakes)]), stakes.gems_per_draw))


def _most_drawn(stakes: Stakes, color: str, in_bag: int) -> int:
    """Return how many gems of a color can come out. No draw follows the one that forces the leader up."""
    if color not in DANGERS or not (leader := stakes.divers[stakes.leader]):
        return in_bag
    return min(in_bag, sum([guard.kind in (color, EITHER) for guard in leader.guards]) + stakes.gems_per_draw)


def board_count(stakes: Stakes) -> int:
    """Return how many boards a dive could reach with the leader still down."""
    (_, blacks), (_, blues), *treasures = _colors(stakes)
    leader = stakes.divers[stakes.leader]
    hazards = [(black, blue) for black in range(blacks + 1) for blue in range(blues + 1)]
    return prod(count + 1 for _, count in treasures) * sum(leader.survives(*n) for n in hazards if leader)


@cache
def _handfuls(colors: int, size: int) -> Ints:
    numbers = range(colors)
    return np.array([[*map(gems.count, numbers)] for gems in combinations_with_replacement(numbers, size)])
