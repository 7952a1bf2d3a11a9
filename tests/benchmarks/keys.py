"""Count the keys and curtains of four people who play Pearl Bay, and choose as the expert does.

They take the suggested payments, draw until there is a risk with one key, and wait for a payout to go on.
"""

import os
import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path

import click

sys.path.insert(0, str(Path(__file__).parents[1]))

from laptop import Laptop, next_keys

from deepblue import Game
from deepblue.adviser.outlook import likely_boat
from deepblue.core.rules import HeaderField
from deepblue.records.seats import seats_for
from deepblue.shell.options import Options
from deepblue.shell.start import NewGame

NAMES = ("Ada", "Ben", "Cy", "Di")


def rush_keys(laptop):
    """Change the answers that the expert would not give, and dive."""
    game, answers = laptop.game, laptop.app.screens[0].drafts
    for seat in answers:
        game.play(move := game.suggest())
        boats = laptop.app.table.view.players[seat].boats
        wanted = [boats[int(number) - 1] for number in move.split()[2:]]
        while [boats[number] for number in getattr(answers[seat], "boats", ())] != wanted:
            yield str(seat + 1)
    yield "space"


def sail_keys(laptop, move):
    """Type the places, with Tab only where the game would pick the wrong boat."""
    legs = [(int(leg[0]) - 1, leg[2:]) for leg in move.partition(" with ")[0].split()[2:]]
    view = laptop.app.table.view
    boats = view.players[view.turn].boats
    legs.sort(key=lambda leg: boats[likely_boat(view, leg[1])] != boats[leg[0]])
    boat, place = legs[0]
    tabs = 0 if boats[likely_boat(view, place)] == boats[boat] else 2 - boat
    places = " tab ".join(place.replace("harbor", "0").lower() for _, place in legs)
    yield from ["s", *["tab"] * tabs, *places.split()]
    scene, game = laptop.app.screens[0].scene, laptop.game
    game.play(f"{move.partition(' with ')[0]} with {' '.join(scene.picker.ticked)}")
    for boat in scene.spots.boats(scene.to):
        game.play(wanted := game.suggest())
        while scene.spots.boats(scene.to)[boat].spot != wanted.split()[2]:
            yield "space" if boat == scene.boat or len(scene.spots.boats(scene.to)) == 1 else "tab"
    yield "enter"


def anchor_keys(laptop, key):
    """Change the other boat's spot if the expert would not take it, and anchor."""
    scene, game = laptop.app.screens[0].scene, laptop.game
    game.play(game.suggest())
    while any(move.spot != game.suggest().split()[2] for move in scene.spots.moves(scene.later)):
        yield "space"
    yield key


def keys_to_press(laptop):
    if "Who rushes in?" in laptop.text:
        return rush_keys(laptop)
    keys = next_keys(laptop.text, laptop.game, Game.suggest)
    if "Your other boat takes" in laptop.text:
        return anchor_keys(laptop, *keys)
    return sail_keys(laptop, laptop.game.suggest()) if keys[0] == "s" and keys[1:] else keys


def play(seed, rules, skip_curtains):
    """Return the number of curtains in a game, and of keys by scene."""
    fields = HeaderField("components", ("pearl-bay",)), HeaderField("rules", (rules,))
    new_game = NewGame("deep-blue", seats_for(NAMES), fields, Options(skip_curtains=skip_curtains), seed)
    laptop, curtains, keys = Laptop("play", new_game.begin()), 0, Counter()
    while laptop.app.table.history.to_move is not None or "Go on" in laptop.text:
        if "turn starts in a moment" in laptop.text:
            laptop.wait()
        curtains += laptop.app.page.is_curtain
        for key in keys_to_press(laptop):
            keys[type(laptop.app.screens[0].scene).__name__.removesuffix("Scene")] += 1
            laptop.press(key)
        assert keys.total() < 2000, laptop.text
    return curtains, keys


@click.command(help=__doc__)
@click.option("--games", default=9)
@click.option("--rules", default="standard")
@click.option("--skip-curtains/--no-skip-curtains", default=True)
def main(games, rules, skip_curtains):
    with tempfile.TemporaryDirectory() as home:
        os.environ["DEEPBLUE_HOME"] = home
        curtains, keys = zip(*(play(seed, rules, skip_curtains) for seed in range(1, games + 1)), strict=True)
    for name, counts in (("curtains", curtains), ("keys", [each.total() for each in keys])):
        print(f"{name}: median {statistics.median(counts):.0f} of {sorted(counts)}")
    scenes = sum(keys, Counter()).most_common()
    print("mean keys by scene:", ", ".join(f"{scene} {count / games:.0f}" for scene, count in scenes))


if __name__ == "__main__":
    main()
