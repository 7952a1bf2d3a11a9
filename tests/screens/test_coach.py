"""The coach: its tips, and its question before a blunder."""

import threading
from dataclasses import replace
from random import Random

import pytest
from laptop import Laptop, sit_down
from moments import draws, record, run

from deepblue.learning.deep_blue import coach
from deepblue.table.table import Table
from deepblue.tui.title import TitleScreen

COACH = "@option coach on"
LAST_CITY = "face-up: G temple; cleared: K M O; cities: 3; boats: P1 G harbor; chest: P2 20"
# Stopping loses for certain.
LOSING_STOP = f"{LAST_CITY}; chest: P1 8; P1 dive G; P1 draw -> gold silver"


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    monkeypatch.setattr(coach, "PATIENCE", 60)


def test_the_title_starts_the_first_game_with_a_tip():
    laptop = Laptop(TitleScreen).click("A first game, with a coach")
    assert "Coach Your crew cards pay" in laptop.text
    assert "components: pearl-bay" in laptop.saved


def test_a_whole_game_brings_each_tip_once():
    table = Table(replace(coach.FIRST_GAME, seed=3).history())
    its_coach, casual, tips = coach.DeepBlueCoach(table), table.rules.bots.bot("casual"), []
    while (seat := table.history.to_move) is not None:
        if tip := its_coach.tip():
            tips.append(tip.key)
        view = table.rules.view(table.history.state, [seat])
        table.play(casual(view, seat, table.history.legal([seat]), Random(0)))
    assert len(tips) == len(set(tips))
    assert {"hand", "spots", "dive", "market", "bag", "warning", "city", "last-city"} <= set(tips)


def test_a_tip_hides_nothing_that_it_points_at_and_is_not_repeated(tmp_path):
    laptop = sit_down(tmp_path, COACH, "bot: P2 casual; P1 rest; P2 rest")
    assert "Your crew cards pay" in laptop.text
    assert "Skipper" in laptop.text
    assert "Your crew cards pay" not in laptop.press("backspace").text
    resumed = sit_down(tmp_path, COACH, "bot: P2 casual; @tip hand; P1 rest; P2 rest")
    assert "Hire crew from the market" in resumed.text


def test_a_blunder_is_questioned_once_with_the_better_move(tmp_path):
    laptop = sit_down(tmp_path, COACH, "bot: P2 casual", LOSING_STOP).press("s")
    assert "your chance of winning is about 0%" in laptop.text
    assert "Better: draw. Stopping ends the game" in laptop.text
    assert laptop.press("enter").moves[-1] != "P1 stop"
    assert laptop.press("s").moves[-1] == "P1 stop"


@pytest.mark.parametrize(("option", "key", "move"), [(COACH, "space", "P1 draw"), ("", "s", "P1 stop")])
def test_a_good_move_or_a_table_with_no_coach_gets_no_question(tmp_path, option, key, move):
    laptop = sit_down(tmp_path, option, "bot: P2 casual", LOSING_STOP)
    made = len(laptop.moves)
    assert laptop.press(key).moves[made].startswith(move)


def test_a_public_question_keeps_the_chests_secret(tmp_path):
    text = sit_down(tmp_path, COACH, LOSING_STOP).press("s").text
    assert "Better: draw." in text
    assert "behind" not in text
    assert "chance of winning" not in text


@pytest.mark.parametrize(("hands", "is_asked"), [("on", True), ("off", False)])
def test_a_public_question_does_not_give_a_hidden_card_away(tmp_path, hands, is_asked):
    dive = "hand: P1 medic; boats: P1 A/gold D; P1 dive A; P2 stay", draws("gold gold gold red blue blue")
    laptop = sit_down(tmp_path, COACH, f"@option open-hands {hands}", *dive).press("u")
    assert ("are you sure?" in laptop.text) == is_asked


def test_a_slow_judgment_does_not_hold_the_move_up(tmp_path, monkeypatch):
    finished = threading.Event()
    monkeypatch.setattr(coach, "PATIENCE", 0)
    monkeypatch.setattr(coach.bots, "judge", lambda *_: finished.wait() and None)
    assert sit_down(tmp_path, COACH, "bot: P2 casual", LOSING_STOP).press("s").moves[-1] == "P1 stop"
    finished.set()


def test_a_script_hears_the_coach_and_is_never_asked(tmp_path):
    (path := tmp_path / "game.txt").write_text(record(COACH, "bot: P2 casual", LOSING_STOP))
    out = run("resume", path, typed="stop\n").out
    assert "Coach: This is the last dive" in out
    assert "Better: draw." in out
    assert "yes or no" not in out
    assert "P1 stop" in path.read_text()


def test_line_mode_offers_the_first_game_after_its_old_choices():
    out = run(typed="10\n").out
    assert "9) Delete a saved game\n  10) A first game, with a coach" in out
    assert "Coach: Your crew cards pay" in out
