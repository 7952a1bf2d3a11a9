"""Runs the program in a pseudo-terminal, presses its keys, and keeps every frame that it shows."""

import os
import shlex
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pexpect
import pyte
from screen_image import Cells

SOURCE = Path(__file__).resolve().parents[1] / "src"
COLUMNS, ROWS = 80, 24
KEYS = {
    "enter": "\r",
    "space": " ",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
}
FRAME_END = b"\x1b[?2026l"  # the end of synchronized output
PATIENCE = 60  # seconds


class Frame(NamedTuple):
    time: float
    cells: Cells


class Recorder:
    """The running program, and the frames that it has shown."""

    def __init__(self, arguments: str, folder: Path) -> None:
        self.frames: list[Frame] = []
        self._screen = pyte.Screen(COLUMNS, ROWS)
        self._stream = pyte.ByteStream(self._screen)
        environment = {
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "LC_ALL": "C.UTF-8",
            "PATH": os.defpath,
            "PYTHONPATH": str(SOURCE),  # this copy of the code, whichever is installed
            "HOME": str(folder),  # so that no real save, setting or path can show
        }
        self._program = pexpect.spawn(
            sys.executable,
            ["-m", "deepblue", *shlex.split(arguments)],
            cwd=str(folder),
            env=environment,
            dimensions=(ROWS, COLUMNS),
        )

    def press(self, keys: str, pause: float = 0.8) -> None:
        """Press keys one at a time. The usual pause is long enough that none is taken for a held key."""
        for key in keys.split():
            self._program.send(KEYS.get(key, key))
            self.watch(pause)

    def wait_for(self, words: str, pause: float = 0.8) -> None:
        """Watch until the screen shows these words, and then for a pause."""
        deadline = time.monotonic() + PATIENCE
        while words not in (text := "\n".join(self._screen.display)):
            if time.monotonic() > deadline:
                raise TimeoutError(f"The screen never showed {words!r}:\n{text}")
            self.watch(0.1)
        self.watch(pause)

    def watch(self, seconds: float) -> None:
        """Keep the frames of the next few seconds."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            with suppress(pexpect.TIMEOUT):
                self._read_frame()

    def forget_earlier_frames(self) -> None:
        """Start the recording afresh, with what is on screen now."""
        self.frames = [Frame(time.monotonic(), self.frames[-1].cells)]

    def close(self) -> None:
        self._program.close(force=True)

    def _read_frame(self) -> None:
        output = self._program.read_nonblocking(1 << 16, timeout=0.01)
        self._stream.feed(output)
        if output.endswith(FRAME_END):
            rows = self._screen.buffer
            cells = tuple(tuple(rows[y][x] for x in range(COLUMNS)) for y in range(ROWS))
            self.frames.append(Frame(time.monotonic(), cells))


@contextmanager
def deepblue(arguments: str = "", record: str = "") -> Iterator[Recorder]:
    """Run `deepblue ARGUMENTS` in a new folder, which holds the record as `game.txt`."""
    with TemporaryDirectory() as folder:
        Path(folder, "game.txt").write_text(record, encoding="utf-8")
        recorder = Recorder(arguments, Path(folder))
        try:
            yield recorder
        finally:
            recorder.close()
