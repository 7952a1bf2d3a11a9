"""What can be told only afterward: the draw that a leader passed up, the boldest dive and the worst bust."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from deepblue.core.luck import Luck
from deepblue.core.rules import Step
from deepblue.games.deep_blue.dives.stakes import diver_with, stakes_of
from deepblue.games.deep_blue.engine.dive import can_draw
from deepblue.games.deep_blue.engine.events import DiveEnded, Event, GameEnded, GemDrawn, Surfaced
from deepblue.games.deep_blue.engine.moves import Draw, Move, Stop
from deepblue.games.deep_blue.engine.pieces import DANGERS
from deepblue.games.deep_blue.engine.scoring import payout
from deepblue.games.deep_blue.engine.state import Dive, State, spots_held
from deepblue.games.deep_blue.engine.turn import play
from deepblue.games.deep_blue.engine.view import view

Steps = Sequence[Step[State, Move, Event]]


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


class Bust(NamedTuple):
    """The divers who each lost so many VP in one dive."""

    seats: tuple[int, ...]
    lost: int
    tile: str


def missed_draw(step: Step[State, Move, Event], seed: int) -> MissedDraw | None:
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
        Gamble(dive.leader, stakes_of(step.before, dive).danger(), _at_risk(step.before), pay.total)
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
            busts.append(Bust(tuple(seat for seat in losses if losses[seat] == most), most, ended.dive.tile))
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
