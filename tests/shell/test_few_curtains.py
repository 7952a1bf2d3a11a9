"""The table that skips curtains: known hands, shut chests, undo, and the rush that all answer together."""

from itertools import combinations

import pytest
from laptop import Laptop, sit_down
from moments import draws, run

from deepblue.engine.state import Memory
from deepblue.shell.setup import SetupScreen
from deepblue.shell.start import NewGame

SKIP = "@option skip-curtains on"
BOATS = "boats: P1 A/gold D; boats: P2 B/red harbor; boats: P3 P D; boats: P4 D D"
# Ada spends four cards, and a boxed Rest brings back three.
MARKET = "navigator medic banker harpooner"
PARTIAL_REST = """
P1 hire navigator with deckhand; P2 rest; P1 hire medic with purser; P2 rest
P1 sail 1>D with navigator skipper; P1 anchor gold; P2 rest
"""


def test_a_known_hand_needs_no_curtain_and_its_chest_shows_only_on_request(tmp_path):
    laptop = sit_down(tmp_path, SKIP, "chest: P1 37")
    assert "Purser" in laptop.text
    assert "37" not in laptop.text + laptop.press("tab").text
    assert "Ada's chest holds 37 VP" in laptop.press("escape").click("c Chest").text
    assert "37" not in laptop.press("s").text
    assert "Ben's turn" in laptop.press("x r enter").text
    assert "h Hire" in laptop.text


def test_a_rest_that_leaves_cards_behind_brings_the_curtain_back(tmp_path):
    laptop = sit_down(tmp_path, SKIP, PARTIAL_REST, rules="boxed", market=MARKET)
    assert "Which ones stays secret" in laptop.press("r").text
    assert "Ben's turn" in laptop.press("enter").text
    assert "Ada, press 1." in laptop.press("r enter").text
    assert "chest 0 VP" in laptop.press("1").text
    assert "Too late to undo" in laptop.press("z").text


@pytest.mark.parametrize("maybe", ["ab", "aa", "aab", "abc"])
def test_a_hand_is_known_just_when_only_one_fits(maybe):
    memory = Memory(("z", *maybe), ("z",), tuple(maybe))
    for count in range(len(maybe) + 1):
        assert memory.is_complete(1 + count) == (len(set(combinations(maybe, count))) == 1)


def test_undo_goes_back_through_other_players_moves_until_luck(tmp_path):
    laptop = sit_down(tmp_path, SKIP, BOATS, players=4).press("r enter r enter")
    assert laptop.press("z z").moves == []
    assert laptop.press("d a enter h 2 escape z z").moves == []
    assert "luck has been turned up" in laptop.press("d a enter space z").text


def test_undo_stops_at_a_card_played_from_a_secret_hand(tmp_path):
    dive = "boats: P1 A D; boats: P2 A D; hand: P1 medic; hand: P2 medic; P1 dive A", draws("blue blue")
    laptop = sit_down(tmp_path, SKIP, *dive, market="harpooner banker navigator engineer").press("u c z")
    assert "another player has moved" in laptop.press("z").text
    assert laptop.moves[-1] == "P1 surface"


def test_a_held_card_in_a_known_hand_has_its_button_in_the_dive(tmp_path):
    dive = "@hold P1 swimmer; boats: P1 D D; P1 dive D", draws("silver silver silver")
    assert sit_down(tmp_path, SKIP, *dive).click("SWIMMER").moves[-1] == "P1 score swimmer"


def test_everyone_answers_the_rush_in_any_order_and_the_record_is_clockwise(tmp_path):
    laptop = sit_down(tmp_path, SKIP, BOATS.replace("B/red harbor", "B/red D"), "P1 dive A", players=4)
    assert all(words in laptop.text for words in ("STAYS OUT", "RUSHES from P", "Di out of reach"))
    assert "RUSHES, loses the red spot" in laptop.click("RUSHES from P").press("2").text
    laptop.press("h 1 escape")  # a look at a hand keeps the answers
    assert laptop.press("enter").moves == ["P1 dive A", "P2 rush 1", "P3 stay"]


def test_those_after_a_bot_answer_the_rush_once_it_has(tmp_path):
    laptop = sit_down(tmp_path, SKIP, "bot: P3 casual; boats: P1 A D; P1 dive A", players=4)
    assert laptop.press("enter").moves == ["P1 dive A", "P2 rush 1"]
    assert laptop.wait().press("enter").moves[-1] == "P4 rush 1"


def test_new_games_skip_curtains_on_the_full_screen_unless_setup_last_chose_the_book(tmp_path):
    def set_up():
        return Laptop(SetupScreen, NewGame("deep-blue"))

    run("play", "Ada", "Ben", "--save", path := tmp_path / "lines.txt")
    assert "@option" not in path.read_text()
    assert SKIP in set_up().press("enter").saved
    assert set_up().click("By the book").click("Start").app.page.is_curtain
    assert SKIP not in set_up().press("enter").saved


def test_line_mode_asks_the_same_with_the_option_on():
    typed = "board\nrest\nboard\nrest\nundo\nundo\n"
    book, skipping = (
        run("play", "Ada", "Ben", "--seed", 3, flag, typed=typed).out.splitlines()
        for flag in ("--no-skip-curtains", "--skip-curtains")
    )
    assert [line for line in book if ".txt" not in line] == [line for line in skipping if ".txt" not in line]
