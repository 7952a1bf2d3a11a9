"""Options that several commands share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from deepblue.console import Console
from deepblue.core.errors import SetupError
from deepblue.core.fields import Field
from deepblue.core.luck import MAX_SEED
from deepblue.games import DEFAULT_GAME, GAMES

if TYPE_CHECKING:
    from deepblue.lines.front import Lines
    from deepblue.tui.front import FullScreen

Command = Callable[..., Any]
FILE = click.Path(path_type=Path, readable=False)  # a bad file is not bad usage, so the reader judges it

seed_option = click.option(
    "--seed", type=click.IntRange(0, MAX_SEED), metavar="N", help="The same seed gives the same luck."
)
game_option = click.option(
    "--game", type=click.Choice(GAMES, case_sensitive=False), help="Which game. [default: deep-blue]"
)
components_option = click.option("--components", type=FILE, metavar="FILE", help="Your own cards and board.")


class Edition(NamedTuple):
    """Which game is played, with which components and rules."""

    game: str
    custom_set: str | None = None
    fields: tuple[Field, ...] = ()


def edition_of(game: str | None, components: Path | None) -> Edition:
    """A component file says which game it is for."""
    if components is None:
        return Edition(game or DEFAULT_GAME)
    from deepblue.records.sets import read_set

    custom = read_set(components)
    if game not in (None, custom.game):
        raise click.UsageError(f"{components} is a set for {custom.game}, not for {game}.")
    return Edition(custom.game, custom.text)


def edition_options(command: Command) -> Command:
    """The options that choose a game and its rules. The command is handed one `edition`."""

    @game_option
    @components_option
    @click.option("--rules", metavar="standard|boxed", help="Deep Blue's rule set. [default: standard]")
    @click.option("--scenario", metavar="ID|random", help="Its Captain's Log. [default: troubled-waters]")
    @click.option("--variant", metavar="borrow-a-line", help="Deep Sea Diving's easier variant.")
    @wraps(command)
    def with_edition(*console: Console, game: str | None, components: Path | None, **arguments: Any) -> Any:
        chosen = {key: arguments.pop(key) for key in ("rules", "scenario", "variant")}
        fields = tuple(Field(key, (value.lower(),)) for key, value in chosen.items() if value is not None)
        return command(*console, edition=edition_of(game, components)._replace(fields=fields), **arguments)

    return with_edition


def terminal_options(command: Command) -> Command:
    """`--plain` and `--ascii`, before or after the command's name. The command is handed the console."""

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
    return "\n  ".join(("\b\nExamples:", *lines))


@contextmanager
def as_usage() -> Iterator[None]:
    """A setup that the arguments make impossible is bad usage."""
    try:
        yield
    except SetupError as error:
        raise click.UsageError(str(error), click.get_current_context()) from error


def front_end(console: Console) -> "FullScreen | Lines":
    if console.is_full_screen:
        from deepblue.tui.front import FullScreen

        with suppress(Exception):  # prompt_toolkit cannot start in some consoles, and has no one error for it
            return FullScreen(console)
    from deepblue.lines.front import Lines

    return Lines(console)
