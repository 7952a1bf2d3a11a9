"""How good a team's haul was: its starfish, and how it compares with the team's best in its saved games."""

from contextlib import suppress

from deepblue.core.errors import DeepBlueError
from deepblue.deep_sea.state import State
from deepblue.records.history import History
from deepblue.records.seats import folded
from deepblue.records.text import read_file
from deepblue.shell.saved_games import is_real_game, saved_games

# By the number of divers, the hauls that earn one, two and three starfish. Two is the median haul of
# a team of casual bots by the sheet's rules, and three its upper quartile, as measured by
# tests/benchmarks/diving_teams.py. The gentle rules give the same to within 100.
THRESHOLDS = {2: (1, 1300, 1600), 3: (1, 900, 1300), 4: (1, 700, 1000)}
MOST_STARFISH = 3


def starfish(score: int, divers: int) -> int:
    """Return how many starfish a haul earns, from 0 for no treasure to 3."""
    return sum(score >= threshold for threshold in THRESHOLDS[divers])


def _next_haul(score: int, divers: int) -> str | None:
    """Name the haul that would earn one more starfish, or return None if this one earns them all."""
    if not score:
        return "any treasure"
    return next((f"${threshold}" for threshold in THRESHOLDS[divers] if threshold > score), None)


def describe_goal(score: int, divers: int) -> str:
    """Say what a team with this much aboard should aim for."""
    haul = _next_haul(score, divers)
    wanted = min(starfish(score, divers) + 1, MOST_STARFISH)
    return f"Goal: bring everyone home{f' with {haul}' if haul else ''} for {wanted} starfish."


def short_goal(score: int, divers: int) -> str:
    """Say the same as `describe_goal`, in the few cells above the board."""
    wanted = min(starfish(score, divers) + 1, MOST_STARFISH)
    return f"Goal: {_next_haul(score, divers) or 'get home'} for {'★' * wanted}"


def describe_rating(state: State) -> str:
    """Say how many starfish a finished game earned, and what would earn one more."""
    score, divers = state.score, len(state.divers)
    if not score:
        return "No starfish this time. Bring everyone home with a treasure to earn one."
    earned = f"You earn {starfish(score, divers)} of {MOST_STARFISH} starfish!"
    haul = _next_haul(score, divers)
    return f"{earned} Bring home {haul} to earn one more." if haul else earned


def describe_best(score: int, best: int | None) -> str:
    """Compare a score with the team's best in its other games. With neither, say nothing."""
    if best is None:
        return "That is your team's first haul." if score else ""
    if score > best:
        return f"That is a new best for your team! The old one was ${best}."
    return "That matches your team's best." if score == best else f"Your team's best is ${best}."


def best_score(history: History) -> int | None:
    """Return this team's best score in its other saved games, or None if it has never scored.

    A team is the same names, in any order and any case, playing with the same set.
    """
    header, scores = history.header, [0]
    team = set(map(folded, header.names))
    for saved in saved_games():
        if saved.game == header.game and saved.finished and set(map(folded, saved.names)) == team:
            with suppress(DeepBlueError):  # a damaged record counts for nothing
                other = read_file(saved.path).whole()
                if (
                    is_real_game(other)
                    and other.names[: len(other.seats)] == other.header.names
                    and other.header.edition.text == header.edition.text
                    and other.identity() != history.identity()
                ):
                    scores.append(other.state.score)
    return max(scores) or None
