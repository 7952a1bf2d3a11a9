"""Raising treasure, and the variant that lets it sink again."""

from moments import each, legal, play, refused
from reef import BORROW, COINS, after, held, outcome

VARIANT = f"variant: {BORROW}"


def landing(tokens, buddy="ship with air4 knife"):
    """Ada is about to swim 1 to the coins, from a space that she has just made safe."""
    return f"{COINS}; face-up: 36 clam; P1 at 36 with pry air1 {tokens}; P2 at {buddy}; P1 solve with pry"


LANDED = "P2 swim 4 to 4; P2 solve with knife; P1 swim 1 to 37"


def test_collecting_costs_the_tokens_scores_and_leaves_the_diver_there():
    game = after(landing("basket basket line air2"), LANDED)
    assert legal(game) == {"P1 collect", "P1 pass"}
    refused(game, "P1 swim 2 to 30", "collect it, or pass")
    play(game, "P1 collect")
    assert (outcome(game), game.to_move) == ((None, 500), "P2")
    assert (each(game, "at")[0], held(game, "P1")) == ("37", "air2 basket")


def test_it_takes_every_token_that_the_card_names():
    game = after(landing("basket"), LANDED)
    assert legal(game) == {"P1 pass"}
    refused(game, "P1 collect", "still needs: line")


def test_a_buddy_on_the_starfish_can_make_up_the_price():
    game = after(landing("basket", "37 with line"), "P2 pass; P1 swim 1 to 37; P2 give P1 line; P1 collect")
    assert outcome(game) == (None, 500)


def test_a_treasure_that_is_left_waits_for_anyones_landing():
    game = after(landing("basket line", "36 with air1 basket line"), "P2 swim 1 to 37; P2 pass")
    assert outcome(play(game, "P1 swim 1 to 37; P1 collect")) == (None, 500)


def test_being_there_already_is_not_landing():
    refused(after(COINS, "P1 at 37 with basket line air1"), "P1 collect", "right after landing")


def test_an_emptied_starfish_is_plain_water():
    game = after(landing("basket line", "36 with air1 basket line"), "P2 swim 1 to 37; P2 collect")
    assert (play(game, "P1 swim 1 to 37").to_move, outcome(game)) == ("P2", (None, 500))


def ben_is_caught(*more, ada="basket line belt", ben="nothing"):
    """Ada has just raised the coins, and Ben is far away in the seaweed."""
    return after(*more, landing(ada, f"4 with {ben}"), "P2 pass; P1 swim 1 to 37; P1 collect")


def test_without_the_variant_a_line_on_a_starfish_stays_there():
    refused(ben_is_caught(ada="basket line knife"), "P2 line from 37", "variant")


def test_a_borrowed_line_lifts_the_diver_from_afar_and_sinks_the_treasure():
    game = ben_is_caught(VARIANT)
    assert game.play("P2 line from 37").startswith("P2 line from 37 -> air")
    assert (each(game, "at"), outcome(game)) == (["37", "ship"], (None, 0))
    assert "line" not in held(game, "P2")


def test_the_sunken_treasure_must_be_paid_for_again_in_full():
    for spare, moves in (("line", {"P1 pass"}), ("line basket", {"P1 collect", "P1 pass"})):
        game = ben_is_caught(VARIANT, ada=f"basket line air1 air1 {spare}")
        play(game, "P2 line from 37; P1 swim 1 to 36; P2 pass; P1 swim 1 to 37")
        assert legal(game) == moves
    assert outcome(play(game, "P1 collect")) == (None, 500)


def test_a_diver_who_could_borrow_may_still_wait():
    assert legal(ben_is_caught(VARIANT)) == {"P2 line from 37", "P2 pass"}


def test_only_a_diver_without_a_line_borrows_and_only_where_one_lies():
    refused(ben_is_caught(VARIANT, ben="line"), "P2 line from 37", "cannot borrow")
    refused(ben_is_caught(VARIANT), "P2 line from 50", "No line lies")


def test_a_treasure_that_cost_no_line_has_none_to_lend():
    position = landing("basket knife", "4 with nothing").replace("coins", "bottle")
    assert legal(after(VARIANT, position, "P2 pass; P1 swim 1 to 37; P1 collect")) == {"P2 pass"}
