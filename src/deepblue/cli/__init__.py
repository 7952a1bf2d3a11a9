"""The command line: arguments in, exit status out."""

import gc
import os
import sys

import click

from deepblue import __version__
from deepblue.cli import components, learn, play, replay, simulate, train
from deepblue.cli.options import examples, front_end, terminal_options
from deepblue.console import Console
from deepblue.core.errors import Declined, DeepBlueError


@click.group(
    commands=[
        play.play,
        play.resume,
        replay.replay,
        learn.learn,
        learn.dive,
        learn.odds,
        learn.rules,
        simulate.simulate,
        components.components,
        train.train,
    ],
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
        front_end(console).title()


def main() -> None:
    # Start-up makes much that lasts and little garbage, and a collection in it costs a tenth of its time.
    gc.set_threshold(200_000)
    console = Console()
    try:
        sys.exit(deepblue.main(prog_name="deepblue", standalone_mode=False, obj=console))
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "deepblue"
        console.complain(f"{command}: {' '.join(error.format_message().split())} (See {command} --help.)")
        sys.exit(2)
    except Declined:
        sys.exit(1)
    except DeepBlueError as error:
        console.complain(error)
        sys.exit(1)
    except click.Abort:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
    except OSError as error:  # the disk that standard output goes to is full, say
        console.complain(f"deepblue: {error}")
        os._exit(1)
    except Exception as error:
        from deepblue.table.leaving import crash_report

        console.complain(crash_report(error, None))
        sys.exit(1)
