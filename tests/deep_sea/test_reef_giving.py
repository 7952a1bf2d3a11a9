from moments import each, legal, play, refused
from reef import COINS, after, held

THREE = f"{COINS}; P1 at 37 with air1 air2 knife; P2 at 37 with air3 line line; P3 at 37 with belt"


def test_any_diver_on_the_space_gives_anything_and_the_turn_goes_on():
    game = after(THREE, players=3)
    assert game.play("P2 give P1 air3 line") == "P2 give P1 line air3"
    play(game, "P3 give P2 belt")
    assert each(game, "tokens") == [["air1", "air2", "air3", "knife", "line"], ["belt", "line"], []]
    assert game.to_move == "P1"


def test_gifts_have_no_limit():
    game = after(THREE, "P2 give P1 line; P1 give P2 line; P2 give P1 line; P2 give P1 line", players=3)
    assert held(game, "P1") == "air1 air2 knife line line"


def test_giving_happens_only_on_the_current_divers_space():
    game = after(COINS, "P1 at 37 with air1", players=3)
    for gift in ("P1 give P2 air1", "P2 give P1 line", "P2 give P3 line"):
        refused(game, gift, "same space")


def test_a_gift_is_of_ones_own_tokens_and_for_someone_else():
    game = after(THREE, players=3)
    refused(game, "P1 give P2 line", "has no line")
    refused(game, "P1 give P2 knife knife", "has no more knife")
    refused(game, "P1 give P1 knife", "another diver")


def test_a_diver_out_of_air_gets_home_on_a_buddys():
    game = after("face-up: 33 net; P1 at 33 with knife; P2 at 33 with air1 air1; P1 solve with knife")
    play(game, "P2 give P1 air1; P2 swim 1 to ship; P1 swim 1 to ship")
    assert each(game, "at") == ["ship", "ship"]


def test_gifts_are_never_listed_as_legal_moves():
    game = after(THREE, players=3)
    assert legal(game) == legal(game, "swim") == set(game.view()["legal"])
