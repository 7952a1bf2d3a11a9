"""`deepblue components`."""

import click

from deepblue.cli.options import (
    as_usage,
    change_option,
    examples,
    game_option,
    named_edition,
    tell_new_warnings,
    terminal_options,
)
from deepblue.console import Console
from deepblue.core.english import one_of, upper_first
from deepblue.core.errors import SetupError


@click.command(
    epilog=examples(
        "deepblue components pearl-bay > mine.toml",
        "deepblue components --check mine.toml",
        "deepblue play Ada Ben --components mine.toml",
    )
)
@click.argument("set_id", required=False, metavar="[ID]")
@click.option("--check", metavar="ID|FILE", help="Say whether this set can be played, and if not, why.")
@game_option
@change_option
@terminal_options
def components(
    console: Console, set_id: str | None, game: str | None, check: str | None, changes: tuple[str, ...]
) -> None:
    """Print a built-in set of cards, tiles and map as TOML, to edit.

    ID is pearl-bay (the default), coral-sea or lantern-reef.
    """
    from deepblue.files.data import DATA
    from deepblue.records.sets import built_in_sets

    if check and set_id:
        raise click.UsageError("Give a set's ID to print, or --check FILE, but not both.")
    if check:
        with as_usage():
            edition = named_edition(None, check).with_changes(changes)
        console.say(f"{check}: OK. {upper_first(edition.set_name)} can be played.")
        for warning in edition.warnings:
            console.notify(f"{check}: Warning: {warning}")
        return
    edition = named_edition(game, None, changes)
    if set_id is not None:
        sets = {key: each for key, each in built_in_sets().items() if game in (None, each.game)}
        with as_usage():
            edition = sets[one_of("set", set_id.lower(), sets, SetupError)]
    guide = (DATA / "components" / f"{edition.game}-guide.txt").read_text(encoding="utf-8")
    with as_usage():
        changed = edition.with_changes(changes)
    console.write_file(f"{guide}\n{changed.text.rstrip()}\n")
    tell_new_warnings(console, edition, changed)
