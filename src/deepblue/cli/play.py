"""`deepblue play` and `deepblue resume`."""

from pathlib import Path

import click

from deepblue.cli.options import (
    FILE,
    as_usage,
    examples,
    fields_from,
    front_end,
    rules_option,
    scenario_option,
    seed_option,
    terminal_options,
)
from deepblue.console import Console


@click.command(
    epilog=examples(
        "deepblue play",
        "deepblue play Ada Ben Cy --scenario random",
        "deepblue play Ada Ben --seed 42 --open-hands --save game.txt",
    )
)
@click.argument("names", nargs=-1, metavar="[NAME]...")
@seed_option
@rules_option
@scenario_option
@click.option("--open-hands", is_flag=True, help="Show every hand, with no curtains.")
@click.option("--odds", is_flag=True, help="Show the leader's odds in dives, from public facts.")
@click.option("--save", type=FILE, metavar="FILE", help="Save here; the file must not exist yet.")
@terminal_options
def play(
    console: Console,
    names: tuple[str, ...],
    seed: int | None,
    rules: str | None,
    scenario: str | None,
    open_hands: bool,
    odds: bool,
    save: Path | None,
) -> None:
    """Start a game. Without names, the setup screen asks."""
    from deepblue.records.header import seats_for
    from deepblue.table.opening import Plan
    from deepblue.table.options import Options

    with as_usage():
        fields = fields_from(rules=rules, scenario=scenario)
        plan = Plan("deep-blue", seats_for(names), fields, Options(open_hands, odds=odds), seed, save)
        plan.check()
    if names:
        front_end(console).play(plan.begin())
    else:
        front_end(console).set_up(plan)


@click.command(epilog=examples("deepblue resume", "deepblue resume game.txt --at 40"))
@click.argument("file", type=FILE, required=False)
@click.option("--at", type=click.IntRange(0), metavar="N", help="Branch after move N, into a new file.")
@terminal_options
def resume(console: Console, file: Path | None, at: int | None) -> None:
    """Go on with a saved game, by default the latest unfinished one."""
    from deepblue.records.reader import read_file
    from deepblue.table import opening

    path = file or opening.latest_unfinished()
    table = opening.resume(path) if at is None else opening.branch(read_file(path).upto(at), path)
    front_end(console).play(table)
