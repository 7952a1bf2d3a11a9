"""A dive on screen, with the laptop in the middle."""

from laptop import sit_down
from moments import draws

TOGETHER = "boats: P1 A/gold D; boats: P2 A/blue D"
HIRED_A_MEDIC = "P1 rest; P2 hire medic with deckhand"


def test_the_rush_is_one_screen_and_enter_records_it_clockwise(tmp_path):
    laptop = sit_down(tmp_path, "boats: P1 A D; boats: P2 B/red harbor", players=3).press("1 d a enter")
    assert "would leave ◆10 at B" in laptop.text
    assert "no spot and cannot leave at will" in laptop.text
    assert laptop.press("2 2 2 enter").moves == ["P1 dive A", "P2 rush 1 2", "P3 stay"]


def test_the_leader_sees_the_bet(tmp_path):
    laptop = sit_down(tmp_path, TOGETHER, "P1 dive A", draws("black gold"))
    assert "18% chance of a hazard" in laptop.text  # 3 of 17
    assert "Stop and take ★7" in laptop.text


def test_the_chance_is_for_both_gems_in_troubled_waters(tmp_path):
    city = "face-up: G temple; boats: P1 G harbor; P1 dive G; P1 draw -> black gold"
    assert "38% chance" in sit_down(tmp_path, city).text  # 1 - (45 + 40) / 136


def test_a_scoring_card_plays_itself_and_is_announced(tmp_path):
    laptop = sit_down(
        tmp_path, TOGETHER, "hand: P2 reporter; hand: P1 purser", "P1 dive A", draws("gold red gold gold")
    )
    laptop.press("space")
    assert laptop.moves[-1] == "P2 score reporter"
    assert "Ben played the Reporter for 5 VP." in laptop.text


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
    assert "Ada had no defense and surfaced" in laptop.text
    assert laptop.moves[-2:] == ["P1 surface", "P1 stop"]


def test_the_roll_call_offers_card_spot_and_surfacing(tmp_path):
    laptop = sit_down(tmp_path, TOGETHER, HIRED_A_MEDIC, "P1 dive A", draws("gold blue blue"), "P1 surface")
    assert all(words in laptop.text for words in ("Play a Medic", "Use the blue spot", "bank ★2", "lose ★2"))
    assert len(laptop.press("enter space").moves) == 7
    assert "Ada is up, so the dive ends" in laptop.press("b").text
    assert "1●×2 = 2" in laptop.press("enter").text
    assert "Ben, press 2." in laptop.press("space enter").text


def test_choosing_a_card_that_one_lacks_says_so(tmp_path):
    laptop = sit_down(tmp_path, TOGETHER, "hand: P1 purser", "P1 dive A", draws("black black")).press("c")
    assert "Ada has no Harpooner in hand." in laptop.text


def test_the_table_remembers_what_was_hired_unless_told_not_to(tmp_path):
    dive = (TOGETHER, HIRED_A_MEDIC, "P1 dive A")
    assert "Ben follows ○ ★0 ★0 ○ 2■=★3" in sit_down(tmp_path, *dive).text
    assert "2■=★3" not in sit_down(tmp_path, "@option memory off", *dive).text


def test_the_suspense_hides_a_saved_draw_and_any_key_skips_it(tmp_path):
    laptop = sit_down(tmp_path, TOGETHER, "P1 dive A", suspense=True).press("space")
    assert "drawing…" in laptop.text
    assert "drew" not in laptop.text
    assert laptop.app.page.timer[0] < 0.5
    assert "Ada drew" in laptop.press("s").text
    assert len(laptop.moves) == 2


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
    assert "lost by surfacing" in laptop.text


def test_odds_in_a_real_game_use_public_facts_and_say_so(tmp_path):
    dive = ("@option odds on; boats: P1 D harbor; P1 dive D", draws("black gold silver"))
    for hand in ("purser", "harpooner"):
        laptop = sit_down(tmp_path, f"hand: P1 {hand}", *dive).counted()
        assert "Odds, from public facts only" in laptop.text
        assert "Draw: ★7.3 vs ★7 now" in laptop.text
        assert "3/16" in laptop.press("o").text


def test_a_record_that_stops_short_of_a_scoring_card_plays_it_on_resuming(tmp_path):
    laptop = sit_down(tmp_path, "boats: P1 D harbor; P1 dive D", draws("silver silver"))
    assert laptop.moves[-1] == "P1 score swimmer"
