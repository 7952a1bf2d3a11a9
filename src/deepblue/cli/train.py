"""`deepblue train`."""

from pathlib import Path

import click

from deepblue.cli import options
from deepblue.cli.progress import progress
from deepblue.console import Console


@click.command(epilog=options.examples("deepblue train --seed 1 --games 2000 --out expert.json"))
@options.seed_option
@click.option("--games", type=click.IntRange(1), required=True, metavar="N", help="How many to play in all.")
@click.option("--players", type=click.IntRange(2, 5), metavar="N", help="In every game. [default: any]")
@click.option("--jobs", type=click.IntRange(1, 8), metavar="N", help="Processes. [default: one a core]")
@click.option(
    "--out", type=options.FILE, default="expert.json", metavar="FILE", help="Write the weights here."
)
@click.option("--from", "start", type=options.FILE, metavar="FILE", help="Begin with these weights.")
@click.option("--force", is_flag=True, help="Replace a file that this command did not write.")
@options.terminal_options
def train(
    console: Console,
    seed: int | None,
    games: int,
    players: int | None,
    jobs: int | None,
    out: Path,
    start: Path | None,
    force: bool,
) -> int:
    """Train the expert by self-play. Ctrl-C stops it, and the same command goes on."""
    from deepblue.simulation import pool
    from deepblue.training.run import TrainingRun

    run = TrainingRun(seed or 0, games, out, force, start, players)
    try:
        with (
            pool.mapper(jobs or min(pool.cores(), 8)) as mapper,
            progress(console, games, always=True) as show,
        ):
            for played in run.rounds(mapper):
                show(played)
    except KeyboardInterrupt:
        console.complain(f"Stopped. The same command goes on from game {run.saved}.")
        return 130
    console.say(f"Trained on {games} games. The weights are in {out}.")
    return 0
