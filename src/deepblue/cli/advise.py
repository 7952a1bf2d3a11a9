"""`deepblue advise`."""

import json
from textwrap import fill

import click

from deepblue.cli.options import encoding_option, examples, seat_named, terminal_options
from deepblue.console import Console
from deepblue.core.english import who, with_names
from deepblue.core.errors import FileError
from deepblue.core.judgment import percent


@click.command(epilog=examples("deepblue advise game.txt", "deepblue advise game.txt --at 13 --as P2 --json"))
@click.argument("file", type=click.Path(readable=False))
@click.option("--at", type=click.IntRange(0), metavar="N", help="Advise on the position after move N.")
@click.option("--as", "label", metavar="SEAT", help="Whom to advise, such as P2. [default: the seat to move]")
@click.option("--json", "as_json", is_flag=True, help="Print the list as JSON.")
@encoding_option
@terminal_options
def advise(
    console: Console, file: str, at: int | None, label: str | None, as_json: bool, encoding: str | None
) -> None:
    """Rank a player's moves, and say why. It shows that player's cards."""
    from deepblue.api import Game
    from deepblue.records.reader import read_file

    named = None if label is None else seat_named(label)
    reading = read_file(file, encoding)
    if reading.encoding_warning:
        console.notify(f"{file}: {reading.encoding_warning}")
    history = reading.whole() if at is None else reading.first_moves(at)
    if named is not None and named not in history.seats:
        raise FileError(f"{file}: There is no seat {label} in this game.")
    seat, names = history.to_move if named is None else named, history.header.names
    choices = Game(history).advice(None if seat is None else who(seat))
    if as_json:
        console.say(json.dumps(choices))
    elif seat is None or history.to_move is None:
        console.say("The game is over. Add --at N for advice after move N.")
    elif not choices:
        console.say(
            with_names(f"{who(seat)} has no move here: {who(history.to_move)} is to move.", names), names
        )
    else:
        for choice in choices:
            chance = "" if choice["chance"] is None else f", {percent(choice['chance'])} to win"
            reason = fill(choice["reason"], 80, initial_indent="  ", subsequent_indent="  ")
            console.say(f"{choice['move']}  ({choice['verdict']}{chance})\n{reason}", names)
