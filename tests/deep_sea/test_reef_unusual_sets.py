"""Component files that are allowed, but far from the built-in one."""

import json

from laptop import Laptop
from moments import refused
from reef import GAME

from deepblue import Game
from deepblue.core.rules import HeaderField
from deepblue.records.seats import seats_for
from deepblue.shell.start import NewGame


def open_water(rows, columns, *position):
    """Every space is linked to those beside it, and an eel lives on space 1."""
    grid = [[row * columns + column + 1 for column in range(columns)] for row in range(rows)]
    paths = "\n".join(f"path{n} = {list(path)}" for n, path in enumerate([*grid, *zip(*grid, strict=True)]))
    text = f"""
        format = 1
        game = "{GAME}"
        id = "open-water"
        air_each = 2
        air = {{ 1 = 4, 2 = 4, 3 = 4, 4 = 4, 5 = 4, 6 = 4 }}
        equipment = {{ line = 2, a = 2, a1 = 2 }}
        printed_dangers.eel = {{ space = 1, name = "Eel", solve = ["air", "a air"] }}
        danger_cards = {{}}
        treasure_cards = {{}}
        [board]
        grid = {json.dumps([["ship"], *([str(space) for space in row] for row in grid)])}
        start = 1
        finish = 1
        starfish = []
        spots = {{}}
        [board.paths]
        {paths}
    """
    fields = tuple(HeaderField(key, tuple(words)) for key, *words in map(str.split, position))
    return Laptop("play", NewGame(GAME, seats_for(["Ada", "Ben"]), fields, seed=1, custom_set=text).begin())


def test_tools_with_awkward_names_still_get_keys_of_their_own():
    laptop = open_water(1, 3, "holds P1 a a1 air1")
    assert "Ada gives Ben" in laptop.press("g").text
    assert laptop.press("a b 1 enter").moves == ["P1 give P2 a a1 air1"]


def test_a_token_too_large_for_the_board_says_so():
    laptop = open_water(1, 3, "holds P1 air6 air1")
    assert "No swim of exactly 6" in laptop.press("enter 6").text
    refused(Game(laptop.app.table.history), "P1 swim 6 to 3", "No swim of exactly 6")


def test_the_last_of_more_than_twenty_landings_can_be_chosen():
    laptop = open_water(6, 11, "at P1 28", "holds P1 air6 air6 air6 air6")
    swims = laptop.game.legal_moves()
    assert len(swims) > 20
    assert laptop.press("6 " * len(swims) + "enter").moves == swims[-1:]


def test_the_last_of_more_than_nine_solutions_has_a_key():
    laptop = open_water(1, 3, "at P1 1", "holds P1 a air1 air2 air3 air4 air5 air6")
    ways = laptop.game.legal_moves()
    assert len(ways) == 12
    assert laptop.press("f").moves == ways[-1:]
