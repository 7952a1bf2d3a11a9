"""Which saved games the hall of fame counts, the title offers, and setup starts from."""

import os
from pathlib import Path

import pytest
from laptop import Laptop
from moments import FIRST_DIVE, record, run

from deepblue import Game
from deepblue.analysis.analysis import analysis_of
from deepblue.app.hall_of_fame import saved_results
from deepblue.app.title import TitleScreen
from deepblue.core.files import built_in_set
from deepblue.records.text import read_file
from deepblue.review.replay import Replay
from deepblue.review.viewer import ViewerScreen
from deepblue.shell.start import NewGame, game_to_continue, resume

FINISHED = (Path(__file__).parents[2] / "data" / "games" / "all-hands.txt").read_text()


@pytest.fixture
def path(home):
    (home / "games").mkdir(parents=True)
    (path := home / "games" / "g.txt").write_text(FINISHED)
    os.utime(path, (1, 1))
    return path


def games_counted():
    return sum(map(bool, saved_results()))


def at_the_end(path):
    history = read_file(path).whole()
    return Replay(history, path, at=len(history.steps))


@pytest.mark.parametrize("way", ["take_over", "write_test", "try_again"])
def test_what_the_viewer_makes_is_no_game_of_its_own(path, way):
    group = NewGame("deep-blue").as_last_time().seats
    replay = at_the_end(path)
    if way == "try_again":
        analysis_of(replay).play_on().play(replay.step.move)
    else:
        getattr(replay, way)()
    assert len(list(path.parent.glob("*.txt"))) == 2
    assert (games_counted(), NewGame("deep-blue").as_last_time().seats) == (1, group)
    path.unlink()
    assert games_counted() == 0


def test_a_copy_and_a_starting_position_do_not_count(path):
    path.with_name("copy.txt").write_text(f"Look:\n{FINISHED}")
    position = "face-up: G temple; cleared: H I J; cities: 3; boats: P1 G G"
    path.with_name("p.txt").write_text(text := record(position, "P1 dive G; P1 draw; P1 stop"))
    assert Game.from_record(text).view()["over"]
    assert games_counted() == games_counted() == 1  # the second time, from the cache


def test_an_older_games_stand_in_earns_nothing_and_is_not_seated_again_as_a_person(path):
    path.write_text(FINISHED.replace("\nfirst:", "\nbot: P2 casual\nfirst:"))
    assert [[each.name for each in game] for game in saved_results()] == [["Ada", "Cy", "Di", "Ed"]]
    assert [seat.name for seat in NewGame("deep-blue").as_last_time().seats[:2]] == ["Ada", "Eel (bot)"]


def test_the_latest_unfinished_game_is_offered_behind_any_number_of_finished_ones(path, tmp_path):
    (unfinished := tmp_path / "elsewhere.txt").write_text(FIRST_DIVE)
    resume(unfinished).close()
    os.utime(unfinished, (0, 0))
    at_the_start = Replay(read_file(path).whole(), path)
    at_the_start.write_test()
    for number in range(31):
        (newer := path.with_stem(str(number))).write_text(FINISHED)
        resume(newer).close()
    assert game_to_continue().path == unfinished


def test_setup_remembers_a_custom_set_and_can_leave_it(tmp_path):
    text = built_in_set("coral-sea").replace("all-hands", "my-log")
    (mine := tmp_path / "mine.toml").write_text(text)
    run("play", "Ada", "Ben", "--components", mine, "--scenario", "my-log")
    assert "custom set" in (laptop := Laptop(TitleScreen).press("n")).text
    assert all(line in laptop.press("enter").saved for line in ("| id = ", "scenario: my-log"))
    laptop = Laptop(TitleScreen).press("n").click("Pearl Bay")
    assert "custom set" not in laptop.text
    assert "components: pearl-bay\nseed:" in laptop.click("Start").saved


def test_setup_remembers_a_random_scenario_until_another_is_chosen():
    def remembered():
        return NewGame("deep-blue").as_last_time().edition.chosen["scenario"]

    run("play", "Ada", "Ben", "--scenario", "random")
    assert "random" not in Laptop(TitleScreen).press("n enter").saved
    assert remembered() == "random"
    run("play", "Ada", "Ben", "--scenario", "all-hands")
    assert remembered() == "all-hands"


def test_a_replay_in_ascii_shows_the_numbers_that_play_does(path):
    path.write_text(record("boats: P1 D harbor; P1 dive D; P1 draw -> gold; P1 draw -> gold"))
    for laptop in (Laptop(ViewerScreen, at_the_end(path)), Laptop("play", resume(path))):
        laptop.app.caps.only_ascii = True
        laptop.app.redraw()
        x, y = laptop.find("VP at risk")
        assert "4" in laptop.lines[y - 1][x : x + 10]  # two gold at 2 VP
