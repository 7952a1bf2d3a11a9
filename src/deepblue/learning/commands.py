"""`deepblue learn`, `puzzles`, `dive` and `odds`."""

import json
import textwrap
from dataclasses import replace

import click

from deepblue.core.english import one_of, unknown
from deepblue.core.errors import SetupError
from deepblue.shell.cli import (
    as_usage,
    change_option,
    changed_edition,
    components_option,
    examples,
    front_end,
    named_edition,
    seed_option,
    terminal_options,
)
from deepblue.terminal.console import Console

Words = tuple[str, ...]

city_option = click.option("--scenario", metavar="ID", help="Dive at a Sunken City, under this scenario.")
add_option = click.option("--add", multiple=True, metavar="GEM", help="A gem added to the bag. May repeat.")


@click.command(epilog=examples("deepblue learn", "deepblue learn first-dive", "deepblue learn 3"))
@click.argument("lesson", required=False)
@terminal_options
def learn(console: Console, lesson: str | None) -> None:
    """Take a guided lesson, by name or number."""
    from deepblue.learning.lessons import find_lesson

    with as_usage():
        lesson_file = find_lesson(lesson) if lesson else None
    if lesson_file:
        front_end(console)("lesson", lesson_file)
    else:
        front_end(console)("lessons")


@click.command(
    epilog=examples(
        "deepblue dive",
        "deepblue dive --gems silver,black,gold",
        "deepblue dive --tile shrine --diver red,doctor,gemcutter --diver either --add red",
        "deepblue dive --diver gold+either,doctor --drawn gold,black,blue,blue,red",
    )
)
@click.option("--gems", default="", metavar="GEM,...", help="Fix the first draws, or those after --drawn.")
@click.option("--drawn", default="", metavar="GEM,...", help="The gems already on the board, in order.")
@seed_option
@city_option
@click.option("--tile", metavar="ID", help="The tile to dive at.")
@click.option(
    "--diver",
    multiple=True,
    metavar="SPOT,CARD,...",
    help="One more diver; the first leads. SPOT+SPOT is two boats.",
)
@add_option
@components_option
@change_option
@terminal_options
def dive(
    console: Console,
    gems: str,
    drawn: str,
    seed: int | None,
    scenario: str | None,
    tile: str | None,
    diver: Words,
    add: Words,
    components: str | None,
    changes: Words,
) -> None:
    """Practice one dive, with every step explained. A card or tile picks its set."""
    from deepblue.learning.practice import DiverSetup, PracticeSetup
    from deepblue.records.parts import words_of

    divers = tuple(DiverSetup.from_words(words_of(text)) for text in diver)
    names = [*words_of(tile or ""), *(card for each in divers for card in each.hand)]
    with as_usage():
        edition = named_edition("deep-blue", components, changes).with_set_of(names)
        edition = changed_edition(console, edition, changes)
        setup = PracticeSetup.usual(tile and tile.lower(), scenario and scenario.lower(), edition)
        added = words_of(" ".join(add))
        setup = replace(setup, divers=divers or setup.divers, added=added, gems=words_of(gems), seed=seed)
        setup = replace(setup, drawn=words_of(drawn))
        state = setup.history().state
        setup = replace(setup, scenario=scenario and state.in_play.scenario)
    front_end(console)("practice", setup)


@click.command(
    epilog=examples(
        "deepblue odds black gold silver",
        "deepblue odds blue --spot gold --defense blue --card gemcutter --add red --json",
    )
)
@click.argument("gems", nargs=-1, metavar="[GEM]...")
@click.option("--spot", multiple=True, metavar="KIND", help="A spot that the leader holds. May repeat.")
@click.option("--defense", multiple=True, metavar="black|blue", help="A defense card in hand. May repeat.")
@click.option("--card", multiple=True, metavar="ID", help="A scoring card in hand. May repeat.")
@add_option
@city_option
@components_option
@change_option
@click.option("--json", "as_json", is_flag=True, help="Print danger, stop, draw and advice as JSON.")
@terminal_options
def odds(
    console: Console,
    gems: Words,
    spot: Words,
    defense: Words,
    card: Words,
    add: Words,
    scenario: str | None,
    components: str | None,
    changes: Words,
    as_json: bool,
) -> None:
    """Work out the leader's exact odds, once these gems are drawn. A card picks its set."""
    from deepblue.adviser import odds
    from deepblue.game import advice
    from deepblue.records.parts import words_of

    with as_usage():
        edition = named_edition("deep-blue", components, changes).with_set_of(words_of(" ".join(card)))
        pieces = changed_edition(console, edition, changes).components
        stakes = advice.stakes_from_words(pieces, gems, spot, defense, card, add, scenario)
    danger, stop, draw = answer = odds.odds(stakes)
    if as_json:
        value = None if draw is None else float(draw)
        console.say(json.dumps({"danger": str(danger), "stop": stop, "draw": value, "advice": answer.advice}))
        return
    console.say(textwrap.fill(advice.advise(answer), 78))
    if draw is not None:
        chart = advice.chart(odds.draw_outlooks(stakes), console.bar)
        console.say("\n".join(["", "If the leader draws exactly this many more times:", *chart]))


@click.command(
    epilog=examples(
        "deepblue puzzles", "deepblue puzzles 5", "deepblue puzzles --theme hire", "deepblue puzzles --mine"
    )
)
@click.argument("number", required=False)
@click.option("--theme", metavar="THEME", help="Only dive, last-dive, rush, sail, hire or rest.")
@click.option("--mine", is_flag=True, help="Try the mistakes of your own finished games again.")
@click.option("--player", metavar="NAME", help="Whose mistakes to try, with --mine.")
@terminal_options
def puzzles(console: Console, number: str | None, theme: str | None, mine: bool, player: str | None) -> None:
    """Find the best move, in puzzles from easy to hard."""
    from deepblue.learning.mistakes import people_to_ask
    from deepblue.learning.puzzles import THEMES, puzzles_from
    from deepblue.records.seats import folded

    if mine and (number or theme):
        raise click.UsageError("--mine asks your own mistakes, so it takes no number or theme.")
    if player is not None and not mine:
        raise click.UsageError("--player goes with --mine.")
    with as_usage():
        if player is not None and folded(player) not in map(folded, people := people_to_ask(None)):
            raise SetupError(
                unknown("player", player, people) if people else "Nobody has finished a game yet."
            )
        theme = None if theme is None else one_of("theme", theme.lower(), THEMES, SetupError)
        chosen = puzzles_from(number, theme) if number else []
    if mine:
        front_end(console)("mistakes", None, player or "")
    elif chosen:
        front_end(console)("puzzles", chosen)
    else:
        front_end(console)("puzzle-list", theme)
