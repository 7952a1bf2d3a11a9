"""Undo takes back a slip, and never gives a peek or a re-roll."""

import pytest
from laptop import sit_down
from moments import draws

TOGETHER = "boats: P1 A/gold D; boats: P2 A/blue D"


def test_a_sail_and_its_anchor_go_back_one_at_a_time_and_the_record_stays_true(tmp_path):
    laptop = sit_down(tmp_path, "# Careful now.").press("1 s a enter g z")
    assert laptop.moves == ["P1 sail 1>A with skipper"]
    assert "Ada, press 1." in laptop.press("~").text
    assert laptop.press("z").moves == []
    assert "# Careful now." in laptop.saved


@pytest.mark.parametrize(
    ("position", "keys", "reason"),
    [
        ("", "1", "There is nothing to undo."),
        ("", "1 h a enter", "luck has been turned up"),
        ("hand: P1 navigator", "1 s g enter", "luck has been turned up"),
        ("", "1 r enter 2", "another player has looked at their hand"),
        (f"{TOGETHER}; P1 dive A", "space", "luck has been turned up"),
        ("@option open-hands on", "r enter r enter z", "another player has moved"),
        (
            f"{TOGETHER}; hand: P1 purser; hand: P2 purser; P1 dive A; {draws('black black')}",
            "u h 2 escape",
            "looked at their hand",
        ),
    ],
)
def test_undo_stops_at_luck_and_at_other_players(tmp_path, position, keys, reason):
    laptop = sit_down(tmp_path, position).press(keys)
    moves = laptop.moves
    assert reason in laptop.press("z").text
    assert laptop.moves == moves


def test_a_mistaken_stop_is_undone_while_the_next_gem_is_still_falling(tmp_path):
    laptop = sit_down(tmp_path, TOGETHER, "P1 dive A", draws("gold"), motion="normal").press("s").tick(1)
    assert "would have been" not in laptop.text + laptop.press("z").text
    assert laptop.moves[-1] == "P1 draw -> gold"
    assert laptop.game.view()["players"][0]["vp"] == 0


def test_a_mistaken_stay_is_undone(tmp_path):
    laptop = sit_down(tmp_path, "boats: P1 A D; P1 dive A").press("n z")
    assert laptop.press("r").moves == ["P1 dive A", "P2 rush 1"]


def test_moves_that_made_themselves_go_back_with_their_cause(tmp_path):
    laptop = sit_down(tmp_path, "boats: P1 A/blue D; boats: P2 A D; P1 dive A", draws("blue blue")).press("u")
    assert laptop.moves[-3:] == ["P1 surface", "P2 surface", "P1 stop"]
    assert laptop.press("z").moves[-1] == "P1 draw -> blue"


def test_undoing_a_card_that_played_itself_holds_it(tmp_path):
    hands = "hand: P1 reporter; hand: P2 purser"
    laptop = sit_down(tmp_path, TOGETHER, hands, "P1 dive A", draws("gold red gold gold")).press("space z")
    assert laptop.moves[-1].startswith("P1 draw")
    assert "@hold P1 reporter" in laptop.saved
    assert "luck has been turned up" in laptop.press("z").text


def test_there_is_no_undo_once_the_final_scores_have_been_shown(tmp_path):
    last_city = (
        "face-up: G temple; cleared: H I J; cities: 3; boats: P1 G harbor; P1 dive G; P1 draw -> gold red"
    )
    laptop = sit_down(tmp_path, last_city, motion="normal").press("s z")
    assert "result" not in laptop.saved
    assert "final scores have been shown" in laptop.press("s enter space z").text
