"""`deepblue simulate`."""

import json
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from deepblue.cli import options
from deepblue.cli.progress import progress
from deepblue.console import Console
from deepblue.core.english import one_of
from deepblue.core.errors import SetupError

if TYPE_CHECKING:
    from deepblue.records.sets import Edition


@click.command(
    epilog=options.examples(
        "deepblue simulate --games 500 --components pearl-bay",
        "deepblue simulate --bot expert --bot casual --bot casual --rules boxed --json",
        "deepblue simulate --bot mine.py:choose --bot random --records games",
    )
)
@click.option(
    "--bot", "bots", multiple=True, metavar="LEVEL|FILE.py:NAME", help="A seat. [default: 4 casual]"
)
@click.option(
    "--games", type=click.IntRange(1), default=100, show_default=True, metavar="N", help="How many."
)
@options.seed_option
@options.edition_options
@click.option("--jobs", type=click.IntRange(1, 60), metavar="N", help="Processes. [default: one a core]")
@click.option("--records", type=options.FILE, metavar="DIR", help="Write each game's record here.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@options.terminal_options
def simulate(
    console: Console,
    bots: tuple[str, ...],
    games: int,
    seed: int | None,
    edition: "Edition",
    changes: tuple[str, ...],
    jobs: int | None,
    records: Path | None,
    as_json: bool,
) -> int:
    """Let bots play seeded games, and report how they went. Game k uses seed N + k; N is 0 by default."""
    from deepblue.simulation import batches, custom_bots, pool, report
    from deepblue.simulation.simulation import Results, Simulation

    edition = options.changed_edition(console, edition, changes)
    seeds = range(seed or 0, (seed or 0) + games)
    simulation = Simulation(
        edition.game, bots or ("casual",) * 4, edition.fields, edition.custom_set, records
    )
    with options.as_usage():
        last = simulation.set_up(seeds[-1])
        for level in dict.fromkeys(simulation.bots):
            if custom_bots.is_custom_bot(level):
                custom_bots.check_loads(level)
            else:
                one_of("bot", level, last.rules.bots.LEVELS, SetupError)
    options.tell_defaults(console, edition, last.opening.all_options)

    def tell_slow(batch: range) -> None:
        if thinkers := list(dict.fromkeys(filter(custom_bots.is_custom_bot, simulation.bots))):
            console.complain(f"Seed {batch[0]}: {' or '.join(thinkers)} is still thinking. Ctrl-C stops.")

    results, status = Results(), 0
    try:
        played = batches.run(simulation, seeds, min(jobs or pool.cores(), games, 60), tell_slow)
        with closing(played), progress(console, games) as show:
            for batch in played:
                results.add(batch)
                show(results.tried)
    except (KeyboardInterrupt, SystemExit) as stop:  # Ctrl-C, or another signal
        console.complain(f"Stopped after {results.tried} of {games} games.")
        status = stop.code if isinstance(stop, SystemExit) and isinstance(stop.code, int) else 130
    summary = report.summary(simulation, results, seeds[0])
    console.say(json.dumps(summary) if as_json else "\n".join(report.as_text(summary)))
    for traceback in dict.fromkeys(failure.traceback for failure in results.failures if failure.traceback):
        console.say(traceback, file=sys.stderr)
    for failure in results.failures:
        reason = failure.reason.removesuffix(".")
        console.complain(
            f"Seed {failure.seed} failed, with {edition.set_name}. {reason}. Record: {failure.record}"
        )
    return status or (1 if results.failures else 0)
