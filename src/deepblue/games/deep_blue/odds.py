"""Exact odds for a dive."""

from fractions import Fraction
from math import comb

from deepblue.games.deep_blue.engine.pieces import DANGERS
from deepblue.games.deep_blue.engine.state import Dive


def hazard_chance(bag: tuple[str, ...], dive: Dive) -> Fraction:
    """That the next draw, however many gems it is, brings a hazard."""
    size = min(dive.scenario.gems_per_draw, len(bag))
    black, blue = (bag.count(danger) for danger in DANGERS)
    spare = [max(0, dive.scenario.warnings(danger) - dive.gems.count(danger)) for danger in DANGERS]
    calm = sum(
        comb(black, b) * comb(blue, u) * comb(len(bag) - black - blue, size - b - u)
        for b in range(spare[0] + 1)
        for u in range(spare[1] + 1)
        if b + u <= size
    )
    return 1 - Fraction(calm, comb(len(bag), size))
