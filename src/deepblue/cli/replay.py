"""`deepblue replay`."""

import json
from pathlib import Path

import click

from deepblue.cli.options import encoding_option, examples, front_end, seat_named, terminal_options
from deepblue.console import Console
from deepblue.core.errors import DeepBlueError, FileError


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
    no_luck: bool,
    verdicts: bool | None,
    encoding: str | None,
) -> int:
    """Step through a record. Without a terminal, print its story."""
    from deepblue.judging.replay import Replay
    from deepblue.records.reader import read_file
    from deepblue.records.writer import write

    if record and (as_json or viewers):
        raise click.UsageError("--record prints the whole record, so it cannot go with --json or --as.")
    if no_luck and not record:
        raise click.UsageError("--no-luck goes with --record.")
    shows_all = (viewers or "").lower() == "all"
    seat = None if viewers is None or shows_all else seat_named(viewers)
    interactive = console.is_interactive and not (as_json or record)
    status, replays = 0, []
    for file in files:
        try:
            reading = read_file(file, encoding)
            if reading.encoding_warning:
                console.notify(f"{file}: {reading.encoding_warning}")
            if seat is not None and seat not in reading.history.seats:
                raise FileError(f"{file}: There is no seat {viewers} in this game.")
            eyes = reading.history.seats if shows_all else None if seat is None else (seat,)
            shown = Replay(reading.history, Path(file), reading.error, at, eyes)
            if shows_all and not as_json:
                shown.require_no_stakes()
            if interactive:
                reading.first_moves(0 if reading.error else at or 0)
                replays.append(shown)
            history = reading.whole() if at is None else reading.first_moves(at)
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
            console.say("\n".join(shown.story(is_judged, with_seed)), history.header.names)
    if replays:
        front_end(console).replay(replays)
    return status
