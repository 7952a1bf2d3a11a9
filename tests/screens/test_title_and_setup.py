from pathlib import Path

import pytest
from laptop import Laptop
from moments import FIRST_DIVE, run

from deepblue.table.start import resume
from deepblue.tui.play import PlayScreen
from deepblue.tui.title import TitleScreen

FINISHED = Path(__file__).parents[2] / "data" / "games" / "all-hands.txt"


def test_enter_accepts_the_defaults():
    laptop = Laptop(TitleScreen).press("n enter")
    assert "rules: standard\nscenario: troubled-waters\ncomponents: pearl-bay\n" in laptop.saved
    assert "player: Player 1\nplayer: Player 2\nfirst" in laptop.saved


def test_setup_takes_names_colors_rules_and_a_scenario():
    laptop = Laptop(TitleScreen).press("n").type("Ada").press("right enter").type("Ben B").press("enter")
    laptop.type("Cy").press("down down down right down right down down right enter")
    assert "rules: boxed\nscenario: best-of-the-best\n" in laptop.saved
    assert "player: Ada\nplayer: Ben B\nplayer: Cy\ncolor: P1 green\ncolor: P2 orange\n" in laptop.saved
    assert "@option open-hands on" in laptop.saved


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
    laptop = Laptop(PlayScreen, resume(path))
    assert all(
        words in laptop.text for words in ("Di wins with 69 VP!", "gems 53 VP", "Seed 700", "The race")
    )
    assert "scenario: all-hands" in laptop.press("r").saved
    assert laptop.moves == []
    assert path.read_text() == FINISHED.read_text()
