"""Looking ahead in a dive: every gem that could come, and what each diver would then be paid."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, chain, combinations_with_replacement, repeat
from math import comb, fsum, prod
from operator import add, mul, sub
from typing import NamedTuple

from deepblue.games.deep_blue.bots.expert.diver import divers_of, safe_pays
from deepblue.games.deep_blue.engine.pieces import DANGERS, GEMS
from deepblue.games.deep_blue.engine.state import Dive, State
from deepblue.games.deep_blue.odds import survives

Counts = tuple[int, ...]  # how many gems of each color, in the order of GEMS
Chances = Sequence[float]  # of winning, for each seat
BLACK, BLUE = map(GEMS.index, DANGERS)


class Node(NamedTuple):
    """A point that the dive could reach."""

    drawn: Counts  # since the root
    banked: tuple[int | None, ...]  # for each diver, the VP of cards scored before surfacing; None if down


class DiveTree:
    """The ways that a dive can go on, from a point where the leader may draw or stop.

    Divers always defend and score when they can. `chances` judges what the dive pays each seat.
    """

    def __init__(self, state: State, dive: Dive, chances: Callable[[Sequence[int]], Chances]) -> None:
        self.dive, self._chances = dive, chances
        self.bag = tuple(map(state.bag.count, GEMS))
        self.root = Node((0,) * len(GEMS), (None,) * len(dive.divers))
        self._divers, self._safe = divers_of(state, dive), safe_pays(state, dive)
        self._scores: dict[Counts, list[int]] = {}
        self._survivors: dict[tuple[int, int], list[bool]] = {}
        self._stopped: dict[Node, Chances] = {}
        self._played: dict[tuple[Node, int, bool], Chances] = {}

    def pays(self, node: Node) -> list[int]:
        """Return each seat's VP if the dive stops here."""
        pays, scored = self._safe.copy(), self._scored(node.drawn)
        for diver, banked, cards in zip(self._divers, node.banked, scored, strict=True):
            if banked is None:
                pays[diver.seat] += diver.at_risk + sum(map(mul, diver.values, node.drawn)) + cards
            else:
                pays[diver.seat] += banked
        return pays

    def can_draw(self, node: Node) -> bool:
        return self.dive.leader in self.dive.divers and node.banked[0] is None and node.drawn != self.bag

    def after(self, node: Node, gems: Counts) -> Node:
        """Return the node that a draw of these gems leads to."""
        drawn = tuple(map(add, node.drawn, gems))
        if not (gems[BLACK] or gems[BLUE]):
            return Node(drawn, node.banked)
        divers = zip(
            node.banked, self._down(drawn[BLACK], drawn[BLUE]), self._scored(node.drawn), strict=True
        )
        return Node(drawn, tuple([vp if old is None and not down else old for old, down, vp in divers]))

    def draws(self, node: Node) -> list[tuple[float, Node]]:
        """List what one draw can lead to, with the chance of each."""
        left = tuple(map(sub, self.bag, node.drawn))
        return [
            (chance, self.after(node, gems))
            for chance, gems in _draws(left, self.dive.scenario.gems_per_draw)
        ]

    def if_drawn(self, node: Node, depth: int, to_the_end: bool) -> Chances:
        """Return the chances if the leader draws once, and then plays well for `depth` draws in all."""
        return mean([(chance, self.best(after, depth - 1, to_the_end)) for chance, after in self.draws(node)])

    def if_stopped(self, node: Node) -> Chances:
        if node not in self._stopped:
            self._stopped[node] = self._chances(self.pays(node))
        return self._stopped[node]

    def if_stopped_at_once(self) -> Chances:
        """Return the chances if the dive stops before any further card is played."""
        pays = self._safe.copy()
        for diver in self._divers:
            pays[diver.seat] += diver.at_risk
        return self._chances(pays)

    def best(self, node: Node, depth: int, to_the_end: bool) -> Chances:
        """Return the chances under the leader's better choice, looking `depth` draws ahead.

        Unless `to_the_end`, a leader whom one more draw would not help is taken to stop.
        """
        if not depth:
            return self.if_stopped(node)
        if (key := (node, depth, to_the_end)) not in self._played:
            self._played[key] = self._better_choice(*key)
        return self._played[key]

    def _better_choice(self, node: Node, depth: int, to_the_end: bool) -> Chances:
        leader, stopped = self.dive.leader, self.if_stopped(node)
        if stopped[leader] == 1 or not self.can_draw(node):
            return stopped
        draws = self.draws(node)
        if not to_the_end:
            once = fsum([chance * self.if_stopped(after)[leader] for chance, after in draws])
            if once < stopped[leader]:
                return stopped
        drawn = mean([(chance, self.best(after, depth - 1, to_the_end)) for chance, after in draws])
        return drawn if drawn[leader] >= stopped[leader] else stopped

    def boards_by_size(self) -> list[int]:
        """Count the boards on which the leader would still be down, by the number of further gems."""
        limits = list(self.bag)
        if self.can_draw(self.root):
            limits[BLACK] = sum([self._down(n, 0)[0] for n in range(limits[BLACK])])
            limits[BLUE] = sum([self._down(0, n)[0] for n in range(limits[BLUE])])
        by_size = [1]
        for limit in limits:
            by_size = [sum(by_size[max(0, size - limit) : size + 1]) for size in range(len(by_size) + limit)]
        return by_size

    def depth_for(self, boards: int) -> int:
        """Return how many draws ahead one can look while visiting about this many boards."""
        by_size, per_draw = self.boards_by_size(), self.dive.scenario.gems_per_draw
        gems = sum([total * per_draw <= boards for total in accumulate(by_size)])
        return max(1, gems // per_draw) if gems < len(by_size) else sum(self.bag)

    def _scored(self, drawn: Counts) -> list[int]:
        """Return each diver's VP from the cards in hand that this board lets them play."""
        if drawn not in self._scores:
            board = self.dive.gems + tuple(chain.from_iterable(map(repeat, GEMS, drawn)))
            if not (self.dive.drawn or any(drawn)):
                board = ()  # a scattered gem scores nothing before the first draw
            self._scores[drawn] = [diver.scores(self.dive.scenario, board) for diver in self._divers]
        return self._scores[drawn]

    def _down(self, black: int, blue: int) -> list[bool]:
        """Return whether each diver is still down after so many more black and blue gems."""
        if (black, blue) not in self._survivors:
            self._survivors[black, blue] = [
                survives(self.dive.scenario, self.dive.gems, diver.defenses, black, blue)
                for diver in self._divers
            ]
        return self._survivors[black, blue]


def mean(outcomes: Sequence[tuple[float, Sequence[float]]]) -> list[float]:
    """Average lists of numbers, each weighted by its chance."""
    weights, rows = zip(*outcomes, strict=True)
    return [fsum(map(mul, weights, column)) for column in zip(*rows, strict=True)]


@lru_cache(maxsize=4096)
def _draws(bag: Counts, size: int) -> list[tuple[float, Counts]]:
    size = min(size, sum(bag))
    found = []
    for colors in combinations_with_replacement([color for color, count in enumerate(bag) if count], size):
        gems = tuple(map(colors.count, range(len(bag))))
        if ways := prod(map(comb, bag, gems)):
            found.append((ways / comb(sum(bag), size), gems))
    return found
