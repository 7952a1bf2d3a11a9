"""`deepblue play`, `resume`, `rules` and `bots`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from deepblue.catalog import GAMES
from deepblue.core.english import seat_of, who, with_names
from deepblue.core.errors import Declined, SetupError
from deepblue.core.games import DEFAULT_GAME, rules_of
from deepblue.records.seats import GUEST, PERSON, checked_name, other_names
from deepblue.shell.cli import (
    FILE,
    as_usage,
    change_option,
    changed_edition,
    components_option,
    edition_options,
    encoding_option,
    examples,
    file_and_move,
    front_end,
    game_option,
    named_edition,
    read_aloud,
    seed_option,
    terminal_options,
)
from deepblue.terminal.console import Console

if TYPE_CHECKING:
    from deepblue.records.history import History
    from deepblue.records.sets import Edition
    from deepblue.records.text import ReadResult
    from deepblue.shell.table import CustomBot, Table


@click.command(
    epilog=examples(
        "deepblue play",
        "deepblue play Ada Ben Cy --scenario random",
        "deepblue play Ada Ben --components coral-sea",
        "deepblue play Ada --bot casual --bot expert --hints",
        "deepblue play Ada --bot mine.py:choose",
        "deepblue play Ada Ben --game deep-sea-diving --variant borrow-a-line",
        "deepblue play Ada Ben --seed 42 --open-hands --save game.txt",
    )
)
@click.argument("names", nargs=-1, metavar="[NAME]...")
@seed_option
@edition_options
@click.option(
    "--skip-curtains/--no-skip-curtains",
    default=None,
    help="A curtain only for a real secret. [default: on the full screen]",
)
@click.option("--open-hands", is_flag=True, help="Show every hand, with no curtains.")
@click.option("--open-scores", is_flag=True, help="Show everyone's VP all game.")
@click.option("--odds", is_flag=True, help="Show the leader's odds in dives, from public facts.")
@click.option("--hints", is_flag=True, help="Let people ask for the best bot's suggestion.")
@click.option("--coach", is_flag=True, help="Explain the screen, and ask before a blunder.")
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="LEVEL",
    help="One more seat: a level or a captain (see deepblue bots), or your own FILE.py:NAME.",
)
@click.option("--save", type=FILE, metavar="FILE", help="Save here; the file must not exist yet.")
@terminal_options
def play(
    console: Console,
    names: tuple[str, ...],
    seed: int | None,
    edition: "Edition",
    changes: tuple[str, ...],
    skip_curtains: bool | None,
    open_hands: bool,
    open_scores: bool,
    odds: bool,
    hints: bool,
    coach: bool,
    bots: tuple[str, ...],
    save: Path | None,
) -> None:
    """Start a game. Without names, the setup screen asks."""
    from deepblue.records.seats import GUEST, seats_for
    from deepblue.shell.options import Options
    from deepblue.shell.start import NewGame

    edition = changed_edition(console, edition, changes)
    people = ("Player 1",) if bots and not names else names
    custom_bots = _load_custom_bots(console, dict(enumerate(bots, len(people))))
    levels = [GUEST if seat in custom_bots else level.lower() for seat, level in enumerate(bots, len(people))]
    with as_usage():
        seats = seats_for(people, levels)
        options = Options(open_hands, odds=odds, hints=hints, open_scores=open_scores, coach=coach)
        new_game = NewGame(
            edition.game,
            seats,
            edition.fields,
            options._replace(skip_curtains=bool(skip_curtains)),
            seed,
            save,
            edition.custom_set,
            custom_bots=custom_bots,
            has_chosen_curtains=skip_curtains is not None,
        )
        sample = new_game.check()
    if len(names) == len(seats) == 2 and console.is_full_screen and sample.rules.BEST_WITH_FOUR:
        console.notify("It is best with four. Next time, add --bot casual twice, or press + in setup.")
    front = front_end(console)
    if names or custom_bots:  # setup offers only the built-in bots
        front("play", (new_game.for_full_screen() if console.is_full_screen else new_game).begin())
    else:
        front("setup", new_game)


@click.command(
    epilog=examples(
        "deepblue resume", "deepblue resume game.txt --at 40", "deepblue resume --bot P2=mine.py:choose"
    )
)
@click.argument("file", type=FILE, required=False)
@click.option("--at", type=click.IntRange(0), metavar="N", help="Branch after move N, into a new file.")
@click.option(
    "--bot", "bots", multiple=True, metavar="P3=LEVEL", help="A bot stands in. P3=person:Di seats Di."
)
@encoding_option
@terminal_options
def resume(
    console: Console, file: Path | None, at: int | None, bots: tuple[str, ...], encoding: str | None
) -> None:
    """Go on with a saved game, by default the latest unfinished one."""
    from deepblue.records.text import read_file
    from deepblue.shell import start

    name, at = file_and_move(file or start.latest_unfinished(console.notify), at)
    path = Path(name)
    with as_usage():
        stand_ins = _stand_ins(read_file(path, encoding).history, bots) if bots else {}
    custom_bots = _load_custom_bots(console, stand_ins)
    front = front_end(console)
    if at is None:
        table = start.resume_or_branch(path, console.offer_remedy, encoding)
    else:
        table = _rewound(console, read_aloud(console, path, encoding), at)
    for seat, level in stand_ins.items():
        level, _, name = (level, "", "") if seat in custom_bots else level.partition(":")
        table.change_player(seat, custom_bots.get(seat, level), name)
        if seat not in custom_bots:
            console.notify(with_names(table.seating.what_counts(seat), table.history.names))
    for seat in table.people:
        if table.history.seated[seat].bot == GUEST:
            console.notify(f"A person has {who(seat)}'s seat. For a bot, add --bot {who(seat)}=FILE.py:NAME.")
    front("play", table)


def _rewound(console: Console, reading: "ReadResult", at: int) -> "Table":
    """Return a branch after move `at`. That gives away the luck to come, so a person is asked first."""
    from deepblue.review.replay import Replay

    reading.first_moves(at)  # refuses a move that the record lacks
    replay = Replay(reading.history, Path(reading.file), at=at)
    replay.require_no_stakes()
    is_guarded = console.is_interactive and replay.hides_secrets
    if is_guarded and not console.agrees("This game is not over. Give up its secrets?"):
        raise Declined
    console.notify("This is a branch, so it will not count for the hall of fame.")
    return replay.take_over()


def _stand_ins(history: "History", bots: tuple[str, ...]) -> dict[int, str]:
    """Return the level or the file that each `--bot SEAT=LEVEL` names, by seat."""
    from deepblue.core.games import checked_bot
    from deepblue.lab.custom_bots import is_custom_bot

    found = {}
    for words in bots:
        label, equals, level = words.partition("=")
        if not equals:
            raise SetupError("Write --bot as SEAT=LEVEL, such as P3=casual.")
        seat = seat_of(label, len(history.seats), SetupError)
        if level.lower().startswith(f"{PERSON}:"):
            others = other_names(history.seated, seat)
            found[seat] = f"{PERSON}:{checked_name(level.partition(':')[2], others)}"
        else:
            found[seat] = level if is_custom_bot(level) else checked_bot(history.rules, level.lower(), PERSON)
    return found


def _load_custom_bots(console: Console, bots: dict[int, str]) -> dict[int, "CustomBot"]:
    """Load those of these bots that name a file, and return them by seat."""
    from deepblue.lab.custom_bots import is_custom_bot
    from deepblue.lab.live_bots import LiveBot

    return {
        seat: LiveBot(spec, console)
        for seat, spec in bots.items()
        if is_custom_bot(spec) and not spec.startswith(f"{PERSON}:")
    }


@click.command(epilog=examples("deepblue bots", "deepblue play Ada --bot bruno --bot tilly --bot finn"))
@click.option("--game", type=click.Choice(GAMES), default=DEFAULT_GAME, help="Whose bots to list.")
@click.option("--json", "as_json", is_flag=True, help="Print the list as JSON.")
@terminal_options
def bots(console: Console, game: str, as_json: bool) -> None:
    """List the levels and the captains that --bot takes, each from the weakest."""
    from deepblue.core.games import captains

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


@click.command(
    epilog=examples(
        "deepblue rules", "deepblue rules hazards", "deepblue rules gemcutter", "deepblue rules rest pile"
    )
)
@click.argument("topic", nargs=-1)
@click.option("--markdown", is_flag=True, help="Print Markdown, as in the manual.")
@game_option
@components_option
@change_option
@terminal_options
def rules(
    console: Console,
    topic: tuple[str, ...],
    game: str | None,
    components: str | None,
    changes: tuple[str, ...],
    markdown: bool,
) -> None:
    """Read the rules, look up a topic, card or tile, or search for any words.

    A card or tile picks its set. Otherwise the set is pearl-bay.
    """
    from deepblue.core import manual
    from deepblue.core.games import rules_of
    from deepblue.records.sets import Edition

    words, edition = " ".join(topic), named_edition(game, components, changes)
    of_any_set = edition.with_set_of([manual.key_of(words)] if topic else [])
    # A word of the text, such as "harbor", must not pass for a misspelled card of another set.
    if manual.key_of(words) in manual.index(of_any_set.reference()) or not manual.search(
        edition.reference(), words
    ):
        edition = of_any_set
    edition = changed_edition(console, edition, changes)
    topics = edition.reference()
    with as_usage():
        chosen = [manual.look_up(topics, words)] if topic else [t for t in topics if not t.minor]
    if not changes and edition.text != Edition(edition.game).text:
        console.notify(f"Using {edition.set_name}.")
    if markdown:
        console.say(manual.as_markdown(f"The rules of {rules_of(edition.game).TITLE}", chosen))
    elif topic:
        console.say(manual.as_text(chosen[0]))
    else:
        front_end(console)("rules", topics)
