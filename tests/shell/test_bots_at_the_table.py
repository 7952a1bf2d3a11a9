from laptop import Laptop, sit_down
from moments import draws, record, run

from deepblue.app.title import TitleScreen

BOT = "bot: P2 casual"


def test_one_person_plays_alone_with_no_curtain_and_the_bot_takes_its_time(tmp_path):
    laptop = sit_down(tmp_path, BOT).press("r enter")
    assert len(laptop.moves) == 1
    assert "Ada's hand" in laptop.text
    assert "Ben's hand" not in laptop.text
    assert laptop.wait().moves[1].startswith("P2")


def test_bot_moves_can_be_skipped(tmp_path):
    laptop = sit_down(tmp_path, BOT, "bot: P3 random", players=3).press("r enter space")
    assert laptop.game.to_move == "P1"
    assert "a bot has moved" in laptop.press("z").text


def test_a_bot_leader_goes_on_by_itself_while_a_person_has_nothing_to_play(tmp_path):
    laptop = sit_down(tmp_path, "bot: P1 casual; boats: P1 A D; boats: P2 A D; hand: P2 purser; P1 dive A")
    assert laptop.press("s enter").moves == ["P1 dive A"]
    assert laptop.wait().moves[1].startswith("P1 draw")
    assert laptop.press("space").moves[2].startswith("P1 draw")


def test_a_bot_leader_waits_for_a_person_who_holds_a_card_back(tmp_path):
    table = "bot: P1 casual; boats: P1 A D; boats: P2 A D; @hold P2 swimmer; P1 dive A"
    laptop = sit_down(tmp_path, table, draws("silver silver"))
    assert laptop.app.page.timer is None
    assert "P2 score swimmer" in laptop.press("1").moves
    assert laptop.app.page.timer


def test_a_bot_follower_scores_before_the_leader_goes_on(tmp_path):
    dive = "boats: P1 A D; boats: P2 A D; hand: P1 purser; hand: P2 reporter; P1 dive A"
    assert (
        sit_down(tmp_path, BOT, dive, draws("gold red gold gold")).press("space").moves[-1]
        == "P2 score reporter"
    )


def test_a_seat_whose_bot_is_unknown_is_a_persons(tmp_path):
    assert "Ada, press 1." in sit_down(tmp_path, "bot: P1 wizard").text


def test_the_setup_screen_seats_a_bot():
    laptop = Laptop(TitleScreen).press("n").type("Ada").press("enter right enter")
    assert "player: Ada\nplayer: Eel (bot)\nbot: P2 casual\n" in laptop.saved


def test_a_bot_stands_in_from_the_menu_and_gives_the_seat_back(tmp_path):
    laptop = sit_down(tmp_path, players=3).press("escape p 2")
    assert "counts only for whoever makes most" in laptop.text
    assert "Eel (bot) skilled bot" in laptop.press("enter").text
    assert laptop.press("escape p 2 p enter").saved.endswith("@seat P2 bot skilled\n@seat P2 person Ben\n")
    assert "bot:" not in laptop.saved


def test_a_bad_stand_in_is_bad_usage(tmp_path):
    (path := tmp_path / "game.txt").write_text(record())
    assert [
        run("resume", path, "--bot", words).status for words in ("casual", "P3=casual", "P2=mine.py:f")
    ] == [2, 2, 1]  # a bot's file that is missing is a bad file, not bad usage
    assert path.read_text() == record()


def test_a_hint_needs_the_tables_leave_and_the_hand_showing(tmp_path):
    assert "plays without hints" in sit_down(tmp_path).press("1 !").text
    laptop = sit_down(tmp_path, "@option hints on")
    assert "while that hand is showing" in laptop.press("!").text
    assert "to win" in laptop.press("1 !").counted().text


def test_whoever_is_left_alone_with_a_bot_lifts_the_curtain_once_more(tmp_path):
    laptop = sit_down(tmp_path).press("1 escape p 1 c")
    assert "'s hand" not in laptop.text
    assert "Ben, press 2." in laptop.press("space").text
    assert "Ben's hand" in laptop.press("2 r enter").text


def test_in_a_dive_they_press_their_number_first(tmp_path):
    laptop = sit_down(tmp_path, "boats: P1 A D; boats: P2 A D; P1 dive A").press("escape p 1 c h")
    assert "Whose hand?" in laptop.text
    assert "Deckhand" in laptop.press("2").text


def test_seating_bots_everywhere_opens_no_hand(tmp_path):
    laptop = sit_down(tmp_path, BOT).press("escape p 1 c")
    assert "'s hand" not in laptop.text
    assert "'s hand" not in laptop.wait().text
