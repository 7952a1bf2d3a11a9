import pytest
from moments import NAMES, SCENARIOS, STARTING_CREW, after, each

from deepblue import Game

BAG = {"black": 4, "blue": 4, "silver": 7, "gold": 3, "red": 1}


@pytest.mark.parametrize("seed", range(3))
def test_five_wrecks_lie_face_up_on_a_to_f_and_nine_tiles_face_down_beyond(seed):
    tiles = Game.start(NAMES, seed=seed, components="coral-sea").view()["tiles"]
    near = [tiles.pop(site) for site in "ABCDEF" if site in tiles]
    assert sorted(near) == ["ferry", "schooner", "sloop", "trawler", "tug"]
    assert tiles == dict.fromkeys("GHIJKLMNO", "?")


def test_everyone_starts_in_the_harbor_with_four_cards_and_an_empty_chest():
    game = after(players=5)
    assert each(game, "boats") == [["harbor", "harbor"]] * 5
    assert each(game, "hand") == [STARTING_CREW] * 5
    assert each(game, "resting") == [[]] * 5
    assert each(game, "vp") == [0] * 5


def test_the_bag_starts_with_nineteen_gems_and_the_deck_with_twenty_six_cards():
    view = after().view()
    assert (view["bag"], view["deck"]) == (BAG, 26)


def test_the_opening_market_adds_its_gems_to_the_bag():
    game = after(market="jeweler medic historian jeweler")
    assert game.view()["bag"] == BAG | {"red": 3, "green": 1}


@pytest.mark.parametrize(
    ("first", "tokens"),
    [("P1", [0, 1]), ("P2", [1, 0, 1]), ("P4", [1, 1, 2, 0]), ("P3", [2, 2, 0, 1, 1])],
)
def test_tokens_are_handed_out_clockwise_from_the_first_player(first, tokens):
    game = after(players=len(tokens), first=first)
    assert (game.to_move, each(game, "tokens")) == (first, tokens)


def test_any_seat_may_go_first():
    assert {Game.start(NAMES, seed=seed).to_move for seed in range(40)} == {"P1", "P2", "P3", "P4", "P5"}


def test_any_scenario_may_be_drawn():
    assert {after(seed=seed, scenario="random").view()["scenario"] for seed in range(60)} == set(SCENARIOS)


def test_turns_go_clockwise():
    game = after(players=3, first="P2")
    assert [game.play("rest") for _ in range(4)] == ["P2 rest", "P3 rest", "P1 rest", "P2 rest"]
