"""What a player is shown before they commit to a dive or a Sail, and which boat sails."""

import pytest
from laptop import sit_down
from moments import draws

BEN_HAS_A_MEDIC = "boats: P1 A/gold harbor; boats: P2 E E; P1 rest; P2 hire medic with deckhand"


def test_rivals_known_cards_show_before_a_dive_or_a_sail(tmp_path):
    laptop = sit_down(tmp_path, BEN_HAS_A_MEDIC, size=(120, 36)).press("1")
    company = "Ben could rush in: blocks ○, 3 VP for 2 silver."
    assert company in laptop.hover("d Dive").text
    assert company in laptop.press("i a").text
    assert "Ben in a dive: Medic blocks ○, Swimmer 3 VP for 2 silver." in laptop.press("2").text
    assert "Ben blocks ○, 3 VP" in laptop.press("escape s f").text


def test_without_the_tables_memory_rivals_cards_do_not_show(tmp_path):
    laptop = sit_down(tmp_path, "@option memory off", BEN_HAS_A_MEDIC).press("1 i a")
    assert "Ben could rush in: cards unseen." in laptop.text


def test_a_defense_is_not_offered_if_every_copy_is_elsewhere(tmp_path):
    dive = "boats: P1 D D; hand: P1 purser; P1 dive D", draws("blue blue")
    assert "Medic" in sit_down(tmp_path, *dive).text
    assert "Medic" not in sit_down(tmp_path, *dive, market="medic medic medic banker").text


@pytest.mark.parametrize(
    ("boats", "place", "move"),
    [
        ("harbor C", "G", "2>G"),  # the nearer
        ("A/gold harbor", "E", "2>E"),  # the one without a spot
        ("A/gold harbor", "L", "1>L"),  # the one that can be paid for
        ("A/gold B/red", "D", "2>D"),  # both hold a spot
    ],
)
def test_a_key_and_a_click_sail_the_nearest_boat_that_gives_up_nothing(tmp_path, boats, place, move):
    by_keys, by_mouse = (sit_down(tmp_path, f"boats: P1 {boats}").press("1") for _ in range(2))
    by_keys.press(f"s p {place.lower()} enter")
    area = by_mouse.app.page.parts[f"place:{place}"][0]
    by_mouse.click(area[:2]).press("enter")
    assert by_keys.moves == by_mouse.moves
    assert by_keys.moves[0].startswith(f"P1 sail {move} ")


def test_tab_chooses_the_boat(tmp_path):
    laptop = sit_down(tmp_path, "boats: P1 A/gold harbor").press("1 s tab tab e enter")
    assert laptop.moves[0].startswith("P1 sail 1>E ")


def test_the_rush_counts_a_defending_spot_at_the_site(tmp_path):
    laptop = sit_down(tmp_path, "boats: P1 A/blue A; P1 dive A")
    assert "Ada at A blocks ○" in laptop.text
