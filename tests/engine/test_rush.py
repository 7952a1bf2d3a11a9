import pytest
from moments import ada, after, ben, each, legal, play, refused


def test_a_dive_needs_a_boat_on_a_tile_but_no_spot():
    game = after("boats: P1 A C")
    assert legal(game, "dive") == {"P1 dive A"}
    refused(game, "P1 dive B", "no boat at B")
    refused(game, "P1 dive C", "no wreck here")


def test_sailing_and_diving_take_a_turn_each():
    refused(after("P1 sail 1>A; P1 anchor gold"), "P1 dive A", "it is for P2")


def test_players_in_reach_are_asked_clockwise_from_the_leader():
    game = after("boats: P3 A B; boats: P4 D F; P3 dive A", players=4, first="P3")
    refused(game, "P1 rush 1", "it is for P3 to rush or stay")
    refused(game, "P3 draw", "it is for P3 to rush or stay")
    assert [game.play("stay") for _ in range(3)] == ["P3 stay", "P1 stay", "P2 stay"]
    assert legal(game) == {"P3 draw"}


@pytest.mark.parametrize("place", ["B", "C", "P", "harbor"])
def test_a_boat_rushes_free_from_a_tile_an_empty_site_a_buoy_or_the_harbor(place):
    game = after(f"boats: P1 A A; boats: P2 {place} D; P1 dive A")
    before = ben(game)
    assert ben(play(game, "P2 rush 1")) == before | {"boats": ["A", "D"]}


def test_a_boat_two_routes_away_or_there_already_cannot_rush():
    game = after("boats: P1 A/gold B; boats: P2 D B; P1 dive A")
    refused(game, "P1 rush 1", "cannot rush")
    play(game, "P1 stay")
    assert legal(game) == {"P2 stay", "P2 rush 2"}
    refused(game, "P2 rush 1 2", "it is 2 routes from A")


def test_both_boats_may_rush_and_they_trade_their_spots_for_the_center():
    game = after("boats: P1 A A; boats: P2 B/red E/blue; P1 dive A")
    assert legal(game) == {"P2 stay", "P2 rush 1", "P2 rush 2", "P2 rush 1 2"}
    assert ben(play(game, "P2 rush 1 2"))["boats"] == ["A", "A"]
    assert legal(game) == {"P1 draw"}


def test_the_leader_may_bring_the_other_boat():
    assert ada(after("boats: P1 A/gold B/red; P1 dive A; P1 rush 2"))["boats"] == ["A/gold", "A"]


def test_everyone_on_the_tile_dives_willing_or_not_and_nobody_else():
    game = after(
        """
        boats: P1 A D
        boats: P2 A A
        P2 dive A
        P3 stay
        P4 rush 2
        """,
        players=4,
        first="P2",
    )
    assert game.view()["dive"]["divers"] == ["P2", "P4", "P1"]
    assert each(game, "boats")[2] == ["harbor", "harbor"]
