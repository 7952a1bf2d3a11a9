"""The voyage and the daily dive in line mode."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date

from deepblue.challenges.deep_blue.daily import Daily, day_of
from deepblue.challenges.deep_blue.legs import Leg, leg_of, story
from deepblue.challenges.deep_blue.results import Outcome
from deepblue.challenges.deep_blue.voyage import Voyage
from deepblue.console import Console
from deepblue.core.commands import QUIT
from deepblue.core.english import counted, listed
from deepblue.games.captains import captains
from deepblue.table.table import Table

Play = Callable[[Table], None]


def sail(console: Console, names: Sequence[str], play: Play) -> None:
    """Tell how the voyage stands, and play legs until people leave. A script plays the next leg, unasked."""
    while True:
        voyage = Voyage(names)
        if voyage.progress.warning:
            console.complain(voyage.progress.warning)
        console.say("\n".join(_chart(voyage)), names)
        if not (leg := _ask_for_leg(console, voyage) if console.is_interactive else voyage.current_leg):
            return
        captain = captains()[leg.captain]
        console.say(f'{captain.name}: "{leg.waiting}"\n{captain.about}\n{leg.terms}')
        play(table := voyage.sail(leg))
        if table.history.to_move is not None or not console.is_interactive:
            return


def _chart(voyage: Voyage) -> Iterator[str]:
    yield f"The voyage of {listed(voyage.names)}: {voyage.tally}. {story().premise}"
    for leg in voyage.legs:
        stars, aids = voyage.stars(leg), voyage.aids(leg)
        state = "won" if voyage.has_won(leg) else "ahead" if voyage.refusal(leg) else "next"
        if stars:
            state += f", with {counted(len(stars), 'star')}{f', using {listed(aids)}' if aids else ''}"
        yield f"  {leg.number}) {leg.port}, against {captains()[leg.captain].name}: {state}."
        if stars and (left := [goal for star, goal in enumerate(leg.goals) if star not in stars]):
            yield f"     Stars still to earn: {'; '.join(left)}."
    if not voyage.next_leg:
        yield f"You have found {story().goal}. {voyage.rank} {voyage.next_rank}"


def _ask_for_leg(console: Console, voyage: Voyage) -> Leg | None:
    due, numbered = voyage.current_leg, {str(leg.number): leg for leg in voyage.legs}
    console.say(f"Type a leg's number, or press Enter {f'for leg {due.number}' if due else 'to leave'}.")
    while (typed := console.ask("Leg")) is not None and not QUIT.is_named(typed):
        if not typed.strip():
            return due
        if (leg := numbered.get(typed.strip())) and not voyage.refusal(leg):
            return leg
        console.complain(voyage.refusal(leg) if leg else f"Type a number from 1 to {len(numbered)}, or quit.")
    return None


def dive(console: Console, name: str, day: date, play: Play) -> None:
    """Play a day's dive. If it has been played, give its result and offer it as practice."""
    daily = Daily(name, day)
    if daily.finished and not daily.is_due:
        console.say("\n".join(daily.lines_to_paste(daily.rated(daily.finished))))
        if not (console.is_interactive and console.agrees("Play it again, for practice?")):
            return
    play(daily.dive())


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
