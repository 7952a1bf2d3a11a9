"""Distances on a board."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

Place = TypeVar("Place")


def distances(
    neighbors: Mapping[Place, Iterable[Place]], start: Place, avoiding: Place | None = None
) -> dict[Place, int]:
    """Return the fewest steps from `start` to each place that can be reached."""
    found, frontier = {start: 0}, [start]
    for place in frontier:
        for neighbor in neighbors[place]:
            if neighbor not in found and neighbor != avoiding:
                found[neighbor] = found[place] + 1
                frontier.append(neighbor)
    return found
