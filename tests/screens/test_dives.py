"""A dive on screen, with the laptop in the middle."""

import re

import pytest
from laptop import sit_down
from moments import draws

TOGETHER = "boats: P1 A/gold D; boats: P2 A/blue D"
HIRED_A_MEDIC = "P1 rest; P2 hire medic with deckhand"


def test_each_player_in_reach_answers_the_rush_and_enter_answers_for_nobody(tmp_path):
    laptop = sit_down(tmp_path, "boats: P1 A D; boats: P2 B/red harbor", players=3).press("1 d a enter")
    assert "Ben B, harbor" in laptop.text
    assert "would give up the red spot" in laptop.text
    assert "no spot and cannot leave at will" in laptop.text
    assert "Ben answers now, with r, o, b or n." in laptop.press("enter").text
    assert laptop.press("b").click("No, stay").moves == ["P1 dive A", "P2 rush 1 2", "P3 stay"]


def test_two_boats_that_lie_alike_make_one_choice(tmp_path):
    laptop = sit_down(tmp_path, "boats: P1 A D; P1 dive A")
    assert [key for key in laptop.app.page.choices if key in ("r", "o", "b", "1", "2")] == ["r", "b"]
    assert laptop.press("b").moves[-1] == "P2 rush 1 2"


def test_the_last_dive_is_announced_before_it_is_called_and_then_to_everyone(tmp_path):
    last_city = "face-up: G temple; cleared: H I J; cities: 3; boats: P1 G harbor; boats: P2 E harbor"
    laptop = sit_down(tmp_path, last_city).press("1 d enter")
    assert "this dive will end the game" in laptop.text
    assert not laptop.moves
    assert "This dive ends the game! Rush to G?" in laptop.press("y").text
    assert "LAST DIVE" in laptop.press("n").text
    assert "2 gems a draw" in laptop.text


def test_the_leader_sees_the_bet(tmp_path):
    laptop = sit_down(tmp_path, TOGETHER, "P1 dive A", draws("black gold"))
    assert "18% chance you are forced up" in laptop.text  # 3 of 17
    assert "7 VP to take" in laptop.text
    assert "a draw" not in laptop.text
    assert "Ada gets 5 VP for the gems" in laptop.hover("VP at risk").text


def test_numbers_are_plain_in_ascii(tmp_path):
    laptop = sit_down(tmp_path, TOGETHER, "P1 dive A", draws("black gold red gold"), size=(120, 36))
    laptop.app.caps.only_ascii = True
    assert "14 at risk" in laptop.text
    assert "20% chance" in laptop.text


def test_a_leader_who_could_defend_is_told_the_chance_of_a_hazard(tmp_path):
    laptop = sit_down(tmp_path, "boats: P1 D/black harbor; P1 dive D", draws("black gold"))
    assert "18% chance of a hazard" in laptop.text


def test_the_black_spot_defends_with_k(tmp_path):
    laptop = sit_down(tmp_path, "boats: P1 D/black harbor; P1 dive D", draws("black black"))
    assert laptop.press("k").moves[-1] == "P1 defend spot black"


@pytest.mark.parametrize("seed", range(6))
def test_one_key_draws_until_there_is_a_risk(tmp_path, seed):
    laptop = sit_down(tmp_path, TOGETHER, "P1 dive A", seed=seed).press("d")
    gems = laptop.app.table.view.dive.gems
    assert [gem in ("black", "blue") for gem in gems] == [False] * (len(gems) - 1) + [True]
    assert "d" not in laptop.app.page.choices


def test_drawing_on_shows_each_gem_in_turn(tmp_path):
    laptop, counts = sit_down(tmp_path, TOGETHER, "P1 dive A", seed=3, motion="normal").press("d"), set()
    for _ in range(40):
        counts.add(int(re.search(r"(\d+) gems? drawn", laptop.tick(0.2).text)[1]))
    assert len(counts) > 2
    assert counts == set(range(len(laptop.app.table.view.dive.gems) + 1))


def test_a_falling_gem_looks_the_same_whatever_its_color(tmp_path):
    dive = (TOGETHER, "P1 dive A", draws("black blue"))
    laptops = [sit_down(tmp_path, *dive, seed=seed, motion="normal").press("space") for seed in range(4)]
    assert len({laptop.app.table.history.steps[3].luck for laptop in laptops}) > 1
    for _ in range(3):  # a third of the bag is hazards, so the fall is a long one
        first, *others = (laptop.tick(0.2).app.page.rows for laptop in laptops)
        assert all(rows == first for rows in others)


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (120, 36), (180, 50)])
def test_five_divers_and_a_whole_bag_fit(tmp_path, size):
    boats = [f"boats: P{seat} A D" for seat in range(1, 6)]
    gems = draws("silver gold " * 3 + "silver silver silver red black blue")
    laptop = sit_down(tmp_path, *boats, "P1 dive A", gems, players=5, size=size)
    assert laptop.text.count("at risk") == 5
    assert "…" not in laptop.text


def test_the_chance_is_for_both_gems_in_troubled_waters(tmp_path):
    city = "face-up: G temple; boats: P1 G harbor; P1 dive G; P1 draw -> black gold"
    assert "38% chance" in sit_down(tmp_path, city).text  # 1 - (45 + 40) / 136


def test_a_scoring_card_plays_itself_and_is_announced(tmp_path):
    laptop = sit_down(
        tmp_path, TOGETHER, "hand: P2 reporter; hand: P1 purser", "P1 dive A", draws("gold red gold gold")
    )
    laptop.press("space")
    assert laptop.moves[-1] == "P2 score reporter"
    assert "✓ +5 VP" in laptop.text
    assert "Ben played the Reporter for 5 VP." in laptop.hover("Ada drew").text


def test_a_held_card_waits_is_saved_and_can_be_played_later(tmp_path):
    laptop = sit_down(
        tmp_path, TOGETHER, "hand: P2 reporter; hand: P1 purser", "P1 dive A", draws("gold red gold gold")
    )
    laptop.press("h 2 1 h escape space")
    assert "@hold P2 reporter" in laptop.saved
    assert "score" not in laptop.saved
    assert "Reporter" not in laptop.text
    assert laptop.press("h 2 1 p").moves[-1] == "P2 score reporter"


def test_a_diver_with_no_possible_defense_surfaces_with_the_reason(tmp_path):
    laptop = sit_down(tmp_path, "boats: P1 D harbor; P1 dive D", draws("blue black"), seed=0).press("space")
    assert "Ada had no defense and surfaced" in laptop.hover("Ada drew").text
    assert laptop.moves[-2:] == ["P1 surface", "P1 stop"]


def test_the_roll_call_offers_card_spot_and_surfacing(tmp_path):
    laptop = sit_down(tmp_path, TOGETHER, HIRED_A_MEDIC, "P1 dive A", draws("gold blue blue"), "P1 surface")
    assert all(
        words in laptop.text for words in ("play a Medic", "leave the blue spot", "bank 2 VP", "lose 2 VP")
    )
    assert len(laptop.press("enter space").moves) == 7
    assert "at risk" in laptop.text
    assert "The leader surfaced, so the dive ends" in laptop.press("b").text
    assert ("banked" in laptop.text, "at risk" in laptop.text) == (True, False)
    assert "NO AIR!" in laptop.text
    assert "The leader was forced up" in laptop.press("enter").text
    assert "Ben: 2 VP for 1 gold." in laptop.hover("2 in gems").text
    assert "Ben, press 2." in laptop.press("space enter").text


def test_choosing_a_card_that_one_lacks_shows_the_table_nothing(tmp_path):
    laptop = sit_down(tmp_path, TOGETHER, "hand: P1 purser", "P1 dive A", draws("black black"))
    before = laptop.lines, laptop.moves
    assert "play a Harpooner" in laptop.text
    assert (laptop.press("c").lines, laptop.moves) == before
    assert "Without the card, nothing happens." in laptop.hover("play a Harpooner").text


def test_the_table_remembers_what_was_hired_unless_told_not_to(tmp_path):
    dive = (TOGETHER, HIRED_A_MEDIC, "P1 dive A")
    assert all(words in sit_down(tmp_path, *dive).text for words in ("blocks ○ ○", "0 of 2 silver"))
    assert "Swimmer" not in sit_down(tmp_path, "@option memory off", *dive).text


def test_the_fall_hides_a_saved_draw_and_any_key_skips_it(tmp_path):
    laptop = sit_down(tmp_path, TOGETHER, "P1 dive A", motion="normal").press("space")
    assert "DRAWING…" in laptop.text
    assert "drew" not in laptop.text
    assert "Ada drew" in laptop.press("s").text
    assert len(laptop.moves) == 2


def test_a_loss_is_cleared_away_when_the_next_gem_falls(tmp_path):
    dive = ("boats: P1 A/blue D; boats: P2 A/gold D", "P1 dive A", draws("gold blue blue"))
    laptop = sit_down(tmp_path, *dive, motion="normal").press("b")
    assert "VP lost" in laptop.text
    assert "DRAWING…" in laptop.press("space").text
    assert "VP lost" not in laptop.text


def test_a_hand_looked_at_in_a_dive_is_hidden_again(tmp_path):
    laptop = sit_down(tmp_path, TOGETHER, "hand: P2 curator", "P1 dive A")
    before = laptop.lines
    assert "Curator" in laptop.press("h 2").text
    assert laptop.press("escape").lines == before
    assert laptop.press("m a escape").lines == before


def test_a_bust_shows_its_cause(tmp_path):
    laptop = sit_down(tmp_path, "boats: P1 D harbor; P1 dive D", draws("blue black"), seed=0).press("space")
    assert "ATTACK!" in laptop.text or "NO AIR!" in laptop.text
    assert "Ada drew a" in laptop.text
    assert "Ada was forced up" in laptop.text


def test_odds_in_a_real_game_use_public_facts_and_say_so(tmp_path):
    dive = ("@option odds on; boats: P1 D harbor; P1 dive D", draws("black gold silver"))
    for hand in ("purser", "harpooner"):
        laptop = sit_down(tmp_path, f"hand: P1 {hand}", *dive).counted()
        assert "Odds, from public facts only" in laptop.text
        assert "Draw: 7.3 VP vs 7 VP now" in laptop.text
        assert "3/16" in laptop.press("o").text


def test_a_record_that_stops_short_of_a_scoring_card_plays_it_on_resuming(tmp_path):
    laptop = sit_down(tmp_path, "boats: P1 D harbor; P1 dive D", draws("silver silver"))
    assert laptop.moves[-1] == "P1 score swimmer"
