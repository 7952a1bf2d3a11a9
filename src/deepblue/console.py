"""Plain output: whatever it is given, it sends the terminal nothing but text that it can encode."""

import io
import os
import sys
from collections.abc import Iterable
from typing import TextIO

from deepblue.files.text import harmless


class Console:
    def __init__(self) -> None:
        self.plain = False
        self.ascii = False
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")

    @property
    def is_interactive(self) -> bool:
        return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))

    @property
    def is_full_screen(self) -> bool:
        return self.is_interactive and not self.plain and not self.is_dumb

    @property
    def is_dumb(self) -> bool:
        return os.environ.get("TERM") in ("dumb", "unknown")

    @property
    def bar(self) -> str:
        """What to draw a bar chart with. A screen reader is better off with the numbers alone."""
        unicode = not self.ascii and (sys.stdout.encoding or "").lower().startswith("utf")
        return "" if self.plain else "▆" if unicode and sys.stdout.isatty() else "#"

    def say(self, text: str = "", names: Iterable[str] = (), file: TextIO | None = None) -> None:
        """`names` are let through even under `--ascii`."""
        if self.ascii:
            allowed = "".join(names)
            text = "".join(letter if letter.isascii() or letter in allowed else "?" for letter in text)
        print("\n".join(map(harmless, text.split("\n"))), file=file, flush=True)

    def complain(self, problem: object) -> None:
        self.say(harmless(str(problem)), file=sys.stderr)
