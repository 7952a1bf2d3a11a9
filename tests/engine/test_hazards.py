import pytest
from moments import ada, after, ben, chests, draws, legal, play, refused

TWO_AT_THE_SLOOP = "boats: P1 A D; boats: P2 A D; P1 dive A"


def test_the_leader_must_draw_at_least_once():
    refused(after(TWO_AT_THE_SLOOP), "P1 stop", "at least once")


@pytest.mark.parametrize("move", ["P2 draw", "P2 stop", "P2 surface", "P1 surface"])
def test_between_hazards_only_the_leader_chooses_and_nobody_can_leave(move):
    refused(after(TWO_AT_THE_SLOOP, draws("gold")), move, "it is for P1 to draw or stop")


def test_the_first_black_and_the_first_blue_are_warnings():
    assert legal(after(TWO_AT_THE_SLOOP, draws("black blue"))) == {"P1 draw", "P1 stop"}


@pytest.mark.parametrize(
    ("gem", "card", "other"), [("black", "harpooner", "medic"), ("blue", "medic", "harpooner")]
)
def test_a_second_gem_takes_a_card_of_its_color(gem, card, other):
    game = after(TWO_AT_THE_SLOOP, "hand: P1 medic harpooner", draws(f"{gem} gold {gem}"))
    assert legal(game) == {f"P1 defend {card}", "P1 surface"}
    refused(game, f"P1 defend {other}", f"no defense against a {gem} gem")
    refused(game, "P1 stop", "defend or surface")


def test_every_diver_answers_clockwise_from_the_leader():
    game = after(
        "boats: P1 A D; boats: P2 A D; boats: P3 A D; P2 dive A; P2 draw -> blue; P2 draw -> blue",
        players=3,
        first="P2",
    )
    assert [game.play("surface") for _ in range(3)] == ["P2 surface", "P3 surface", "P1 surface"]


def test_a_card_defends_one_diver_against_one_gem():
    game = after(TWO_AT_THE_SLOOP, "hand: P1 medic", draws("blue blue"), "P1 defend medic")
    assert legal(game) == {"P2 surface"}
    play(game, "P2 surface", draws("blue"))
    assert legal(game) == {"P1 surface"}


def test_a_resting_card_is_no_defense():
    game = after(TWO_AT_THE_SLOOP, "resting: P1 medic", draws("blue blue"))
    refused(game, "P1 defend medic", "no Medic in hand")


@pytest.mark.parametrize(
    ("tile", "spot", "gem"),
    [
        ("submarine", "blue", "blue"),
        ("submarine", "black", "black"),
        ("frigate", "either", "blue"),
        ("frigate", "either", "black"),
    ],
)
def test_a_spot_defends_once_and_its_boat_moves_to_the_center(tile, spot, gem):
    game = after(f"face-up: G {tile}; boats: P1 G/{spot} G/gold; P1 dive G", draws(f"{gem} {gem}"))
    play(game, f"P1 defend spot {spot}", draws(gem))
    assert (ada(game)["boats"], legal(game)) == (["G", "G/gold"], {"P1 surface"})


@pytest.mark.parametrize(("spot", "reason"), [("blue", "no defense"), ("black", "no boat on the black spot")])
def test_a_spot_of_another_color_or_on_another_tile_is_no_defense(spot, reason):
    game = after("boats: P1 A/blue D/black; P1 dive A; P2 stay", draws("black black"))
    assert legal(game) == {"P1 surface"}
    refused(game, f"P1 defend spot {spot}", reason)


def test_a_diver_may_keep_a_defense_and_surface():
    game = after(TWO_AT_THE_SLOOP, "hand: P1 medic", draws("blue blue"), "P1 surface")
    assert (ada(game)["hand"], game.view()["dive"]["divers"]) == (["medic"], ["P2"])


def test_surfacing_gives_up_the_spots_on_this_tile_only():
    game = after("boats: P1 A/gold A/silver; boats: P2 A/blue D/gold; P1 dive A", draws("black black"))
    play(game, "P1 surface; P2 surface")
    assert (ada(game)["boats"], ben(game)["boats"]) == (["A", "A"], ["A", "D/gold"])


def test_a_follower_who_surfaced_faces_no_more_hazards_and_scores_no_gems():
    game = after(TWO_AT_THE_SLOOP, "hand: P1 medic medic", draws("red blue blue"))
    play(game, "P1 defend medic; P2 surface", draws("blue"), "P1 defend medic; P1 stop")
    assert chests(game) == [4 + 2, 0]


def test_once_the_leader_has_surfaced_there_is_no_further_draw():
    game = after(TWO_AT_THE_SLOOP, "hand: P2 medic", draws("gold blue blue"), "P1 surface; P2 defend medic")
    assert legal(game) == {"P1 stop"}
    refused(game, "P1 draw", "P1 has surfaced")


def test_an_empty_bag_ends_the_draws_but_cards_may_still_be_scored():
    game = after(
        "hand: P1 swimmer medic medic medic harpooner harpooner harpooner; boats: P1 D D; P1 dive D",
        draws("black blue red" + " gold" * 3 + " silver" * 7),
        "P1 draw -> black; P1 defend harpooner;" * 3,
        "P1 draw -> blue; P1 defend medic;" * 3,
        market="banker banker navigator navigator",
    )
    assert (game.view()["bag"], legal(game)) == ({}, {"P1 score swimmer", "P1 stop"})
    refused(game, "P1 draw", "The bag is empty")
