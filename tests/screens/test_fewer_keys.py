"""The keys that a table with few curtains is spared: proposed spots, a lone defense, and the payout."""

import pytest
from laptop import Laptop, sit_down
from moments import draws

from deepblue.core.rules import HeaderField
from deepblue.records.seats import seats_for
from deepblue.shell.options import Options
from deepblue.shell.start import NewGame

SKIP = "@option skip-curtains on"
STOPPED = "boats: P1 D D; P1 dive D", draws("silver")


def pearl_bay(**options):
    """Di starts. A has gold, red and either spots, B has silver, gold and blue, and L is face down."""
    fields, seats = (HeaderField("components", ("pearl-bay",)),), seats_for(("Ada", "Ben", "Cy", "Di"))
    return Laptop("play", NewGame("deep-blue", seats, fields, Options(**options), 8).begin())


def spots(laptop):
    return [move.split()[2] for move in laptop.moves if " anchor " in move]


def test_a_sail_takes_the_spots_that_it_shows_and_one_undo_takes_all_back():
    laptop = pearl_bay(skip_curtains=True).press("s a tab a")
    assert "A: either ✗○ A: gold ●5" in laptop.text
    assert all(button in laptop.lines[-1] for button in ("Tab Other boat", "Space Other spot"))
    assert spots(laptop.press("enter")) == ["either", "gold"]
    assert laptop.press("z").moves == []


def test_space_or_a_click_changes_a_proposed_spot():
    laptop = pearl_bay(skip_curtains=True).press("s a tab b space space space").click("A: either")
    assert spots(laptop.press("enter")) == ["gold", "center"]


def test_no_spot_is_proposed_until_every_tile_is_face_up():
    laptop = pearl_bay(skip_curtains=True).press("r enter r enter r enter s l tab b")
    assert "anchor" not in laptop.text
    assert "Your other boat takes B: silver" in laptop.press("enter").text
    assert spots(laptop.press("space r")) == ["red", "gold"]


@pytest.mark.parametrize(("options", "lift"), [({}, "4"), ({"skip_curtains": True, "coach": True}, "")])
def test_the_book_and_the_coach_ask_for_each_spot(options, lift):
    assert "You will anchor" not in pearl_bay(**options).press(f"{lift} s a").text


@pytest.mark.parametrize(
    ("start", "is_used"),
    [
        (SKIP, True),
        (f"{SKIP}; hand: P1 harpooner", False),
        ("", False),
    ],
)
def test_a_spot_defends_unasked_only_if_nothing_else_could(tmp_path, start, is_used):
    dive = "boats: P1 B/black B; boats: P2 B B; P1 dive B", draws("black black")
    laptop = sit_down(tmp_path, start, *dive, market="medic banker navigator engineer")
    assert ("P1 defend spot black" in laptop.moves) == is_used
    assert ("USE SPOT" in laptop.text) != is_used


def test_a_hurried_key_does_not_draw_past_a_spot_that_defended():
    laptop = pearl_bay(skip_curtains=True).press(
        "s a enter r enter r enter r enter d enter space space space space"
    )
    laptop.tick(0).app.settings = laptop.app.settings._replace(motion="normal")
    assert "DEFENDS" in laptop.press("space space").text
    moves = laptop.moves
    assert "P4 defend spot either" in moves
    assert laptop.press("space").moves == moves
    assert laptop.press("space").moves != moves


def test_a_payout_goes_on_by_itself_and_the_next_turn_tells_it(tmp_path):
    laptop = sit_down(tmp_path, SKIP, *STOPPED).press("s")
    assert "Ben's turn starts in a moment" in laptop.text
    assert "The dive at D ended: Ada got" in laptop.wait().text


def test_a_payout_waits_when_asked_by_the_book_and_while_gems_fall(tmp_path):
    assert sit_down(tmp_path, SKIP, *STOPPED).press("s w").app.page.timer is None
    assert sit_down(tmp_path, *STOPPED).press("s").app.page.timer is None
    assert sit_down(tmp_path, SKIP, *STOPPED, motion="normal").press("s").app.page.timer is None
