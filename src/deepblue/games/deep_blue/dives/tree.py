"""Every point that a dive can reach.

The order of the gems does not matter, so a dive is some thousands of points and not a vast tree. Those that
lie the same number of draws ahead form a layer, which numpy handles in one step. Here and in the solver, an
array with a value for each seat has the seats as its first axis.
"""

from collections.abc import Callable
from math import comb, inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from deepblue.core.luck import roll
from deepblue.games.deep_blue.dives.boards import Boards, Flags, Floats, Ints, handful_count, has_every_board
from deepblue.games.deep_blue.dives.kits import UP, Kits, is_searched_whole
from deepblue.games.deep_blue.dives.stakes import Stakes

# Points are told apart by a hash: each seat's kit and VP, times one of these.
_BY_KIT, _BY_VP = np.array([roll(0, f"hash/{n}") >> 1 for n in range(10)]).reshape(2, 5, 1)

# A search with a limit follows at most so many edges, and puts at most a third of those left in one layer.
# The built-in sets need fewer. A search that is rough from the start is not worth as many.
MOST_IN_A_SEARCH, MOST_IN_A_ROUGH_SEARCH, MOST_IN_A_LAYER = 3_000_000, 1_200_000, 230_000


class Payoff(NamedTuple):
    """What the leader plays for."""

    worth: Callable[[Floats], NDArray[Any]]  # of ending with each seat's VP. Python integers keep it exact
    # Given who is up, the part of the followers' VP that must be told apart. Points that differ only in the
    # rest are merged at their average, which is a close estimate of any payoff that is smooth.
    decisive: Callable[[Floats, Flags], Ints] | None = None
    enough: float = inf  # a worth that the leader stops at


class Limit(NamedTuple):
    """The points that are searched onward. The leader is taken to stop at any other."""

    width: int  # the most in one layer, the likeliest first
    least_chance: float = 0


class Layer(NamedTuple):
    """Points at which the hazards of a draw are settled."""

    board: Ints
    kits: Ints  # for each seat
    kept: Floats  # each seat's VP that no further gem can change
    chance: Floats  # of coming here, for a leader who never stops
    vp: Floats  # for each seat, if the dive stops here
    worth: NDArray[Any]  # of that


class Draws(NamedTuple):
    """The draws from one layer to the next."""

    sources: Ints  # the points that are drawn from
    targets: Ints  # by choice of cards to score, handful of gems, choice of defense, and source
    ways: Ints  # to draw each handful at each source
    all_ways: int


class Tree:
    """The layers of a dive, and the draws between them."""

    def __init__(self, stakes: Stakes, payoff: Payoff, limit: Limit | None) -> None:
        self.stakes, self._payoff, self._limit = stakes, payoff, limit
        self.boards = Boards(stakes)
        self._kits = Kits(stakes, self.boards)
        self.is_complete = is_searched_whole(stakes) and has_every_board(stakes)
        self.is_rough = not self.is_complete  # the dive is too big for even the search that `limit` asks for
        self.edges, self._edges_per_point = 0, self._kits.case_count(handful_count(stakes))
        self._most_edges = MOST_IN_A_SEARCH if self.is_complete else MOST_IN_A_ROUGH_SEARCH
        safe = np.array(stakes.safe, float)[:, None]
        self.layers = [self._layer(np.zeros(1, int), self._kits.start[:, None], safe, np.ones(1))]
        self.draws: list[Draws] = []
        for left in range(len(stakes.bag), 0, -stakes.gems_per_draw):
            if not len(sources := self._sources(self.layers[-1])):
                break
            self._draw(self.layers[-1], sources, left)

    def _layer(self, board: Ints, kits: Ints, kept: Floats, chance: Floats) -> Layer:
        if_down = self.boards.if_down.take(board, 1) + self._kits.vp(kits, board, is_down=True)
        vp = kept + if_down * (kits != UP)
        return Layer(board, kits, kept, chance, vp, self._payoff.worth(vp))

    def _sources(self, layer: Layer) -> Ints:
        """Return the points of a layer that are drawn from."""
        can_draw = layer.kits[self.stakes.leader] != UP
        if self.draws and self._payoff.enough < inf:
            can_draw &= layer.worth < self._payoff.enough
        able = np.flatnonzero(can_draw)
        likely = able[layer.chance[able] >= self._limit.least_chance] if self._limit else able
        likely = likely[self.boards.have_room(layer.board[likely])]
        if self._limit:
            affordable = min(MOST_IN_A_LAYER, (self._most_edges - self.edges) // 3) // self._edges_per_point
            self.is_rough |= affordable < min(len(likely), self._limit.width)
            if len(likely) > (width := min(affordable, self._limit.width)):
                likely = np.sort(likely[np.argsort(-layer.chance[likely], kind="stable")[:width]])
        self.edges += len(likely) * self._edges_per_point
        self.is_complete &= len(likely) == len(able)
        return likely

    def _draw(self, last: Layer, sources: Ints, left: int) -> None:
        """Add the layer that one more draw leads to, from a bag with so many gems left."""
        size, board = min(left, self.stakes.gems_per_draw), last.board[sources]
        ways, steps, dangers = self.boards.draws(board, size)
        # A case is a source with a choice of cards, so many black and blue gems, and a choice of defense.
        had, has = self._kits.cases(last.kits.take(sources, 1), board)
        cases = np.arange(has[0].size).reshape(has.shape[1:])[:, dangers[:, 0], dangers[:, 1]]
        had, has = had.reshape(len(had), -1), has.reshape(len(has), -1)

        # An edge is a case with a handful of gems that the bag still holds.
        is_edge = np.broadcast_to(ways[:, None] > 0, cases.shape)
        case = cases[is_edge]
        source = sources[case % len(sources)]
        after = np.broadcast_to((board + steps[:, None])[:, None], cases.shape)[is_edge]
        chance = last.chance[sources] * ways / (comb(left, size) * cases.size / ways.size)
        chance, kept = np.broadcast_to(chance[:, None], cases.shape)[is_edge], last.kept.take(source, 1)
        surfaces = (has == UP) & (had != UP)
        (up,) = surfaces.any(0)[case].nonzero()
        cards = self.boards.if_surfaced(last.board[source[up]], after[up])
        cards += self._kits.vp(had.take(case[up], 1), after[up], is_down=False)
        kept[:, up] += cards * surfaces.take(case[up], 1)

        targets = np.zeros(cases.shape, int)
        targets[is_edge] = self._merge(after, has, case, kept, chance)
        self.draws.append(Draws(sources, targets, ways, comb(left, size)))

    def _merge(self, board: Ints, kits: Ints, case: Ints, kept: Floats, chance: Floats) -> Ints:
        """Make a layer of the points that the edges lead to, and return the place of each edge's point."""
        seats, leader = len(kits), self.stakes.leader
        keys = board + (kits * _BY_KIT[:seats]).sum(0)[case] + whole(kept[leader]) * (_BY_VP[leader] >> 1)
        if decisive := self._payoff.decisive:
            keys += (decisive(kept, (kits == UP).take(case, 1)) * _BY_VP[:seats]).sum(0)
        order = keys.argsort(kind="stable")  # which is quick on keys that come in sorted runs
        keys, is_new = keys[order], np.ones(len(order), bool)
        is_new[1:] = keys[1:] != keys[:-1]
        places = np.empty(len(order), np.int64)
        places[order] = is_new.cumsum() - 1
        first, total = order[is_new], np.bincount(places, chance).astype(float)
        average = np.array([np.bincount(places, each) for each in kept * chance]) / total
        self.layers.append(self._layer(board[first], kits.take(case[first], 1), average, total))
        return places


def whole(vp: Floats) -> Ints:
    """Round VP to whole numbers, which takes out the error of averaging equal ones."""
    return np.rint(vp).astype(np.int64)
