"""Setting a game up in line mode."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from deepblue.core.english import listed
from deepblue.core.games import DEFAULT_GAME, captains, offered_levels
from deepblue.core.rules import HeaderField
from deepblue.records.seats import GUEST, seats_for
from deepblue.shell.dialogue import Quit, ask_names, choose, show
from deepblue.shell.options import LINE_MODE_STYLES
from deepblue.shell.start import NewGame
from deepblue.terminal.console import Console


def set_up(console: Console, new_game: NewGame | str = DEFAULT_GAME) -> None:
    """Ask for whatever a new game still lacks, and then play it. It may have only its game's id."""
    new_game = NewGame(new_game) if isinstance(new_game, str) else new_game
    show(console, "play", completed(console, new_game).begin())


def completed(console: Console, new_game: NewGame) -> NewGame:
    """Ask for the names and the open options, and return the game with them filled in."""
    rules = new_game.check().rules
    bots = [seat.bot for seat in new_game.seats if seat.bot]
    last_time = new_game.as_last_time()
    console.say("Type each player's name, and then an empty line.")
    has_group = last_time is not new_game or len(new_game.seats) > len(bots)
    if has_group:
        group = [seat.name for seat in last_time.seats]
        console.say(f"Or just press Enter for {listed(group)}, with the same options as before.", group)
    names = ask_names(console, rules.SEATS[-1] - (0 if has_group else len(bots)))
    if not names:
        if not has_group:
            raise Quit
        return last_time
    del bots[rules.SEATS[-1] - len(names) :]
    if len(names) + len(bots) < rules.SEATS[0]:
        levels = {level: rules.bots.LEVELS[level] for level in offered_levels(rules)}
        abouts = {captain.id: captain.about for captain in captains(rules.ID).values()}
        console.say("Choose a bot to play with you, or press Enter for a casual one.")
        bots.append(_ask_setting(console, levels | abouts) or "casual")
    if not new_game.has_chosen_curtains:
        new_game = _with_style(console, new_game, rules.hot_seat.OPTIONS)
    fields = list(new_game.fields)
    for key, label, choices, _, tip in new_game.edition.setup_options():
        if key not in new_game.edition.chosen:
            console.say(f"{label}? Press Enter for {next(iter(choices))}. {tip}".rstrip())
            if chosen := _ask_setting(console, choices):
                fields.append(HeaderField(key, (chosen,)))
    seats = seats_for(names, bots)
    guests = (number for number, seat in enumerate(seats) if seat.bot == GUEST)
    custom_bots = dict(zip(guests, new_game.custom_bots.values(), strict=False))
    return replace(new_game, seats=seats, fields=tuple(fields), custom_bots=custom_bots)


def _with_style(console: Console, new_game: NewGame, options: Sequence[str]) -> NewGame:
    """Ask for the style of table, unless the game has none or a flag has settled it."""
    styles = LINE_MODE_STYLES
    if not all(name in options and name not in new_game.options.unusual for name in styles[0].options):
        return new_game
    console.say(f"Style of table? Press Enter for {styles[0].label.lower()}.")
    style = choose(console, {f"{each.label}: {each.meaning}": each for each in styles}, in_setup=True)
    return replace(new_game, options=new_game.options._replace(**(style or styles[0]).options))


def _ask_setting(console: Console, choices: Mapping[str, str]) -> str | None:
    labeled = {f"{value}: {about}": value for value, about in choices.items()}
    return choose(console, labeled, in_setup=True)
