"""Options that several commands share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from deepblue.console import Console
from deepblue.core.errors import SetupError
from deepblue.core.fields import Field
from deepblue.core.luck import MAX_SEED

if TYPE_CHECKING:
    from deepblue.lines.front import Lines
    from deepblue.tui.front import FullScreen

Command = Callable[..., Any]
FILE = click.Path(path_type=Path, readable=False)  # a bad file is not bad usage, so the reader judges it

seed_option = click.option(
    "--seed", type=click.IntRange(0, MAX_SEED), metavar="N", help="The same seed gives the same luck."
)
rules_option = click.option("--rules", metavar="standard|boxed", help="The rule set. [default: standard]")
scenario_option = click.option(
    "--scenario", metavar="ID|random", help="The Captain's Log. [default: troubled-waters]"
)
components_option = click.option(
    "--components", type=FILE, metavar="FILE", help="Your own cards, tiles and map."
)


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


def fields_from(**chosen: str | None) -> tuple[Field, ...]:
    return tuple(Field(key, (value.lower(),)) for key, value in chosen.items() if value is not None)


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


def custom_set(path: Path | None) -> str | None:
    from deepblue.records.sets import read_set

    return read_set(path).text if path else None
