"""Rating a team's haul with starfish."""

# By the number of divers, the hauls that earn one, two and three starfish. Two is the median haul of
# a team of casual bots by the sheet's rules, and three its upper quartile, as measured by
# tests/benchmarks/diving_teams.py. The gentle rules give the same to within 100.
THRESHOLDS = {2: (1, 1300, 1600), 3: (1, 900, 1300), 4: (1, 700, 1000)}


def starfish(score: int, divers: int) -> int:
    """Return how many starfish a haul earns, from 0 for no treasure to 3."""
    return sum(score >= threshold for threshold in THRESHOLDS[divers])


def next_threshold(score: int, divers: int) -> int | None:
    """Return the haul that would earn one more starfish, or None if this one earns them all."""
    return next((threshold for threshold in THRESHOLDS[divers] if threshold > score), None)
