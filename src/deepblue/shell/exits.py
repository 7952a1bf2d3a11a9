"""How the program ends, well or badly: no game is lost, and the player is told where it is."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from deepblue.core.english import listed
from deepblue.core.errors import DeepBlueError
from deepblue.core.files import command, home
from deepblue.records.history import History
from deepblue.shell.table import Table
from deepblue.terminal import signals
from deepblue.terminal.console import Console

_watched: list[Table] | None = None  # the games that `saving_every_game` has yet to report on


@contextmanager
def saving_every_game(console: Console) -> Iterator[None]:
    """Close each game opened in the block, however it ends, and print any that could not be saved."""
    global _watched
    tables = _watched = []
    with signals.handling(signals.ENDING, signals.exit_on_signal):
        try:
            yield
        finally:
            signals.ignore_signals()
            _watched = None
            for table in tables:
                assert table.save
                table.save.close()
            for table in tables:
                _report_save(table, console, is_latest=table is tables[-1])


def close_at_exit(table: Table) -> Table:
    """Have `saving_every_game` close this table at the end, and return the table."""
    if _watched is not None:
        _watched.append(table)
    return table


def save_now(history: History) -> Path:
    """Save the open game that has this history, and return where."""
    [table] = (table for table in _watched or () if table.history is history)
    assert table.save
    table.write_save()
    return table.save.path


def _report_save(table: Table, console: Console, is_latest: bool) -> None:
    """Say where a game was saved, or print its whole record if it is saved nowhere."""
    assert table.save
    names, record = table.history.names, table.save.unsaved
    try:
        if record:
            console.ascii = False  # the only copy must keep every letter
            console.say(f"The game of {listed(names)} is saved nowhere. Here is the whole record:\n", names)
            console.write_file(record)
        elif is_latest or table.save.rescue:
            console.say(exit_message(table), names)
    except OSError:  # the window or the pipe is gone
        if record:
            with suppress(OSError):
                console.say(record, names, sys.stderr)


def exit_message(table: Table) -> str:
    """Say where a closed game is. If it is saved, it is not mentioned again as the program ends."""
    assert table.save
    if table.save.unsaved:
        return f"The last moves could not be saved: {table.save.failure}."
    if _watched and table in _watched:
        _watched.remove(table)
    verb = "replay" if table.history.to_move is None else "resume"
    saved = f"{table.save.rescue}\nSaved in the default folder instead." if table.save.rescue else "Saved."
    return f"{saved} To come back to it: {command(verb, table.save.path)}"


def crash_report(error: Exception, table: Table | None) -> DeepBlueError:
    """Save the game and a crash log, and return a one-line error that names the files to send."""
    files = []
    if table and table.save:
        table.save.close()  # which may move it
        files.append(table.save.path)
    try:
        home().mkdir(parents=True, exist_ok=True)
        (log := home() / "crash.log").write_text("".join(traceback.format_exception(error)), encoding="utf-8")
        files.append(log)
    except OSError:
        pass
    send = f" Please send {' and '.join(map(str, files))} with a bug report." if files else ""
    return DeepBlueError(f"Deep Blue crashed ({type(error).__name__}: {error}).{send}")
