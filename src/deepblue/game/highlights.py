"""A game's big moments: a missed draw, what the last dive takes, the final standings, luck and the awards."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from deepblue.adviser.outlook import goal_of
from deepblue.adviser.stakes import diver_with, stakes_of
from deepblue.core.english import listed, titled, upper_first, who
from deepblue.core.luck import Luck
from deepblue.core.rules import Seat, Step
from deepblue.engine.collect import merit
from deepblue.engine.dive import can_draw
from deepblue.engine.events import DiveEnded, Event, GameEnded, GemDrawn, Surfaced
from deepblue.engine.gems import DANGERS, HAZARDS
from deepblue.engine.moves import Draw, Stop
from deepblue.engine.scoring import payout
from deepblue.engine.state import Dive, State, spots_held
from deepblue.engine.turn import play
from deepblue.engine.view import View, view

Steps = Sequence[Step]


class MissedDraw(NamedTuple):
    """The gems that one more draw would have brought, and what they were worth to the leader."""

    leader: int
    gems: tuple[GemDrawn, ...]
    vp: int
    was_in_time: bool  # the stop saved VP from a bust, and did not lose the game

    @property
    def hazards(self) -> list[str]:
        return [drawn.gem for drawn in self.gems if drawn.hazard]


class Gamble(NamedTuple):
    """A draw that a leader dared, and the VP that the dive paid them in the end."""

    seat: int
    chance: Fraction  # of being forced up, in spite of their defenses
    at_risk: int
    paid: int
    step: Step


class Bust(NamedTuple):
    """The divers who each lost so many VP in one dive."""

    seats: tuple[int, ...]
    lost: int
    tile: str
    step: Step  # the last of the dive


def missed_draw(step: Step, seed: int) -> MissedDraw | None:
    """Return the draw that this step passed up, or None unless it is a stop by choice.

    It tells nothing of later luck, because each dive draws from streams of its own. Whoever shows it
    must make the stop final.
    """
    before, dive = step.before, step.before.dive
    if not (isinstance(step.move, Stop) and dive and can_draw(dive, before.bag)):
        return None
    after, events = play(before, Draw(dive.leader), Luck(seed))
    gems = tuple(event for event in events if isinstance(event, GemDrawn))
    lost = any(isinstance(event, GameEnded) and dive.leader not in event.winners for event in step.events)
    was_in_time = not lost and _at_risk(before) > 0 and _would_force_up(before, dive, gems)
    return MissedDraw(dive.leader, gems, _at_risk(after) - _at_risk(before), was_in_time)


def _would_force_up(state: State, dive: Dive, gems: Sequence[GemDrawn]) -> bool:
    """Return whether these gems beat every defense that the table knows the leader might hold."""
    cards = view(state, ()).could_hold(dive.leader)
    spots = spots_held(state.players[dive.leader].boats, dive.site)
    diver = diver_with(state.components, dive.scenario, dive.gems, spots, cards)
    return not diver.survives(*map([drawn.gem for drawn in gems].count, DANGERS))


def boldest_gamble(steps: Steps) -> Gamble | None:
    """Return the draw with the most VP at risk times chance of a bust, by a leader who got away with it."""
    gambles = [
        Gamble(dive.leader, stakes_of(step.before, dive).danger(), _at_risk(step.before), pay.total, step)
        for ended, moves in _dives(steps)
        for pay in ended.payouts
        if pay.seat == ended.dive.leader and pay.seat in ended.dive.divers
        for step in moves
        if isinstance(step.move, Draw) and (dive := step.before.dive)
    ]
    real = [gamble for gamble in gambles if gamble.chance and gamble.at_risk]
    return max(real, key=lambda gamble: gamble.chance * gamble.at_risk, default=None)


def worst_bust(steps: Steps) -> Bust | None:
    """Return the most that anyone lost by surfacing. The earliest dive takes a tie."""
    busts = []
    for ended, moves in _dives(steps):
        events = (event for step in moves for event in step.events if isinstance(event, Surfaced))
        losses = {event.seat: event.lost + event.lost_bonus for event in events}
        if most := max(losses.values(), default=0):
            seats = tuple(seat for seat in losses if losses[seat] == most)
            busts.append(Bust(seats, most, ended.dive.tile, moves[-1]))
    return max(busts, key=lambda bust: bust.lost, default=None)


def _dives(steps: Steps) -> Iterator[tuple[DiveEnded, Steps]]:
    """Yield the end of each dive, with the steps since the dive before."""
    start = 0
    for number, step in enumerate(steps):
        if isinstance(ended := step.events[0], DiveEnded):
            yield ended, steps[start:number]
            start = number


def _at_risk(state: State) -> int:
    """Return the VP that the leader of this position's dive stands to lose."""
    dive = state.dive
    assert dive
    return payout(state.components, dive, dive.leader, state.players[dive.leader].boats).at_risk


class Standing(NamedTuple):
    """One player's place at the end. A starting position's VP are in the chest, but have no source."""

    seat: int
    place: int  # from 1; those who tie on VP and on crew share it
    chest: int
    from_gems: int
    from_cards: int
    from_bonuses: int
    best_dive: int


def final_standings(state: State, events: Iterable[Event]) -> list[Standing]:
    """Rank the players of a finished game, the winner first, given all of its events."""
    payouts = [payout for event in events if isinstance(event, DiveEnded) for payout in event.payouts]
    merits = [merit(player, player.chest) for player in state.players]
    standings = []
    for seat, own in enumerate(merits):
        paid = [payout for payout in payouts if payout.seat == seat]
        standings.append(
            Standing(
                seat,
                place=1 + sum(other > own for other in merits),
                chest=state.players[seat].chest,
                from_gems=sum(payout.from_gems for payout in paid),
                from_cards=sum(payout.from_cards for payout in paid),
                from_bonuses=sum(payout.bonus for payout in paid),
                best_dive=max((payout.total for payout in paid), default=0),
            )
        )
    return sorted(standings, key=lambda standing: standing.place)


class Award(NamedTuple):
    """An award's name, who earned it and how, and how it is judged."""

    title: str
    reason: str
    about: str


def tell_missed_draw(missed: MissedDraw) -> tuple[str, str]:
    """Say what the next draw would have been, and what that would have meant."""
    gems = [drawn.gem for drawn in missed.gems]
    colors = f"The next {'gems' if len(gems) > 1 else 'gem'} would have been {listed(gems)}."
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


def dive_awards(steps: Steps, relabeled: Callable[[str, Sequence[Seat]], str]) -> list[Award]:
    """List the awards that the dives of a game have earned. `relabeled` is its history's."""
    awards = []
    if bold := boldest_gamble(steps):
        about = "The draw with the most VP at risk times chance of a bust, by a leader who got away with it."
        risk = f"staked {bold.at_risk} VP at {float(bold.chance):.0%} risk"
        told = f"{who(bold.seat)} {risk}, and took {bold.paid} VP."
        awards.append(Award("Boldest dive", relabeled(told, bold.step.seated), about))
    if bust := worst_bust(steps):
        about = "The most VP that anyone lost by surfacing."
        lost = f"{'each ' if len(bust.seats) > 1 else ''}lost {bust.lost} VP at the {titled(bust.tile)}"
        told = f"{listed(map(who, bust.seats))} {lost}."
        awards.append(Award("Worst bust", relabeled(told, bust.step.seated), about))
    return awards


def luck_award(luck: Sequence[float]) -> Award:
    """Return the award for the seat whose chance of winning gained most by luck."""
    reason = f"Luck did more for {who(luck.index(max(luck)))} than for anyone else."
    return Award("Luckiest", reason, "The sum of what the bag, the deck and the tiles did, as in the review.")
