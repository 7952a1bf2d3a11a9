"""When the program itself is at fault."""

import traceback

from deepblue.core.errors import DeepBlueError
from deepblue.files.data import home
from deepblue.table.table import Table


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
