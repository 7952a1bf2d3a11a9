import json
from pathlib import Path

import pytest
from laptop import Laptop
from moments import FIRST_DIVE, draws, record, run

from deepblue import Game
from deepblue.judging.replay import Replay
from deepblue.records.reader import read_file
from deepblue.tui.review.screen import ReviewScreen
from deepblue.tui.viewer.board import ViewerScreen

# Ada is 22 VP behind at the last city. After move 3 she has 15, so only one more draw can win.
LAST_DIVE = """
    face-up: G palace; cleared: H J N; cities: 3; boats: P1 G/gold harbor; boats: P2 D D
    chest: P1 30; chest: P2 52; hand: P1 skipper
    P1 dive G; P1 draw -> gold blue; P1 draw -> black gold
"""
STOPS = record(LAST_DIVE, "P1 stop")
DRAWS = record(LAST_DIVE, "P1 draw -> red gold; P1 stop")


@pytest.fixture
def save(tmp_path):
    def write(text):
        (path := tmp_path / "game.txt").write_text(text)
        return path

    return write


def review_of(path):
    return json.loads(run("review", path, "--json").out)


def opened(screen, path, **options):
    return settled(Laptop(screen, Replay(read_file(path).history, path), **options))


def settled(laptop):
    while "…" in laptop.text and ("Judging" in laptop.text or "Looking" in laptop.text):
        laptop.counted()
    return laptop


def test_the_stop_that_loses_the_game_is_a_mistake(save):
    found = review_of(path := save(STOPS))
    stop = {"move": 4, "seat": "P1", "played": "P1 stop", "best": "P1 draw"}
    assert found["decisions"][-1] == stop | {"cost": pytest.approx(found["chances"][3][0])}
    assert found["chances"] == [Game.load(path, at=move).win_chances() for move in range(5)]
    assert [decision["move"] for decision in found["decisions"]] == [1, 3, 4]  # the first draw is forced
    assert found["players"][0]["loss"] == sum(decision["cost"] for decision in found["decisions"])
    assert "Move 4: Ada stopped the dive with 15 VP. Better to draw: 6% to win" in run("review", path).out
    assert "Mistake: better to draw: 6% to win, against 0%." in run("replay", path).out


def test_the_only_winning_draw_costs_nothing_and_its_gems_are_luck(save):
    found = review_of(path := save(DRAWS))
    assert {"move": 4, "seat": "P1", "played": "P1 draw", "best": "P1 draw", "cost": 0} in found["decisions"]
    ada, ben = found["players"]
    assert ada["luck"] == pytest.approx(1 - found["chances"][1][0]) == -ben["luck"]
    assert "Good luck for Ada: from 6% to win, up to 100%." in run("review", path).out


def test_an_unfinished_game_is_reviewed_the_same_whatever_the_hidden_hand(save):
    dive = "boats: P1 D harbor; P1 dive D", draws("black gold black"), "P1 surface"
    told = []
    for hand in ("skipper purser", "medic harpooner"):
        path = save(record(f"hand: P1 {hand}", *dive))
        told.append((review_of(path), run("review", path).out))
    assert told[0] == told[1]
    assert [decision["move"] for decision in told[0][0]["decisions"]] == [3, 4]
    open_hands = review_of(save(record("@option open-hands on; hand: P1 medic harpooner", *dive)))
    assert [decision["move"] for decision in open_hands["decisions"]] == [1, 3, 4, 5]


def test_deep_sea_diving_has_no_review():
    status, out, err = run(
        "review", next((Path(__file__).parents[1] / "data/games/deep-sea-diving").iterdir())
    )
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "Deep Sea Diving has no review" in err


def test_the_stories_of_many_records_are_judged_only_on_request(save):
    path = save(STOPS)
    assert "Mistake" not in run("replay", path, path).out + run("replay", path, "--no-verdicts").out
    assert run("replay", path, path, "--verdicts").out.count("better to draw") == 2


def test_a_position_before_the_damage_can_be_read(save):
    path = save(FIRST_DIVE.replace("P2 dive A", "P2 dive B"))
    status, out, _ = run("replay", path, "--at", 5, "--json")
    assert (status, json.loads(out)["moves"]) == (0, 5)
    assert "P2 has no boat at B" in run("replay", path, "--at", 6, "--json").err


def test_a_change_of_options_is_told(save):
    path = save(record("P1 rest; @option hints on; P2 rest"))
    assert "The table turned hints on.\n  2. Ben" in run("replay", path).out
    assert "turned hints on" in opened(ViewerScreen, path).press("right m").text


@pytest.mark.parametrize("size", [(80, 24), (130, 40)])
def test_the_screen_leads_to_the_moment_and_back(save, size):
    laptop = opened(ReviewScreen, save(STOPS), size=size)
    assert all(words in laptop.text for words in ("Ben won by 7 VP", "Turning points", "Luck"))
    laptop.click("Ada stopped the dive").press("enter")
    assert "Mistake: better to draw" in settled(laptop).text
    assert "Turning points" in laptop.press("r").text
    assert len(laptop.app.screens) == 1


def test_trying_again_goes_back_one_move_against_bots_in_a_new_file(save):
    laptop = opened(ReviewScreen, path := save(STOPS)).press("end t")
    assert laptop.moves == ["P1 dive G", "P1 draw -> gold blue", "P1 draw -> black gold"]
    assert "bot: P2 skilled" in laptop.saved
    assert laptop.game.view() == Game.load(path, at=3).view()
    assert path.read_text() == STOPS


def test_the_viewer_finds_mistakes_and_words_and_writes_a_test(save):
    laptop = opened(ViewerScreen, path := save(STOPS))
    assert " 4/4 " in settled(laptop.press("right n")).text
    assert "No mistake was found after" in settled(laptop.press("n")).text
    assert " 2/4 " in laptop.press("/").type("ada DREW").press("enter").text
    assert " 3/4 " in laptop.press("/ enter").text
    assert "No move mentions 'kraken'" in laptop.press("/").type("kraken").press("enter").text
    assert "game-move-3.txt" in laptop.press("w").text
    assert "@expect" in (test := path.with_name("game-move-3.txt")).read_text()
    assert run("check", test).status == 0


def test_line_mode_finds_mistakes_and_words_and_tries_again(save, monkeypatch):
    monkeypatch.setattr("deepblue.console.Console.is_interactive", True)
    path = save(STOPS)
    _, out, error = run("review", path, "--plain", typed="/blue gem\nmistake\nmistake\ntest\ntry\n")
    assert all(words in out for words in ("Turning points:", "2. Ada drew", "Mistake: better to draw"))
    assert "No mistake was found after this move." in error
    assert path.with_name("game-move-4.txt").exists()
    assert Game.load(path.with_name("game-2.txt")).view()["moves"] == 3


def test_scoring_a_card_before_drawing_on_is_no_mistake(save):
    dive = "@option open-hands on; boats: P1 D harbor; hand: P1 swimmer; P1 dive D", draws("silver silver")
    scored = review_of(save(record(*dive, "P1 score swimmer")))["decisions"][-1]
    assert (scored["played"], scored["cost"]) == ("P1 score swimmer", 0)
