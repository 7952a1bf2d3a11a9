"""How quick and how small the real program is. docs/performance.md describes the method."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from laptop import next_keys
from moments import random_move
from terminal import CODES, FRAME_END, Terminal

from deepblue import Game

STORED = sorted((Path(__file__).parents[2] / "data" / "games").glob("*.txt"))
LIBRARIES = "import prompt_toolkit, rich.console, rich.table, rich.panel; from pydantic import BaseModel"
RUNS = 31


def time_to(terminal, marker, start):
    """The bytes go to the terminal emulator only after the clock has stopped."""
    data = b""
    while marker not in data or (marker == FRAME_END and not data.endswith(marker)):
        data += terminal.child.read_nonblocking(65536, 10)
    taken = time.perf_counter() - start
    terminal.stream.feed(data)
    return taken


def play_a_game(folder, size):
    save, rng, times = folder / f"{size[0]}.txt", random.Random(1), []
    arguments = ("play", "Ada", "Ben", "Cy", "Di", "--seed", 1, "--save", save)
    with Terminal(*arguments, size=size, COLORTERM="truecolor") as terminal:
        terminal.sees("Lift the curtain")
        while "The race" not in terminal.text:
            terminal.settle().press("~")
            for key in next_keys(terminal.text, Game.load(save), lambda game: random_move(game, rng)):
                start = time.perf_counter()
                terminal.child.send(CODES.get(key, key))
                times.append(time_to(terminal, FRAME_END, start))
        status = Path(f"/proc/{terminal.child.pid}/status").read_text()
    median, p95 = statistics.median(times) * 1000, statistics.quantiles(times, n=20)[-1] * 1000
    peak = int(status.partition("VmHWM:")[2].split()[0]) / 1000
    print(f"key to frame at {size[0]}x{size[1]}: median {median:.1f} ms, p95 {p95:.1f} ms, {len(times)} keys")
    print(f"peak memory: {peak:.0f} MB")


def escaping():
    with Terminal("play", "Ada", "Ben") as terminal:
        terminal.sees("Lift the curtain")
        times = []
        for _ in range(20):
            start = time.perf_counter()
            times.append(time_to(terminal.send("escape"), FRAME_END, start))
            terminal.settle()
    print(f"Escape to frame: {max(times) * 1000:.0f} ms at most")


def first_frame(*arguments):
    start = time.perf_counter()
    with Terminal(*arguments) as terminal:
        return time_to(terminal, b"Choose" if not arguments else b"Menu", start)


def start_up():
    def libraries():
        start = time.perf_counter()
        with Terminal("-c", f"{LIBRARIES}; print('ready')", program=[sys.executable]) as terminal:
            return time_to(terminal, b"ready", start)

    runs = [(first_frame(), first_frame("play", "Ada", "Ben"), libraries()) for _ in range(RUNS)]
    *ours, floors = zip(*runs, strict=True)
    print(f"importing the libraries: {statistics.median(floors) * 1000:.0f} ms")
    for name, times in zip(("the title", "a new game"), ours, strict=True):
        ratio = statistics.median(taken / floor for taken, floor in zip(times, floors, strict=True))
        print(f"start to {name}: {statistics.median(times) * 1000:.0f} ms, {ratio:.2f} times the libraries")


def loading():
    code = "import sys, time, deepblue; deepblue.Game.start('A B'.split(), seed=0); t = time.perf_counter(); "
    code += "deepblue.Game.load(sys.argv[1]); print(time.perf_counter() - t)"
    slowest = max(float(subprocess.check_output([sys.executable, "-c", code, path])) for path in STORED)
    print(f"loading a finished game: {slowest * 1000:.1f} ms at most")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DEEPBLUE_HOME"] = folder
        Path(folder, "settings.json").write_text('{"suspense": false}')
        play_a_game(Path(folder), (80, 24))
        play_a_game(Path(folder), (120, 36))
        escaping()
        start_up()
        loading()
