"""The manual's figures for the legs: how often a casual and an expert player earn each star, sailing alone.

Usage: voyage.py [GAMES [FOLDER [LEG...]]]. Games are kept in FOLDER, and those that are there already are
not played again, so that a change to the feats is quick to judge.
"""

import gc
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from deepblue.records.text import read_file, write
from deepblue.shell.table import Table
from deepblue.voyage.results import result_of
from deepblue.voyage.voyage import story

BOTS = ("casual", "expert")


def played(leg, bot, seed, folder):
    """Return a leg that this bot has played in the person's seat."""
    if not (path := folder / f"{leg.challenge}-{bot}-{seed}.txt").exists():
        table = Table(replace(leg.game(["Ada"]), seed=seed).history())
        table.change_player(0, bot)
        while table.bot_to_move:
            table.let_bot_move()
        path.write_text(write(table.history), encoding="utf-8")
    return read_file(path).whole()


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def main(games=10, folder=None, *numbers):
    gc.set_threshold(200_000)  # as the program does
    games, folder = int(games), Path(folder or tempfile.mkdtemp())
    folder.mkdir(exist_ok=True)
    print_row("Leg", "Star", *(f"`{bot}`" for bot in BOTS))
    print("|---" * 4 + "|")
    for leg in story().legs:
        if not numbers or str(leg.number) in numbers:
            stars = [
                [result_of(played(leg, bot, seed, folder), [0], leg).stars for seed in range(games)]
                for bot in BOTS
            ]
            for star, goal in enumerate(leg.goals):
                counts = (f"{sum(star in earned for earned in each)} of {games}" for each in stars)
                print_row("" if star else leg.title, goal, *counts)


if __name__ == "__main__":
    main(*sys.argv[1:])
