"""A game is never lost."""

import errno
import json
import os
import shutil
from pathlib import Path

import pytest
from kills import kill_a_game
from laptop import Laptop, sit_down
from moments import FIRST_DIVE, run

from deepblue import Game
from deepblue.settings import Settings
from deepblue.table.leaving import farewell
from deepblue.tui.title import TitleScreen


@pytest.mark.parametrize("seed", range(10))
def test_after_a_kill_the_save_opens_and_holds_every_move_shown(tmp_path, seed):
    shown, saved = kill_a_game(tmp_path, seed)
    assert 0 < shown <= saved


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS])
def test_a_failed_save_warns_keeps_the_last_good_one_and_is_tried_again(tmp_path, monkeypatch, number):
    def fail(_):
        raise OSError(number, os.strerror(number))

    laptop = sit_down(tmp_path).press("1 r enter")
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", fail)
        assert f"NOT SAVED: {os.strerror(number).lower()}" in laptop.press("2 r enter").text
        assert laptop.moves == ["P1 rest"]
        assert farewell(laptop.stage.table).endswith("P1 rest\nP2 rest\n")
    assert "NOT SAVED" not in laptop.press("1 r enter").text
    assert len(laptop.moves) == 3
    assert not list(tmp_path.glob("*.tmp"))


def test_play_goes_on_when_there_is_nowhere_to_save(home):
    home.write_text("a file where the folder should be")
    status, out, error = run("play", "Ada", "Ben", "--seed", 1, typed="rest\n")
    assert status == 0
    assert "NOT SAVED" in error
    assert "deepblue record 1" in out


def test_a_second_program_is_refused_until_the_first_lets_go(tmp_path):
    laptop = sit_down(tmp_path)
    path = laptop.stage.table.save.path
    assert run("resume", path) == (1, "", f"{path}: Another Deep Blue is playing this game.\n")
    laptop.press("q")
    assert run("resume", path).status == 0


def test_after_an_outside_edit_further_moves_go_to_a_new_file(tmp_path):
    laptop = sit_down(tmp_path).press("1 r enter")
    path = laptop.stage.table.save.path
    path.write_text(edited := laptop.saved + "# my note\n")
    assert "Now saving to game-0-2.txt" in laptop.press("2 r enter").text
    assert (path.read_text(), len(laptop.moves)) == (edited, 2)


def test_the_title_screen_offers_to_mend_a_damaged_save(home):
    (home / "games").mkdir(parents=True)
    (home / "games" / "game.txt").write_text(FIRST_DIVE.replace("P2 dive A", "P2 di"))
    laptop = Laptop(TitleScreen).press("c enter")
    assert "Line 19: Unknown move 'di'" in laptop.text
    assert len(laptop.press("y").moves) == 5


@pytest.mark.parametrize(
    "content", ["", "{", "[1]", "\0\0", '{"suspense": 3, "recent": [7], "lessons": "x"}', "[" * 9999]
)
def test_damaged_settings_fall_back_to_the_defaults(home, content):
    home.mkdir()
    (home / "settings.json").write_text(content)
    assert Settings.load() == Settings()


def test_files_of_format_1_open_whole(home):
    """These samples never change: they stand for what players have on their disks."""
    samples = Path(__file__).with_name("format-1")
    home.mkdir()
    shutil.copy(samples / "settings.json", home)
    assert Settings.load() == Settings(suspense=False, lessons=["first-dive"], recent=["game.txt"])
    assert run("components", "--check", samples / "set.toml").status == 0
    for path in samples.glob("*.txt"):
        game = Game.load(path)
        assert game.record() == path.read_text(encoding="utf-8")
        assert game.view() == json.loads(path.with_suffix(".json").read_text())
