"""`deepblue analyze`."""

from pathlib import Path

import click

from deepblue.core.games import DEFAULT_GAME
from deepblue.core.luck import MAX_SEED
from deepblue.shell.cli import (
    encoding_option,
    examples,
    file_and_move,
    front_end,
    read_aloud,
    terminal_options,
)
from deepblue.terminal.console import Console

NAMES = ("Ada", "Ben", "Cy", "Di")


@click.command(epilog=examples("deepblue analyze", "deepblue analyze game.txt --at 18"))
@click.argument("file", type=click.Path(readable=False), required=False)
@click.option("--at", type=click.IntRange(0), metavar="N", help="Open after move N. [default: the last]")
@click.option(
    "--seed", type=click.IntRange(0, MAX_SEED), metavar="N", help="Fix the deal and all fresh luck."
)
@encoding_option
@terminal_options
def analyze(
    console: Console, file: str | None, at: int | None, seed: int | None, encoding: str | None
) -> None:
    """Try any move in any position. Without a file, on a new deal."""
    from deepblue.analysis.analysis import Analysis
    from deepblue.records.seats import seats_for
    from deepblue.review.replay import Replay
    from deepblue.shell.start import NewGame

    if file is None and at is not None:
        raise click.UsageError("--at needs a file.")
    if file is None:
        analysis = Analysis(NewGame(DEFAULT_GAME, seats_for(NAMES), seed=seed).history(), 0, seed=seed)
    else:
        file, at = file_and_move(file, at)
        reading = read_aloud(console, file, encoding)
        moves = len((reading.whole() if at is None else reading.first_moves(at)).steps)
        analysis = Analysis.of(Replay(reading.history, Path(file)), moves, seed)
    front_end(console)("analysis", analysis)
