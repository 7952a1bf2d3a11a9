"""What the captains say, and when."""

import re

import pytest
from laptop import sit_down
from moments import draws, record, run

from deepblue.core.games import captains
from deepblue.screens.table_talk import SPOKEN_AT
from deepblue.shell.settings import Settings

BRUNO = "bot: P2 bruno"
LINES = captains()["bruno"].lines
# Ada's dive takes her past Ben, who is far away.
PASSING = ("boats: P1 A D; boats: P2 D D; hand: P1 purser; chest: P2 1; P1 dive A", draws("red"))
LAST_CITY = "face-up: G temple; cleared: H I J; cities: 3; boats: P1 G harbor; chest: P2 90; P1 dive G"


def says(text, kind):
    return any(line in text for line in LINES[kind])


def test_each_line_is_short_plain_and_can_be_reached():
    kinds = [texts for captain in captains().values() for texts in captain.lines.values()]
    lines = [text for texts in kinds for text in texts]
    assert len(set(lines)) == len(lines)
    assert all(len(text) <= 52 and text.isascii() for text in lines)
    assert max(map(len, kinds)) <= len(SPOKEN_AT)


def test_no_line_is_said_twice_however_often_a_game_is_resumed(tmp_path):
    path = tmp_path / "game.txt"
    bots = ("--bot", "bruno", "--bot", "bruno")
    said = run("play", "Ada", *bots, "--seed", 2, "--components", "pearl-bay", "--save", path).out
    for _ in range(3):
        said += run("resume", path, typed="rest\nstay\n\n" * 2).out
    said += run("resume", path, "--bot", "P1=casual").out
    lines = re.findall(r'(?m): "(.*)"$', said)
    assert "Final scores" in said
    assert len(set(lines)) == len(lines) > 5


@pytest.mark.parametrize("are_open", [False, True])
def test_being_passed_is_mentioned_only_when_scores_are_on_show(tmp_path, are_open):
    path = tmp_path / "game.txt"
    path.write_text(record(BRUNO, "@option open-scores on" * are_open, *PASSING))
    assert says(run("resume", path, typed="stop\n").out, "passed") == are_open


def test_a_line_shows_for_a_while_and_delays_no_bot(tmp_path):
    laptop = sit_down(tmp_path, BRUNO, "bot: P3 casual", players=3).press("r enter")
    pause = laptop.app.page.timer[0]
    words = laptop.wait().text
    assert "Bruno" in words
    assert laptop.app.page.timer[0] <= pause
    assert says(laptop.press("space").text, "greeting")
    assert not says(laptop.tick(6).text, "greeting")


def test_talk_can_be_turned_off_on_the_screen_and_in_lines(tmp_path):
    laptop = sit_down(tmp_path, BRUNO).press("escape k b r enter").wait()
    assert "Bruno" not in laptop.text
    path = tmp_path / "lines.txt"
    path.write_text(record(BRUNO))
    assert not says(run("resume", path, typed="rest\ntalk on\n").out, "greeting")
    assert Settings.load().table_talk


def test_the_last_word_waits_for_the_chests_to_open(tmp_path):
    laptop = sit_down(tmp_path, BRUNO, LAST_CITY, "P1 draw -> red silver", motion="normal").press("s")
    for _ in range(60):
        assert says(laptop.text, "won") == ("Rematch" in laptop.text)
        if "Rematch" in laptop.text:
            return
        if not laptop.tick(1).app.page.is_animated and "Rematch" not in laptop.text:
            laptop.press("enter")
    pytest.fail("The game never came to its final scores.")
