"""`deepblue check`."""

import os
from collections.abc import Iterator
from pathlib import Path

import click

from deepblue.cli.options import FILE, encoding_option, examples, terminal_options
from deepblue.console import Console
from deepblue.core.english import counted
from deepblue.files.text import without_controls


@click.command(epilog=examples("deepblue check game.txt", "deepblue check tests/records"))
@click.argument("paths", type=FILE, nargs=-1, required=True, metavar="PATH...")
@encoding_option
@terminal_options
def check(console: Console, paths: tuple[Path, ...], encoding: str | None) -> int:
    """Test records against their @expect and @illegal lines.

    A folder stands for every .txt file under it. The exit status is 1 if any fails, or if there is none.

    \b
      @expect P1.vp 12     that part of `replay --json` has this value here
      @illegal P2 dive A   the rules refuse this move here
    """
    from deepblue.records.checks import check_file

    files = list(dict.fromkeys(file for path in paths for file in _files(path)))
    held = failed = 0
    for file in files:
        checked = check_file(file, encoding)
        held += checked.held
        failed += bool(checked.failures)
        for failure in checked.failures:
            console.say(without_controls(str(failure)))
    if not files:
        console.say("0 records: no .txt file was found.")
        return 1
    totals = f"{len(files) - failed} passed, {failed} failed"
    console.say(f"{counted(len(files), 'record')}: {totals}. {counted(held, 'check')} held.")
    return 1 if failed else 0


def _files(path: Path) -> Iterator[Path]:
    """Yield every `.txt` file under a folder, or else the path itself, for the reader to judge."""
    if not os.path.isdir(path):  # noqa: PTH112 (never raises)
        yield path
        return
    unreadable: list[OSError] = []
    for folder, _, names in sorted(os.walk(path, onerror=unreadable.append)):
        yield from (Path(folder, name) for name in sorted(names) if name.lower().endswith(".txt"))
    yield from (Path(error.filename) for error in unreadable)
