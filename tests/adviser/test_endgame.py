"""The end of a game: no bot throws it away, praise is true, and grades follow chances."""

from random import Random

import pytest
from laptop import sit_down
from moments import after, draws, history_of, play, random_game

from deepblue.adviser.endgame import STALEMATE
from deepblue.core.bots import ask_bot
from deepblue.core.games import captains
from deepblue.core.rules import Grade
from deepblue.engine import moves as m
from deepblue.game import bots

BOTS = ["casual", "skilled", "expert", *captains("deep-blue")]
SET = {"components": "coral-sea", "scenario": "slack-tide"}
LAST_CITY = "face-up: G temple; cleared: H I J O; cities: 3; boats: P1 G/gold harbor; boats: P2 O O"


def choices(level, game):
    """Return the kinds of move that a bot makes here, with a few seeds."""
    history = history_of(game)
    ask = history.rules, history.state, bots.bot(level), history.to_move
    return {type(ask_bot(*ask, Random(seed))) for seed in range(4)}


@pytest.mark.parametrize("level", BOTS)
def test_a_bot_draws_on_at_any_risk_when_stopping_loses(level):
    game = after(LAST_CITY, "chest: P2 30; hand: P1 purser; P1 dive G", draws("gold gold red black"), **SET)
    assert choices(level, game) == {m.Draw}


@pytest.mark.parametrize("level", BOTS)
def test_a_bot_stops_when_that_wins(level):
    assert choices(level, after(LAST_CITY, "chest: P2 2; P1 dive G", draws("silver"), **SET)) == {m.Stop}


@pytest.mark.parametrize("level", BOTS)
def test_a_bot_calls_a_last_dive_that_is_sure_to_win_and_not_one_that_is_sure_to_lose(level):
    assert choices(level, after(LAST_CITY, "chest: P1 30", **SET)) == {m.Lead}
    assert m.Lead not in choices(level, after(LAST_CITY, "chest: P2 150", **SET))


def test_a_bot_ends_a_lost_game_that_nobody_else_will():
    game = play(after(LAST_CITY, "chest: P2 150", **SET), *["P1 rest; P2 rest"] * (STALEMATE // 2))
    assert choices("expert", game) == {m.Lead}


@pytest.mark.parametrize(
    ("position", "is_praised"),
    [("", True), ("chest: P2 30", False), ("hand: P1 harpooner", False)],
)
def test_a_stop_is_just_in_time_only_if_it_saves_a_bust_and_does_not_lose(tmp_path, position, is_praised):
    dive = LAST_CITY, position, "P1 dive G", draws("gold black")
    told = [sit_down(tmp_path, *dive, seed=seed, **SET).press("s").text for seed in range(12)]
    hazards = [text for text in told if "A sea creature!" in text]
    assert {"just in time" in text for text in hazards} == {is_praised}


def assert_grades_follow_chances(game):
    advice = sorted(game.advice(), key=lambda each: -round(each["chance"], 12))
    grades = [list(Grade).index(each["verdict"]) for each in advice]
    assert grades == sorted(grades)


@pytest.mark.parametrize("chest", ["P2 150", "P2 60", "P2 35", "P2 10", "P1 3", "P1 60"])
def test_a_lower_chance_never_gets_a_better_grade_beside_the_last_city(chest):
    assert_grades_follow_chances(after(LAST_CITY, f"chest: {chest}", **SET))


@pytest.mark.parametrize("seed", range(6))
def test_a_lower_chance_never_gets_a_better_grade_late_in_a_game(seed):
    game = random_game(seed, players=2 + seed % 3, components="pearl-bay")
    for _ in range(12):
        game.undo()
        assert_grades_follow_chances(game)
