"""What the program says as it ends, well or badly."""

import traceback

from deepblue.core.errors import DeepBlueError
from deepblue.files.data import command, home
from deepblue.records.writer import write
from deepblue.table.table import Table


def farewell(table: Table) -> str:
    assert table.save
    if table.save.warning:
        return f"The last moves could not be saved. Here is the whole record:\n\n{write(table.history)}"
    verb = "replay" if table.history.asked is None else "resume"
    return f"Saved. To come back to it: {command(verb, table.save.path)}"


def crash_report(error: Exception, table: Table | None) -> DeepBlueError:
    """One line for the player, naming the files to send with a bug report."""
    files = [table.save.path] if table and table.save else []
    try:
        home().mkdir(parents=True, exist_ok=True)
        (log := home() / "crash.log").write_text("".join(traceback.format_exception(error)), encoding="utf-8")
        files.append(log)
    except OSError:
        pass
    send = f" Please send {' and '.join(map(str, files))} with a bug report." if files else ""
    return DeepBlueError(f"Deep Blue crashed ({type(error).__name__}: {error}).{send}")
