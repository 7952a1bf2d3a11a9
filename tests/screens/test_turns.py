"""A turn on screen: the curtain, hiring, sailing and resting."""

import pytest
from laptop import sit_down

RICH = "hand: P1 banker deckhand jeweler purser skipper medic"


def test_only_the_named_seats_number_lifts_the_curtain(tmp_path):
    laptop = sit_down(tmp_path).press("enter space 2 down left enter escape")
    assert "Ada, press 1." in laptop.text
    assert "Purser" not in laptop.text
    assert "Purser" in laptop.press("1").text


def test_the_curtain_falls_after_a_move_and_tells_what_the_next_player_missed(tmp_path):
    laptop = sit_down(tmp_path).press("1 s a enter g")
    assert "Ada sailed to A with Skipper. Ada anchored on the gold spot at A." in laptop.text
    assert "Ben, press 2." in laptop.text
    assert "'s hand" not in laptop.text


def test_open_hands_have_no_curtain(tmp_path):
    assert "Ben's hand" in sit_down(tmp_path, "@option open-hands on").press("r enter").text


def test_a_stray_enter_does_nothing(tmp_path):
    assert sit_down(tmp_path).press("1 enter enter space").moves == []


@pytest.mark.parametrize(
    ("position", "keys", "reason"),
    [
        ("", "d", "first sail a boat to a wreck"),
        ("hand: P1 swimmer", "h", "the cheapest card costs $1"),
        ("hand: P1 swimmer", "s", "No propellers in hand"),
        ("", "h d", "That takes $5, and Ada has $3."),
        ("", "h r", "That takes $4"),
        ("", "h enter", "First choose a card"),
        ("", "s o", "would need 5 propellers to reach O, and has 2"),
        ("", "s enter", "First type the letter"),
        ("", "h b 2 enter", "this pays $0"),
    ],
)
def test_every_refusal_says_why(tmp_path, position, keys, reason):
    laptop = sit_down(tmp_path, position).press(f"1 {keys}")
    assert reason in laptop.text
    assert laptop.moves == []


def test_the_payment_can_be_changed_and_warns_of_waste_and_scoring_cards(tmp_path):
    laptop = sit_down(tmp_path, RICH).press("1 s a")
    assert "No waste" in laptop.text
    assert "1» is wasted. Jeweler cannot score until you rest." in laptop.press("4").text
    assert laptop.press("3 enter").moves == ["P1 sail 1>A with jeweler"]


def test_both_boats_sail_in_one_move_and_anchor_in_turn(tmp_path):
    laptop = sit_down(tmp_path).press("1 s a tab b enter")
    assert "makes each gold gem worth 5 VP, not 2" in laptop.text
    assert laptop.press("g k").moves == [
        "P1 sail 1>A 2>B with deckhand skipper",
        "P1 anchor gold",
        "P1 anchor black",
    ]


def test_nothing_is_turned_up_before_the_sail_is_confirmed(tmp_path):
    laptop = sit_down(tmp_path, RICH).press("1 s g")
    assert "G unexplored" in laptop.text
    assert laptop.press("escape").moves == []


def test_a_refresh_leads_to_a_free_card(tmp_path):
    laptop = sit_down(tmp_path, RICH).press("1 h r enter")
    assert "Take one of the new cards, free." in laptop.text
    wanted = laptop.game.view()["market"][3]
    assert laptop.press("d enter").moves[1].startswith(f"P1 take {wanted}")


def test_a_whole_turn_can_be_made_with_arrows_and_enter(tmp_path):
    laptop = sit_down(tmp_path).press("1 right right enter")  # Sail, on the key bar
    laptop.press("up up enter enter")  # from the harbor to B, choose it, and go
    assert laptop.press("down down enter").moves == ["P1 sail 1>B with skipper", "P1 anchor red"]


def test_only_a_rest_that_leaves_cards_behind_waits_for_its_owner(tmp_path):
    laptop = sit_down(tmp_path, "resting: P1 deckhand purser skipper swimmer", rules="boxed").press("1 r")
    assert "You draw 3 of these 4 cards" in laptop.text
    assert "Do not pass the laptop yet: your hand is showing. Back in hand:" in laptop.press("enter").text
    assert "Still Ada's turn" in laptop.text
    assert "Ada◄" in laptop.text
    assert "Ada rested and got back 3 cards; 1 still resting." in laptop.press("enter").text
    assert "Ben, press 2." in sit_down(tmp_path, "resting: P1 purser").press("1 r enter").text


def test_a_hand_of_every_kind_shows_whole(tmp_path):
    hired = "medic medic navigator banker engineer silversmith assayer goldsmith jeweler historian curator"
    hand = (
        f"hand: P1 skipper purser deckhand swimmer veteran reporter collector antiquarian harpooner {hired}"
    )
    laptop = sit_down(tmp_path, hand, market=None).press("1")
    assert all(card.title() in laptop.text for card in hand.split()[2:])
    assert "Medic x2" in laptop.text


def test_inspecting_explains_a_tile_and_a_card_in_words(tmp_path):
    laptop = sit_down(tmp_path).press("i a")
    assert "The Sloop is a wreck. Its leader gets 2 VP." in laptop.text
    assert "Routes lead to B, C, E, P and the harbor." in laptop.text
    assert "The Medic defends against a blue gem" in laptop.press("1").text


def test_help_opens_at_the_rule_for_the_decision_at_hand(tmp_path):
    assert "RULES Sailing" in sit_down(tmp_path).press("1 s ?").text
