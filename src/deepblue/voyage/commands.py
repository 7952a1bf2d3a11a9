"""`deepblue voyage` and `daily`."""

from datetime import datetime
from pathlib import Path

import click

from deepblue.shell.cli import FILE, as_usage, examples, front_end, terminal_options
from deepblue.terminal.console import Console


@click.command(epilog=examples("deepblue voyage", "deepblue voyage Ada Ben"))
@click.argument("names", nargs=-1, metavar="[NAME]...")
@terminal_options
def voyage(console: Console, names: tuple[str, ...]) -> None:
    """Sail seven legs against seven captains, alone or as two or three.

    Progress is kept by name. Without names, the last crew sails on, together or one alone.
    """
    from deepblue.voyage.voyage import checked_crew

    with as_usage():
        names = checked_crew(names)
    front_end(console)("voyage", names)


@click.command(epilog=examples("deepblue daily", "deepblue daily Ada --date 2026-03-14"))
@click.argument("name", required=False)
@click.option(
    "--date", "when", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="[default: today]"
)
@click.option("--save", type=FILE, metavar="FILE", help="Save a new try here.")
@terminal_options
def daily(console: Console, name: str | None, when: datetime | None, save: Path | None) -> None:
    """Play the day's deal, which is the same for everyone.

    Only your first try counts. Without a name, the last diver plays.
    """
    from deepblue.shell.progress import UNNAMED
    from deepblue.voyage.daily import Daily, last_diver, today
    from deepblue.voyage.voyage import checked_crew

    with as_usage():
        names = last_diver() if name is None else checked_crew([name])
    front, dive = front_end(console), Daily(names[0] if names else UNNAMED, when.date() if when else today())
    if warning := dive.progress.warning or dive.reminder():
        console.notify(warning)
    if save or (names and dive.is_due):
        front("play", dive.dive(save))
    else:
        front("daily", names, when.date() if when else None)
