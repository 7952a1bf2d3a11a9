"""Whatever is pressed or clicked, on whatever size of screen."""

import random

import pytest
from laptop import Laptop, next_keys
from moments import NAMES, SCENARIOS, random_move

from deepblue.core.rules import HeaderField
from deepblue.records.seats import seats_for
from deepblue.shell.start import NewGame

STRAY = [*"abcdeghiklmprsuz012345?", *("enter", "space", "tab", "up", "down", "left", "right", "escape")]
MOUSE = ["click", "hover"] * 8
SIZES = [(80, 24), (81, 25), (100, 28), (120, 36), (200, 60), (80, 50), (160, 24)]


@pytest.mark.parametrize("seed", range(7))
def test_stray_keys_and_clicks_never_crash_a_game_or_spoil_its_record(seed):
    new_game = NewGame(
        "deep-blue",
        seats_for(NAMES[: 2 + seed % 4]),
        (HeaderField("scenario", (SCENARIOS[seed],)),),
        seed=seed,
    )
    laptop, rng = Laptop("play", new_game.begin(), size=SIZES[seed]), random.Random(seed)
    game = laptop.app.screens[0]
    for _ in range(40):
        keys = next_keys(laptop.text, laptop.game, lambda game: random_move(game, rng))
        keys += ["enter"] * (keys in (["r"], ["d"]))  # or a stray key would call it off
        for key in keys + rng.choices(STRAY + MOUSE, k=3):
            if key in MOUSE:
                getattr(laptop, key)(tuple(map(rng.randrange, SIZES[seed])))
            else:
                laptop.press(key)
            del laptop.app.screens[1:]  # the menu would end the game
            assert {len(row) for row in laptop.app.page.rows} == {SIZES[seed][0]}
        game.show_next_scene()
        laptop.app.redraw()
    assert len(laptop.moves) == len(game.table.history.steps) > 15
