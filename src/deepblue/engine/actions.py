"""Listing the actions that a player can afford, quickly. No rule is here: `play` checks each move itself.

A turn can have hundreds of sailings, and building them anew would be most of a simulation's work.
"""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache

from deepblue.core.piles import distinct
from deepblue.core.shortcuts import MoveList
from deepblue.engine.moves import Hire, Move, Refresh, Rest, Sail
from deepblue.engine.pay import funds
from deepblue.engine.pieces import Chart, RuleSet
from deepblue.engine.rush import dive_moves
from deepblue.engine.state import State

_hire, _refresh, _sail, _rest = (lru_cache(maxsize=4096)(kind) for kind in (Hire, Refresh, Sail, Rest))


def action_moves(state: State) -> MoveList[Move]:
    """List the hires, the refresh, the sailings, the Rest and the dives of the player whose turn it is."""
    seat, components, player = state.turn, state.components, state.players[state.turn]
    cash = funds(components, player.hand, player.tokens, "cash")
    propellers = funds(components, player.hand, player.tokens, "propellers")
    first, second = player.boats
    return MoveList(
        _hires(seat, state.market, state.rules, cash) if cash else (),
        [_refresh(seat)] if state.deck and cash >= state.rules.refresh else (),
        _sailings(components.chart, seat, first.place, second.place, propellers) if propellers else (),
        [_rest(seat)],
        dive_moves(state),
    )


@lru_cache(maxsize=256)
def _hires(seat: int, market: tuple[str, ...], rules: RuleSet, cash: int) -> Sequence[Move]:
    affordable = market[: bisect_right(rules.prices, cash)]  # prices rise along the row
    return [_hire(seat, card) for card in distinct(affordable)]


@lru_cache(maxsize=16384)
def _sailings(chart: Chart, seat: int, first: str, second: str, propellers: int) -> Sequence[Move]:
    moves: list[Move] = []
    _, costs = _destinations(chart, second)
    for one, spent in zip(*_destinations(chart, first), strict=True):
        if spent > propellers:
            break
        moves += _with_first_boat_to(chart, seat, one, second)[: bisect_right(costs, propellers - spent)]
    del moves[0]  # neither boat moves
    return moves


@lru_cache(maxsize=256)
def _destinations(chart: Chart, start: str) -> tuple[tuple[str | None, ...], tuple[int, ...]]:
    """Return where a boat could end, nearest first, and the cost of each. None is staying put."""
    _, *places = sorted(chart.places, key=chart.distance[start].__getitem__)
    return (None, *places), (0, *[chart.distance[start][place] for place in places])


@lru_cache(maxsize=4096)
def _with_first_boat_to(chart: Chart, seat: int, one: str | None, second: str) -> Sequence[Move]:
    """List the sailings that take boat 1 to `one`. Many lists share them."""
    return [_sail(seat, (one, two)) for two in _destinations(chart, second)[0]]
