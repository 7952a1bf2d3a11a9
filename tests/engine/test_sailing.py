import pytest
from moments import ada, after, legal, play, refused

from deepblue import MalformedMove


def test_one_propeller_takes_one_boat_along_one_route():
    assert legal(after("hand: P1 skipper"), "sail") == {
        f"P1 sail {leg}" for leg in ("1>A", "1>B", "2>A", "2>B")
    }


@pytest.mark.parametrize(
    ("legs", "fare"), [("1>P", 2), ("2>G", 3), ("1>O", 5), ("1>A 2>A", 2), ("1>H 2>C", 5)]
)
def test_the_fare_is_the_shortest_way_for_both_boats_together(legs, fare):
    game = after(f"hand: P1; tokens: P1 9; P1 sail {legs}")
    assert ada(game)["tokens"] == 9 - fare


def test_unused_movement_is_lost():
    game = after("hand: P1 navigator; P1 sail 1>P; P2 rest")
    refused(game, "P1 sail 1>E", "P1 has 0 propellers")


def test_boats_never_block_one_another():
    game = after("boats: P2 A B; P1 sail 1>C")
    assert ada(game)["boats"] == ["C", "harbor"]


def test_a_boat_must_move_and_end_somewhere_else():
    game = after("boats: P1 A harbor")
    refused(game, "P1 sail", "Write this move as", MalformedMove)
    refused(game, "P1 sail 1>A", "ends somewhere else")
    refused(game, "P1 sail 1>B 2>harbor", "ends somewhere else")


def test_ending_on_a_face_down_tile_turns_it_up_and_passing_one_does_not():
    tiles = after("boats: P1 C harbor; P1 sail 1>K -> galleon").view()["tiles"]
    assert (tiles["G"], tiles["K"]) == ("?", "galleon")


def test_both_tiles_turn_up_before_anyone_anchors_and_boat_one_goes_first():
    game = after("boats: P1 D C; P1 sail 2>G 1>H -> liner galleon")
    assert (game.view()["tiles"]["H"], game.view()["tiles"]["G"]) == ("liner", "galleon")
    assert ada(play(game, "P1 anchor blue; P1 anchor black"))["boats"] == ["H/blue", "G/black"]


def test_two_boats_on_one_face_down_tile_turn_it_up_once():
    assert after("boats: P1 C E; P1 sail 1>G 2>G -> liner").view()["tiles"]["G"] == "liner"


def test_a_boat_anchors_on_a_free_spot_or_in_the_center():
    game = after("boats: P2 A/gold A; P1 sail 1>A")
    assert legal(game) == {"P1 anchor silver", "P1 anchor blue", "P1 anchor center"}
    refused(game, "P1 anchor gold", "no free gold spot")
    refused(game, "P1 anchor red", "no free red spot")
    assert ada(play(game, "P1 anchor center"))["boats"] == ["A", "harbor"]


def test_one_player_may_hold_two_spots_of_a_tile():
    game = after("P1 sail 1>A 2>A; P1 anchor gold")
    refused(game, "P1 anchor gold", "no free gold spot")
    assert ada(play(game, "P1 anchor blue"))["boats"] == ["A/gold", "A/blue"]


def test_with_every_spot_taken_a_boat_goes_to_the_center_unasked():
    game = after("boats: P2 A/gold A/blue; P1 sail 1>A 2>A; P1 anchor silver")
    assert (ada(game)["boats"], game.to_move) == (["A/silver", "A"], "P2")


def test_a_boat_that_leaves_frees_its_spot_at_once():
    game = after("boats: P1 harbor A/gold; P1 sail 1>A 2>P; P1 anchor gold")
    assert ada(game)["boats"] == ["A/gold", "P"]


def test_a_boat_that_did_not_move_takes_no_spot():
    game = after("boats: P1 A harbor; P1 sail 2>A; P1 anchor gold")
    assert (ada(game)["boats"], game.to_move) == (["A", "A/gold"], "P2")


@pytest.mark.parametrize("place", ["P", "C", "harbor"])
def test_nothing_happens_on_a_buoy_an_empty_site_or_the_harbor(place):
    game = after(f"boats: P1 A/gold B/red; P1 sail 1>{place}")
    assert (ada(game)["boats"], game.to_move) == ([place, "B/red"], "P2")


def test_cards_lie_face_up_until_the_boats_have_anchored():
    game = after("P1 sail 1>A with skipper")
    assert (ada(game)["played"], ada(game)["resting"]) == (["skipper"], [])
    play(game, "P1 anchor gold")
    assert (ada(game)["played"], ada(game)["resting"]) == ([], ["skipper"])
