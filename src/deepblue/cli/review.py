"""`deepblue review`."""

import click


@click.command()
@click.argument("file")
def review(file: str) -> int:
    """Show a game's turning points, mistakes and luck."""
    raise click.UsageError("The review is not built yet.")
