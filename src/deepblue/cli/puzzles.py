"""`deepblue puzzles`."""

import click

from deepblue.cli.options import as_usage, examples, front_end, terminal_options
from deepblue.console import Console


@click.command(epilog=examples("deepblue puzzles", "deepblue puzzles 5"))
@click.argument("number", required=False)
@terminal_options
def puzzles(console: Console, number: str | None) -> None:
    """Find the best move, in puzzles from easy to hard."""
    from deepblue.learning.deep_blue.puzzle import find_puzzle

    with as_usage():
        puzzle_file = find_puzzle(number) if number else None
    front_end(console).puzzles(puzzle_file)
