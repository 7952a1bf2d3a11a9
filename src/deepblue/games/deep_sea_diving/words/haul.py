"""How good a team's haul was: its starfish, and how it compares with the team's best."""

from deepblue.games.deep_sea_diving.engine.state import State
from deepblue.games.deep_sea_diving.rating import next_threshold, starfish


def describe_rating(state: State) -> str:
    """Say how many starfish a finished game earned, and what would earn one more."""
    score, divers = state.score, len(state.divers)
    if not score:
        return "No starfish this time. Bring everyone home with a treasure to earn one."
    earned = f"You earn {starfish(score, divers)} of 3 starfish!"
    goal = next_threshold(score, divers)
    return f"{earned} Bring home {goal} to earn one more." if goal else earned


def describe_best(score: int, best: int | None) -> str:
    """Compare a score with the team's best in its other games. With neither, say nothing."""
    if best is None:
        return "That is your team's first haul." if score else ""
    if score > best:
        return f"That is a new best for your team! The old one was {best}."
    return "That matches your team's best." if score == best else f"Your team's best is {best}."
