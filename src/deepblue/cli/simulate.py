"""`deepblue simulate`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from deepblue.cli import bot_games, options
from deepblue.console import Console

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
@bot_games.simulation_options
def simulate(
    console: Console,
    bots: tuple[str, ...],
    games: int,
    seed: int | None,
    edition: "Edition",
    changes: tuple[str, ...],
    jobs: int | None,
    timeout: int,
    records: Path | None,
    as_json: bool,
) -> int:
    """Let bots play seeded games, and report how they went. Game k uses seed N + k; N is 0 by default."""
    from deepblue.simulation import report
    from deepblue.simulation.simulation import Results, Simulation

    repeating = bot_games.repeating_options(edition, changes)
    edition = options.changed_edition(console, edition, changes)
    seeds = range(seed or 0, (seed or 0) + games)
    sources = bot_games.sources_of(bots)
    simulation = Simulation(
        edition.game,
        bots or bot_games.USUAL_BOTS,
        edition.fields,
        edition.custom_set,
        records,
        sources,
        repeating,
    )
    bot_games.checked_setup(simulation, seeds[-1], timeout)
    results = Results()
    stopped = bot_games.play_games(console, simulation, seeds, jobs, games, timeout, results)
    summary = report.summary(simulation, results, seeds[0])
    console.say(json.dumps(summary) if as_json else "\n".join(report.as_text(summary)))
    failed = bot_games.tell_failures(console, results.failures, edition.set_name)
    return stopped or failed
