"""The voyage and the daily dive in line mode."""

from collections.abc import Iterator, Sequence
from datetime import date

from deepblue.core.commands import QUIT
from deepblue.core.english import counted, listed
from deepblue.core.games import captains
from deepblue.shell.dialogue import ask_names, choose, show
from deepblue.shell.progress import UNNAMED
from deepblue.terminal.console import Console
from deepblue.voyage.daily import Daily, last_diver, today
from deepblue.voyage.voyage import MOST_PEOPLE, Leg, Voyage, last_crew, story


def sail(console: Console, names: Sequence[str] = ()) -> None:
    """Tell how the voyage stands, and play legs until people leave. A script plays the next leg, unasked."""
    names = names or _who_sails(console)
    while True:
        voyage = Voyage(names)
        if voyage.progress.warning:
            console.complain(voyage.progress.warning)
        console.say("\n".join(_chart(voyage)), names)
        if not (leg := _ask_for_leg(console, voyage) if console.is_interactive else voyage.current_leg):
            return
        captain = captains()[leg.captain]
        console.say(f'{captain.name}: "{leg.waiting}"\n{captain.about}\n{leg.terms}')
        show(console, "play", table := voyage.sail(leg))
        if table.history.to_move is not None or not console.is_interactive:
            return


def crews_of(names: Sequence[str]) -> dict[str, Sequence[str]]:
    """Return who might sail after these people played, by label: each alone, and then all together."""
    return {f"{name} alone": [name] for name in names} | {f"{listed(names)} together": names}


def _who_sails(console: Console) -> Sequence[str]:
    """Return the last crew, but ask first if that was more than one person."""
    names = last_crew()
    if len(names) > 1 and console.is_interactive:
        console.say("Whose voyage is this? Press Enter to sail together.")
        chosen = choose(console, {**crews_of(names), "Other players": ()}, in_setup=True)
        names = names if chosen is None else tuple(chosen)
    return names or _who_plays(console, MOST_PEOPLE)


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


def dive(console: Console, names: Sequence[str] = (), day: date | None = None) -> None:
    """Play a day's dive. If it has been played, give its result and offer it as practice."""
    daily = Daily((names or last_diver() or _who_plays(console, 1))[0], day or today())
    if daily.finished and not daily.is_due:
        console.say("\n".join(daily.lines_to_paste(daily.rated(daily.finished))))
        if not (console.is_interactive and console.agrees("Play it again, for practice?")):
            return
    show(console, "play", daily.dive())


def _who_plays(console: Console, most: int) -> list[str]:
    """Ask people for the names to keep their progress by. A script's lines are all moves."""
    return (ask_names(console, most) if console.is_interactive else []) or [UNNAMED]
