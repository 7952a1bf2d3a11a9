import json
import re
from math import log2
from pathlib import Path

import pytest
from laptop import Laptop
from moments import FIRST_DIVE, NAMES, draws, history_of, record, run

from deepblue import Game
from deepblue.adviser.ranking import Judgment, RankedMove
from deepblue.core.english import with_names
from deepblue.core.rules import Grade
from deepblue.records.text import read_file
from deepblue.review.replay import Replay
from deepblue.review.review import Review, ReviewedMove, accuracy
from deepblue.review.screen import ReviewScreen
from deepblue.review.viewer import ViewerScreen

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
    reason = found["decisions"][-1].pop("reason")
    cost = pytest.approx(found["chances"][3][0])
    size = found["decisions"][-1].pop("size")
    assert size == int(10 * found["chances"][3][0] / 0.04)
    assert found["decisions"][-1] == stop | {"cost": cost, "verdict": "mistake", "by": "Ada"}
    assert found["chances"] == [Game.load(path, at=move).win_chances() for move in range(5)]
    assert [decision["move"] for decision in found["decisions"]] == [1, 3, 4]  # the first draw is forced
    assert found["players"][0]["loss"] == sum(decision["cost"] for decision in found["decisions"])
    assert re.match(r"Better to draw\. .*7 VP", reason)
    reason = with_names(reason, NAMES)
    assert f"Move 4 (size {size}): Ada stopped the dive with 15 VP. {reason}\n" in run("review", path).out
    assert re.search(rf"Mistake \(size \d+\): {re.escape(reason)}\n", run("replay", path).out)


def test_the_only_winning_draw_costs_nothing_and_its_gems_are_luck(save):
    found = review_of(path := save(DRAWS))
    draw = next(decision for decision in found["decisions"] if decision["move"] == 4)
    assert (draw["played"], draw["best"], draw["cost"], draw["verdict"]) == ("P1 draw", "P1 draw", 0, "best")
    ada, ben = found["players"]
    assert ada["luck"] == pytest.approx(1 - found["chances"][1][0]) == -ben["luck"]
    told = run("review", path).out
    assert "Good luck for Ada: from 6% to win, up to 100%." in told
    assert "Ada: great luck;" in told
    assert "Ben: awful luck;" in told
    assert "Move 4: Decisive: Ada drew" in told


def stopped_alone(gems, *header):
    """Return an unfinished game whose only judged choices are Ada's draws, and her stop with no risk yet."""
    return record(*header, "boats: P1 D harbor; hand: P1 purser; P1 dive D", draws(gems), "P1 stop")


def forgone(gems):
    """Return the VP that such a stop gives up, by the exact odds, which know nothing of the adviser."""
    odds = json.loads(run("odds", "--components", "coral-sea", *gems.split(), "--json").out)
    return odds["draw"] - odds["stop"]


@pytest.mark.parametrize("chest", ["chest: P1 60", "chest: P1 0", "chest: P2 60"])
def test_a_stop_at_no_risk_is_a_mistake_of_the_same_size_whoever_leads(save, chest):
    found = review_of(path := save(stopped_alone("silver", chest)))
    assert [decision["verdict"] for decision in found["decisions"]] == ["mistake"]
    assert [player["mistakes"] for player in found["players"]] == [1, 0]
    assert 2 * -log2(found["players"][0]["accuracy"]) == pytest.approx(forgone("silver"), abs=1)
    assert found["players"][1]["accuracy"] is None
    assert (size := found["decisions"][0]["size"]) == pytest.approx(10 * forgone("silver"), rel=0.35)
    assert f"Ada: You stopped early once (size {size})." in run("review", path).out


def test_obvious_moves_do_not_raise_accuracy(save):
    found = review_of(save(stopped_alone("silver silver silver")))
    assert [decision["verdict"] for decision in found["decisions"]] == ["best", "best", "mistake"]
    assert 2 * -log2(found["players"][0]["accuracy"]) == pytest.approx(forgone("silver silver silver"), abs=1)


def judged(loss, cost=0.01):
    return Judgment(RankedMove(None, 0.5, 0, Grade.BEST), RankedMove(None, 0.5 - cost, loss, Grade.MISTAKE))


def test_accuracy_halves_for_each_two_vp_of_mean_loss():
    assert accuracy([judged(0), judged(0)]) == 1
    assert accuracy([judged(0), judged(4)]) == accuracy([judged(2)]) == 0.5
    assert accuracy([judged(0), judged(8)]) == 0.25
    assert accuracy([judged(None, cost=0.08)]) == pytest.approx(0.125)  # which counts as 6 VP
    assert accuracy([judged(500), *[judged(0)] * 4]) == 0.5  # which counts as 10


def test_verdicts_figures_and_the_order_of_lists_follow_one_size(save):
    moves = "P1 rest; P2 rest; P1 sail 1>B; P1 anchor center; P2 rest; P1 dive B; P1 stay; P2 rush 1"
    path = save(record("@option open-hands on", moves, draws("silver"), "P1 stop"))
    decisions, told = review_of(path)["decisions"], run("review", path).out
    assert {each["verdict"] == "mistake" for each in decisions} == {True, False}
    assert all((each["size"] >= 10) == (each["verdict"] == "mistake") for each in decisions)
    points, ada, ben = (
        [*map(int, re.findall(r"\(size (\d+)\):", part))] for part in told.split("Mistakes by")
    )
    for sizes, name in ((ada, "Ada"), (ben, "Ben")):
        own = [each["size"] for each in decisions if each["by"] == name and each["verdict"] == "mistake"]
        assert sizes == sorted(own, reverse=True)
    assert points == sorted(points, reverse=True)
    assert {ada[0], ben[0]} <= {*points}
    assert f"Ben: You threw a turn away twice (size {ben[0]} + {ben[1]})." in told


def test_a_bots_move_that_decides_the_game_is_a_turning_point_beside_the_peoples_faults(save):
    start = "face-up: G palace; cleared: H J N; cities: 3; boats: P4 G/gold harbor; chest: P1 6"
    moves = "P1 rest; P2 rest; P3 rest; P4 dive G; P4 draw -> blue black; P4 stop"
    told = run("review", save(record(start, "bot: P4 casual", moves, players=4))).out
    assert re.search(r"Turning points:\n  Move 6: Decisive: Di \(bot\) stopped .* Mistake \(size", told)


def test_the_review_leads_with_the_people_and_ends_with_their_costliest_habit(save):
    rivals = "bot: P2 random; bot: P3 random; boats: P1 D harbor; boats: P2 F F; boats: P3 B B"
    moves = "P1 dive D; P2 stay; P3 stay; P1 draw -> silver; P1 stop; P2 dive F; P3 stay; P1 stay"
    path = save(record(rivals, moves, "P2 draw -> silver; P2 stop", players=3))
    review = Review(Replay(read_file(path).history, path))
    review.extend(review.replay.last)
    worst = max((each for each in review.choices([0]) if each.fault), key=lambda each: each.size)
    assert review.turning_points()[0] == worst
    assert 5 in review.mistakes([0])
    assert 10 in review.mistakes([1])
    assert not {5, 10} & {*review.mistakes([2])}
    told = run("review", path).out
    assert told.index("Mistakes by Ada:") < told.index('Mistakes by Ben (bot), who is "you" here:')
    assert re.search(rf"most:\n  Ada: You .* once \(size {worst.size}\).\n$", told)


@pytest.mark.parametrize(("chances", "move"), [((0.1, 0.99, 0.2, 0.8), 3), ((0.5, 0.3, 0.2, 0.3), 4)])
def test_a_lead_that_was_lost_again_did_not_decide_the_game(save, chances, move):
    review = Review(Replay(read_file(path := save(STOPS)).history, path))
    review.extend(review.replay.last)
    review.moments[:4] = [ReviewedMove(at, [1 - ben, ben], [0, 0]) for at, ben in enumerate(chances)]
    assert review.deciding_move().move == move
    assert review.deciding_move() in review.turning_points()


def test_a_hire_that_lets_a_rival_end_the_game_is_not_called_bad_luck(save):
    start = "face-up: G palace; cleared: H J N; cities: 3; boats: P2 G/gold G; chest: P1 30; chest: P2 30"
    hire = next(move for move in Game.from_record(record(start)).legal_moves() if " hire " in move)
    assert review_of(save(record(start, hire)))["players"][0]["luck"] == pytest.approx(0, abs=1e-6)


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
        "review", next((Path(__file__).parents[2] / "data/games/deep-sea-diving").iterdir())
    )
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "Deep Sea Diving has no review" in err


def test_the_stories_of_many_records_are_judged_only_on_request(save):
    path = save(STOPS)
    assert "Mistake" not in run("replay", path, path).out + run("replay", path, "--no-verdicts").out
    assert run("replay", path, path, "--verdicts").out.count("Better to draw") == 2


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
    assert "Ada: You " in laptop.text
    laptop.click("Ada stopped the dive").press("enter")
    assert re.search(r"Mistake \(size \d+\): Better to draw", settled(laptop).text)
    assert "Turning points" in laptop.press("r").text
    assert len(laptop.app.screens) == 1


def test_trying_again_goes_back_one_move_against_bots_in_a_new_file(save):
    laptop = opened(ReviewScreen, path := save(STOPS)).press("end a t")
    assert laptop.moves == ["P1 dive G", "P1 draw -> gold blue", "P1 draw -> black gold"]
    assert "@seat P2 bot skilled" in laptop.saved
    assert history_of(laptop.game).state == history_of(Game.load(path, at=3)).state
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
    monkeypatch.setattr("deepblue.terminal.console.Console.is_interactive", True)
    path = save(STOPS)
    _, out, error = run("review", path, "--plain", typed="/blue gem\nmistake\nmistake\ntest\ntry\nplay\n")
    assert all(words in out for words in ("Turning points:", "2. Ada drew", "): Better to draw."))
    assert "No mistake was found after this move." in error
    assert path.with_name("game-move-4.txt").exists()
    assert Game.load(path.with_name("game-2.txt")).view()["moves"] == 3


def test_scoring_a_card_before_drawing_on_is_no_mistake(save):
    dive = "@option open-hands on; boats: P1 D harbor; hand: P1 swimmer; P1 dive D", draws("silver silver")
    scored = review_of(save(record(*dive, "P1 score swimmer")))["decisions"][-1]
    assert (scored["played"], scored["cost"]) == ("P1 score swimmer", 0)
