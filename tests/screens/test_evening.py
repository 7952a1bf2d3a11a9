"""Several games in a row: styles of table, options in mid-game, the chests, a series and the hall of fame."""

from pathlib import Path

import pytest
from laptop import Laptop, sit_down
from moments import FIRST_DIVE, run

from deepblue.app import hall_of_fame
from deepblue.app.title import TitleScreen
from deepblue.shell.setup import SetupScreen
from deepblue.shell.start import NewGame, resume

FINISHED = (Path(__file__).parents[2] / "data" / "games" / "all-hands.txt").read_text()


def saved(home, text, name="game"):
    (home / "games").mkdir(parents=True, exist_ok=True)
    (path := home / "games" / f"{name}.txt").write_text(text)
    return path


def set_up():
    return Laptop(TitleScreen).press("n")


def test_the_quick_style_opens_hands_and_scores_by_key_or_click():
    quick = "@option open-hands on\n@option open-scores on"
    assert quick in set_up().press("up left enter").saved
    assert "@option" not in set_up().click("By the book").click("Start").saved
    assert quick in set_up().click("Quick").click("Start").saved


def test_the_mouse_seats_a_bot_and_changes_a_color():
    laptop = set_up().click("orange")
    bot = laptop.find("add a bot")
    assert "color: P1 green\ncolor: P2 orange\n" in laptop.click(bot).click("Start").saved
    assert "bot: P3 casual" in laptop.saved


@pytest.mark.parametrize(
    ("keys", "names"),
    [
        ("enter", ["Ada", "Ben", "Cy"]),
        ("J o enter M o enter enter", ["Jo", "Mo"]),
        ("down M o enter enter", ["Ada", "Mo", "Cy"]),
        ("backspace enter", ["Ben", "Cy"]),
    ],
)
def test_setup_remembers_the_last_group_until_it_is_typed_over(keys, names):
    run("play", "Ada", "Ben", "Cy", "--open-scores", "--rules", "boxed")
    laptop = set_up().press(keys)
    assert list(laptop.app.table.history.header.names) == names
    assert "@option open-scores on" in laptop.saved
    assert "rules: boxed" in laptop.saved


def test_a_seeded_setup_remembers_nothing():
    run("play", "Ada", "Ben", "Cy", "--open-scores")
    record = Laptop(SetupScreen, NewGame("deep-blue", seed=1)).press("enter").saved
    assert "Ada" not in record
    assert "open-scores" not in record


def test_an_option_changes_behind_no_hand_and_is_told_and_recorded(tmp_path):
    laptop = sit_down(tmp_path).press("1 escape")
    assert "Hint" not in laptop.text
    assert "The table turned hints on." in laptop.press("o 5").text
    assert laptop.app.table.viewers == ()
    assert laptop.saved.endswith("@option hints on\n")
    assert "The table turned hints on." in laptop.press("escape l").text
    assert "Hint" not in laptop.press("escape escape").text  # the curtain is down
    assert "Hint" in laptop.press("escape 1 escape").text


def test_the_chests_open_from_last_place_and_a_key_only_skips(home):
    laptop = Laptop("play", resume(saved(home, FINISHED)), motion="normal")
    assert "In fifth place, Ben has 38 VP" in laptop.tick(2.1).text
    assert "Ada has" not in laptop.text
    assert "wins" not in laptop.tick(7).text
    assert "Di wins with 69 VP!" in laptop.press("r").text


def test_a_rematch_carries_the_series_on(home):
    path = saved(home, FINISHED.replace("result:", "@series P1 P2+P4\nresult:"))
    assert "Wins after 3 games: Di 2, Ada 1, Ben 1, Cy 0 and Ed 0." in run("resume", path).out
    laptop = Laptop("play", resume(path))
    assert "Wins in 3 games" in laptop.text
    assert "@series P1 P2+P4 P4\n" in laptop.press("r").saved


def test_the_title_offers_the_unfinished_game_first(home):
    saved(home, FIRST_DIVE)
    saved(home, FINISHED, "done")
    assert "0) Go on with Ada and Ben" in (out := run(typed="0\n").out)
    assert "1) New game" in out
    assert "Ada is P1" in out
    assert Laptop(TitleScreen).press("enter").app.table.save.path.name == "game.txt"


@pytest.mark.parametrize("cache", ["", "[1]", '{"a": [[1]]}'])
def test_the_hall_of_fame_adds_up_finished_games_and_reads_each_once(home, monkeypatch, cache):
    for name, text in enumerate([FINISHED, FINISHED.replace("player: Di", "player: DI"), FIRST_DIVE, "junk"]):
        saved(home, text, name)
    (home / "hall-of-fame.cache").write_text(cache)
    assert "di: 2 wins in 2 games, best score 69 vp, best dive 39 vp." in run(typed="12\n").out.lower()
    monkeypatch.setattr(hall_of_fame, "read_file", None)
    assert "di 2 ► 2 ► 69 ► 39" in Laptop(TitleScreen).press("h").counted().text.lower()
