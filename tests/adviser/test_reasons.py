"""The reasons for advice: their numbers, what they compare, and what they keep secret."""

import re
from itertools import islice
from random import Random
from statistics import fmean, stdev

import pytest
from moments import after, chests, draws, history_of, random_move

from deepblue import Game
from deepblue.adviser import reasons as reasoning
from deepblue.engine.moves import Draw, Lead, Rest, Stop
from deepblue.game import bots
from deepblue.records.sets import edition_of

ALONE = "boats: P1 A/gold harbor; boats: P2 D D"
LAST_CITY = "face-up: G temple; cleared: K M O; cities: 3; boats: P1 G/gold harbor; boats: P2 D D"


def advice_on(game, move):
    return next(each for each in game.advice() if each["move"].startswith(move))


def number(pattern, text):
    found = re.search(pattern.replace("#", r"(\d+(?:\.\d)?)"), text)
    assert found, text
    return float(found[1])


def copy_after(game, *moves):
    return Game.from_record("\n".join([game.record(), *moves]))


def view_of(game, *seats):
    history = history_of(game)
    return history.rules.view(history.state, seats)


@pytest.mark.parametrize("chest", ["P1 50", "P2 50"])
def test_a_stop_at_no_risk_is_a_mistake_whoever_leads(chest):
    game = after(ALONE, f"chest: {chest}; P1 dive A; P1 stay", draws("silver"))
    stop = advice_on(game, "P1 stop")
    assert stop["verdict"] == "mistake"
    assert stop["reason"].startswith("The next draw cannot force you up")
    assert number("against # for stopping", stop["reason"]) == (
        chests(copy_after(game, "P1 stop"))[0] - chests(game)[0]
    )


@pytest.mark.parametrize("gems", ["gold blue", "silver black", "gold red blue black"])
def test_the_gems_that_force_you_up_are_those_that_the_engine_finds(gems):
    game = after(ALONE, "P1 dive A; P1 stay", draws(gems))
    bag = history_of(game).state.bag
    fatal = [gem for gem in bag if "P1 surface" in copy_after(game, f"P1 draw -> {gem}").legal_moves()]
    assert f"{len(fatal)} of the {len(bag)} gems" in game.advice()[0]["reason"]


def small_bag(*parts):
    edition = edition_of(None, "coral-sea").with_changes(["bag={blue=3, black=1, gold=2, silver=2, red=1}"])
    return after(*parts, custom_set=edition.custom_set)


def best_average(game, *, may_stop=True):
    """Return Ada's chest after the best play of a dive, by trying every gem in the engine."""
    state, known = history_of(game), {}

    def value(may_stop):
        if not (dive := state.state.dive):
            return chests(game)[0]
        key = tuple(sorted(dive.gems)), tuple(legal := game.legal_moves()), may_stop
        if key not in known:
            known[key] = max(average(move) for move in legal if may_stop or move != "P1 stop")
        return known[key]

    def average(move):
        bag = state.state.bag
        if move != "P1 draw":
            return then(move)
        return sum(bag.count(gem) * then(f"{move} -> {gem}") for gem in set(bag)) / len(bag)

    def then(line):
        game.play(line)
        result = value(True)
        game.undo()
        return result

    return value(may_stop)


@pytest.mark.parametrize("gems", ["silver", "gold blue", "gold gold red blue"])
def test_the_average_from_drawing_on_is_that_of_a_walk_through_the_engine(gems):
    game = small_bag(ALONE, "P1 dive A; P1 stay", draws(gems))
    told = number("(?i)drawing on averages #", game.advice()[0]["reason"])
    assert told == pytest.approx(best_average(game, may_stop=False), abs=0.051)


def test_what_a_dive_should_pay_is_near_what_the_best_play_averages():
    game = small_bag(ALONE)
    told = number("should pay you about # VP", reason_for(game, "P1 dive A", "P1 rest"))
    assert told == pytest.approx(best_average(copy_after(game, "P1 dive A", "P1 stay")), abs=1)


def test_what_a_rush_should_pay_is_near_what_such_dives_do_pay():
    game = after("boats: P1 A/gold K; boats: P2 B harbor; face-up: K clipper; P1 dive A")
    told = number("should pay you about # VP", advice_on(game, "P2 stay")["reason"])
    paid = []
    for seed in range(60):
        dive = copy_after(game, "P2 rush 2").sample("P2", seed)
        while history_of(dive).state.dive:
            dive.play(dive.suggest(level="casual"))
        paid.append(chests(dive)[1])
    assert abs(told - fmean(paid)) < 0.5 + 3 * stdev(paid) / len(paid) ** 0.5


def test_defending_saves_what_surfacing_would_lose():
    game = after(ALONE, "hand: P1 medic; P1 dive A; P1 stay", draws("gold red blue blue"))
    reason = advice_on(game, "P1 surface")["reason"]
    down, up = (chests(copy_after(game, move, "P1 stop"))[0] for move in ("P1 defend medic", "P1 surface"))
    assert (number("saves # VP", reason), number("Surfacing leaves you #", reason)) == (down - up, up)


def test_scoring_makes_safe_what_the_card_adds_to_the_chest():
    game = after(ALONE, "P1 dive A; P1 stay", draws("silver silver"))
    gain = chests(copy_after(game, "P1 score swimmer", "P1 stop"))[0] - chests(copy_after(game, "P1 stop"))[0]
    assert number("makes # VP safe", advice_on(game, "P1 stop")["reason"]) == gain


def test_a_rest_with_no_card_to_bring_back_is_called_a_waste():
    rest = advice_on(after(), "P1 rest")
    assert rest["verdict"] == "mistake"
    assert rest["reason"].endswith("Resting brings back no card, and so wastes the turn.")


def test_the_advice_is_to_call_a_last_dive_that_all_but_wins():
    game = after(LAST_CITY, "chest: P1 40; chest: P2 41; tokens: P1 2")
    best, *others = game.advice()
    assert (best["move"], game.suggest()) == ("P1 dive G", "P1 dive G")
    assert best["chance"] > 0.99
    assert all(each["reason"].startswith("You are 1 VP behind Ben, and diving at G ends") for each in others)


@pytest.mark.parametrize("moves", ["", "P1 dive G; P1 draw -> gold silver"])
@pytest.mark.parametrize("chest", ["P1 20", "P2 20"])
def test_only_a_reason_for_private_eyes_tells_who_leads(moves, chest):
    game = after(LAST_CITY, f"chest: {chest}", moves)
    view, history = view_of(game, 0), history_of(game)
    pair = (Draw(0), Stop(0)) if history.state.dive else (Lead(0, "G"), Rest(0))
    assert re.search("ahead|behind", reasoning.reason(view, *pair))
    assert not re.search("ahead|behind|of the time", reasoning.reason(view, *pair, hide_scores=True))


def reason_for(game, better, worse):
    history = history_of(game)
    return reasoning.reason(
        view_of(game, history.to_move), *(history.parse(move)[0] for move in (better, worse))
    )


def test_a_dive_that_is_put_off_is_not_said_to_be_safe_from_a_rival():
    game = after(
        "face-up: G temple; cleared: K M O; cities: 3; boats: P1 D/center harbor; boats: P2 G/gold G"
    )
    hire = next(move for move in game.legal_moves() if " hire " in move)
    assert re.search("P2 (can|may) end the game", reason_for(game, "P1 dive D", hire))


def test_a_rush_that_gives_up_a_spot_says_so():
    game = after("boats: P1 A/gold A; boats: P2 B/silver K; face-up: K clipper; P1 dive A")
    reason = reason_for(game, "P2 rush 1", "P2 stay")
    assert "keeps the silver spot at B" in reason
    assert "should pay you about" in reason


def test_nothing_is_given_up_under_water_or_by_the_first_move():
    first, second, *_ = after().advice()
    assert (first["gives_up"], list(second["gives_up"])) == (None, ["dive", "chart", "crew"])
    for game in (after(ALONE, "P1 dive A; P1 stay", draws("gold blue")), after(LAST_CITY, "chest: P1 40")):
        assert not any(each["gives_up"] for each in game.advice())


def positions(seed, players, every):
    """Yield a game at some of its choices, while casual and random moves play it."""
    game, rng = Game.start(["Ada", "Ben", "Cy"][:players], seed=seed, rules="boxed"), Random(seed)
    while not game.over:
        if game.legal_moves()[1:] and rng.random() < 1 / every:
            yield game
        game.play(game.suggest(level="casual") if rng.random() < 0.8 else random_move(game, rng))


def test_games_that_look_the_same_to_a_seat_give_it_the_same_advice():
    compared = 0
    for game in islice(positions(1, 3, every=15), 6):
        assert game.sample(game.to_move, 5).advice() == game.advice()
        compared += 1
    assert compared > 3


def test_every_reason_is_one_or_two_whole_sentences():
    reasons = set()
    for game in islice(positions(2, 2, every=5), 14):
        seat = history_of(game).to_move
        reasons |= {each.reason for each in bots.advice(view_of(game, seat), seat, 4)}
    assert len(reasons) > 20
    for reason in reasons:
        assert re.fullmatch(r"([A-Z\d]([^.]|\.\d)+\.( |$)){1,2}", reason)
        assert not re.search(r"  |-\d|\bnan\b|None", reason)
