"""How quick and how small the real program is. docs/performance.md describes the method.

Name some of start, frames, animation and loading, to measure only those.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import pexpect

sys.path.insert(0, str(Path(__file__).parents[1]))

from laptop import next_keys
from moments import random_move, record
from real_terminal import CODES, FRAME_END, NO_KEY, Terminal

from deepblue import Game
from deepblue.shell.settings import Settings

STORED = sorted((Path(__file__).parents[2] / "data" / "games").glob("*.txt"))
LIBRARIES = "import prompt_toolkit, rich.console, rich.table, rich.panel; from pydantic import BaseModel"
RUNS, IDLE_SECONDS = 31, 3
NAMES = ("Ada", "Ben", "Cy", "Di")
SIZES = ((80, 24), (120, 36), (180, 50))
LAST_DIVE = "face-up: G temple; cleared: H I J; cities: 3; boats: P1 G harbor; boats: P2 G harbor; P1 dive G"


def time_to(terminal, marker, start):
    """The bytes go to the terminal emulator only after the clock has stopped."""
    data = b""
    while marker not in data or (marker == FRAME_END and not data.endswith(marker)):
        data += terminal.child.read_nonblocking(65536, 10)
    taken = time.perf_counter() - start
    terminal.stream.feed(data)
    return taken


def play_a_game(folder, size):
    save, rng, times, hovers = folder / f"{size[0]}.txt", random.Random(1), [], []
    with Terminal("play", *NAMES, "--seed", 1, "--save", save, size=size, COLORTERM="truecolor") as terminal:
        terminal.sees("'s turn")
        while "The race" not in terminal.text:
            keys = next_keys(terminal.text, Game.load(save), lambda game: random_move(game, rng))
            terminal.press(NO_KEY)
            hover = terminal.report(35, "Esc ")
            start = time.perf_counter()
            hovers.append(time_to(terminal.send(hover), FRAME_END, start))
            for key in keys:
                start = time.perf_counter()
                terminal.child.send(CODES.get(key, key))
                times.append(time_to(terminal, FRAME_END, start))
            terminal.settle()
        status = Path(f"/proc/{terminal.child.pid}/status").read_text()
    for name, taken in (("key", times), ("hover", hovers)):
        median, p95 = statistics.median(taken) * 1000, statistics.quantiles(taken, n=20)[-1] * 1000
        print(f"{name} to frame at {size[0]}x{size[1]}: median {median:.1f} ms, p95 {p95:.1f} ms")
    print(f"peak memory: {int(status.partition('VmHWM:')[2].split()[0]) / 1000:.0f} MB")


def frame_times(terminal):
    """When each frame arrived, until the screen has been still for a while."""
    times, data = [], b""
    with suppress(pexpect.TIMEOUT):
        while True:
            data += terminal.child.read_nonblocking(65536, 0.3)
            if data.endswith(FRAME_END):
                times.append(time.perf_counter())
    terminal.stream.feed(data)
    return times


def processor_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def animating(folder, size):
    """Watch the gems of a game's last dive fall and the chests open, and then wait at the final scores."""
    (save := folder / f"last-dive-{size[0]}.txt").write_text(
        record(LAST_DIVE, players=4, scenario="lost-library")
    )
    with Terminal("resume", save, size=size, COLORTERM="truecolor") as terminal:
        terminal.sees("Space Draw")
        falling = frame_times(terminal.send("d"))
        frame_times(terminal.send("s"))
        chests = frame_times(terminal.send("enter"))
        for name, times in (("falling gems", falling), ("the chests", chests)):
            rate = (len(times) - 1) / (times[-1] - times[0])
            print(f"{name} at {size[0]}x{size[1]}: {rate:.1f} frames a second, over {len(times)} frames")
        before = processor_seconds(terminal.sees("The race").child.pid)
        time.sleep(IDLE_SECONDS)
        used = processor_seconds(terminal.child.pid) - before
    print(f"processor time in {IDLE_SECONDS} idle seconds: {used * 1000:.0f} ms")


def escaping():
    with Terminal("play", "Ada", "Ben") as terminal:
        terminal.sees("'s turn")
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


def keys_to_frames(folder):
    Settings.update(motion="none")  # so that each key is answered by exactly one frame
    for size in SIZES:
        play_a_game(folder, size)
    escaping()


def animation(folder):
    Settings.update(motion="normal")
    for size in SIZES:
        animating(folder, size)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["DEEPBLUE_HOME"] = home
        parts = {
            "start": start_up,
            "frames": partial(keys_to_frames, Path(home)),
            "animation": partial(animation, Path(home)),
            "loading": loading,
        }
        for name in sys.argv[1:] or parts:
            parts[name]()
