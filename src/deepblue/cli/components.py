"""`deepblue components`."""

from pathlib import Path

import click

from deepblue.cli.options import FILE, examples, game_option, terminal_options
from deepblue.console import Console


@click.command(
    epilog=examples(
        "deepblue components > mine.toml",
        "deepblue components --check mine.toml",
        "deepblue play Ada Ben --components mine.toml",
    )
)
@click.option(
    "--check", type=FILE, metavar="FILE", help="Say whether this set can be played, and if not, why."
)
@game_option
@terminal_options
def components(console: Console, game: str | None, check: Path | None) -> None:
    """Print the built-in cards, tiles and map as TOML, to edit."""
    from deepblue.files.data import DATA, built_in_set
    from deepblue.games import DEFAULT_GAME, rules_of
    from deepblue.records.sets import read_set

    if check:
        custom = read_set(check)
        console.say(f"{check}: OK. The set {custom.box.id} can be played.")
        return
    rules = rules_of(game or DEFAULT_GAME)
    guide = (DATA / "components" / f"{rules.ID}-guide.txt").read_text(encoding="utf-8")
    console.say(f"{guide}\n{built_in_set(rules.BUILT_IN_SET).rstrip()}")
