"""What `simulate` and `compare` share: their options, and playing many games with a progress bar."""

import sys
from collections.abc import Sequence
from contextlib import closing
from typing import TYPE_CHECKING

import click

from deepblue.cli import options
from deepblue.cli.progress import progress
from deepblue.console import Console

if TYPE_CHECKING:
    from deepblue.records.history import History
    from deepblue.simulation.batches import Trial
    from deepblue.simulation.simulation import Failure, Results, Simulation

USUAL_BOTS = ("casual",) * 4
MOST_JOBS = 60  # Windows cannot wait for many more


def simulation_options(command: options.Command) -> options.Command:
    """Add the options that say what to play and how, except `--bot`."""
    decorators = (
        click.option(
            "--games", type=click.IntRange(1), default=100, show_default=True, metavar="N", help="How many."
        ),
        options.seed_option,
        options.edition_options,
        click.option(
            "--jobs", type=click.IntRange(1, MOST_JOBS), metavar="N", help="Processes. [default: one a core]"
        ),
        click.option("--records", type=options.FILE, metavar="DIR", help="Write each game's record here."),
        click.option("--json", "as_json", is_flag=True, help="Print the results as JSON."),
        options.terminal_options,
    )
    for decorator in reversed(decorators):
        command = decorator(command)
    return command


def checked_setup(simulation: "Simulation", seed: int) -> "History":
    """Return the game of a seed before its first move, or raise the reason why these bots cannot play it."""
    from deepblue.games.captains import checked_bot
    from deepblue.simulation.custom_bots import check_loads, is_custom_bot

    with options.as_usage():
        history = simulation.set_up(seed)
        for level in dict.fromkeys(simulation.bots):
            if is_custom_bot(level):
                check_loads(level)
            else:
                checked_bot(history.rules, level)
    return history


def play_games(
    console: Console,
    trial: "Trial",
    numbers: range,
    jobs: int | None,
    results: "Results",
    games_a_seed: int = 1,
) -> int:
    """Play these games into `results`. Return 0, or the exit status of a signal that stopped them."""
    from deepblue.simulation import batches, pool

    def tell_slow(batch: range) -> None:
        if thinkers := " or ".join(trial.custom_bots):
            console.complain(f"Seed {batch[0] // games_a_seed}: {thinkers} is still thinking. Ctrl-C stops.")

    try:
        played = batches.run(trial, numbers, min(jobs or pool.cores(), len(numbers), MOST_JOBS), tell_slow)
        with closing(played), progress(console, len(numbers)) as show:
            for batch in played:
                results.add(batch)
                show(results.tried)
    except (KeyboardInterrupt, SystemExit) as stop:  # Ctrl-C, or another signal
        console.complain(f"Stopped after {results.tried} of {len(numbers)} games.")
        return stop.code if isinstance(stop, SystemExit) and isinstance(stop.code, int) else 130
    return 0


def tell_failures(console: Console, failures: Sequence["Failure"], played_with: str) -> int:
    """Say why each game failed, and return the exit status."""
    for traceback in dict.fromkeys(failure.traceback for failure in failures if failure.traceback):
        console.say(traceback, file=sys.stderr)
    for seed, reason, record, _ in failures:
        console.complain(
            f"Seed {seed} failed, with {played_with}. {reason.removesuffix('.')}. Record: {record}"
        )
    return 1 if failures else 0
