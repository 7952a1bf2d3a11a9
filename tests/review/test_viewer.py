from pathlib import Path

from laptop import Laptop
from moments import FIRST_DIVE, draws, record
from real_terminal import Terminal

from deepblue.app.title import TitleScreen
from deepblue.records.text import read_file
from deepblue.review.replay import Replay
from deepblue.review.viewer import ViewerScreen

FINISHED = Path(__file__).parents[2] / "data" / "games" / "all-hands.txt"


def viewing(folder, text):
    (path := folder / "game.txt").write_text(text)
    history, error, *_ = read_file(path)
    return Laptop(ViewerScreen, Replay(history, path, error))


def test_it_steps_either_way_by_move_turn_and_dive_and_jumps(tmp_path):
    laptop = viewing(tmp_path, FIRST_DIVE)
    for keys, move in (
        ("right", 1),
        ("down", 2),
        ("down down", 5),
        ("]", 6),
        ("]", 15),
        ("left", 14),
        ("up", 6),
    ):
        assert f" {move}/15 " in laptop.press(keys).text
    assert " 12/15 " in laptop.press("1 2 enter").text
    assert "There is no move 99" in laptop.press("9 9 enter").text
    assert " 2/15 " in laptop.press("home space").wait().wait().text


def test_an_unfinished_game_opened_from_the_title_keeps_its_secrets_until_asked_twice(home):
    (home / "games").mkdir(parents=True)
    (home / "games" / "game.txt").write_text(
        record("hand: P1 curator skipper; # Ada has the Curator.; P1 rest")
    )
    laptop = Laptop(TitleScreen).press("r enter")
    for keys in ("right c", "m", "m e enter", "w enter"):
        assert "urator" not in laptop.press(keys).text
    assert "Curator" not in laptop.press("e y 2").text
    assert "Curator" in laptop.press("e 1").text


def test_the_move_list_has_comments_and_what_each_move_changed(tmp_path):
    laptop = viewing(tmp_path, FIRST_DIVE).press("e y e 5 enter m")
    assert "# Ben has seen her hire it." in laptop.text
    assert "Ada hand: -purser +assayer" in laptop.text
    assert "market: -assayer +curator" in laptop.text


def test_draws_and_stops_are_marked_with_their_odds(tmp_path):
    dive = (
        "@option open-hands on; boats: P1 D harbor; hand: P1 purser; P1 dive D",
        draws("black gold silver"),
    )
    stopped = viewing(tmp_path, record(*dive, "P1 stop")).press("end").counted()
    assert all(words in stopped.text for words in ("3 of the 16 gems", "7.3 VP against 7"))
    unlucky = viewing(tmp_path, record(*dive, draws("black"))).press("end").counted()
    assert "7.3" in unlucky.text


def test_a_bad_line_opens_up_to_that_line(tmp_path):
    laptop = viewing(tmp_path, FIRST_DIVE.replace("P2 dive A", "P2 dive B"))
    assert " 5/5 " in laptop.text
    assert "Line 19: P2 has no boat at B." in laptop.text


def test_taking_over_goes_on_in_a_new_file_without_the_later_luck(tmp_path):
    laptop = viewing(tmp_path, FINISHED.read_text()).press("2 0 enter t t")
    assert len(laptop.moves) == 20
    assert laptop.app.table.save.path.name == "game-2.txt"
    assert (tmp_path / "game.txt").read_text() == FINISHED.read_text()


def test_the_chart_of_scores_follows_the_move(tmp_path):
    assert (
        "1Ada 53 2Ben 38 3Cy 57 4Di 69 5Ed 63" in viewing(tmp_path, FINISHED.read_text()).press("end s").text
    )


def test_in_a_terminal_replay_opens_the_viewer():
    with Terminal("replay", FINISHED, "--at", 98, "--as", "P3") as terminal:
        terminal.sees("98/184 as Cy").sees("28.8 VP")
        assert terminal.send("q").ends() == 0
