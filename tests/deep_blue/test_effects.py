"""The effects that cards are made of."""

import pytest

from deepblue.games.deep_blue.engine.cards import Card
from deepblue.games.deep_blue.engine.spans import Span, plain_text


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ({"propellers": 1, "needs": "any", "count": 8, "vp": 7}, "Sail 1, or 7 VP if 8 gems are drawn"),
        ({"defends": "blue"}, "Blocks low oxygen"),
        ({"cash": 1, "propellers": 1}, "Get $1, or sail 1"),
        ({"needs": "green", "count": 1, "vp": 6, "adds": "green"}, "6 VP if 1 green gem is drawn"),
        ({"needs": "same", "count": 3, "vp": 5}, "5 VP if 3 gems of one color are drawn"),
        ({}, "Has no use in hand"),
    ],
)
def test_a_card_says_what_it_does_in_a_few_words(entry, words):
    assert plain_text(Card.read(entry).short()) == words


def test_the_short_wording_says_which_gem_it_is_about():
    assert Span("low oxygen", "gem", "blue") in Card.read({"defends": "blue"}).short()
