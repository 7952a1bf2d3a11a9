import pytest
from moments import after, chests, refused

THREE_CITIES_DONE = "cleared: M N O; cities: 3"
LAST_DIVE = "face-up: G temple; boats: P1 G G; P1 dive G; P1 draw -> silver silver"  # 2 VP, and a bonus of 5


@pytest.mark.parametrize("done", [0, 1, 2])
def test_an_earlier_city_is_counted_and_play_goes_on(done):
    game = after(f"cleared: M N O; cities: {done}", LAST_DIVE, "P1 stop")
    assert (game.view()["cities"], game.to_move, game.view()["winners"]) == (done + 1, "P2", [])


def test_an_ordinary_wreck_never_ends_the_game():
    game = after(THREE_CITIES_DONE, "boats: P1 D D; P1 dive D; P1 draw -> red; P1 stop")
    assert (game.view()["cities"], game.over) == (3, False)


def test_the_game_ends_as_soon_as_the_fourth_city_is_cleared():
    game = after(THREE_CITIES_DONE, LAST_DIVE)
    assert not game.over
    game.play("P1 stop")
    assert (game.over, game.to_move, game.legal_moves(), chests(game)) == (True, None, [], [7, 0])
    refused(game, "P2 rest", "The game is over")


def test_the_fourth_city_counts_even_if_everyone_surfaced():
    game = after(THREE_CITIES_DONE, LAST_DIVE, "P1 draw -> blue blue; P1 surface; P1 stop")
    assert (game.over, chests(game)) == (True, [5, 0])


@pytest.mark.parametrize(
    ("position", "winners"),
    [
        pytest.param("chest: P2 8; hand: P2", ["P2"], id="most VP, whatever the crew"),
        pytest.param("chest: P2 7; hand: P2 purser", ["P1"], id="then most crew"),
        pytest.param("chest: P2 7; resting: P2 medic", ["P2"], id="resting cards count"),
        pytest.param("chest: P2 7; resting: P3 medic", ["P1", "P2"], id="only among those level"),
        pytest.param("chest: P2 7; chest: P3 7", ["P1", "P2", "P3"], id="tokens do not count"),
    ],
)
def test_the_most_vp_wins_then_the_most_crew_then_the_win_is_shared(position, winners):
    game = after(THREE_CITIES_DONE, position, LAST_DIVE, "P1 stop", players=3)
    assert game.view()["winners"] == winners


def test_a_card_played_in_the_last_dive_still_counts_as_crew():
    game = after(THREE_CITIES_DONE, "chest: P2 10", LAST_DIVE, "P1 score swimmer; P1 stop")
    assert (chests(game), game.view()["winners"]) == ([10, 10], ["P1", "P2"])
