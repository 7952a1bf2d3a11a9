import pytest
from moments import RULE_SETS, ada, after, history_of, legal, play, refused

from deepblue.core.piles import minus

ROW = ["medic", "harpooner", "banker", "navigator"]


def with_a_deck_of(cards):
    """Ada has nine tokens, and Ben has hired everyone else."""
    hired = minus(history_of(after()).state.deck, cards.split())
    return after(f"tokens: P1 9; hand: P2 {' '.join(hired)}")


@pytest.mark.parametrize(("rules", "prices"), [("standard", [1, 2, 3, 5]), ("boxed", [1, 2, 2, 3])])
def test_each_slot_has_its_price(rules, prices):
    games = [after(f"hand: P1; tokens: P1 9; P1 hire {card}", rules=rules) for card in ROW]
    assert [9 - ada(game)["tokens"] for game in games] == prices


def test_a_hired_card_goes_to_the_hand_and_its_payment_to_the_rest_pile():
    game = after("P1 hire harpooner with purser")
    assert ada(game)["hand"] == ["deckhand", "harpooner", "skipper", "swimmer"]
    assert (ada(game)["played"], ada(game)["resting"]) == ([], ["purser"])


def test_the_row_slides_down_and_a_new_card_fills_the_dearest_slot():
    view = after("P1 hire harpooner -> veteran").view()
    assert (view["market"], view["deck"]) == (["medic", "banker", "navigator", "veteran"], 25)


def test_there_is_one_hire_a_turn():
    refused(after("P1 hire medic"), "P1 hire harpooner", "it is for P2")


def test_only_affordable_cards_are_offered():
    game = after()
    assert legal(game, "hire") == {"P1 hire medic", "P1 hire harpooner", "P1 hire banker"}
    refused(game, "P1 hire navigator", "That takes $5, and P1 has $3")
    refused(game, "P1 refresh", "That takes $4, and P1 has $3")


def test_a_card_outside_the_market_cannot_be_hired():
    refused(after(), "P1 hire veteran", "no Veteran in the market")


def test_of_two_alike_the_cheaper_is_hired():
    game = after("P1 hire medic with deckhand -> veteran", market="medic banker medic navigator")
    assert game.view()["market"] == ["banker", "medic", "navigator", "veteran"]


def test_a_card_adds_its_gem_when_it_is_turned_up_and_not_again_when_hired():
    game = after("tokens: P2 5; P1 hire medic -> historian")
    assert game.view()["bag"]["green"] == 1
    assert play(game, "P2 hire historian -> veteran").view()["bag"]["green"] == 1


def test_no_gem_is_added_once_the_supply_has_none():
    assert after("added: red red; P1 hire medic -> jeweler").view()["bag"]["red"] == 3


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_refresh_costs_four_dollars_and_gives_any_new_card_free(rules):
    game = after("hand: P1; tokens: P1 5; P1 refresh -> veteran reporter engineer collector", rules=rules)
    assert legal(game) == {f"P1 take {card}" for card in ("veteran", "reporter", "engineer", "collector")}
    play(game, "P1 take collector -> medic")
    assert (ada(game)["hand"], ada(game)["tokens"], game.to_move) == (["collector"], 1, "P2")
    assert (game.view()["market"], game.view()["deck"]) == (["veteran", "reporter", "engineer", "medic"], 21)


def test_after_a_refresh_a_new_card_must_be_taken():
    game = after("hand: P1 banker; P1 refresh -> veteran reporter veteran collector")
    assert ada(game)["played"] == ["banker"]
    refused(game, "P1 rest", "take one of the new cards")
    refused(game, "P1 take medic", "no Medic in the market")


def test_of_two_alike_the_one_nearer_a_dollar_is_taken():
    game = after("tokens: P1 1; P1 refresh -> veteran reporter veteran collector; P1 take veteran -> medic")
    assert game.view()["market"] == ["reporter", "veteran", "collector", "medic"]


def test_the_gems_of_discarded_cards_stay_in_the_bag():
    game = after(
        "tokens: P1 1; P1 refresh -> curator reporter veteran collector",
        market="historian medic medic banker",
    )
    assert (game.view()["bag"]["green"], game.view()["bag"]["purple"]) == (1, 1)


def test_once_the_deck_is_empty_the_row_shrinks_and_cannot_be_refreshed():
    game = with_a_deck_of("")
    assert not legal(game, "refresh")
    refused(game, "P1 refresh", "The deck is empty")
    assert play(game, "P1 hire harpooner").view()["market"] == ["medic", "banker", "navigator"]


def test_a_refresh_from_a_short_deck_turns_up_what_there_is():
    game = play(with_a_deck_of("veteran reporter"), "P1 refresh -> veteran reporter; P1 take veteran")
    assert (game.view()["market"], game.view()["deck"]) == (["reporter"], 0)
