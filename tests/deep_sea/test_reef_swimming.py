import pytest
from moments import each, legal, luck_of, play, refused
from reef import COINS, after, air_of, held

from deepblue import MalformedMove


@pytest.mark.parametrize(
    ("start", "number", "landings"),
    [
        ("ship", 1, "1"),
        ("ship", 4, "4"),
        ("37", 1, "36 38"),
        ("37", 2, "35 39 30"),
        ("37", 3, "34 44 29 31"),
        ("37", 4, "4 43 45 28 32"),
        ("50", 3, "40 42 44 49"),  # either way around the cabin
        ("50", 4, "8 39 43 45"),  # but not all the way around, back to 50
        ("21", 2, "19 23 46"),
    ],
)
def test_a_swim_is_exact_in_either_direction_and_revisits_nothing(start, number, landings):
    game = after(f"{COINS}; face-up: 50 bell; face-up: 21 vase; P1 at {start} with air{number}")
    assert legal(game) == {f"P1 swim {number} to {space}" for space in landings.split()}


def test_a_swim_spends_its_token_and_spaces_passed_over_do_nothing():
    game = after(COINS, "P1 at 37 with air2 air4 air4")
    assert game.play("P1 swim 4 to 4") == "P1 swim 4 to 4"
    assert (each(game, "at")[0], held(game, "P1")) == ("4", "air2 air4")


def test_a_wrong_swim_says_why():
    game = after(COINS, "P1 at 37 with air2")
    refused(game, "P1 swim 2 to 38", "reaches 30, 35 or 39")
    refused(game, "P1 swim 1 to 38", "no air token with a 1")
    refused(game, "P2 swim 1 to 1", "turn")
    refused(game, "P1 swim 2 to 53", "no space", MalformedMove)
    refused(game, "P1 swim to 30", "swim NUMBER to SPACE", MalformedMove)


def test_start_is_no_way_back_aboard():
    game = after("face-up: 1 net; P1 at 1 with knife air1 air2; P2 at 1 with air1; P1 solve with knife")
    assert legal(game) == {"P2 swim 1 to 2"}


def test_reaching_the_ship_ends_a_swim_and_the_other_steps_are_lost():
    game = after("face-up: 32 net; P1 at 32 with knife; P2 at 32 with air1 air2 air4; P1 solve with knife")
    landings = ["1 to 31", "1 to 33", "2 to 30", "2 to ship", "4 to 28", "4 to 37", "4 to ship"]
    assert legal(game) == {f"P2 swim {landing}" for landing in landings}
    assert each(play(game, "P2 swim 4 to ship"), "at") == ["32", "ship"]


def test_a_diver_with_air_must_swim_and_one_without_must_pass():
    refused(after(COINS, "P1 at 37 with air1"), "P1 pass", "must swim")
    assert legal(after(COINS, "P1 at 37 with knife")) == {"P1 pass"}
    assert legal(after("P1 at ship with knife")) == {"P1 pass"}


def test_staying_aboard_is_allowed_only_after_the_first_round():
    game = after("P1 at 4 with line air1; P2 at ship with air4; P1 line")
    refused(game, "P2 pass", "first round")
    play(game, "P2 swim 4 to 4")
    assert {"P1 pass", "P1 swim 1 to 1"} <= legal(game)


def test_turns_go_around_in_seat_order():
    game, turns = after(*(f"P{n} at ship with air4 knife" for n in (1, 2, 3)), players=3), []
    for move in ("P1 swim 4 to 4", "P1 solve with knife", "P2 swim 4 to 4", "P3 swim 4 to 4"):
        turns.append(play(game, move).to_move)
    assert (turns, each(game, "at")) == (["P1", "P2", "P3", "P1"], ["4"] * 3)


def test_boarding_draws_spare_air_up_to_15_tokens():
    game = after("face-up: 32 net; P1 at 32 with knife; P2 at 32 with air1 air2; P1 solve with knife")
    drawn = luck_of(game.play("P2 swim 2 to ship"))
    assert len(drawn) == 14
    assert held(game, "P2").split() == sorted(["air1", *drawn])


def test_spare_air_is_drawn_only_while_it_lasts():
    game = after("holds: P1 line" + " air2" * 13, "at: P1 4", players=4)
    play(game, "P1 line")
    assert len(air_of(game, "P1")) == 15
    hoard = "P2 at ship with" + " air2" * 22 + " air3" * 18 + " air1" * 14
    game = after("P1 at 4 with line air4 air4 air4 air4", hoard)
    assert game.play("P1 line") == "P1 line -> air4 air4"


@pytest.mark.parametrize("tokens", [15, 17])
def test_a_diver_with_15_tokens_or_more_draws_none_and_keeps_all(tokens):
    game = after("P1 at 4 with line" + " air2" * tokens)
    assert game.play("P1 line") == "P1 line"
    assert air_of(game, "P1") == [2] * tokens
