"""`deepblue simulate`, `compare` and `balance`."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from deepblue.catalog import GAMES
from deepblue.core.games import bot_ids, checked_bot, rules_of
from deepblue.shell import cli
from deepblue.terminal.console import Console

if TYPE_CHECKING:
    from deepblue.lab.bot_modules import Sources
    from deepblue.lab.simulation import Results, Simulation, Trial
    from deepblue.records.sets import Edition

USUAL_BOTS = ("casual",) * 4
TIMEOUT = 30
BALANCE_GAMES = 2000  # about two minutes on two cores
MOST_JOBS = 60  # Windows cannot wait for many more

Summary = dict[str, Any]
AsText = Callable[[Summary], Iterable[str]]

seats_option = click.option(
    "--bot", "bots", multiple=True, metavar="LEVEL|FILE.py:NAME", help="A seat. [default: 4 casual]"
)


def simulation_options(command: cli.Command, games: int = 100) -> cli.Command:
    """Add the options that say what to play and how, except `--bot`."""
    decorators = (
        click.option(
            "--games", type=click.IntRange(1), default=games, show_default=True, metavar="N", help="How many."
        ),
        cli.seed_option,
        cli.edition_options,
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
        click.option("--records", type=cli.FILE, metavar="DIR", help="Write each game's record here."),
        click.option("--json", "as_json", is_flag=True, help="Print the results as JSON."),
        cli.terminal_options,
    )
    for decorator in reversed(decorators):
        command = decorator(command)
    return command


def sources_of(bots: Sequence[str]) -> "Sources | None":
    """Keep the files of any testers' bots as they are now, until the command ends."""
    from deepblue.lab.bot_modules import snapshot
    from deepblue.lab.custom_bots import file_and_function, is_custom_bot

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


class Request(NamedTuple):
    """The options that the three commands share, and the steps that they all take."""

    console: Console
    bots: tuple[str, ...]
    games: int  # or pairs of them, in a comparison
    seed: int | None
    edition: "Edition"
    changes: tuple[str, ...]
    jobs: int | None
    timeout: int
    records: Path | None
    as_json: bool

    def check(self, simulation: "Simulation", seed: int) -> None:
        """Raise the reason why these bots cannot play the game of a seed, if there is one."""
        from deepblue.lab.custom_bots import check_loads, is_custom_bot

        with cli.as_usage():
            history = simulation.set_up(seed)
            for level in dict.fromkeys(simulation.bots):
                if simulation.sources and is_custom_bot(level):
                    check_loads(level, simulation.sources, self.timeout)
                else:
                    checked_bot(history.rules, level)

    def play(self, trial: "Trial", numbers: range, results: "Results", seed_of: Callable[[int], int]) -> int:
        """Play the numbered games into `results`. Return 0, or the exit status of a signal that stops it."""
        from deepblue.lab.processes import cores
        from deepblue.lab.simulation import run

        def tell_slow(batch: range) -> None:
            if thinkers := " or ".join(trial.custom_bots):
                seed = seed_of(batch[0])
                self.console.complain(f"Seed {seed}: {thinkers} is still thinking. Ctrl-C stops.")

        jobs = min(self.jobs or cores(), len(numbers), MOST_JOBS)
        try:
            played = run(trial, numbers, jobs, tell_slow, self.timeout or inf)
            with closing(played), cli.progress(self.console, self.games) as show:
                for batch in played:
                    results.add(batch)
                    show(results.tried)
        except (KeyboardInterrupt, SystemExit) as stop:  # Ctrl-C, or another signal
            self.console.complain(f"Stopped after {results.tried} of {self.games} games.")
            return stop.code if isinstance(stop, SystemExit) and isinstance(stop.code, int) else 130
        return 0

    def report(self, summary: Summary, as_text: AsText, sets: str) -> int:
        """Print a summary, then why each game failed and how to repeat it, and return the exit status."""
        console, failures = self.console, summary["failures"]
        console.say(json.dumps(summary) if self.as_json else "\n".join(as_text(summary)))
        for traceback in dict.fromkeys(each["traceback"] for each in failures if each["traceback"]):
            console.say(traceback, file=sys.stderr)
        for each in failures:
            reason = each["reason"].removesuffix(".")
            console.complain(f"Seed {each['seed']} failed, with {sets}. {reason}. Record: {each['record']}")
            console.say(f"  To repeat it: {each['command']}", file=sys.stderr)
        return 1 if failures else 0


@click.command(
    epilog=cli.examples(
        "deepblue simulate --games 500 --components pearl-bay",
        "deepblue simulate --bot expert --bot casual --bot casual --rules boxed --json",
        "deepblue simulate --bot mine.py:choose --bot random --records games",
    )
)
@seats_option
@simulation_options
def simulate(console: Console, **options: Any) -> int:
    """Let bots play seeded games, and report how they went. Game k uses seed N + k; N is 0 by default."""
    from deepblue.lab.report import as_text, summary
    from deepblue.lab.simulation import Simulation

    return _play_and_report(Request(console, **options), Simulation, summary, as_text)


def _play_and_report(
    asked: Request,
    kind: type["Simulation"],
    summarize: Callable[["Simulation", "Results", int], Summary],
    as_text: AsText,
) -> int:
    """Play a kind of simulation as the options ask, print its summary, and return the exit status."""
    from deepblue.lab.simulation import Results

    repeating = repeating_options(asked.edition, asked.changes)
    edition = cli.changed_edition(asked.console, asked.edition, asked.changes)
    seeds = range(asked.seed or 0, (asked.seed or 0) + asked.games)
    bots, sources = asked.bots or USUAL_BOTS, sources_of(asked.bots)
    simulation = kind(
        edition.game, bots, edition.fields, edition.custom_set, asked.records, sources, repeating
    )
    asked.check(simulation, seeds[-1])
    results = Results()
    stopped = asked.play(simulation, seeds, results, lambda seed: seed)
    failed = asked.report(summarize(simulation, results, seeds[0]), as_text, edition.set_name)
    return stopped or failed


@click.command(
    epilog=cli.examples(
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
@simulation_options
def compare(console: Console, sides: tuple[str, ...], **options: Any) -> int:
    """Say whether a change helped, by playing two bots, or two sets, on the same seeds.

    Each side plays all the games, with the seats rotated. With --change, name one set, to compare it with
    its changed self.
    """
    from deepblue.lab import verdict
    from deepblue.lab.comparison import Comparison, PairedResults
    from deepblue.lab.simulation import Simulation

    asked = Request(console, **options)
    bots, edition, changes, records = asked.bots, asked.edition, asked.changes, asked.records
    if of_bots := _are_bots(sides):
        editions = [cli.changed_edition(console, edition, changes)] * 2
        lineups = [(bot, *(bots or USUAL_BOTS[1:])) for bot in sides]
        repeating = [repeating_options(edition, changes)] * 2
        made = []
    else:
        editions, lineups = _editions(sides, edition, changes), [bots or USUAL_BOTS] * 2
        typed = sides or (None,)
        repeating = [
            repeating_options(editions[0], (), typed[0]),
            repeating_options(editions[0], changes, typed[-1]),
        ]
        made = editions[1].changes_from(editions[0], changes)
        cli.tell_new_warnings(console, *editions)
        for change in made:
            if change.old == change.new:  # worth knowing before the wait
                console.notify(f"{change}.")
    sources = sources_of([*lineups[0], *lineups[1]])
    old, new = (
        Simulation(
            each.game, lineup, each.fields, each.custom_set, records and records / folder, sources, words
        )
        for each, lineup, folder, words in zip(editions, lineups, ("old", "new"), repeating, strict=True)
    )
    comparison = Comparison(old, new, of_bots)
    numbers = comparison.numbers(asked.seed or 0, asked.games)
    for side in (old, new):
        asked.check(side, comparison.seed_of(numbers[-1]))
    results = PairedResults()
    stopped = asked.play(comparison, numbers, results, comparison.seed_of)
    names = sides if len(sides) > 1 else (sides[0] if sides else editions[0].components.id, " ".join(changes))
    summary = verdict.summary(comparison, results, names, asked.seed or 0, made)
    sets = " or ".join(dict.fromkeys(each.set_name for each in editions))
    failed = asked.report(summary, verdict.as_text, sets)
    return stopped or failed


@click.command(
    epilog=cli.examples(
        "deepblue balance mine.toml",
        "deepblue balance pearl-bay --change crew.gilder.vp=20",
        "deepblue balance coral-sea --bot skilled --bot skilled --games 500 --json",
    )
)
@click.argument("name", required=False, metavar="[SET]")
@seats_option
@partial(simulation_options, games=BALANCE_GAMES)
def balance(console: Console, name: str | None, edition: "Edition", **options: Any) -> int:
    """Say whether a set is fair, by its turn order and its cards.

    Each seat starts with one more card, dealt at random, and the results are compared by card.
    """
    from deepblue.lab.balance import Balance, as_text, summary

    if name:
        edition = _named_set(name, edition)
        click.get_current_context().params["components"] = name  # from here on, SET is --components
    if rules_of(edition.game).COOPERATIVE:
        raise click.UsageError(f"{rules_of(edition.game).TITLE} is won as a team. Use simulate or compare.")
    as_lines = partial(as_text, block=console.bar)
    return _play_and_report(Request(console, edition=edition, **options), Balance, summary, as_lines)


def _are_bots(sides: tuple[str, ...]) -> bool:
    """Return whether the arguments name two bots. One is enough to tell, so that a slip gets a suggestion."""
    from deepblue.lab.custom_bots import is_custom_bot
    from deepblue.records.sets import built_in_sets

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
    if len(sets) not in ((0, 1) if changes else (2,)):
        raise click.UsageError("Name two bots, or two sets, or one set with --change.")
    if not sets:
        with cli.as_usage():
            return [asked, asked.with_changes(changes)]
    named = [_named_set(name, asked) for name in sets]
    old, new = named[0], named[-1]
    if old.game != new.game:
        raise click.UsageError(f"{sets[0]} is a set for {old.game}, and {sets[1]} for {new.game}.")
    with cli.as_usage():
        return [old, new.with_changes(changes)]


def _named_set(name: str, asked: "Edition") -> "Edition":
    """Return the set that an argument names, with the game and the rules that the options ask for."""
    given = click.get_current_context().params
    if given["components"]:
        raise click.UsageError("A set is already named, so leave out --components.")
    fields = tuple(field for field in asked.fields if field.key != "components")
    named = cli.named_edition(given["game"], name)
    return named._replace(fields=named.fields + fields)
