"""What a game is played for, and what it earned, whichever way it was opened."""

from collections.abc import Sequence
from typing import NamedTuple

from deepblue.challenges.deep_blue.daily import Daily, day_of
from deepblue.challenges.deep_blue.legs import Leg, leg_of
from deepblue.challenges.progress import Progress, Result, Try, aids_used
from deepblue.core.english import counted, listed
from deepblue.games.deep_blue.engine.events import Event
from deepblue.games.deep_blue.engine.moves import Move
from deepblue.games.deep_blue.engine.pieces import Components
from deepblue.games.deep_blue.engine.state import State
from deepblue.games.deep_blue.engine.view import View
from deepblue.games.deep_blue.standings import final_standings
from deepblue.records.history import History
from deepblue.table.table import Table

DeepBlueTable = Table[Components, State, View, Move, Event]
DOES_NOT_COUNT = "This game earns nothing: it is a branch, or a bot stands in."


class Outcome(NamedTuple):
    """A try that has just been counted."""

    counted: Try
    result: Result
    warning: str  # about the progress file

    @property
    def summary(self) -> str:
        """Say in one line what it earned."""
        using = f", using {listed(self.result.aids)}" if self.result.aids else ""
        if not (leg := leg_of(self.counted.challenge)):
            return f"Your daily dive is done{using}."
        stars = f"{counted(len(self.result.stars), 'star')}{using}"
        if self.result.place == 1:
            return f"{leg.port} is won! You earned {stars}."
        return f"This leg is lost{f', but you earned {stars}' if self.result.stars else ''}."


def try_at(table: DeepBlueTable) -> Try | None:
    """Return the try that a table's game is, if it is a leg or a daily dive that still counts."""
    has_stand_in = any(seat.has_stand_in for seat in table.history.header.seats)
    this = Try.of(table.history) if table.history.has_stakes and not has_stand_in else None
    return this if this and (leg_of(this.challenge) or day_of(this.challenge)) else None


def result_of(
    history: History[Components, State, View, Move, Event], people: Sequence[int], leg: Leg | None
) -> Result:
    """Judge a finished game. A feat earns its star even in a lost leg."""
    standings = final_standings(history.state, (event for step in history.steps for event in step.events))
    best = next(standing for standing in standings if standing.seat in people)
    earned = []
    if leg:
        earned = [
            best.place == 1,
            *(feat.is_done(history.steps, people) for feat in leg.feats),
        ]
    stars = tuple(star for star, is_earned in enumerate(earned) if is_earned)
    return Result(place=best.place, vp=best.chest, stars=stars, aids=aids_used(history))


def count(table: DeepBlueTable) -> Outcome | None:
    """Store the result of a finished leg or daily dive. Asking again, even of a copy, changes nothing."""
    if table.history.to_move is not None or not (this := try_at(table)):
        return None
    table.undo_limit.close("the result has been counted")
    result, progress = result_of(table.history, table.people, leg_of(this.challenge)), Progress()
    this = progress.store(this.model_copy(update={"result": result}))
    return Outcome(this, this.result or result, progress.warning)


def feats_just_done(table: DeepBlueTable) -> str:
    """Cheer any feat that the latest moves completed, or else return nothing."""
    if not (leg := (this := try_at(table)) and leg_of(this.challenge)):
        return ""
    steps, people = table.history.steps, table.people
    before = steps[: len(steps) - len(table.latest_steps)]
    done = (feat for feat in leg.feats if feat.is_done(steps, people) and not feat.is_done(before, people))
    return " ".join(f"Feat done, which is worth a star: {feat}." for feat in done)


def goals(table: DeepBlueTable) -> list[str]:
    """Say what a game is played for and how far its feats have come, or nothing for an ordinary game."""
    if not (this := try_at(table)):
        return [DOES_NOT_COUNT] if Try.of(table.history) else []
    if leg := leg_of(this.challenge):
        steps = table.history.steps
        feats = (f"{feat} ({feat.figure(steps, table.people)} of {feat.at_least})." for feat in leg.feats)
        return [f"{leg.title} has three stars. Win.", *feats]
    day = day_of(this.challenge)
    assert day
    daily = Daily(this.names[0], day)
    return [f"The daily dive of {day}.", daily.stakes(daily.progress.tries.get(this.id, this))]
