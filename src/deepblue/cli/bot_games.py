"""What `simulate` and `compare` share: their options, and playing many games with a progress bar."""

import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from math import inf
from typing import TYPE_CHECKING

import click

from deepblue.cli import options
from deepblue.cli.progress import progress
from deepblue.console import Console

if TYPE_CHECKING:
    from deepblue.records.history import History
    from deepblue.records.sets import Edition
    from deepblue.simulation.batches import Trial
    from deepblue.simulation.simulation import Failure, Results, Simulation
    from deepblue.simulation.sources import Sources

USUAL_BOTS = ("casual",) * 4
TIMEOUT = 30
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
        click.option(
            "--timeout",
            type=click.IntRange(0),
            default=TIMEOUT,
            show_default=True,
            metavar="SECONDS",
            help="Your bot loses a game if a move takes longer. 0 is no limit.",
        ),
        click.option("--records", type=options.FILE, metavar="DIR", help="Write each game's record here."),
        click.option("--json", "as_json", is_flag=True, help="Print the results as JSON."),
        options.terminal_options,
    )
    for decorator in reversed(decorators):
        command = decorator(command)
    return command


def sources_of(bots: Sequence[str]) -> "Sources | None":
    """Keep the files of any testers' bots as they are now, until the command ends."""
    from deepblue.simulation.custom_bots import file_and_function, is_custom_bot
    from deepblue.simulation.sources import snapshot

    files = {file_and_function(bot)[0] for bot in bots if is_custom_bot(bot)}
    return click.get_current_context().with_resource(snapshot(files)) if files else None


def repeating_options(
    edition: "Edition", changes: Sequence[str], named: str | None = None
) -> tuple[str, ...]:
    """List the options that make `simulate` play this edition, changed. `named` is its set as typed."""
    given = click.get_current_context().params
    chosen = edition.chosen | {"components": named or given["components"] or edition.components.id}
    if given["timeout"] != TIMEOUT:
        chosen["timeout"] = given["timeout"]
    pairs = [*chosen.items(), *(("change", change) for change in changes)]
    return tuple(f"--{key}={value}" for key, value in pairs)


def checked_setup(simulation: "Simulation", seed: int, timeout: int) -> "History":
    """Return the game of a seed before its first move, or raise the reason why these bots cannot play it."""
    from deepblue.games.captains import checked_bot
    from deepblue.simulation.custom_bots import check_loads, is_custom_bot

    with options.as_usage():
        history = simulation.set_up(seed)
        for level in dict.fromkeys(simulation.bots):
            if simulation.sources and is_custom_bot(level):
                check_loads(level, simulation.sources, timeout)
            else:
                checked_bot(history.rules, level)
    return history


def play_games(
    console: Console,
    trial: "Trial",
    numbers: range,
    jobs: int | None,
    games: int,
    timeout: int,
    results: "Results",
    seed_of: Callable[[int], int] = lambda number: number,
) -> int:
    """Play the numbered games into `results`, which will count `games` of them, or that many pairs.

    Return 0, or the exit status of a signal that stopped them.
    """
    from deepblue.simulation import batches, pool

    def tell_slow(batch: range) -> None:
        if thinkers := " or ".join(trial.custom_bots):
            console.complain(f"Seed {seed_of(batch[0])}: {thinkers} is still thinking. Ctrl-C stops.")

    jobs = min(jobs or pool.cores(), len(numbers), MOST_JOBS)
    try:
        played = batches.run(trial, numbers, jobs, tell_slow, timeout or inf)
        with closing(played), progress(console, games) as show:
            for batch in played:
                results.add(batch)
                show(results.tried)
    except (KeyboardInterrupt, SystemExit) as stop:  # Ctrl-C, or another signal
        console.complain(f"Stopped after {results.tried} of {games} games.")
        return stop.code if isinstance(stop, SystemExit) and isinstance(stop.code, int) else 130
    return 0


def tell_failures(console: Console, failures: Sequence["Failure"], played_with: str) -> int:
    """Say why each game failed and how to repeat it, and return the exit status."""
    for traceback in dict.fromkeys(failure.traceback for failure in failures if failure.traceback):
        console.say(traceback, file=sys.stderr)
    for seed, reason, record, *_, again in failures:
        console.complain(
            f"Seed {seed} failed, with {played_with}. {reason.removesuffix('.')}. Record: {record}"
        )
        console.say(f"  To repeat it: {again}", file=sys.stderr)
    return 1 if failures else 0
