"""What each diver has left to defend with, as numbered states that a draw moves between."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from deepblue.core.piles import distinct
from deepblue.games.deep_blue.dives.boards import Boards, Floats, Ints, board_count, handful_count
from deepblue.games.deep_blue.dives.stakes import Diver, Stakes
from deepblue.games.deep_blue.engine.pieces import DANGERS, EITHER

UP = 0  # the number of the kit of a seat that is not down
MOST_DUAL = 4  # cards that can defend or score, in one hand. Any more only defend
MOST_GUARDS = 12  # of one kind, in one hand. Any more are left out
MOST_KITS = 1500  # of one diver. Fewer of its cards count as dual if it would have more
MOST_EDGES = 2_800_000  # in a dive that is searched whole: about a second's work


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
