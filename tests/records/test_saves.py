"""A game is never lost."""

import errno
import json
import os
import shutil
import time
from pathlib import Path

import pytest
from kills import kill_a_game
from laptop import Laptop, sit_down
from moments import FIRST_DIVE, run

from deepblue import Game
from deepblue.app.title import TitleScreen
from deepblue.shell.progress import Progress
from deepblue.shell.settings import Settings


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
    assert "NOT SAVED" not in laptop.press("1 r enter").text
    assert len(laptop.moves) == 3
    assert not list(tmp_path.glob("*.tmp"))


def test_play_goes_on_when_there_is_nowhere_to_save(home):
    home.write_text("a file where the folder should be")
    status, out, error = run("play", "Ada", "Ben", "--seed", 1, typed="rest\n")
    assert status == 0
    assert "NOT SAVED" in error
    assert "deepblue record 1" in out


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot delete a folder that holds a lock")
def test_going_to_the_title_moves_an_unsaved_game_to_the_default_folder(tmp_path):
    (folder := tmp_path / "stick").mkdir()
    laptop = sit_down(folder)
    shutil.rmtree(folder)
    folder.touch()
    assert "among the saved games" in laptop.press("1 r enter escape t").text
    assert laptop.press("c enter").moves == ["P1 rest"]


@pytest.mark.parametrize("method", ["open", "replace"])
def test_a_file_that_is_held_for_a_moment_is_waited_for(tmp_path, monkeypatch, method):
    real, calls = getattr(Path, method), []

    def every_other_time(path, *arguments, **options):
        if tmp_path in path.parents:
            calls.append(path)
            if len(calls) % 2:
                raise PermissionError(errno.EACCES, "held")
        return real(path, *arguments, **options)

    (path := tmp_path / "game.txt").write_text(FIRST_DIVE)
    with monkeypatch.context() as scanner:
        scanner.setattr(Path, method, every_other_time)
        assert run("resume", path, typed="rest\n").err == ""
        assert run("simulate", "--games", 1, "--records", tmp_path / "records").status == 0
    assert path.read_text() == FIRST_DIVE + "P1 rest\n"


def test_a_game_is_saved_where_every_lock_is_refused(home, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "no locks")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    run("play", "Ada", "Ben", typed="rest\n")
    assert run("resume", typed="rest\n").status == 0
    (path,) = (home / "games").iterdir()
    assert Game.load(path).view()["moves"] == 2


def test_a_loop_of_links_is_no_crash(tmp_path, links):
    (loop := tmp_path / "loop").symlink_to(loop)
    assert run("play", "Ada", "Ben", "--save", loop).err.endswith("this link leads back to itself.\n")
    assert "default folder" in run("play", "Ada", "Ben", "--save", loop / "x.txt").out


def test_the_largest_set_reopens_from_a_save(tmp_path):
    (path := tmp_path / "set.toml").write_text(run("components").out.ljust(64_000, "#"))
    assert run("play", "Ada", "Ben", "--components", path).status == 0
    assert run("resume").status == 0


def test_resume_names_a_ruined_save_that_it_passes_over(tmp_path):
    run("play", "Ada", "Ben")
    run("play", "Cy", "Di", "--save", path := tmp_path / "late.txt")
    path.write_bytes(b"\0" * 99)
    _, out, error = run("resume")
    assert "Ada is P1" in out
    assert f"{path}:1: The file holds nothing but zero bytes" in error
    assert "late.txt damaged" in Laptop(TitleScreen).press("c").text


@pytest.mark.parametrize("postdated", ["Ada", "Cy"])
def test_a_date_in_the_future_does_not_change_which_game_is_latest(tmp_path, postdated):
    for name in ("Ada", "Cy"):
        run("play", name, "Ben", "--save", tmp_path / name)
    os.utime(tmp_path / postdated, (time.time() + 9999,) * 2)
    assert "Cy is P1" in run("resume").out


def test_the_list_reaches_every_game_and_deletes_one_after_asking(home):
    (games := home / "games").mkdir(parents=True)
    for number in range(201):
        (games / f"{number}.txt").write_text(FIRST_DIVE)
    os.utime(oldest := games / "0.txt", (1, 1))
    laptop = Laptop(TitleScreen).press("c")
    assert "The latest 200" in laptop.text
    laptop.press("o d enter")
    assert oldest.exists()
    assert "Deleted 0.txt" in laptop.press("d y").text
    assert len(list(games.iterdir())) == 200


def test_a_game_that_is_being_played_is_not_deleted(tmp_path):
    playing = sit_down(tmp_path)
    assert "Another Deep Blue" in Laptop(TitleScreen).press("c d y").text
    assert playing.saved


def test_a_second_program_is_refused_until_the_first_lets_go(tmp_path):
    laptop = sit_down(tmp_path)
    path = laptop.app.table.save.path
    assert run("resume", path) == (1, "", f"{path}: Another Deep Blue is playing this game.\n")
    laptop.press("q")
    assert run("resume", path).status == 0


def test_after_an_outside_edit_further_moves_go_to_a_new_file(tmp_path):
    laptop = sit_down(tmp_path).press("1 r enter")
    path = laptop.app.table.save.path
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


def test_files_of_the_second_release_open_whole(home):
    samples = (Path(__file__).parents[1] / "format-1") / "second-release"
    home.mkdir()
    shutil.copy(samples / "settings.json", home)
    assert Settings.load() == Settings(motion="fast", mouse=False, recent=["game.txt"])
    assert Progress().done == {"lessons": {"first-dive"}, "puzzles": {"dead-level"}}
    assert run("check", samples / "test.txt").status == 0
    for path in samples.glob("*.txt"):
        game = Game.load(path)
        assert game.record() == path.read_text(encoding="utf-8")
        assert game.view() == json.loads(path.with_suffix(".json").read_text())


def test_files_of_format_1_open_whole(home):
    """These samples never change: they stand for what players have on their disks."""
    samples = Path(__file__).parents[1] / "format-1"
    home.mkdir()
    shutil.copy(samples / "settings.json", home)
    assert Settings.load() == Settings(motion="none", recent=["game.txt"])
    assert Progress().done["lessons"] == {"first-dive"}
    assert run("components", "--check", samples / "set.toml").status == 0
    for path in samples.glob("*.txt"):
        game = Game.load(path)
        assert game.record().replace("rules: gentle\n", "") == path.read_text(encoding="utf-8")
        assert game.view() == json.loads(path.with_suffix(".json").read_text())


def test_the_third_releases_seat_lines_and_position_lines_open():
    samples = Path(__file__).parents[1] / "format-1" / "third-release"
    evening, position = samples / "evening.txt", samples / "position.txt"
    assert [player["name"] for player in Game.load(evening).view()["players"]][2:] == ["Ray (bot)", "Di"]
    assert Game.load(position).view() | {"moves": 190} == Game.load(evening, at=190).view()
