import pytest
from moments import ada, after, luck_of, refused

from deepblue import ImpossibleLuck

PILE = ["banker", "deckhand", "medic", "medic", "purser", "skipper", "swimmer"]


def tired(cards, **header):
    return after(f"hand: P1; resting: P1 {' '.join(PILE[:cards])}", **header)


@pytest.mark.parametrize(("rules", "drawn"), [("standard", 5), ("boxed", 3)])
def test_rest_draws_so_many_cards_and_the_others_stay(rules, drawn):
    game = tired(7, rules=rules)
    cards = luck_of(game.play("rest"))
    assert (len(cards), ada(game)["hand"]) == (drawn, cards)
    assert sorted(cards + ada(game)["resting"]) == PILE


@pytest.mark.parametrize(("rules", "cards"), [("standard", 5), ("standard", 1), ("boxed", 3)])
def test_a_small_pile_comes_back_whole_with_no_luck(rules, cards):
    game = tired(cards, rules=rules)
    assert game.play("rest") == "P1 rest"
    assert (ada(game)["hand"], ada(game)["resting"]) == (PILE[:cards], [])


def test_resting_with_an_empty_pile_passes_the_turn():
    game = after("P1 rest")
    assert (ada(game), game.to_move) == (ada(after()), "P2")


def test_a_hand_has_no_limit():
    game = after("resting: P1 veteran veteran reporter reporter medic; P1 rest")
    assert len(ada(game)["hand"]) == 9


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("medic medic", "incomplete"),
        ("medic medic medic", "not a card in the rest pile"),
        ("medic medic banker purser", "more than this turns up"),
    ],
)
def test_a_written_draw_must_fit_the_pile(cards, reason):
    refused(tired(7, rules="boxed"), f"rest -> {cards}", reason, ImpossibleLuck)
