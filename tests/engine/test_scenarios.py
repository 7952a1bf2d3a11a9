import pytest
from moments import SCENARIOS, after, chests, draws, legal, play, refused

from deepblue import ImpossibleLuck

TWO_AT_THE_TEMPLE = "face-up: G temple; boats: P1 G G; boats: P2 G G; P1 dive G"  # the bonus is 5
GO_ON_OR_STOP = {"P1 draw", "P1 stop"}


def city(scenario, *parts):
    return after(TWO_AT_THE_TEMPLE, *parts, scenario=scenario)


def scattering(*parts):
    return after(*parts, scenario="scattered-wealth")


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_no_scenario_changes_a_dive_at_an_ordinary_wreck(scenario):
    game = after(
        "face-up: G frigate; added: green; hand: P1 assayer medic; boats: P1 G G; boats: P2 A A; P1 dive G",
        draws("black gold green blue blue"),
        "P1 defend medic; P1 score assayer; P1 stop",
        scenario=scenario,
    )
    assert chests(game) == [2 + 5 + 4, 0]


def test_troubled_waters_draws_two_gems_at_a_time():
    game = city("troubled-waters")
    refused(game, "P1 draw -> gold", "incomplete", ImpossibleLuck)
    assert chests(play(game, "P1 draw -> gold red; P1 stop")) == [6 + 5, 6]


def test_troubled_waters_can_bring_the_warning_and_the_hazard_at_once():
    assert legal(city("troubled-waters", "P1 draw -> black black")) == {"P1 surface"}


def test_troubled_waters_settles_hazards_in_the_order_drawn_before_any_card_scores():
    game = city("troubled-waters", "hand: P1 medic harpooner assayer; hand: P2 medic")
    play(game, "P1 draw -> gold black; P1 draw -> blue silver; P1 draw -> blue black")
    assert legal(game) == {"P1 defend medic", "P1 surface"}
    play(game, "P1 defend medic; P2 defend medic")
    assert legal(game) == {"P1 defend harpooner", "P1 surface"}
    play(game, "P1 defend harpooner; P2 surface")
    assert legal(game) == GO_ON_OR_STOP | {"P1 score assayer"}


def test_troubled_waters_makes_followers_face_the_second_hazard_without_the_leader():
    game = city("troubled-waters", "hand: P2 medic; P1 draw -> black blue; P1 draw -> blue black")
    assert legal(play(game, "P1 surface; P2 defend medic")) == {"P2 surface"}


def test_troubled_waters_drops_the_second_hazard_when_nobody_is_left_down():
    game = city("troubled-waters", "P1 draw -> black blue; P1 draw -> blue black; P1 surface; P2 surface")
    assert legal(game) == {"P1 stop"}


def test_troubled_waters_draws_the_last_gem_alone():
    game = after(
        "face-up: G temple; boats: P1 G G; hand: P1 medic medic medic harpooner harpooner harpooner",
        "P1 dive G; P1 draw -> black blue; P1 draw -> gold gold; P1 draw -> gold silver",
        "P1 draw -> silver silver;" * 3,
        "P1 draw -> black blue; P1 defend harpooner; P1 defend medic;" * 3,
        market="banker banker navigator navigator",
    )
    assert game.play("draw") == "P1 draw -> red"


def test_the_best_of_the_best_adds_four_to_each_scoring_card():
    game = city("best-of-the-best", "hand: P2 swimmer assayer", draws("silver silver gold"))
    assert chests(play(game, "P2 score swimmer; P2 score assayer; P1 stop")) == [4 + 5, 4 + 7 + 9]


def test_scattered_wealth_puts_gems_on_the_city_and_then_its_neighboring_tiles_in_order():
    view = scattering("boats: P1 C C; P1 sail 1>G -> temple red gold black").view()
    assert view["scattered"] == {"G": "red", "E": "gold", "K": "black"}  # C is empty, and K is face down
    assert view["bag"] == {"black": 3, "blue": 4, "silver": 7, "gold": 2}


def test_scattered_wealth_skips_buoys_and_tiles_that_have_a_gem():
    game = scattering(
        "scattered: L red; scattered: I blue; boats: P1 E E; P1 sail 1>L -> forum gold silver black"
    )
    assert game.view()["scattered"] == {"L": "red", "I": "blue", "E": "gold", "M": "silver", "N": "black"}


@pytest.mark.parametrize(("scenario", "tile"), [("scattered-wealth", "galleon"), ("slack-tide", "temple")])
def test_only_a_city_under_scattered_wealth_scatters(scenario, tile):
    assert after(f"boats: P1 C C; P1 sail 1>G -> {tile}", scenario=scenario).view()["scattered"] == {}


def test_scattered_wealth_places_one_citys_gems_before_the_next_tile_turns_up():
    game = scattering("boats: P1 C Q; tokens: P1 1; P1 sail 1>G 2>K -> temple red gold black palace blue")
    assert game.view()["scattered"] == {"G": "red", "E": "gold", "K": "black", "M": "blue"}


def test_a_scattered_gem_starts_on_the_board_of_any_tile_but_is_not_the_first_draw():
    game = scattering("scattered: D red; boats: P1 D D; P1 dive D")
    assert (game.view()["dive"]["gems"], game.view()["scattered"]) == (["red"], {})
    refused(game, "P1 stop", "at least once")
    play(game, draws("silver"), "P1 stop")
    assert (chests(game), game.view()["bag"]["red"]) == ([4 + 1 + 4, 0], 1)


def test_a_scattered_hazard_is_the_warning():
    assert legal(scattering("scattered: D blue; boats: P1 D D; P1 dive D", draws("blue"))) == {"P1 surface"}


def test_feeding_time_gives_a_warning_for_blue_but_none_for_black():
    game = city("feeding-time", draws("blue"))
    assert legal(game) == GO_ON_OR_STOP
    assert legal(play(game, draws("black"))) == {"P1 surface"}


def test_feeding_time_doubles_gems_on_a_spot_or_not_but_neither_cards_nor_the_bonus():
    game = after(
        "face-up: G temple; hand: P2 assayer; boats: P1 G/gold G; boats: P2 G G; P1 dive G",
        draws("gold silver"),
        "P2 score assayer; P1 stop",
        scenario="feeding-time",
    )
    assert chests(game) == [2 * (5 + 1) + 5, 2 * (2 + 1) + 5]


@pytest.mark.parametrize("gems", ["blue blue blue", "blue blue black black"])
def test_slack_tide_gives_two_warnings_for_blue_and_one_for_black(gems):
    assert legal(city("slack-tide", draws(gems))) == {"P1 surface"}


def test_the_lost_library_pays_five_for_green_and_purple_on_top_of_their_cards():
    game = city("lost-library", "added: green purple purple; hand: P2 historian")
    play(game, draws("green purple purple silver"), "P2 score historian; P1 stop")
    assert chests(game) == [16 + 5, 16 + 8]


@pytest.mark.parametrize(
    ("boats", "rushes"), [("C A", {"1", "2", "1 2"}), ("harbor P", {"2"}), ("harbor B", set())]
)
def test_all_hands_lets_boats_rush_from_one_or_two_routes_away(boats, rushes):
    game = after(f"face-up: G temple; boats: P1 G G; boats: P2 {boats}; P1 dive G", scenario="all-hands")
    assert legal(game, "rush") == {f"P2 rush {which}" for which in rushes}
