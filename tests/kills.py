"""Kill the program at a random moment of a game. `python tests/kills.py 100` does it a hundred times."""

import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from moments import random_game

from deepblue import Game


def kill_a_game(folder, seed):
    """Kill one game, and return how many moves it showed as made and how many its save holds."""
    rng, save, script = random.Random(seed), folder / f"{seed}.txt", folder / f"{seed}.moves"
    script.write_text(random_game(seed).record(luck=False).partition("\n\n")[2])
    command = [sys.executable, "-m", "deepblue", "play", "Ada", "Ben", f"--seed={seed}", f"--save={save}"]
    with (
        script.open() as typed,
        subprocess.Popen(command, stdin=typed, stdout=subprocess.PIPE, text=True) as child,
    ):
        shown, wanted = "", f"{rng.randrange(1, 60)}. "
        while not (line := child.stdout.readline()).startswith(wanted) and line:
            shown += line
        time.sleep(rng.random() * 0.01)
        child.kill()
        shown += line + child.stdout.read()
    return int(re.findall(r"(?m)^(\d+)\. ", shown)[-1]), Game.load(save).view()["moves"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DEEPBLUE_HOME"] = scratch
        results = [kill_a_game(Path(scratch), seed) for seed in range(int(sys.argv[1]))]
    lost = sum(shown > saved for shown, saved in results)
    print(f"{len(results)} saves opened; {lost} lost a move that was shown")
