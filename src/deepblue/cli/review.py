"""`deepblue review`."""

import json
from pathlib import Path

import click

from deepblue.cli.options import encoding_option, examples, front_end, terminal_options
from deepblue.cli.progress import progress
from deepblue.console import Console
from deepblue.core.english import with_names


@click.command(epilog=examples("deepblue review game.txt", "deepblue review game.txt --json"))
@click.argument("file", type=click.Path(readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print the chances, decisions and players.")
@encoding_option
@terminal_options
def review(console: Console, file: str, as_json: bool, encoding: str | None) -> None:
    """Show a game's turning points, mistakes and luck."""
    from deepblue.judging import report
    from deepblue.judging.replay import Replay
    from deepblue.judging.review import Review
    from deepblue.lines.line_mode import LineMode
    from deepblue.records.reader import read_file

    reading = read_file(file, encoding)
    if reading.encoding_warning:
        console.notify(f"{file}: {reading.encoding_warning}")
    replay = Replay(reading.whole(), Path(file))
    found = Review(replay)  # refuses a game that has no review, before any screen opens
    front = front_end(console) if console.is_interactive and not as_json else None
    if front and not isinstance(front, LineMode):
        front.review(replay)
        return
    with progress(console, replay.last, "moves") as show_done:
        for move in range(replay.last + 1):
            found.extend(move)
            show_done(move)
    names = replay.history.header.names
    if as_json:
        console.say(json.dumps(report.as_json(found)))
    else:
        console.say("\n".join(with_names(line, names) for line in report.as_text(found)), names)
    if front:
        front.replay([replay])
