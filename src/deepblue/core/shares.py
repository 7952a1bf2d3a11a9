"""Shares of games won, and how far to trust them."""

from math import sqrt

SHARE = 60  # wins are counted in sixtieths, so that sums are exact in any order
Z = 1.96  # for 95% confidence


def interval(share: float, games: int) -> list[float]:
    """Return the 95% confidence interval of a share. It is Wilson's, which holds near 0% and 100%."""
    spread, middle = Z * sqrt(share * (1 - share) / games + (Z / games / 2) ** 2), share + Z**2 / games / 2
    return [max(0.0, min(1.0, (middle + sign * spread) / (1 + Z**2 / games))) for sign in (-1, 1)]


def ratio(part: int, whole: int) -> float | None:
    """Return `part` over `whole`, or None if there is no whole."""
    return part / whole if whole else None
