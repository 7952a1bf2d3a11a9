"""Plain output: whatever it is given, it sends the terminal nothing but text that it can encode."""

import io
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

    def say(self, text: str = "", names: Iterable[str] = (), file: TextIO | None = None) -> None:
        """`names` are let through even under `--ascii`."""
        if self.ascii:
            allowed = "".join(names)
            text = "".join(letter if letter.isascii() or letter in allowed else "?" for letter in text)
        print("\n".join(map(harmless, text.split("\n"))), file=file, flush=True)

    def complain(self, problem: object) -> None:
        self.say(harmless(str(problem)), file=sys.stderr)
