"""The installed program in a real pseudo-terminal."""

import os
import signal
import sys
import time
from pathlib import Path

import pytest

pexpect = pytest.importorskip("pexpect")
pyte = pytest.importorskip("pyte")

PROGRAM = str(Path(sys.executable).with_name("deepblue"))
AS_MODULE = (sys.executable, "-m", "deepblue")
CODES = {"enter": "\r", "space": " ", "tab": "\t", "escape": "\x1b", "backspace": "\x7f"} | {
    name: f"\x1b[{code}" for name, code in zip(("up", "down", "right", "left"), "ABCD", strict=True)
}
NO_KEY = "~"  # does nothing but end the guard against a held key
FRAME_START, FRAME_END = b"\x1b[?2026h", b"\x1b[?2026l"
MOUSE_ON, MOUSE_OFF = b"\x1b[?1003h", b"\x1b[?1003l"
LEAVE_SCREEN = b"\x1b[?1049l"
# Windows lacks these, and a list of parameters must still load there.
SIGHUP, SIGKILL, SIGTSTP, SIGUSR1 = (
    getattr(signal, name, name) for name in ("SIGHUP", "SIGKILL", "SIGTSTP", "SIGUSR1")
)
sends_signals = pytest.mark.skipif(os.name != "posix", reason="Windows cannot send a process a POSIX signal")
forks = pytest.mark.skipif(os.name != "posix", reason="Windows cannot fork")
needs_sh = pytest.mark.skipif(os.name != "posix", reason="Windows has no POSIX shell")


class Terminal:
    """Runs the program, sends it keys, and keeps the screen that a terminal would show."""

    def __init__(self, *arguments, size=(80, 24), program=(PROGRAM,), **environment):
        if os.name != "posix":
            pytest.skip("Windows has no POSIX pseudo-terminal")
        base = {key: value for key, value in os.environ.items() if key not in ("NO_COLOR", "COLORTERM")}
        environment = base | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | environment
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        command, *first = program
        self.child = pexpect.spawn(
            command, [*first, *map(str, arguments)], env=environment, dimensions=size[::-1]
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    def read(self, timeout=0.02):
        try:
            data = self.child.read_nonblocking(65536, timeout)
        except (pexpect.TIMEOUT, pexpect.EOF):
            return b""
        self.output += data
        self.stream.feed(data)
        return data

    @property
    def text(self):
        return " ".join(" ".join(self.screen.display).split())

    def until(self, happened, seconds=20):
        deadline = time.monotonic() + seconds
        while not happened():
            assert time.monotonic() < deadline, "\n".join(["Timed out at:", *self.screen.display])
            self.read()
        return self

    def sees(self, words):
        return self.until(lambda: words in self.text).settle()

    def settle(self):
        """Wait for output to stop. A hand-over drops keys at first, so wait until it answers one."""
        while self.read(0.002):
            pass
        if any(words in self.text for words in (", press ", "Whose hand?", "Who rushes in?", "c Chest")):
            self.until(lambda: self.send(NO_KEY).read(0.2))
            while self.read(0.002):
                pass
        return self

    def send(self, keys):
        """Send keys all at once, as if pasted or typed ahead."""
        self.child.send("".join(CODES.get(key, key) for key in keys.split()))
        return self

    def press(self, keys):
        """Send keys one at a time, each after the frame that answers the one before."""
        for key in keys.split():
            start = len(self.output)
            self.send(key).until(lambda: self.output[start:].endswith(FRAME_END))  # noqa: B023
            self.settle()
        return self

    def find(self, text):
        """The column and row where some text starts. The lowest is taken, since buttons are at the bottom."""
        self.sees(text)
        return next(
            (line.index(text), y) for y, line in [*enumerate(self.screen.display)][::-1] if text in line
        )

    def report(self, button, where, ending="M"):
        """The sequence that a terminal sends for the mouse, on some text or at a point."""
        x, y = self.find(where) if isinstance(where, str) else where
        return f"\x1b[<{button};{x + 1};{y + 1}{ending}"

    def click(self, where):
        return self.press(self.report(0, where) + self.report(0, where, "m"))

    def hover(self, where):
        return self.send(self.report(35, where))

    @property
    def echoes(self):
        return self.child.getecho()

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)
        return self

    def ends(self):
        """Wait for the program to end, and return its exit status."""
        self.until(lambda: not self.child.isalive())
        while self.read():
            pass
        return self.child.exitstatus
