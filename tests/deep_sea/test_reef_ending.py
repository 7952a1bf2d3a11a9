from moments import legal, play, refused
from reef import BORROW, COINS, after, outcome

# Ada raises the coins and keeps one line. Ben stays aboard.
RAISED = f"""{COINS}; face-up: 36 clam; P1 at 36 with pry basket line line air1 air2; P2 at ship with nothing
    P1 solve with pry; P2 pass; P1 swim 1 to 37; P1 collect; P2 pass"""


def test_a_round_of_passes_aboard_brings_the_team_home_with_its_treasure():
    game = after(RAISED, "P1 swim 2 to 39; P1 line; P2 pass")
    assert not game.over
    play(game, "P1 pass")
    assert (outcome(game), game.to_move, legal(game)) == (("home", 500), None, set())
    assert game.record().endswith("\nresult: home 500\n")
    refused(game, "P1 give P2 air1", "over")


def test_a_team_can_come_home_with_nothing():
    game = after("P1 at 4 with line; P2 at 39 with line; P1 line; P2 line; P1 pass; P2 pass")
    assert game.record().endswith("\nresult: home 0\n")


def test_a_diver_left_out_of_air_loses_everything():
    game = after(RAISED.replace(" air2", ""), "P1 pass")
    assert outcome(game) == ("lost", 0)
    assert game.record().endswith("\nresult: lost\n")


def test_a_caught_diver_is_lost_if_nobody_comes():
    game = after("P1 at 39 with line; P2 at 4 with air1; P3 at ship with knife", players=3)
    assert not play(game, "P1 line; P2 pass; P3 pass").over
    assert outcome(play(game, "P1 pass")) == ("lost", 0)


def test_gifts_do_not_keep_a_turn_from_being_idle():
    game = after(COINS, "P1 at 37 with knife; P2 at 37 with belt; P1 give P2 knife; P1 pass")
    assert outcome(play(game, "P2 give P1 belt; P2 pass")) == ("lost", 0)


def test_a_pass_after_a_swim_is_not_idle_and_starts_the_count_again():
    game = after("P1 at 4 with belt; P2 at 37 with air2 knife", COINS, "P1 pass; P2 swim 2 to 39; P2 pass")
    assert not play(game, "P1 pass").over
    assert play(game, "P2 pass").over


def test_the_game_ends_at_once_when_nothing_left_could_free_a_diver():
    game = after("P1 at ship with air4; P2 at ship with air1 belt; P1 swim 4 to 4")
    assert outcome(game) == ("lost", 0)


def test_a_solution_or_a_line_in_anyones_hands_is_still_a_way_out():
    for token in ("knife", "line"):
        assert not after(f"P1 at ship with air4; P2 at ship with {token}; P1 swim 4 to 4").over


def test_the_way_out_may_be_spread_over_divers_and_the_spare_air():
    assert not after("P1 at 8 with nothing; P2 at ship with vest; P1 pass").over
    assert not after("face-up: 2 squid; P1 at 2 with knife; P2 at ship with speargun; P1 pass").over


def test_spending_the_last_way_out_elsewhere_loses_the_diver():
    assert outcome(after("P1 at 52 with knife; P2 at 4 with air1; P1 solve with knife")) == ("lost", 0)


def test_a_line_that_can_be_borrowed_is_a_way_out():
    last_line = RAISED.replace("line line", "line"), "P1 swim 2 to 39"
    assert outcome(after(*last_line)) == ("lost", 0)
    assert legal(after(f"variant: {BORROW}", *last_line)) == {"P1 line from 37", "P1 pass"}
