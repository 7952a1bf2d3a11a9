import json

import pytest
from moments import run


def odds_json(words):
    return json.loads(run("odds", *words.split(), "--json").out)


def test_black_gold_silver():
    assert odds_json("black gold silver") == {"danger": "3/16", "stop": 3, "draw": 3.3375, "advice": "draw"}


@pytest.mark.parametrize(
    ("words", "danger", "stop"),
    [
        ("black blue gold --spot gold", "3/8", 5),
        ("black blue --spot either", "0", 0),
        ("black blue --defense blue", "3/17", 0),
        ("black blue --card harpooner", "3/17", 0),
        ("black black red --card jeweler --add red", "2/17", 10),
        ("gold --scenario feeding-time", "2/9", 4),
        ("black gold --scenario troubled-waters", "3/8", 2),
    ],
)
def test_spots_defenses_cards_added_gems_and_scenarios_count(words, danger, stop):
    assert (odds_json(words)["danger"], odds_json(words)["stop"]) == (danger, stop)


def test_an_empty_bag_has_no_draw_and_a_tie_advises_stopping():
    all_but_a_blue = "black " * 4 + "blue " * 3 + "silver " * 7 + "gold gold gold red"
    assert odds_json(f"{all_but_a_blue} blue") == {"danger": "0", "stop": 17, "draw": None, "advice": "stop"}
    assert odds_json(f"{all_but_a_blue} --defense blue") == {
        "danger": "0",
        "stop": 17,
        "draw": 17,
        "advice": "stop",
    }


def test_without_json_there_is_a_sentence_and_a_chart():
    out = run("odds", "black", "gold", "silver").out
    assert out.startswith("Draw: playing on is worth 3.34 VP on average, against 3 VP for stopping.")
    assert "    1    3.3 " in out  # 39 + 14 in 16
    assert " 19% ###\n" in out


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("red red", "The bag holds 1 red gem. Put one in with --add red."),
        ("--add black", "The supply holds 0 black gems."),
        ("glod", "Did you mean gold?"),
        ("--spot green", "Unknown spot"),
        ("--card jewler", "Did you mean jeweler?"),
        ("--scenario calm", "Unknown scenario"),
    ],
)
def test_an_impossible_question_gets_one_clear_line(words, reason):
    status, out, error = run("odds", *words.split())
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert reason in error
