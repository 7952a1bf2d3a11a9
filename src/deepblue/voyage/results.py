"""What a game is played for, and what it earned, whichever way it was opened."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from deepblue.core.english import counted, listed
from deepblue.core.games import captains
from deepblue.game.highlights import final_standings
from deepblue.records.history import History
from deepblue.shell.progress import Progress, Result, Try, aids_used
from deepblue.shell.table import Table
from deepblue.voyage.daily import Daily, day_of, dive_marks
from deepblue.voyage.voyage import Leg, Voyage, leg_of, story

if TYPE_CHECKING:
    from deepblue.shell.app import App
    from deepblue.terminal.menu import MenuItem

DOES_NOT_COUNT = "This game earns nothing: it is a branch, or others made most of a seat's moves."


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


def crew_of(history: History) -> list[int]:
    """List the seats of the people for whom a try can count. It needs each of its own bots, too."""
    first = history.header.seats
    kept = [
        seat
        for seat in history.seats
        if history.to_move is not None or history.main_player(seat) == first[seat]
    ]
    has_its_bots = all(seat in kept for seat in history.seats if first[seat].bot)
    return [seat for seat in kept if has_its_bots and not first[seat].bot]


def try_at(table: Table) -> Try | None:
    """Return the try that a table's game is, if it is a leg or a daily dive that still counts."""
    names = tuple(table.history.header.names[seat] for seat in crew_of(table.history))
    this = Try.of(table.history) if table.history.has_stakes and names else None
    is_known = this and (leg_of(this.challenge) or day_of(this.challenge))
    return this.model_copy(update={"names": names}) if this and is_known else None


def result_of(history: History, people: Sequence[int], leg: Leg | None) -> Result:
    """Judge a finished game. A feat earns its star even in a lost leg."""
    standings = final_standings(history.state, (event for step in history.steps for event in step.events))
    best = next(standing for standing in standings if standing.seat in people)
    earned = [best.place == 1, *(feat.is_done(history.steps, people) for feat in leg.feats)] if leg else []
    stars = tuple(star for star, is_earned in enumerate(earned) if is_earned)
    dives = "" if leg else dive_marks(history, best.seat)
    return Result(place=best.place, vp=best.chest, stars=stars, aids=aids_used(history), dives=dives)


def count(table: Table) -> Outcome | None:
    """Store the result of a finished leg or daily dive. Asking again, even of a copy, changes nothing."""
    if table.history.to_move is not None or not (this := try_at(table)):
        return None
    table.undo_limit.close("the result has been counted")
    result, progress = result_of(table.history, crew_of(table.history), leg_of(this.challenge)), Progress()
    this = progress.store(this.model_copy(update={"result": result}))
    return Outcome(this, this.result or result, progress.warning)


def tell_outcome(outcome: Outcome) -> Iterator[str]:
    """Say what a finished leg or daily dive has earned."""
    this = outcome.counted
    if day := day_of(this.challenge):
        daily = Daily(this.names[0], day)
        yield "\n".join(["To paste to friends:", "", *daily.lines_to_paste(daily.rated(this)), ""])
        return
    yield outcome.summary
    if (leg := leg_of(this.challenge)) and outcome.result.stars:
        yield f"Stars: {'; '.join(goal for n, goal in enumerate(leg.goals) if n in outcome.result.stars)}."
    if leg and outcome.result.place == 1:
        yield f'{captains()[leg.captain].name}: "{leg.beaten}"'
        if leg == story().legs[-1] and not (voyage := Voyage(this.names)).next_leg:
            yield from story().ending
            yield from (f'{captains()[each.captain].name}: "{each.farewell}"' for each in voyage.legs)
            yield f"{voyage.rank} {voyage.next_rank}"


def leave_in_terminal(app: "App", daily: Daily, finished: Try) -> None:
    """Have the lines to paste printed when the full screen closes."""
    app.last_words = lambda: "\n".join(["", *daily.lines_to_paste(daily.rated(finished)), ""])


class VoyageChallenge:
    """A leg or a daily dive, as its game's screens see it: a `screens.hooks.Challenge`."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def goals(self) -> list[str]:
        """Say what a game is played for and how far its feats have come."""
        if not (this := try_at(self.table)):
            return [DOES_NOT_COUNT]
        if leg := leg_of(this.challenge):
            steps = self.table.history.steps
            feats = (
                f"{feat} ({feat.figure(steps, crew_of(self.table.history))} of {feat.at_least})."
                for feat in leg.feats
            )
            return [f"{leg.title} has three stars. Win.", *feats]
        day = day_of(this.challenge)
        assert day
        daily = Daily(this.names[0], day)
        return [f"The daily dive of {day}.", daily.stakes(daily.progress.tries.get(this.id, this))]

    def news(self) -> str:
        """Cheer any feat that the latest moves completed, or else return nothing."""
        count(self.table)
        if not (leg := (this := try_at(self.table)) and leg_of(this.challenge)):
            return ""
        steps, people = self.table.history.steps, crew_of(self.table.history)
        before = steps[: len(steps) - len(self.table.latest_steps)]
        done = (
            feat for feat in leg.feats if feat.is_done(steps, people) and not feat.is_done(before, people)
        )
        return " ".join(f"Feat done, which is worth a star: {feat}." for feat in done)

    def tell_result(self, complain: Callable[[str], None]) -> Iterable[str]:
        if not (outcome := count(self.table)):
            return self.goals()
        if outcome.warning:
            complain(outcome.warning)
        return tell_outcome(outcome)

    def sequel(self, app: "App") -> "MenuItem | None":
        from deepblue.terminal.menu import MenuItem  # line mode need not wait for the screen's code

        if not (outcome := count(self.table)):
            return None
        this = outcome.counted
        if outcome.warning:
            app.refuse(outcome.warning)
        if day := day_of(this.challenge):
            leave_in_terminal(app, Daily(this.names[0], day), this)
            label, go_on = "Your result", partial(app.switch, "daily", this.names, day, this)
        else:
            label, go_on = "The chart", partial(app.switch, "voyage", this.names, leg_of(this.challenge))
        return MenuItem("enter", label, go_on, outcome.summary)
