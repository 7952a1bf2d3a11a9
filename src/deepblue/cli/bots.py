"""`deepblue bots`."""

import json

import click

from deepblue.cli.options import examples, terminal_options
from deepblue.console import Console
from deepblue.games import DEFAULT_GAME, GAMES, rules_of


@click.command(epilog=examples("deepblue bots", "deepblue play Ada --bot bruno --bot tilly --bot finn"))
@click.option("--game", type=click.Choice(GAMES), default=DEFAULT_GAME, help="Whose bots to list.")
@click.option("--json", "as_json", is_flag=True, help="Print the list as JSON.")
@terminal_options
def bots(console: Console, game: str, as_json: bool) -> None:
    """List the levels and the captains that --bot takes, each from the weakest."""
    from deepblue.games.captains import captains

    levels = rules_of(game).bots.LEVELS
    rows = [{"id": key, "name": key.title(), "kind": "level", "about": levels[key]} for key in levels]
    rows += [
        {"id": captain.id, "name": captain.name, "kind": "captain", "about": captain.about}
        for captain in captains(game).values()
    ]
    if as_json:
        console.say(json.dumps(rows))
        return
    console.say("Levels, from the weakest:")
    for key, about in levels.items():
        console.say(f"  {key:9}{about}")
    if captains(game):
        console.say("\nCaptains, from the weakest:")
    for captain in captains(game).values():
        console.say(f"  {captain.id:9}{captain.name}\n{'':11}{captain.about}")
