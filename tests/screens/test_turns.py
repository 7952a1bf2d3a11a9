"""A turn on screen: the curtain, hiring, sailing and resting."""

import pytest
from laptop import sit_down
from moments import run

RICH = "hand: P1 banker deckhand jeweler purser skipper medic"


def test_only_the_named_seats_number_lifts_the_curtain(tmp_path):
    laptop = sit_down(tmp_path).press("enter space 2")
    assert "Ada, press 1." in laptop.text
    assert "Purser" not in laptop.text
    assert "Purser" in laptop.press("1").text


def test_the_curtain_falls_after_a_move_and_tells_what_the_next_player_missed(tmp_path):
    laptop = sit_down(tmp_path).press("1 s a enter g")
    assert "Ada sailed to A with Skipper." in laptop.text
    assert "anchored" not in laptop.text
    assert "Ada anchored on the gold spot at A." in laptop.press("l").text
    laptop.press("escape")
    assert "Ben, press 2." in laptop.text
    assert "Purser" not in laptop.text


def test_open_hands_have_no_curtain(tmp_path):
    assert "Token" in sit_down(tmp_path, "@option open-hands on").press("r enter").text


def test_a_stray_enter_does_nothing(tmp_path):
    assert sit_down(tmp_path).press("1 enter enter space").moves == []


@pytest.mark.parametrize(
    ("position", "keys", "reason"),
    [
        ("", "d", "first sail a boat to a wreck"),
        ("hand: P1 swimmer", "h", "the cheapest card costs $1"),
        ("hand: P1 swimmer", "s", "No card in hand can sail"),
        ("", "h d", "That takes $5, and Ada has $3."),
        ("", "h r", "That takes $4"),
        ("", "h enter", "First choose a card"),
        ("", "s o", "can sail 2, and O is 5 away"),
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
    assert "Wastes 1. Jeweler cannot score until you rest." in laptop.press("4").text
    assert laptop.press("3 enter").moves == ["P1 sail 1>A with jeweler"]


def test_both_boats_sail_in_one_move_and_anchor_in_turn(tmp_path):
    laptop = sit_down(tmp_path).press("1 s a tab b enter")
    assert "Each gold pays" in laptop.text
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
    assert laptop.press("right right enter").moves == ["P1 sail 1>B with skipper", "P1 anchor red"]


def test_only_a_rest_that_leaves_cards_behind_waits_for_its_owner(tmp_path):
    laptop = sit_down(tmp_path, "resting: P1 deckhand purser skipper swimmer", rules="boxed").press("1 r")
    assert "You draw 3 of your 4 resting cards" in laptop.text
    assert "Do not pass the laptop yet: your hand is showing." in laptop.press("enter").text
    assert "Back in hand:" in laptop.text
    assert "Still Ada's turn" in laptop.text
    assert "►Ada" in laptop.text
    assert "Ada rested and got back 3 cards; 1 still resting." in laptop.press("enter").text
    assert "Ben, press 2." in sit_down(tmp_path, "resting: P1 purser").press("1 r enter").text


def test_a_hand_too_large_for_its_row_is_one_click_away(tmp_path):
    hired = "medic medic navigator banker engineer silversmith assayer goldsmith jeweler historian curator"
    hand = (
        f"hand: P1 skipper purser deckhand swimmer veteran reporter collector antiquarian harpooner {hired}"
    )
    laptop = sit_down(tmp_path, hand, market=None).press("1")
    assert "Medic ×2" not in laptop.text
    laptop.click("more")
    assert all(card.title() in laptop.text for card in hand.split()[2:])
    assert "Medic ×2" in laptop.text


def test_inspecting_explains_a_tile_and_a_card_in_words(tmp_path):
    laptop = sit_down(tmp_path).press("i a")
    assert "The Sloop is a wreck. Its leader gets 2 VP." in laptop.text
    assert "Routes lead to B, C, E, P and the harbor." in laptop.text
    assert "The Medic defends against a blue gem" in laptop.press("tab a").text


def test_help_opens_at_the_rule_for_the_decision_at_hand(tmp_path):
    assert "RULES Sailing" in sit_down(tmp_path).press("1 s ?").text


SIZES = [(80, 24), (100, 30), (120, 36), (180, 50)]


def test_a_game_opens_with_its_goal_and_the_captains_log_at_no_extra_key(tmp_path):
    for laptop in (sit_down(tmp_path), sit_down(tmp_path, "@option open-hands on")):
        assert "the most victory points" in " ".join(" ".join(line[:37] for line in laptop.lines).split())
        assert "Captain's Log: Troubled Waters." in laptop.text
    assert "Captain's Log" not in laptop.press("r enter").text


@pytest.mark.parametrize("size", SIZES)
def test_a_turn_can_be_played_by_mouse_alone(tmp_path, size):
    laptop = sit_down(tmp_path, size=size).click("Ada, press 1.")
    wreck = laptop.find("+2 VP")
    laptop.click(wreck).click(wreck).click("g Gold").click("Ben, press 2.").click("Medic").click("Medic✓")
    assert laptop.moves[:2] == ["P1 sail 1>A with skipper", "P1 anchor gold"]
    assert laptop.moves[2].startswith("P2 hire medic")


def test_the_pointer_explains_cards_places_spots_and_players(tmp_path):
    laptop = sit_down(tmp_path).press("1")
    assert "Swimmer: scores 3 VP once a dive has 2 silver gems." in laptop.hover("Swimmer").text
    assert "Medic, $1: defends against a blue gem" in laptop.hover("Medic").text
    assert "A, the Sloop: a wreck." in laptop.hover("+2 VP").text
    assert "makes each gold gem worth 5 VP, not 2" in laptop.hover("●5").text
    assert "Ben: 4 in hand, 0 resting, 1 token." in laptop.hover((45, 0)).text


def test_plates_show_scores_and_ranks_only_when_scores_are_open(tmp_path):
    dive = "boats: P1 A D; P1 dive A; P2 stay; P1 draw -> gold; P1 stop"
    assert "VP" not in sit_down(tmp_path, dive).lines[0]
    plates = sit_down(tmp_path, "@option open-scores on", dive).text
    assert "Ada 4 VP ♛ 1st" in plates
    assert "►Ben 0 VP 2nd" in plates


def test_a_last_move_and_its_wake_stay_until_that_players_next_turn(tmp_path):
    laptop = sit_down(tmp_path, "P1 sail 1>A; P1 anchor gold; P2 rest")
    assert "Ada sailed to A" in laptop.text
    assert "←" in laptop.text
    laptop.press("1 r enter")
    assert "Ada rested" in laptop.text
    assert "←" not in laptop.text


def test_a_boat_glides_and_then_its_sunken_city_is_announced(tmp_path):
    assert "A SUNKEN CITY!" in sit_down(tmp_path, "hand: P1 navigator; P1 sail 1>G -> temple").text
    laptop = sit_down(tmp_path, motion="normal").press("1 s a enter")
    setting_out = laptop.lines
    assert laptop.tick(0.3).lines != setting_out
    assert not laptop.tick(1).app.page.is_animated


def test_the_last_city_is_announced_on_every_turn(tmp_path):
    assert "The next Sunken City ends the game!" in sit_down(tmp_path, "cleared: H I J; cities: 3").text


def test_inspect_opens_from_a_sail_near_the_players_boat_and_keeps_the_course(tmp_path):
    laptop = sit_down(tmp_path, "boats: P1 D harbor").press("1 s b / up")
    assert "D: The Ferry is a wreck." in laptop.text
    assert laptop.press("escape enter").moves == ["P1 sail 2>B with skipper"]


@pytest.mark.parametrize("table", ["", "bot: P2 casual"])
@pytest.mark.parametrize(("key", "move"), [("d", "P1 dive D"), ("r", "P1 rest")])
def test_a_dive_and_a_rest_take_the_same_keys_at_every_table(tmp_path, table, key, move):
    laptop = sit_down(tmp_path, table, "boats: P1 D harbor; resting: P1 purser", players=3)
    assert laptop.press(f"1 {key}").moves == []
    assert laptop.press("enter").moves == [move]


def test_calling_a_dive_answers_the_rush_for_nobody(tmp_path):
    laptop = sit_down(tmp_path, "@option skip-curtains on; boats: P1 A D; boats: P2 B/red harbor")
    assert laptop.press("d a enter").moves == ["P1 dive A"]
    assert "Who rushes in?" in laptop.text


def test_the_key_that_hides_a_chest_does_nothing_else(tmp_path):
    laptop = sit_down(tmp_path, "@option skip-curtains on")
    turn = laptop.text
    assert "Ada's chest holds 0 VP." in laptop.press("c").text
    assert laptop.press("r").text == turn


def test_a_curtain_names_its_key_once_and_again_if_enter_is_tried(tmp_path):
    laptop = sit_down(tmp_path)
    assert "curtain" not in laptop.text
    assert "Only 1 shows Ada's hand." in laptop.press("enter").text


def test_line_mode_says_nothing_twice():
    told = run("play", "Ada", "Ben", "--seed", 3, typed="rest\n1\n").out
    assert told.count("Type hire CARD") == 1
    assert told.count("Boat 1 is at") == 4  # both players on the board, and then each later turn
    assert "1) rest" not in told
    assert run("play", "Ada", "Ben", typed="help\n").out.count("Type hire CARD") == 2
