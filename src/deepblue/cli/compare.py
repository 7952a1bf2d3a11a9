"""`deepblue compare`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from deepblue.cli import bot_games, options
from deepblue.console import Console
from deepblue.games import GAMES, rules_of

if TYPE_CHECKING:
    from deepblue.records.sets import Edition


@click.command(
    epilog=options.examples(
        "deepblue compare casual mine.py:choose --games 400",
        "deepblue compare pearl-bay mine.toml --bot expert --bot expert",
        "deepblue compare pearl-bay --change bag.red=3 --json",
    )
)
@click.argument("sides", nargs=-1, metavar="OLD [NEW]")
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="LEVEL|FILE.py:NAME",
    help="A seat; for two bots, one of the others. [default: casual, to fill 4]",
)
@bot_games.simulation_options
def compare(
    console: Console,
    sides: tuple[str, ...],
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
    """Say whether a change helped, by playing two bots, or two sets, on the same seeds.

    Each side plays all the games, with the seats rotated. With --change, name one set, to compare it with
    its changed self.
    """
    from deepblue.simulation import verdict
    from deepblue.simulation.comparison import Comparison, PairedResults
    from deepblue.simulation.simulation import Simulation

    if of_bots := _are_bots(sides):
        editions = [options.changed_edition(console, edition, changes)] * 2
        lineups = [(bot, *(bots or bot_games.USUAL_BOTS[1:])) for bot in sides]
        repeating = [bot_games.repeating_options(edition, changes)] * 2
        made = []
    else:
        editions, lineups = _editions(sides, edition, changes), [bots or bot_games.USUAL_BOTS] * 2
        typed = sides or (None,)
        repeating = [
            bot_games.repeating_options(editions[0], (), typed[0]),
            bot_games.repeating_options(editions[0], changes, typed[-1]),
        ]
        made = editions[1].changes_from(editions[0], changes)
        options.tell_new_warnings(console, *editions)
    sources = bot_games.sources_of([*lineups[0], *lineups[1]])
    old, new = (
        Simulation(
            each.game, lineup, each.fields, each.custom_set, records and records / folder, sources, words
        )
        for each, lineup, folder, words in zip(editions, lineups, ("old", "new"), repeating, strict=True)
    )
    comparison = Comparison(old, new, of_bots)
    numbers = comparison.numbers(seed or 0, games)
    for side in (old, new):
        bot_games.checked_setup(side, comparison.seed_of(numbers[-1]), timeout)
    results = PairedResults()
    stopped = bot_games.play_games(
        console, comparison, numbers, jobs, games, timeout, results, comparison.seed_of
    )
    names = sides if sides[1:] else (sides[0] if sides else editions[0].components.id, " ".join(changes))
    summary = verdict.summary(comparison, results, names, seed or 0, made)
    console.say(json.dumps(summary) if as_json else "\n".join(verdict.as_text(summary)))
    sets = " or ".join(dict.fromkeys(each.set_name for each in editions))
    failed = bot_games.tell_failures(console, results.failures, sets)
    return stopped or failed


def _are_bots(sides: tuple[str, ...]) -> bool:
    """Return whether the arguments name two bots. One is enough to tell, so that a slip gets a suggestion."""
    from deepblue.games.captains import bot_ids
    from deepblue.records.sets import built_in_sets
    from deepblue.simulation.custom_bots import is_custom_bot

    levels = {level for game in GAMES for level in bot_ids(rules_of(game))}
    sets = [side for side in sides if side.endswith(".toml") or side.lower() in built_in_sets()]
    bots = [side for side in sides if side not in sets and (side in levels or is_custom_bot(side))]
    if bots and sets:
        raise click.UsageError(f"{bots[0]} is a bot and {sets[0]} is a set. Name two of one kind.")
    if bots and len(sides) != 2:
        raise click.UsageError("Name two bots, the old and the new. --bot names the other seats.")
    return bool(bots)


def _editions(sets: tuple[str, ...], asked: "Edition", changes: tuple[str, ...]) -> list["Edition"]:
    """Return the old set and the new one, each with the game and the rules that the options ask for."""
    given = click.get_current_context().params
    if len(sets) not in ((0, 1) if changes else (2,)):
        raise click.UsageError("Name two bots, or two sets, or one set with --change.")
    if not sets:
        with options.as_usage():
            return [asked, asked.with_changes(changes)]
    if given["components"]:
        raise click.UsageError("The sets are already named, so leave out --components.")
    fields = tuple(field for field in asked.fields if field.key != "components")
    named = [options.named_edition(given["game"], name) for name in sets]
    old, new = (each._replace(fields=each.fields + fields) for each in (named[0], named[-1]))
    if old.game != new.game:
        raise click.UsageError(f"{sets[0]} is a set for {old.game}, and {sets[1]} for {new.game}.")
    with options.as_usage():
        return [old, new.with_changes(changes)]
