import pytest
from moments import ada, after, refused


@pytest.mark.parametrize("move", ["P1 hire medic with token", "P1 sail 1>P with skipper token"])
def test_a_token_is_a_dollar_or_a_propeller_and_works_once(move):
    game = after("tokens: P1 1", move, "P2 rest; P1 rest")
    assert (ada(game)["tokens"], len(ada(game)["resting"])) == (0, 0)


def test_there_is_no_change():
    game = after("tokens: P1 1; P1 hire medic with token purser deckhand")
    assert (ada(game)["tokens"], ada(game)["resting"]) == (0, ["deckhand", "purser"])


def test_a_scoring_card_spent_as_money_scores_nothing():
    game = after("hand: P1 collector; P1 hire harpooner with collector")
    assert (ada(game)["vp"], ada(game)["resting"]) == (0, ["collector"])


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("hire banker with purser", "That takes $3, and this pays $2"),
        ("hire medic with purser skipper", "The Skipper gives no cash"),
        ("sail 1>A with purser", "The Purser gives no propellers"),
        ("sail 1>C with skipper", "That takes 2 propellers, and this pays 1 propeller"),
        ("hire medic with banker", "P1 has no Banker in hand"),
        ("hire banker with purser purser", "P1 has no other Purser in hand"),
        ("hire medic with token", "P1 has 0 tokens"),
    ],
)
def test_a_payment_must_be_in_hand_in_the_right_currency_and_enough(move, reason):
    refused(after(), move, reason)


def test_a_resting_card_cannot_pay():
    refused(after("resting: P1 purser"), "hire medic with purser", "no Purser in hand")


@pytest.mark.parametrize(
    ("hand", "tokens", "move", "payment"),
    [
        pytest.param("assayer", 1, "hire medic", "token", id="a token before a scoring card"),
        pytest.param("assayer banker", 0, "hire medic", "banker", id="overpaying before a scoring card"),
        pytest.param("curator reporter", 0, "hire medic", "reporter", id="the fewest VP"),
        pytest.param("assayer reporter collector", 0, "hire harpooner", "collector", id="VP are summed"),
        pytest.param("banker", 1, "hire medic", "banker", id="overpaying before a token"),
        pytest.param("purser", 3, "hire banker", "purser token", id="the fewest tokens"),
        pytest.param("banker deckhand purser", 0, "hire banker", "deckhand purser", id="the least overpaid"),
        pytest.param("deckhand skipper banker", 0, "sail 1>C", "banker", id="the fewest cards"),
        pytest.param("skipper deckhand", 0, "sail 1>A", "deckhand", id="the first by name"),
    ],
)
def test_the_default_payment_keeps_to_its_order(hand, tokens, move, payment):
    line = after(f"hand: P1 {hand}; tokens: P1 {tokens}").play(move)
    assert line.partition(" ->")[0] == f"P1 {move} with {payment}"
