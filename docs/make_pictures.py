"""Makes the pictures in docs/pictures/ by playing the real program.

    pip install ".[pictures]"
    python docs/make_pictures.py               # every picture
    python docs/make_pictures.py chart.png     # only those named

It needs a system with pseudo-terminals, and the font DejaVu Sans Mono. Most pictures are moments of
docs/pictures/game.txt, and the rest have a record or a seed of their own, so each run shows the same
positions. No key depends on what the expert thinks of them.
"""

import re
import sys
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from recorder import Frame, deepblue
from screen_image import draw_screen

PICTURES = Path(__file__).parent / "pictures"
GAME = (PICTURES / "game.txt").read_text(encoding="utf-8")
DEEP_SEA_GAME = (PICTURES.parents[1] / "data/games/deep-sea-diving/home.txt").read_text(encoding="utf-8")

ANIMATION = "dive.gif"
FRAMES_PER_SECOND = 25  # a GIF counts in hundredths of a second
LAST_FRAME_SECONDS = 3
LARGEST_GIF = 2_000_000  # bytes


def after(moves: int, record: str = GAME) -> str:
    """Cut a record short. `resume --at` would branch it, and say so on the screen."""
    lines = record.splitlines(keepends=True)
    ends = [number for number, line in enumerate(lines, 1) if re.match(r"P\d ", line)]
    return "".join(lines[: ends[moves - 1]])


class Still(NamedTuple):
    """How to reach a screen: run a command, wait until it shows some words, and press some keys."""

    arguments: str
    words: str
    keys: str = ""
    then: str = ""  # words to wait for after the keys
    record: str = GAME  # what the command finds in game.txt


STILLS = {
    "title.png": Still("", "New game"),
    "chart.png": Still("resume game.txt", "Ben's turn", record=after(26)),
    "rush.png": Still("resume game.txt", "Who rushes in?", "2 3", record=after(51)),
    "hint.png": Still("resume game.txt", "Ada's turn", "! down", record=after(24)),
    "voyage.png": Still("voyage Ada Ben", "THE VOYAGE"),
    "dive.png": Still("resume game.txt", "STOP", "space", record=after(175)),
    "scores.png": Still("resume game.txt", "Rematch"),
    "review.png": Still("review game.txt", "Turning points", "2"),
    "replay.png": Still("replay game.txt --at 42", "42/", "left left left"),
    "analysis.png": Still("analyze game.txt --at 24 --seed 1", "Ada"),
    "practice.png": Still(
        "dive --components pearl-bay --seed 1 --tile steamer --diver gold,doctor,gemcutter --diver center"
        " --add red --drawn silver,black,red,gold",
        "Start",
        "enter",
    ),
    "coach.png": Still("play Ada --bot casual --bot casual --coach --components pearl-bay --seed 2", "Coach"),
    "deep-sea-diving.png": Still("resume game.txt", "SQUID", record=after(13, DEEP_SEA_GAME)),
}


def make_still(still: Still, path: Path) -> None:
    with deepblue(still.arguments, still.record) as program:
        program.wait_for(still.words)
        program.press(still.keys)
        program.wait_for(still.then, pause=2)  # until nothing is falling or counting
        draw_screen(program.frames[-1].cells).save(path, optimize=True)


def make_animation(path: Path) -> None:
    """Record Ada's dive at the Arena, in which she scores a card and outlasts a sea creature."""
    with deepblue("resume game.txt", after(173)) as program:
        program.wait_for("DRAW")
        program.press("space", pause=1.4)
        program.forget_earlier_frames()  # so that it opens with a gem on the seabed
        program.watch(0.6)
        program.press("space", pause=1.6)  # a warning
        program.press("space", pause=2.4)  # the second red gem, for the Gemcutter
        program.press("space space", pause=1.5)
        program.press("space", pause=5)  # the attack: her spot defends her, and the others are forced up
        program.press("space space space", pause=1.5)
        program.press("s")
        program.wait_for("The gems come aboard!")
        save_gif(program.frames, path)
    if (size := path.stat().st_size) >= LARGEST_GIF:
        sys.exit(f"{path.name} has {size:,} bytes, and must have fewer than {LARGEST_GIF:,}.")


def save_gif(frames: list[Frame], path: Path) -> None:
    """Save frames as a GIF that loops, at the speed at which they were shown."""
    by_tick = groupby(frames, lambda frame: int(frame.time * FRAMES_PER_SECOND))
    latest = {tick: list(group)[-1] for tick, group in by_tick}
    milliseconds = [(end - start) * 1000 // FRAMES_PER_SECOND for start, end in pairwise(latest)]
    images = [draw_screen(frame.cells) for frame in latest.values()]
    palette = shared_palette(images[::10])
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    durations = [*milliseconds, LAST_FRAME_SECONDS * 1000]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


def shared_palette(images: list[Image.Image]) -> Image.Image:
    """Choose colors for all frames at once, so that what stays still does not flicker or add to the file."""
    width, height = images[0].size
    strip = Image.new("RGB", (width, height * len(images)))
    for number, image in enumerate(images):
        strip.paste(image, (0, number * height))
    return strip.quantize(255, Image.Quantize.MEDIANCUT)  # the last color marks unchanged pixels


def main(names: list[str]) -> None:
    known = [ANIMATION, *STILLS]
    if unknown := [name for name in names if name not in known]:
        sys.exit(f"There is no picture called {unknown[0]}. Choose from {', '.join(known)}.")
    for name in names or known:
        path = PICTURES / name
        if name == ANIMATION:
            make_animation(path)
        else:
            make_still(STILLS[name], path)
        print(f"{name}: {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main(sys.argv[1:])
