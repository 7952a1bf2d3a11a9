"""The installed program, driven by keys in a pseudo-terminal."""

import random

from moments import random_move
from real_terminal import Terminal
from reef import GAME, keys_for, record

from deepblue import Game


def make_move(terminal, save, keys):
    """Press the keys, answer any warning, and wait until the move is saved."""
    before = save.read_text()
    terminal.press(" ".join(f"~ {key}" for key in keys))  # a key that repeats counts as held
    terminal.until(lambda: save.read_text() != before or "Do it anyway?" in terminal.text)
    if save.read_text() == before:
        terminal.press("y").until(lambda: save.read_text() != before)


def test_two_friends_play_a_whole_game_by_keys(tmp_path):
    save, rng = tmp_path / "game.txt", random.Random(1)
    with Terminal("play", "Ada", "Ben", "--game", GAME, "--seed", 1, "--save", save) as terminal:
        terminal.sees("YOU ARE ONE TEAM")
        while not (game := Game.load(save)).over:
            make_move(terminal, save, keys_for(random_move(game, rng), game))
        terminal.sees({"home": "WELCOME HOME", "lost": "LOST AT SEA"}[game.view()["result"]])
        assert terminal.send("q").ends() == 0
    assert "\nresult: " in save.read_text()


def test_ascii_mode_draws_the_reef_a_danger_and_a_gift_in_ascii(tmp_path):
    (path := tmp_path / "game.txt").write_text(record())
    with Terminal("resume", path, "--ascii") as terminal:
        terminal.sees("HOME").press("g l").sees("Ada gives Ben a line").press("enter ~ enter 4 ~ enter")
        terminal.sees("THICK SEAWEED")
        assert terminal.send("q").ends() == 0
    assert terminal.output.isascii()
