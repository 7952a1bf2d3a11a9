from pathlib import Path

import pytest
from laptop import Laptop
from moments import FIRST_DIVE, run

from deepblue.app.title import TitleScreen
from deepblue.shell.start import resume

FINISHED = Path(__file__).parents[2] / "data" / "games" / "all-hands.txt"


def test_enter_accepts_the_defaults():
    laptop = Laptop(TitleScreen).press("n enter")
    assert "rules: standard\nscenario: troubled-waters\ncomponents: pearl-bay\n" in laptop.saved
    assert "player: Player 1\nplayer: Player 2\nfirst" in laptop.saved


def test_setup_takes_names_colors_rules_and_a_scenario():
    laptop = Laptop(TitleScreen).press("n").type("Ada").press("right enter").type("Ben B").press("enter")
    laptop.type("Cy").press("down down down right down down right right down right enter")
    assert "rules: boxed\nscenario: best-of-the-best\n" in laptop.saved
    assert "player: Ada\nplayer: Ben B\nplayer: Cy\ncolor: P1 green\ncolor: P2 orange\n" in laptop.saved
    assert "@option open-hands on" in laptop.saved


def test_rare_options_are_folded_away_but_named_when_they_are_on():
    laptop = Laptop(TitleScreen).press("n")
    assert not any(label in laptop.text for label in ("Rule set", "Table memory", "Hints"))
    laptop.click("More options").click("Boxed").click("Hints").press("right enter")
    assert "More options ► Boxed, Hints" in Laptop(TitleScreen).press("n").text


@pytest.mark.parametrize("by_mouse", [False, True])
def test_two_people_are_told_that_four_is_best_and_one_key_adds_two_bots(by_mouse):
    laptop = Laptop(TitleScreen).press("n").type("Ada").press("enter").type("B+").press("enter")
    assert "best with four" in laptop.text
    laptop.click("add two bots") if by_mouse else laptop.press("+")
    assert "best with four" not in laptop.text
    seats = laptop.press("enter").app.table.history.header.seats
    assert [seat.bot or seat.name for seat in seats] == ["Ada", "B+", "casual", "casual"]
    assert "best with four" not in Laptop(TitleScreen).press("d").text


@pytest.mark.parametrize(
    ("menu", "row", "key", "heading"),
    [("Ways to learn", "Puzzles", "u", "PUZZLES"), ("Saved games", "Hall of fame", "h", "HALL OF FAME")],
)
def test_a_row_of_a_submenu_opens_by_mouse_or_by_its_key_from_the_title(menu, row, key, heading):
    laptop = Laptop(TitleScreen)
    assert row not in laptop.text
    assert heading in laptop.click(menu).click(row).text
    assert heading in laptop.press(f"escape {key}").text


@pytest.mark.parametrize(
    ("name", "reason"), [("ada", "Two players are called"), (" ", "empty"), ("x" * 25, "too long")]
)
def test_setup_refuses_a_bad_name(name, reason):
    assert reason in Laptop(TitleScreen).press("n").type("Ada").press("enter").type(name).press("enter").text


def test_the_title_screen_continues_a_saved_game_mid_dive(home):
    (home / "games").mkdir(parents=True)
    (home / "games" / "dive.txt").write_text(FIRST_DIVE.partition("P1 score")[0])
    laptop = Laptop(TitleScreen).press("c")
    assert "Ada, Ben 10 moves" in laptop.text
    assert "DIVE" in laptop.press("enter").text


def test_a_new_game_never_overwrites_a_file(tmp_path, home):
    (taken := tmp_path / "mine.txt").write_text("keep me")
    status, _, error = run("play", "Ada", "Ben", "--save", taken)
    assert (status, taken.read_text()) == (1, "keep me")
    assert "exists already" in error
    paths = {Laptop(TitleScreen).press("n enter").app.table.save.path for _ in range(2)}
    assert len(paths) == 2


def test_the_final_scores_show_the_winner_the_sources_and_a_rematch(tmp_path):
    (path := tmp_path / "done.txt").write_text(FINISHED.read_text())
    laptop = Laptop("play", resume(path))
    assert all(
        words in laptop.text for words in ("Di wins with 69 VP!", "gems 53 VP", "Worst bust", "The race")
    )
    assert "scenario: all-hands" in laptop.press("r").saved
    assert laptop.moves == []
    assert path.read_text() == FINISHED.read_text()
