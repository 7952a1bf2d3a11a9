import pytest
from moments import each, legal, play, refused
from reef import COINS, RESCUE_REFUSED, SHEET, after, held

SWIMMER = f"{COINS}; P2 at 37 with air2 air4"


@pytest.mark.parametrize(
    ("card", "tokens", "ways"),
    [
        ("octopus", "speargun chemical air1 air3 air3", ["speargun", "chemical", "air1", "air3"]),
        ("stingray", "speargun air2", ["speargun air2"]),
        ("barracuda", "speargun knife", ["knife speargun"]),
        ("bends", "belt vest regulator air4", ["belt vest", "regulator air4"]),
        ("wedged", "line", ["line"]),
    ],
)
def test_a_diver_who_can_solve_must_and_may_choose_how(card, tokens, ways):
    game = after(f"face-up: 2 {card}; P1 at 2 with {tokens}", SWIMMER)
    assert legal(game) == {f"P1 solve with {way}" for way in ways}
    refused(game, "P1 pass", "must solve")
    refused(game, "P1 line", "must solve")


def test_a_choice_takes_all_of_its_tokens_in_any_order_and_no_others():
    game = after("P1 at 8 with vest air2 air3 knife")
    for offer in ("vest", "air2", "vest air2 air3", "vest air2 knife"):
        refused(game, f"P1 solve with {offer}", "takes a belt, or a vest and air")
    refused(game, "P1 solve with belt", "has no belt")
    assert game.play("P1 solve with air2 vest") == "P1 solve with vest air2"
    assert held(game, "P1") == "air3 knife"


def test_a_danger_is_faced_in_the_turn_of_the_landing_and_solving_ends_it():
    game = after("P1 at ship with air1 air3 air4; P1 swim 3 to 3 -> octopus")
    refused(game, "P1 swim 1 to 4", "must face it first")
    play(game, "P1 solve with air4")
    assert (game.to_move, each(game, "at")[0], held(game, "P1")) == ("P2", "3", "air1")


def test_a_solved_space_frees_everyone_and_stays_safe_but_the_rest_of_the_card_does_not():
    game = after(
        "face-up: 2 net; P1 at 2 with knife air1; P2 at 2 with air1 line; P3 at ship with air2", players=3
    )
    play(game, "P1 solve with knife; P2 swim 1 to 3")
    assert legal(game) == {"P2 line", "P2 pass"}
    assert play(game, "P2 pass; P3 swim 2 to 2").to_move == "P1"


def test_a_line_lifts_one_diver_and_frees_the_others_where_they_are():
    game = after("P1 at 4 with line line; P2 at 4 with knife air1; P1 line")
    assert (each(game, "at"), held(game, "P1").count("line")) == (["ship", "4"], 1)
    assert legal(game) == {"P2 swim 1 to 3", "P2 swim 1 to 5", "P2 swim 1 to 34"}


def test_a_line_that_solves_a_danger_lifts_nobody():
    assert each(after("P1 at 16 with line; P1 solve with line"), "at")[0] == "16"


def test_a_line_cannot_lift_a_diver_who_is_only_out_of_air():
    refused(after(COINS, "P1 at 37 with line"), "P1 line", "not caught")


def test_a_diver_with_neither_a_solution_nor_a_line_waits():
    game = after("P1 at 4 with air3; P2 at ship with knife air4")
    assert legal(game) == {"P1 pass"}
    refused(game, "P1 line", "has no line")


@pytest.mark.parametrize("buddy", ["37 with air1", "37 with knife", "39 with air1", "ship with air1 knife"])
def test_by_the_gentle_rules_a_diver_with_a_line_may_always_climb_or_wait(buddy):
    assert legal(after(COINS, f"P1 at 4 with line air2; P2 at {buddy}")) == {"P1 line", "P1 pass"}


@pytest.mark.parametrize(
    ("buddy", "may_climb"),
    [
        ("37 with air1 knife", False),
        ("ship with air1 knife", False),
        ("37 with air1", True),
        ("37 with knife", True),
        ("39 with air1 knife", True),
    ],
    ids=["swimming", "aboard", "no solution", "out of air", "caught"],
)
def test_by_the_sheet_a_line_is_the_last_resort(buddy, may_climb):
    game = after(SHEET, COINS, f"P1 at 4 with line air2; P2 at {buddy}")
    assert legal(game) == ({"P1 line", "P1 pass"} if may_climb else {"P1 pass"})
    if not may_climb:
        refused(game, "P1 line", "last resort")


def test_by_the_sheet_a_solution_may_be_spread_over_the_divers_but_not_the_spare_air():
    assert legal(after(SHEET, "P1 at 8 with line vest; P2 at ship with air1")) == {"P1 pass"}
    assert "P1 line" in legal(after(SHEET, "P1 at 8 with line vest; P2 at ship with knife"))


def test_by_the_sheet_a_diver_may_climb_when_waiting_would_end_the_game():
    game = after(SHEET, "P1 at ship with line air4; P2 at ship with knife air1; P1 swim 4 to 4")
    assert legal(game) == {"P1 pass"}
    game = after(SHEET, RESCUE_REFUSED)
    assert legal(game) == {"P1 line", "P1 pass"}


def test_a_rescuer_faces_the_same_danger_and_frees_both():
    game = after("P1 at 4 with air1; P2 at ship with knife air4; P1 pass; P2 swim 4 to 4")
    assert legal(game) == {"P2 solve with knife"}
    assert "P1 swim 1 to 34" in legal(play(game, "P2 solve with knife"))


def test_two_caught_divers_can_pool_a_solution():
    game = after("face-up: 2 squid; P1 at 2 with knife air1; P2 at ship with speargun air2")
    assert legal(play(game, "P1 pass; P2 swim 2 to 2")) == {"P2 pass"}
    assert legal(play(game, "P1 give P2 knife")) == {"P2 solve with knife speargun"}
