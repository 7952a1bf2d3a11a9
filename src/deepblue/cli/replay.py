"""`deepblue replay`."""

import json

import click

from deepblue.cli.options import examples, terminal_options
from deepblue.console import Console
from deepblue.core.english import seat_of
from deepblue.core.errors import DeepBlueError, FileError, MalformedMove


@click.command(
    epilog=examples(
        "deepblue replay game.txt",
        "deepblue replay game.txt --at 13 --as P2 --json",
        "deepblue replay game.txt --record --no-luck",
    )
)
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False), metavar="FILE...")
@click.option("--at", type=click.IntRange(0), metavar="N", help="Stop after move N.")
@click.option("--as", "eyes", metavar="SEAT", help="Show only what this seat knew, such as P2.")
@click.option("--json", "as_json", is_flag=True, help="Print the position, one line a file.")
@click.option("--record", is_flag=True, help="Print the record in standard form.")
@click.option("--no-luck", is_flag=True, help="With --record: leave all luck and the result to the seed.")
@terminal_options
def replay(
    console: Console,
    files: tuple[str, ...],
    at: int | None,
    eyes: str | None,
    as_json: bool,
    record: bool,
    no_luck: bool,
) -> int:
    """Print a game's story, position or record."""
    from deepblue.records.reader import read_file
    from deepblue.records.story import story
    from deepblue.records.writer import write

    if record and (as_json or eyes):
        raise click.UsageError("--record prints the whole record, so it cannot go with --json or --as.")
    if no_luck and not record:
        raise click.UsageError("--no-luck goes with --record.")
    seat = None if eyes is None else _seat(eyes)
    status = 0
    for file in files:
        try:
            reading = read_file(file)
            history = reading.whole()
            history = history if at is None else reading.upto(at)
            if seat is not None and seat not in history.seats:
                raise FileError(
                    f"{file}: There is no seat {eyes}: this game has {len(history.seats)} players."
                )
        except DeepBlueError as error:
            console.complain(error)
            status = 1
            continue
        if as_json:
            console.say(json.dumps({"file": file, **history.as_json(seat)}))
        else:
            text = (
                write(history, not no_luck).removesuffix("\n") if record else "\n".join(story(history, seat))
            )
            console.say(text, history.header.names)
    return status


def _seat(word: str) -> int:
    try:
        return seat_of(word, 5)
    except MalformedMove:
        raise click.BadParameter("Name a seat, P1 to P5.", param_hint="--as") from None
