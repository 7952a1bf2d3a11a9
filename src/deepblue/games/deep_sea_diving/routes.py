"""The spaces that a diver swims through, which the rules do not record."""

from collections.abc import Iterator
from functools import lru_cache

from deepblue.core.routes import distances
from deepblue.games.deep_sea_diving.engine.pieces import SHIP, Board

Route = tuple[int, ...]  # both ends included


@lru_cache(maxsize=64)
def swim_route(board: Board, start: int, steps: int, end: int) -> Route:
    """Return the shortest way to make a legal swim."""

    def routes(route: Route) -> Iterator[Route]:
        if len(route) > steps or (route[1:] and route[-1] == SHIP):
            yield route
            return
        for space in board.steps[route[-1]]:
            if space not in route:
                yield from routes((*route, space))

    return min((route for route in routes((start,)) if route[-1] == end), key=len)


@lru_cache(maxsize=64)
def shortest_route(board: Board, start: int, end: int) -> Route:
    """Return a shortest way to a space under water, or nothing if there is none."""
    far = distances(board.steps, start, avoiding=SHIP)
    if end not in far:
        return ()
    route = [end]
    while route[-1] != start:
        route.append(min((space for space in far if route[-1] in board.steps[space]), key=far.__getitem__))
    return tuple(reversed(route))
