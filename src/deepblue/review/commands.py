"""`deepblue replay`, `review` and `advise`."""

import json
from pathlib import Path
from textwrap import fill

import click

from deepblue import catalog
from deepblue.core.english import percent, who, with_names
from deepblue.core.errors import DeepBlueError, FileError
from deepblue.shell.cli import (
    as_usage,
    encoding_option,
    examples,
    file_and_move,
    front_end,
    read_aloud,
    seat_named,
    terminal_options,
)
from deepblue.terminal.console import Console


@click.command(
    epilog=examples(
        "deepblue replay game.txt",
        "deepblue replay game.txt --at 13 --as P2 --json",
        "deepblue replay game.txt --record --no-luck",
    )
)
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False), metavar="FILE...")
@click.option("--at", type=click.IntRange(0), metavar="N", help="Stop after move N.")
@click.option(
    "--as", "viewers", metavar="SEAT|all", help="Show what this seat knew, such as P2, or everything."
)
@click.option("--json", "as_json", is_flag=True, help="Print the position, one line a file.")
@click.option("--record", is_flag=True, help="Print the record in standard form.")
@click.option("--position", is_flag=True, help="Print a short record that starts from this position.")
@click.option("--no-luck", is_flag=True, help="With --record: leave all luck and the result to the seed.")
@click.option(
    "--verdicts/--no-verdicts", default=None, help="Judge the story's moves. [default: if there is one file]"
)
@encoding_option
@terminal_options
def replay(
    console: Console,
    files: tuple[str, ...],
    at: int | None,
    viewers: str | None,
    as_json: bool,
    record: bool,
    position: bool,
    no_luck: bool,
    verdicts: bool | None,
    encoding: str | None,
) -> int:
    """Step through a record. Without a terminal, print its story."""
    from deepblue.records.text import write
    from deepblue.review.position import shortened
    from deepblue.review.replay import Replay

    if record and (as_json or viewers):
        raise click.UsageError("--record prints the whole record, so it cannot go with --json or --as.")
    if position and (as_json or viewers or record):
        raise click.UsageError("--position prints a record, so it cannot go with --json, --as or --record.")
    record |= position
    if no_luck and not record:
        raise click.UsageError("--no-luck goes with --record.")
    shows_all = (viewers or "").lower() == "all"
    seat = None if viewers is None or shows_all else seat_named(viewers)
    interactive = console.is_interactive and not (as_json or record)
    status, replays = 0, []
    for file, move in [file_and_move(file, at) for file in files]:
        try:
            reading = read_aloud(console, file, encoding)
            if seat is not None and seat not in reading.history.seats:
                raise FileError(f"{file}: There is no seat {viewers} in this game.")
            eyes = reading.history.seats if shows_all else None if seat is None else (seat,)
            shown = Replay(reading.history, Path(file), reading.error, move, eyes)
            if shows_all and not as_json:
                shown.require_no_stakes()
            if interactive:
                reading.first_moves(0 if reading.error else move or 0)
                replays.append(shown)
            history = reading.whole() if move is None else reading.first_moves(move)
            history = shortened(history) if position else history
        except DeepBlueError as error:
            console.complain(error)
            status = 1
            continue
        if as_json:
            console.say(json.dumps({"file": file, **history.as_json(seat)}))
        elif record:
            console.ascii = False  # a record may be copied from the screen, so it keeps every letter
            console.write_file(write(history, not no_luck))
        elif not interactive:
            is_judged = len(files) == 1 if verdicts is None else verdicts  # judging takes seconds a game
            shown.go_to(len(history.steps))
            with_seed = shows_all or (reading.history if seat is None else history).to_move is None
            console.say("\n".join(shown.story(is_judged, with_seed)), history.names)
    if replays:
        front_end(console)("viewer", *replays)
    return status


@click.command(epilog=examples("deepblue review game.txt", "deepblue review game.txt --json"))
@click.argument("file", type=click.Path(readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print the chances, decisions and players.")
@encoding_option
@terminal_options
def review(console: Console, file: str, as_json: bool, encoding: str | None) -> None:
    """Show a game's turning points, mistakes and luck."""
    from deepblue.review.lines import tell_review
    from deepblue.review.replay import Replay

    file, at = file_and_move(file)
    replay = Replay(read_aloud(console, file, encoding).whole(), Path(file), at=at)
    replay.require_review()  # before any screen opens
    if console.is_interactive and not as_json:
        front_end(console)("review", replay)
    else:
        tell_review(console, replay, as_json)


@click.command(epilog=examples("deepblue advise game.txt", "deepblue advise game.txt --at 13 --as P2 --json"))
@click.argument("file", type=click.Path(readable=False))
@click.option("--at", type=click.IntRange(0), metavar="N", help="Advise on the position after move N.")
@click.option("--as", "label", metavar="SEAT", help="Whom to advise, such as P2. [default: the seat to move]")
@click.option("--bot", metavar="BOT", help="Print only this bot's move. FILE.py:NAME may use breakpoint().")
@click.option("--json", "as_json", is_flag=True, help="Print the list as JSON.")
@encoding_option
@terminal_options
def advise(
    console: Console,
    file: str,
    at: int | None,
    label: str | None,
    bot: str | None,
    as_json: bool,
    encoding: str | None,
) -> None:
    """Rank a player's moves, and say why. It shows that player's cards."""
    from deepblue.api import Game

    named, (file, at) = None if label is None else seat_named(label), file_and_move(file, at)
    reading = read_aloud(console, file, encoding)
    history = reading.whole() if at is None else reading.first_moves(at)
    if named is not None and named not in history.seats:
        raise FileError(f"{file}: There is no seat {label} in this game.")
    seat, names = history.to_move if named is None else named, history.names
    if bot is None:
        choices = Game(history).advice(None if seat is None else who(seat))
    else:
        with as_usage():
            move = catalog.load(catalog.SUGGESTED_MOVE)(bot, history, seat or 0)
        choices = [{"move": move}] if move else []
    if as_json:
        console.say(json.dumps(choices))
    elif seat is None or history.to_move is None:
        console.say("The game is over. Add --at N for advice after move N.")
    elif bot and history.rules.legal(history.state, seat):
        console.say(move or f"{who(seat)} declines to move out of turn.")
    elif not choices:
        console.say(
            with_names(f"{who(seat)} has no move here: {who(history.to_move)} is to move.", names), names
        )
    else:
        for choice in choices:
            chance = "" if choice["chance"] is None else f", {percent(choice['chance'])} to win"
            reason = fill(choice["reason"], 80, initial_indent="  ", subsequent_indent="  ")
            console.say(f"{choice['move']}  ({choice['verdict']}{chance})\n{reason}", names)
