"""The command line: arguments in, exit status out."""

import gc
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from deepblue import __version__
from deepblue.catalog import COMMANDS, load
from deepblue.core.errors import Declined, DeepBlueError
from deepblue.shell.cli import examples, front_end, terminal_options
from deepblue.terminal import signals
from deepblue.terminal.console import Console, naming_broken_pipes

HANGUP = 129  # the status for a closed terminal, whether or not its signal came first


class Commands(click.Group):
    """The catalog's commands. A reader that stops early, such as `head`, is no failure of theirs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(name for names in COMMANDS.values() for name in names)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Load a command. For an unknown one, load them all, so that click can suggest the nearest."""
        for module in [module for module, names in COMMANDS.items() if cmd_name in names] or COMMANDS:
            self.commands.update({name: load(f"{module}:{name}") for name in COMMANDS[module]})
        return self.commands.get(cmd_name)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with suppress(BrokenPipeError), naming_broken_pipes():
            return super().parse_args(ctx, args)
        raise click.exceptions.Exit

    def invoke(self, ctx: click.Context) -> Any:
        with suppress(BrokenPipeError), naming_broken_pipes():
            return super().invoke(ctx)


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=examples(
        "deepblue                      the title screen",
        "deepblue play Ada Ben Cy      a game for three",
        "deepblue learn                guided lessons",
        "deepblue resume               go on with the latest game",
        "deepblue replay game.txt      look at a game again",
    ),
)
@click.version_option(__version__, message="deepblue %(version)s")
@terminal_options
def deepblue(console: Console) -> None:
    """Deep Blue: hire a crew, sail to wrecks, and dive for gems until your luck runs out."""
    if click.get_current_context().invoked_subcommand is None:
        front_end(console)("title")


def main() -> None:
    """Run the `deepblue` command, and exit with its status."""
    # Start-up makes much that lasts and little garbage, and a collection in it costs a tenth of its time.
    gc.set_threshold(200_000)
    _open_closed_streams()
    had_terminal = os.isatty(1)
    sys.unraisablehook = signals.repeat_lost_signal
    try:
        with signals.handling(signals.ENDING, signals.exit_on_signal):
            status = _run(Console())
    except OSError:  # not even a complaint could be printed
        status = 1
    if had_terminal and not os.isatty(1):
        status = HANGUP
    _drop_unwritable_output()
    sys.exit(status)


def _run(console: Console) -> int | str | None:
    """Run the command, and return its exit status."""
    try:
        status: int | None = deepblue.main(prog_name="deepblue", standalone_mode=False, obj=console)
        return status
    except SystemExit as ending:  # a signal
        return ending.code
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "deepblue"
        console.complain(f"{command}: {' '.join(error.format_message().split())} (See {command} --help.)")
        return 2
    except Declined:
        pass
    except DeepBlueError as error:
        for traceback in getattr(error, "__notes__", ()):  # of a tester's bot
            console.say(traceback, file=sys.stderr)
        console.complain(error)
    except (click.Abort, KeyboardInterrupt):
        return 130
    except OSError as error:  # the disk that standard output goes to is full, say
        console.complain(f"deepblue: {error}")
    except Exception as error:
        from deepblue.shell.exits import crash_report

        console.complain(crash_report(error, None))
    return 1


def _open_closed_streams() -> None:
    """Put the null device in place of a closed standard stream, before a saved game can get its number."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, null := Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
            os.set_inheritable(null.fileno(), True)


def _drop_unwritable_output() -> None:
    """Discard output that cannot be flushed, or Python would complain as it ends, and exit with 120."""
    for stream in filter(None, (sys.__stdout__, sys.__stderr__)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
