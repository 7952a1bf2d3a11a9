"""The game's last dive, worked out exactly: each seat's chance of winning if the leader plays to win.

For speed, the chances of a position are one whole number, as in `odds.py`: each seat's share of the win,
times the number of orders in which the rest of the bag could come out, in a field of its own bits.
"""

from functools import lru_cache
from math import factorial
from operator import mul

from deepblue.core.piles import Pile
from deepblue.core.shares import SHARE
from deepblue.games.deep_blue.bots.expert.diver import Diver, divers_of, safe_pays
from deepblue.games.deep_blue.engine.needs import SAME
from deepblue.games.deep_blue.engine.pieces import DANGERS, GEMS, Scenario
from deepblue.games.deep_blue.engine.state import Dive, State
from deepblue.games.deep_blue.odds import survives

Counts = tuple[int, ...]  # the gems drawn from here on, by color: black, blue, and then the treasures
Rank = tuple[int, int]  # VP, and crew cards to break a tie
Best = tuple[Rank, tuple[int, ...]]  # the best rank so far, and the seats that have it
NOBODY: Best = ((-1, 0), ())


def chances_if_drawn(state: State, dive: Dive) -> list[float]:
    """Return each seat's chance of winning if the leader draws now, and then stops only when that is best."""
    ranks = [
        (player.chest + safe, len(player.memory.crew))
        for player, safe in zip(state.players, safe_pays(state, dive), strict=True)
    ]
    return _solved(divers_of(state, dive), tuple(ranks), dive.scenario, state.bag, dive.gems, dive.drawn > 0)


@lru_cache(maxsize=64)
def _solved(
    divers: tuple[Diver, ...],
    ranks: tuple[Rank, ...],
    scenario: Scenario,
    bag: Pile,
    board: Pile,
    begun: bool,
) -> list[float]:
    solver, best_out = _Solver(divers, ranks, scenario, bag, board), NOBODY
    for seat, rank in enumerate(ranks):
        if all(diver.seat != seat for diver in divers):
            best_out = _better(best_out, rank, seat)
    nothing = (0,) * len(solver.colors)
    scored = solver.scored(nothing) if begun else (0,) * len(divers)
    packed = solver.drawing(nothing, best_out, scored, scenario.gems_per_draw)
    return [solver.share(packed, seat) / (SHARE * factorial(len(bag))) for seat in range(len(ranks))]


def _better(best: Best, rank: Rank, seat: int) -> Best:
    if rank == best[0]:
        return rank, (*best[1], seat)
    return (rank, (seat,)) if rank > best[0] else best


class _Solver:
    """Values each position once. Of the players out of the dive, only the best can matter."""

    def __init__(
        self, divers: tuple[Diver, ...], ranks: tuple[Rank, ...], scenario: Scenario, bag: Pile, board: Pile
    ) -> None:
        self.ranks = ranks  # of each seat, counting only the VP that are safe already
        self.divers, self.scenario, self.board, self.size = divers, scenario, board, len(bag)
        needs = {card.scoring.need.kind for diver in divers for card in diver.cards if card.scoring}
        alike: dict[object, list[str]] = {danger: [] for danger in DANGERS}
        for gem in bag:
            told_apart = gem in DANGERS or needs & {gem, SAME}
            key = gem if told_apart else tuple([diver.values[GEMS.index(gem)] for diver in divers])
            alike.setdefault(key, []).append(gem)
        self.colors = [*DANGERS, *[gems[0] for gems in list(alike.values())[2:]]]
        self.in_bag = [len(gems) for gems in alike.values()]
        self.values = [[diver.values[GEMS.index(gem)] for gem in self.colors] for diver in divers]
        self.bits = (SHARE * factorial(len(bag))).bit_length()
        self.down: dict[Counts, list[bool]] = {
            (black, blue): [survives(scenario, board, diver.defenses, black, blue) for diver in divers]
            for black in range(self.in_bag[0] + 1)
            for blue in range(self.in_bag[1] + 1)
        }
        self._scores: dict[Counts, tuple[int, ...]] = {}
        self._known: dict[object, int] = {}

    def share(self, packed: int, seat: int) -> int:
        return packed >> self.bits * seat & (1 << self.bits) - 1

    def scored(self, drawn: Counts) -> tuple[int, ...]:
        """Return each diver's VP from the cards in hand that this board lets them play."""
        if drawn not in self._scores:
            board = self.board
            for gem, count in zip(self.colors, drawn, strict=True):
                board += (gem,) * count
            self._scores[drawn] = tuple([diver.scores(self.scenario, board) for diver in self.divers])
        return self._scores[drawn]

    def drawing(self, drawn: Counts, best_out: Best, scored: tuple[int, ...], to_come: int) -> int:
        """Value a draw that has `to_come` gems left. Whoever surfaces in it keeps what they had `scored`."""
        total, known, before = 0, self._known, self.down[drawn[:2]]
        is_last = to_come == 1 or sum(drawn) + 1 == self.size
        for color, count in enumerate(drawn):
            if not (left := self.in_bag[color] - count):
                continue
            after, best = (*drawn[:color], count + 1, *drawn[color + 1 :]), best_out
            if color < len(DANGERS):
                for diver, was, still, vp in zip(
                    self.divers, before, self.down[after[:2]], scored, strict=True
                ):
                    if was and not still:
                        safe, crew = self.ranks[diver.seat]
                        best = _better(best, (safe + vp, crew), diver.seat)
            key = (after, best) if is_last else (after, best, scored)
            if (value := known.get(key)) is None:
                value = (
                    self._choosing(after, best) if is_last else self.drawing(after, best, scored, to_come - 1)
                )
                known[key] = value
            total += left * value
        return total

    def _choosing(self, drawn: Counts, best_out: Best) -> int:
        """Value a position in which a draw is complete, by the leader's better choice."""
        down, scored, best = self.down[drawn[:2]], self.scored(drawn), best_out
        for diver, values, is_down, vp in zip(self.divers, self.values, down, scored, strict=True):
            if is_down:
                gems = diver.at_risk + sum(map(mul, values, drawn))
                safe, crew = self.ranks[diver.seat]
                best = _better(best, (safe + vp + gems, crew), diver.seat)
        left, winners, leader = self.size - sum(drawn), best[1], self.divers[0].seat
        stopping = sum([SHARE // len(winners) * factorial(left) << self.bits * seat for seat in winners])
        if not (left and down[0]) or winners == (leader,):
            return stopping
        drawing = self.drawing(drawn, best_out, scored, self.scenario.gems_per_draw)
        return drawing if self.share(drawing, leader) >= self.share(stopping, leader) else stopping
