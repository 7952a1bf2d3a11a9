"""A game's big moments in sentences: a missed draw, what the last dive takes, and the awards."""

from collections.abc import Sequence
from typing import NamedTuple

from deepblue.core.english import listed, titled, upper_first, who
from deepblue.games.deep_blue.engine.gems import DANGERS, HAZARDS
from deepblue.games.deep_blue.engine.state import Dive
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.hindsight import MissedDraw, Steps, boldest_gamble, worst_bust
from deepblue.games.deep_blue.last_dive import goal_of


class Award(NamedTuple):
    """An award's name, who earned it and how, and how it is judged."""

    title: str
    reason: str
    about: str


def tell_missed_draw(missed: MissedDraw) -> tuple[str, str]:
    """Say what the next draw would have been, and what that would have meant."""
    gems = [drawn.gem for drawn in missed.gems]
    colors = f"The next {'gems' if gems[1:] else 'gem'} would have been {listed(gems)}."
    if missed.hazards:
        hazards = listed(HAZARDS[gem] for gem in dict.fromkeys(missed.hazards))
        praise = f" {who(missed.leader)} stopped just in time." if missed.was_in_time else ""
        return colors, f"{upper_first(hazards)}!{praise}"
    if missed.vp:
        return colors, f"That is {missed.vp} VP that {who(missed.leader)} left behind."
    return colors, "Only a warning." if set(gems) & set(DANGERS) else "No harm, and no VP without a card."


def goal_wordings(view: View, dive: Dive, seat: int) -> list[str]:
    """List ways to say what a diver needs to win the last dive, the longest first."""
    goal = goal_of(view, dive, seat)
    if goal.wins and goal.short_by:
        return ["shares the win if this stops now", "ties if this stops", "tied first"]
    if goal.wins:
        return ["wins if this stops now", "wins if this stops", "winning"]
    if goal.is_beaten:
        return ["can no longer win", "cannot win"]
    if seat not in dive.divers:
        return [f"needs {listed(map(who, goal.must_surface))} forced up", "needs a bust"]
    gap, rival = goal.short_by, who(goal.rival)
    return [f"needs {gap} more to pass {rival}", f"needs {gap} to pass {rival}", f"needs {gap} more"]


def tell_goal(view: View, dive: Dive, seat: int) -> str:
    """Say what a diver has with this dive, and what they need to win."""
    total = goal_of(view, dive, seat).total
    return f"{who(seat)} has {total} VP with this dive, and {goal_wordings(view, dive, seat)[0]}."


def dive_awards(steps: Steps) -> list[Award]:
    """List the awards that the dives of a game have earned."""
    awards = []
    if bold := boldest_gamble(steps):
        about = "The draw with the most VP at risk times chance of a bust, by a leader who got away with it."
        risk = f"staked {bold.at_risk} VP at {float(bold.chance):.0%} risk"
        awards.append(Award("Boldest dive", f"{who(bold.seat)} {risk}, and took {bold.paid} VP.", about))
    if bust := worst_bust(steps):
        about = "The most VP that anyone lost by surfacing."
        lost = f"{'each ' if bust.seats[1:] else ''}lost {bust.lost} VP at the {titled(bust.tile)}"
        awards.append(Award("Worst bust", f"{listed(map(who, bust.seats))} {lost}.", about))
    return awards


def luck_award(luck: Sequence[float]) -> Award:
    """Return the award for the seat whose chance of winning gained most by luck."""
    most = max(luck)
    reason = f"Luck added {most:.0%} to {who(luck.index(most))}'s chance of winning."
    return Award("Luckiest", reason, "The sum of what the bag, the deck and the tiles did, as in the review.")
