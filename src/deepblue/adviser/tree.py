"""Every point that a dive can reach: a numbered board, and what each diver has left to defend with.

The order of the gems does not matter, so a dive is some thousands of points and not a vast tree. Those that
lie the same number of draws ahead form a layer, which numpy handles in one step. Here and in the solver, an
array with a value for each seat has the seats as its first axis.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, reduce
from itertools import combinations, combinations_with_replacement, product
from math import comb, inf, prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from deepblue.adviser.stakes import MOST_GEMS, Diver, Prize, Stakes
from deepblue.core.luck import roll
from deepblue.core.piles import distinct
from deepblue.engine.gems import DANGERS, EITHER, GEMS

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

MOST_CELLS = 8_000_000  # boards, times the tables that hold a number for each
_COMBINATIONS = np.array([[comb(n, k) for k in range(MOST_GEMS + 1)] for n in range(MOST_GEMS + 1)])

UP = 0  # the number of the kit of a seat that is not down
MOST_DUAL = 4  # cards that can defend or score, in one hand. Any more only defend
MOST_GUARDS = 12  # of one kind, in one hand. Any more are left out
MOST_KITS = 1500  # of one diver. Fewer of its cards count as dual if it would have more
MOST_EDGES = 2_800_000  # in a dive that is searched whole: about a second's work

# Points are told apart by a hash: each seat's kit and VP, times one of these.
_BY_KIT, _BY_VP = np.array([roll(0, f"hash/{n}") >> 1 for n in range(10)]).reshape(2, 5, 1)

# A search with a limit follows at most so many edges, and puts at most a third of those left in one layer.
# The built-in sets need fewer. A search that is rough from the start is not worth as many.
MOST_IN_A_SEARCH, MOST_IN_A_ROUGH_SEARCH, MOST_IN_A_LAYER = 3_000_000, 1_200_000, 230_000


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


class Kit(NamedTuple):
    """A diver's guards that are left, and those that were played to score. Each is a place in their list."""

    left: frozenset[int]
    scored: frozenset[int] = frozenset()


class _Tables(NamedTuple):
    """One diver's kits, numbered from 1. The last axis holds the choices, and the usual one is first."""

    kits: list[Kit]
    plans: Ints  # the kit after scoring, by kit and by the bits of the dual cards that can score
    answers: Ints  # the kit after a draw, by kit and by its black and blue gems


class Kits:
    """The kits of all the divers, in one numbering.

    A dual card is one that can defend or score. Only those give a choice, and only the leader's is searched:
    a follower scores one as soon as it can, and defends with one last. So does the leader, in a dive
    that is too big to search whole.
    """

    def __init__(self, stakes: Stakes, boards: Boards) -> None:
        self.start = np.full(len(stakes.divers), UP)
        self._duals: list[
            tuple[int, Floats, Floats, Floats]
        ] = []  # seat; VP by board; unspent, scored by kit
        self._playable = np.zeros(boards.if_down.shape, np.int8)
        divers = {seat: _in_order(diver) for seat, diver in enumerate(stakes.divers) if diver}
        tables = {
            seat: _tables(
                tuple([guard.kind for guard in diver.guards]),
                tuple(_duals(diver)),
                stakes.gems_per_draw,
                seat == stakes.leader and _may_choose(stakes),
            )
            for seat, diver in divers.items()
        }
        count, gems = 1 + sum([len(each.kits) for each in tables.values()]), stakes.gems_per_draw + 1
        plans = np.max([(1, 1, 1), *[each.plans.shape for each in tables.values()]], axis=0)
        answers = max([1, *[each.answers.shape[-1] for each in tables.values()]])
        self._plans = np.full((*plans[:0:-1], count), UP)  # as in `_Tables`, but with the kit last
        self._answers = np.full((gems, gems, answers, count), UP)
        self._cost = np.zeros(count)
        first = 1
        for seat, diver in divers.items():
            self._add(seat, diver, tables[seat], first, boards)
            first += len(tables[seat].kits)

    def _add(self, seat: int, diver: Diver, tables: _Tables, first: int, boards: Boards) -> None:
        kits, plans, answers = tables
        own, self.start[seat] = slice(first, first + len(kits)), first
        self._plans[:, : plans.shape[1], own] = plans.T + first - 1
        self._answers[..., own] = np.moveaxis(np.where(answers == UP, UP, answers + first - 1), 0, -1)
        unspent = [kit.left | kit.scored for kit in kits]
        self._cost[own] = [
            sum([g.cost for n, g in enumerate(diver.guards) if n not in kept]) for kept in unspent
        ]
        for bit, number in enumerate(_duals(diver)):
            prize = diver.guards[number].prize
            assert prize
            _, is_playable, vp = boards.table(seat, prize)
            self._playable[seat] |= is_playable << bit
            is_unspent, is_scored = np.zeros((2, len(self._cost)))
            is_unspent[own] = [number in kept for kept in unspent]
            is_scored[own] = [number in kit.scored for kit in kits]
            self._duals.append((seat, vp, is_unspent, is_scored))

    def case_count(self, handfuls: int) -> int:
        """Return the most cases, or cases with a handful of gems, that a draw from one point has."""
        black, blue, defenses, _ = self._answers.shape
        return int(len(self._plans) * defenses * max(handfuls, black * blue if self._duals else 0))

    def cases(self, kits: Ints, boards: Ints) -> tuple[Ints, Ints]:
        """Return each seat's kit before and after a draw from these points.

        Both are by seat, choice of dual cards to score, black gems, blue gems, choice of defense, and point.
        """
        before = np.moveaxis(self._plans[:, self._playable.take(boards, 1), kits], 0, 1)
        after = np.moveaxis(self._answers.take(before, -1), (3, 4), (0, 1))
        return np.broadcast_to(before[:, :, None, None, None], after.shape), after

    def vp(self, kits: Ints, boards: Ints, is_down: bool) -> Floats:
        """Return the VP of the dual cards, less the cost of the spent ones, at a stop or on surfacing."""
        total = -self._cost[kits]
        for seat, vp, is_unspent, is_scored in self._duals:
            total[seat] += vp[boards] * (is_unspent if is_down else is_scored)[kits[seat]]
        return total


def is_searched_whole(stakes: Stakes) -> bool:
    """Return whether the search can use every guard, and try both uses of every dual card."""
    return _may_choose(stakes) and all(
        len(_in_order(diver).guards) == len(diver.guards) and len(_duals(diver)) == _dual_count(diver)
        for diver in stakes.divers
        if diver
    )


def edge_count(stakes: Stakes) -> int:
    """Estimate the work of searching a dive whole. Each dual card multiplies both its points and choices."""
    leader = stakes.divers[stakes.leader]
    return board_count(stakes) * handful_count(stakes) * int(4 ** (_dual_count(leader) if leader else 0))


def _may_choose(stakes: Stakes) -> bool:
    leader = stakes.divers[stakes.leader]
    return not (leader and _dual_count(leader)) or edge_count(stakes) <= MOST_EDGES


def _dual_count(diver: Diver) -> int:
    return sum([bool(guard.prize) for guard in diver.guards])


def _in_order(diver: Diver) -> Diver:
    """Sort a diver's guards into the order in which they are usually spent, and keep the first."""
    guards = sorted(diver.guards, key=lambda guard: (bool(guard.prize), guard.kind == EITHER, guard.cost))
    kinds = [guard.kind for guard in guards]
    kept = [guard for number, guard in enumerate(guards) if kinds[:number].count(guard.kind) < MOST_GUARDS]
    return diver._replace(guards=tuple(kept))


def _duals(diver: Diver) -> list[int]:
    """List the places of the guards that count as dual cards."""
    duals = [number for number, guard in enumerate(diver.guards) if guard.prize][:MOST_DUAL]
    while duals:
        plain = [guard.kind for number, guard in enumerate(diver.guards) if number not in duals]
        black, blue, either = map(plain.count, (*DANGERS, EITHER))
        if ((black + 1) * (blue + 1) + (black + blue + 1) * either) * 3 ** len(duals) <= MOST_KITS:
            break
        duals.pop()
    return duals


@lru_cache(maxsize=256)
def _tables(kinds: tuple[str, ...], duals: tuple[int, ...], gems_per_draw: int, chooses: bool) -> _Tables:
    kits = [Kit(frozenset(range(len(kinds))))]
    numbers = {kits[0]: 1}

    def numbered(choices: Sequence[Kit]) -> list[int]:
        for kit in (choices := choices if chooses else choices[:1]):
            if numbers.setdefault(kit, len(kits) + 1) > len(kits):
                kits.append(kit)
        return [numbers[kit] for kit in choices] or [UP]

    plans, answers, gems = [], [], range(gems_per_draw + 1)
    for kit in kits:  # which grows as new ones are found
        for bits in range(1 << len(duals)):
            plans.append(numbered(_plans(kit, [n for bit, n in enumerate(duals) if bits >> bit & 1])))
        for black, blue in product(gems, gems):
            dangers = ["black"] * black + ["blue"] * blue if black + blue <= gems_per_draw else []
            answers.append(numbered(_answers(kit, dangers, kinds, duals)))
    return _Tables(
        kits, _padded(plans, len(kits), 1 << len(duals)), _padded(answers, len(kits), *[len(gems)] * 2)
    )


def _plans(kit: Kit, playable: Sequence[int]) -> list[Kit]:
    """List the kits after scoring any of these dual cards, beginning with all of them."""
    held = [number for number in playable if number in kit.left]
    sets = [frozenset(some) for size in range(len(held), -1, -1) for some in combinations(held, size)]
    return [Kit(kit.left - some, kit.scored | some) for some in sets]


def _answers(kit: Kit, dangers: Sequence[str], kinds: Sequence[str], duals: Sequence[int]) -> Sequence[Kit]:
    """List the kits that come through these gems, leaving out those that waste a guard."""
    if not dangers:
        return [kit]
    able = [number for number in sorted(kit.left) if kinds[number] in (dangers[0], EITHER)]
    if able and (kinds[able[0]] == EITHER or able[0] in duals):
        able = [able[0], *[number for number in able[1:] if number in duals]]
    else:
        able = able[:1]  # it has no other use
    spent = [kit._replace(left=kit.left - {number}) for number in able]
    return distinct([last for each in spent for last in _answers(each, dangers[1:], kinds, duals)])


def _padded(rows: Sequence[Sequence[int]], *shape: int) -> Ints:
    """Make an array of rows of choices, repeating the first choice of a row that is short."""
    width = max(map(len, rows))
    return np.array([[*row, *[row[0]] * (width - len(row))] for row in rows]).reshape(*shape, width)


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
