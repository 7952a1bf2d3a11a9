import json
import random
from fractions import Fraction
from functools import cache
from itertools import permutations

import pytest
from moments import SCENARIOS, run

from deepblue.core.fields import HeaderField
from deepblue.core.luck import Luck
from deepblue.files.data import built_in_set
from deepblue.games.deep_blue.engine.moves import Draw, Lead, Stop
from deepblue.games.deep_blue.engine.turn import legal, play
from deepblue.games.deep_blue.engine.view import view
from deepblue.games.deep_blue.odds import LeaderPosition, draw_outlooks, odds
from deepblue.records.header import Header, seats_for
from deepblue.records.history import History

BAG = "bag = { black = 4, blue = 4, silver = 7, gold = 3, red = 1 }"
CARDS = ["medic", "harpooner", "swimmer", "jeweler", "collector", "reporter", "antiquarian"]


def small_dive(rng, scenario):
    gems = [
        "black",
        "black",
        "blue",
        "blue",
        *rng.sample(["black", "blue", "silver", "silver", "red", "purple"], 3),
    ]
    bag = ", ".join(f"{gem} = {gems.count(gem)}" for gem in dict.fromkeys(gems))
    lines = {
        "scenario": scenario,
        "first": "p1",
        "market": "banker banker navigator navigator",
        "face-up": "G temple",
        "boats": f"p1 G/{rng.choice(['red', 'either', 'center'])} G",
        "hand": " ".join(["p1", *rng.sample(CARDS, rng.randrange(4))]),
    }
    fields = tuple(HeaderField(key, tuple(text.split())) for key, text in lines.items())
    custom_set = built_in_set("coral-sea").replace(BAG, f"bag = {{ {bag} }}")
    history = History(Header("deep-blue", 1, seats_for(["Ada", "Ben"]), fields, custom_set))
    return history.play(Lead(0, "G")).state


def brute_force(start):
    """The value of a first draw, trying every legal move and every gem through the engine."""
    states = {}

    def key(state):
        dive = state.dive._replace(
            gems=tuple(sorted(state.dive.gems)), scored=tuple(sorted(state.dive.scored))
        )
        states[dive, state.players] = state
        return dive, state.players

    def after(state, move):
        if isinstance(move, Stop):
            return play(state, move, Luck(0))[0].players[0].chest - 5  # less the temple's bonus
        size = min(state.dive.scenario.gems_per_draw, len(state.bag))
        lucks = list(permutations(state.bag, size)) if isinstance(move, Draw) else [None]
        return Fraction(sum(best(key(play(state, move, Luck(0, luck))[0])) for luck in lucks), len(lucks))

    @cache
    def best(known):
        return max(after(states[known], move) for move in legal(states[known], 0))

    return after(start, Draw(0))


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("seed", range(4))
def test_the_odds_agree_with_brute_force_through_the_engine(scenario, seed):
    state = small_dive(random.Random(f"{scenario}{seed}"), scenario)
    position = LeaderPosition.of(view(state, [0]), state.dive)
    assert odds(position).draw == brute_force(state)
    assert max(prospect.value for prospect in draw_outlooks(position)) <= odds(position).draw
    assert draw_outlooks(position)[1].risk == odds(position).danger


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
