"""What several commands share: options, the choice of front end, and a progress bar."""

import os
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from deepblue.catalog import GAMES
from deepblue.core.english import quoted, seat_of
from deepblue.core.errors import MalformedMove, NoConsole, SetupError
from deepblue.core.games import rules_of
from deepblue.core.luck import MAX_SEED
from deepblue.core.rules import HeaderField
from deepblue.terminal.console import Console

if TYPE_CHECKING:
    from deepblue.records.sets import Edition
    from deepblue.records.text import ReadResult

Command = Callable[..., Any]
FILE = click.Path(path_type=Path, readable=False)  # a bad file is not bad usage, so the reader judges it

seed_option = click.option(
    "--seed", type=click.IntRange(0, MAX_SEED), metavar="N", help="The same seed gives the same luck."
)
game_option = click.option(
    "--game", type=click.Choice(GAMES, case_sensitive=False), help="Which game. [default: deep-blue]"
)
components_option = click.option(
    "--components", metavar="ID|FILE", help="The set: pearl-bay, coral-sea, or your own file."
)
change_option = click.option(
    "--change",
    "changes",
    multiple=True,
    metavar="KEY=VALUE",
    help="Edit the set, as in bag.red=2. May repeat.",
)


def _known_encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    try:
        if name is not None:
            "a".encode(name)
    except (LookupError, ValueError):
        raise click.BadParameter(f"Unknown encoding {quoted(name or '')}. Try cp1251 or shift-jis.") from None
    return name


encoding_option = click.option(
    "--encoding", metavar="NAME", callback=_known_encoding, help="For a file not in Unicode, such as cp1251."
)


def seat_named(word: str) -> int:
    """Return the seat that `--as` names."""
    try:
        return seat_of(word, 5)
    except MalformedMove:
        raise click.BadParameter("Name a seat, P1 to P5.", param_hint="--as") from None


def named_edition(game: str | None, components: str | None, changes: Sequence[str] = ()) -> "Edition":
    """Return the edition that `--game` and `--components` ask for, before any `changes` are made."""
    from deepblue.records.sets import edition_of

    with as_usage():
        return edition_of(game, components).with_set_for(changes)


def changed_edition(console: Console, edition: "Edition", changes: Sequence[str]) -> "Edition":
    """Return the edition with `--change` applied, and say what that changed."""
    with as_usage():
        changed = edition.with_changes(changes)
    for change in changed.changes_from(edition, changes):
        console.complain(f"{change}.")
    is_named = click.get_current_context().params.get("components") or edition.custom_set
    if changes and not is_named and len(rules_of(edition.game).SETS) > 1:
        console.notify(f"Changing {edition.set_name}. To change another set, add --components.")
    tell_new_warnings(console, edition, changed)
    return changed


def tell_new_warnings(console: Console, before: "Edition", after: "Edition") -> None:
    """Warn of what is probably a slip in a changed set, unless the set had it before."""
    if after.custom_set != before.custom_set:
        for warning in after.warnings:
            if warning not in before.warnings:
                console.notify(f"Warning: {warning}")


def edition_options(command: Command) -> Command:
    """Add the options that choose a game and its rules, and hand the command one `edition`.

    It also gets `changes`, to apply itself.
    """

    @game_option
    @components_option
    @change_option
    @click.option(
        "--rules",
        metavar="NAME",
        help="standard (the default) or boxed. In Deep Sea Diving, sheet (Rescue) or gentle.",
    )
    @click.option("--scenario", metavar="ID|random", help="Its Captain's Log. [default: troubled-waters]")
    @click.option("--variant", metavar="borrow-a-line", help="Deep Sea Diving's easier variant.")
    @wraps(command)
    def with_edition(*console: Console, game: str | None, components: str | None, **arguments: Any) -> Any:
        chosen = {key: arguments.pop(key) for key in ("rules", "scenario", "variant")}
        fields = tuple(
            HeaderField(key, (value.lower(),)) for key, value in chosen.items() if value is not None
        )
        named = named_edition(game, components, arguments["changes"])
        return command(*console, edition=named._replace(fields=named.fields + fields), **arguments)

    return with_edition


def terminal_options(command: Command) -> Command:
    """Add `--plain` and `--ascii`, before or after the command's name, and hand it the console."""

    @click.option("--plain", is_flag=True, help="Lines of text, no full screen.")
    @click.option("--ascii", "only_ascii", is_flag=True, help="Nothing outside ASCII but players' names.")
    @click.pass_obj
    @wraps(command)
    def with_console(console: Console, /, plain: bool, only_ascii: bool, **arguments: Any) -> Any:
        console.plain |= plain
        console.ascii |= only_ascii
        return command(console, **arguments)

    return with_console


def examples(*lines: str) -> str:
    """Return the examples that end a command's help."""
    return "\n  ".join(("\b\nExamples:", *lines))


@contextmanager
def as_usage() -> Iterator[None]:
    """Report a `SetupError` in the block as bad usage, since the arguments caused it."""
    try:
        yield
    except SetupError as error:
        raise click.UsageError(str(error), click.get_current_context()) from error


def read_aloud(console: Console, file: str | Path, encoding: str | None) -> "ReadResult":
    """Read a record, and say so if its encoding is a guess."""
    from deepblue.records.text import read_file

    reading = read_file(file, encoding)
    if reading.encoding_warning:
        console.notify(f"{file}: {reading.encoding_warning}")
    return reading


def file_and_move(file: str | Path, at: int | None = None) -> tuple[str, int | None]:
    """Split `FILE:N`, as `find` prints it, unless a file has that very name. Otherwise the move is `at`."""
    match = re.fullmatch(r"(.+):([0-9]{1,9})", str(file), re.DOTALL)
    if not match or os.path.exists(file):  # noqa: PTH110 (never raises)
        return str(file), at
    if at not in (None, int(match[2])):
        raise click.UsageError(f"Give the move once: {quoted(str(file))} and --at {at} differ.")
    return match[1], int(match[2])


def front_end(console: Console) -> Callable[..., None]:
    """Return a function that shows a screen of the catalog: on the full screen if it can, or else in lines.

    Call this before opening a game: from here to the end of the command, none can be lost.
    """
    from deepblue.shell.exits import saving_every_game
    from deepblue.shell.settings import set_aside_damage

    click.get_current_context().with_resource(saving_every_game(console))
    if damage := set_aside_damage():
        console.notify(damage)
    if console.is_full_screen:
        from deepblue.shell.app import FullScreen

        with suppress(NoConsole):
            return FullScreen(console).show
        console.plain = True  # so that nothing else takes this for the full screen
    from deepblue.shell.dialogue import show

    console.start_editing()
    return partial(show, console)


@contextmanager
def progress(
    console: Console, total: int, noun: str = "games", always: bool = False
) -> Iterator[Callable[[int], object]]:
    """Yield a function to call with the number done. Off a terminal it shows nothing, unless `always`.

    Plain output gets a line now and then, because a screen reader would read out every change of a bar.
    """
    next_line = time.monotonic() + 5

    def in_words(done: int) -> None:
        nonlocal next_line
        if time.monotonic() > next_line:
            console.complain(f"{done} of {total} {noun}")
            next_line = time.monotonic() + 5

    if not sys.stderr.isatty():
        yield in_words if always else lambda done: None
    elif console.plain or console.is_dumb or console.ascii:
        yield in_words
    else:
        import rich.console
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(
            *columns,
            console=rich.console.Console(stderr=True),
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
        ) as bar:
            bar.console.show_cursor()  # or Ctrl-Z would leave the shell without one
            task = bar.add_task(noun.title(), total=total)
            yield lambda done: bar.update(task, completed=done, refresh=True)
