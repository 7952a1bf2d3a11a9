"""The one ranking: its order, its grades, its payments, and the inputs that it rests on."""

from functools import reduce
from itertools import combinations
from statistics import fmean

import pytest
from moments import after, draws, history_of, random_game

from deepblue.adviser.evaluator import INPUTS, trained
from deepblue.adviser.features import features_of
from deepblue.adviser.ranking import judge, rank
from deepblue.adviser.search import Search, hired, outcomes
from deepblue.engine.moves import Refresh

ALONE = "boats: P1 A/gold O; boats: P2 O O; cleared: O; P1 dive A"
LAST_DIVE = "cleared: B D E G H I J K; cities: 3; face-up: O lighthouse; boats: P2 C C; boats: P1 O A"
LEADS = ["chest: P2 60", "chest: P2 0", "chest: P1 60"]


def judged(game, line):
    history = history_of(game)
    move, _ = history.parse(line, history.seats)
    return judge(history.rules.view(history.state, [move.seat]), move)


@pytest.mark.parametrize("moves", range(0, 120, 15))
def test_the_expert_plays_the_first_move_of_a_sorted_ranking_and_it_is_graded_best(moves):
    game = random_game(moves, players=3, moves=moves, components="pearl-bay")
    history = history_of(game)
    ranking = rank(history.rules.view(history.state, history.seats), history.to_move)
    assert game.advice()[0]["move"] == game.suggest()
    assert [each.chance for each in ranking] == pytest.approx(
        sorted([e.chance for e in ranking], reverse=True)
    )
    assert judged(game, game.suggest()).played == ranking[0]
    assert ranking[0].grade == "best"


@pytest.mark.parametrize("lead", LEADS)
def test_a_stop_at_no_risk_is_a_mistake_of_the_same_size_whoever_leads(lead):
    played = judged(after(lead, ALONE, draws("silver")), "P1 stop").played
    odds = after(ALONE, draws("silver"))
    assert played.grade == "mistake"
    assert played.loss == pytest.approx(judged(odds, "P1 stop").played.loss, rel=0.5)


@pytest.mark.parametrize("lead", LEADS)
@pytest.mark.parametrize(
    ("moment", "move"),
    [
        ("tokens: P1 0", "P1 rest"),
        ("P1 sail 1>A", "P1 anchor center"),
        ("boats: P1 A/gold A; P1 dive A", "P2 stay"),
    ],
)
def test_a_plain_error_is_caught_whoever_leads(lead, moment, move):
    assert judged(after(lead, moment), move).played.grade in ("inaccuracy", "mistake")


def test_a_mistake_takes_a_greater_loss_once_the_crews_are_rich():
    def losses(grade, *lines):
        history = history_of(after(*lines))
        ranking = rank(history.rules.view(history.state, history.seats), 0)
        return [each.loss for each in ranking if each.grade == grade]

    crew = "skipper medic harpooner veteran jeweler silversmith reporter collector"
    hands = f"hand: P1 {crew}", f"hand: P2 {crew}"
    assert max(losses("inaccuracy", *hands)) > min(losses("mistake", "tokens: P1 3"))


def test_in_the_last_dive_the_chance_is_exact_and_decides_the_grade():
    # Stopping loses by 1 VP. The bag's one red gem is out, and any other pair of treasures wins.
    game = after(LAST_DIVE, "chest: P2 10; P1 dive O; P1 draw -> red black")
    best, played = judged(game, "P1 stop")
    assert (played.chance, played.loss, played.grade) == (0, None, "mistake")
    assert 10 / 17 * 9 / 16 < best.chance < 1 - 3 / 17  # two treasures at once; no black gem next


def test_it_pays_with_the_cards_that_it_will_miss_least():
    game = after("hand: P1 skipper veteran jeweler silversmith curator; boats: P1 harbor harbor")
    assert {"P1 sail 1>A with skipper", "P1 sail 1>B with skipper"} <= {
        each["move"] for each in game.advice()
    }


def test_a_refresh_is_worth_the_best_card_of_each_row_that_could_come_on_average():
    deck = ("banker", "curator", "jeweler", "medic", "medic", "navigator", "veteran")
    state, refresh = history_of(after("tokens: P1 4")).state._replace(deck=deck), Refresh(0, ("token",) * 4)
    [paid] = outcomes(state, refresh)
    chances = [trained(state).estimate(hired(paid, card)).outlook.chances[0] for card in deck]
    best_of_each_row = map(max, combinations(chances, len(state.market)))
    assert Search(trained(state), state).weigh(refresh).chance == pytest.approx(fmean(best_of_each_row))


def test_each_input_reaches_the_network_under_its_own_name():
    game = after("hand: P1 purser skipper medic harpooner; resting: P1 swimmer; boats: P1 A/gold harbor")
    features = features_of(history_of(game).state)
    for seat, inputs in zip(features.seats, features.inputs, strict=True):
        assert inputs == [reduce(getattr, name.split("."), seat) for name in INPUTS]
    ada = dict(zip(INPUTS, features.inputs[0], strict=True))
    expected = {
        "crew.cash": 2 / 3,
        "crew.defenses": 2 / 2,
        "crew.resting": 1 / 4,
        "board.tiles_face_down": 9 / 6,
        "better_boat.site.bonus": 2 / features.unit,
        "worse_boat.site.is_on_a_tile": 0,
        "sailing.routes_between_boats": 1 / 2,
        "moves_next": 1,
    }
    assert {name: ada[name] for name in expected} == pytest.approx(expected)
