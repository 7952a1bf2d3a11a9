"""The daily dive: one deal from each date, the streak, and the lines to paste."""

from datetime import date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from deepblue.core.english import counted, listed, ordinal, upper_first
from deepblue.core.errors import DeepBlueError, SetupError
from deepblue.core.files import command
from deepblue.core.games import DEFAULT_GAME
from deepblue.core.luck import pick, roll, shuffled
from deepblue.engine.events import DiveEnded
from deepblue.records.history import History
from deepblue.records.seats import seats_for
from deepblue.records.text import read_file
from deepblue.review.replay import Replay
from deepblue.review.review import Review
from deepblue.shell import progress
from deepblue.shell.progress import Progress, Rating, Try, last_players
from deepblue.shell.start import NewGame, resume
from deepblue.shell.table import Table
from deepblue.voyage.voyage import OPTIONS, TABLE_SIZE, describe_terms, edition_for

PREFIX = "daily-"  # of a day's name as a challenge
LONGEST_GAP = 3  # days between the dates of two dives in a row, as time zones differ by up to 26 hours
BANKED, BUST, MISSED = "✓", "✗", "·"

# These are spelled out, so that a new set, scenario or captain changes no day's deal.
COMPONENTS = "pearl-bay"
SCENARIOS = (
    "troubled-waters",
    "best-of-the-best",
    "scattered-wealth",
    "feeding-time",
    "slack-tide",
    "lost-library",
    "all-hands",
)
CAPTAINS = ("bruno", "tilly", "finn", "odile", "idris", "maren", "zora")


class Deal(NamedTuple):
    """A day's game. The person is P1, and the seed says who starts."""

    seed: int
    scenario: str
    captains: tuple[str, ...]

    @classmethod
    def of(cls, day: date) -> "Deal":
        seed = roll(day.toordinal(), "daily") % 10**12
        rivals = shuffled(CAPTAINS, seed, "captains")[: TABLE_SIZE - 1]
        return cls(seed, pick(SCENARIOS, seed, "scenario"), tuple(rivals))

    def game(self, name: str, path: Path | None = None) -> NewGame:
        fields = edition_for(COMPONENTS, self.scenario).fields
        return NewGame(DEFAULT_GAME, seats_for([name], self.captains), fields, OPTIONS, self.seed, path)

    @property
    def terms(self) -> str:
        return describe_terms(edition_for(COMPONENTS, self.scenario), self.scenario)


def today() -> date:
    return progress.now().date()


def last_diver() -> tuple[str, ...]:
    return last_players(PREFIX, 1)


def dive_marks(history: History, seat: int) -> str:
    """Return a mark for how each dive of a game went for a seat. They name no site, gem or VP."""
    dives = (event.dive for step in history.steps for event in step.events if isinstance(event, DiveEnded))
    return "".join(
        BANKED if seat in dive.divers else BUST if seat in dive.surfaced else MISSED for dive in dives
    )


def day_of(challenge: str) -> date | None:
    """Return the day that a challenge is the daily dive of, if it is one."""
    try:
        return date.fromisoformat(challenge.removeprefix(PREFIX))
    except ValueError:
        return None


class Daily:
    """One person's dive of one day."""

    def __init__(self, name: str, day: date, known: Progress | None = None) -> None:
        self.name, self.day, self.deal = name, day, Deal.of(day)
        self.progress, self.challenge = known or Progress(), f"{PREFIX}{day}"

    @property
    def tries(self) -> list[Try]:
        return self.progress.at(self.challenge, [self.name])

    @property
    def finished(self) -> Try | None:
        """The first try that has a result."""
        return next((each for each in self.tries if each.result), None)

    def unfinished(self) -> Path | None:
        """Return the save of the first try, or else of the latest, if that is still to be finished."""
        saves = (each.saved_game() for each in self.tries[:1] + self.tries[1:][-1:] if not each.result)
        return next(filter(None, saves), None)

    @property
    def is_due(self) -> bool:
        """Whether there is a game to play before there is a result to show."""
        return not self.finished or bool(self.unfinished())

    def reminder(self) -> str:
        """Point to a game of the day before that midnight has left unfinished, if there is one."""
        before = self.day == today() and Daily(self.name, self.day - timedelta(1), self.progress)
        if before and not before.finished and before.unfinished():
            return f"Yesterday's dive still counts. To finish it, add --date {before.day}."
        return ""

    def dive(self, path: Path | None = None) -> Table:
        """Go on with the day's game, or begin a try. A `path` that is not that game's asks for a new one."""
        self.progress.recover(self.challenge)
        saved = self.unfinished()
        if saved and (path is None or path.resolve() == saved):
            return resume(saved)
        if saved and not self.finished:
            raise SetupError(
                f"Another try would show this day's luck. Finish yours: {command('resume', saved)}"
            )
        return self.progress.begin(self.challenge, self.deal.game(self.name, path))

    def stakes(self, this: Try | None = None) -> str:
        """Say what a try counts for: this one, or else one that began now."""
        is_first = self.tries[:1] in ([], [this])
        began = this.began.date() if this and this.began else today()
        counts = "Only this first try counts." if is_first else "This is practice: only the first try counts."
        when = "is over" if began > self.day else "has not come"
        return counts if began == self.day else f"{counts} That day {when}, so it adds to no streak."

    def streak(self) -> int:
        """Return how many days in a row have been dived, if the run is still alive."""
        now = progress.now()
        return max((days for start, days in self._streaks() if _follows(start, now)), default=0)

    def _streaks(self) -> list[tuple[datetime, int]]:
        """List when each game began that was played on its own day, with the longest run that it ends."""
        on_time = [
            each.began
            for each in self.progress.tries.values()
            if each.result and each.began and each.is_by([self.name])
            if each.began.date() == day_of(each.challenge)
        ]
        streaks: list[tuple[datetime, int]] = []
        for start in sorted(on_time, key=datetime.date):
            runs = [
                days
                for earlier, days in streaks
                if 0 < (start.date() - earlier.date()).days <= LONGEST_GAP and _follows(earlier, start)
            ]
            streaks.append((start, 1 + max(runs, default=0)))
        return streaks

    def lines_to_paste(self, this: Try) -> list[str]:
        """Tell a finished try in plain text that gives nothing of the deal away."""
        assert this.result
        lines = [
            f"Deep Blue daily dive, {self.day}",
            f"{upper_first(ordinal(this.result.place))} of {TABLE_SIZE}, with {this.result.vp} VP",
        ]
        if marks := this.result.dives:
            lines.append(f"{marks}  ({BANKED} banked, {BUST} bust, {MISSED} missed)")
        if this.rating:
            lines.append(f"Accuracy {this.rating.accuracy}, luck {this.rating.luck}")
        if this.began and this.began.date() == self.day:
            run = max(days for start, days in self._streaks() if start.date() == self.day)
            lines.append(f"Streak: {counted(run, 'day')}")
        else:
            lines.append("Played on another day, so no streak")
        if this.result.aids:
            lines.append(f"Used {listed(this.result.aids)}")
        return lines if this.id == self.tries[0].id else [*lines, "Practice, not a first try"]

    def rated(self, this: Try) -> Try:
        """Return a finished try with its accuracy and luck. At first that takes its save, and a while."""
        self.progress = Progress()  # the work may have been done meanwhile
        this = self.progress.store(this)
        if not this.rating and (path := this.saved_game()):
            try:
                review = Review(Replay(read_file(path).whole(), path), judges_bots=False)
            except DeepBlueError:
                return this
            review.extend(review.replay.last)
            player = review.player(0)
            this = this.model_copy(update={"rating": Rating(accuracy=player.rating, luck=player.fortune)})
        return self.progress.store(this)


def _follows(earlier: datetime, later: datetime) -> bool:
    """Return whether no whole day lies between two times, by the clock of either place."""
    day = min(later.date(), later.astimezone(earlier.tzinfo).date())
    return (day - earlier.date()).days <= 1
