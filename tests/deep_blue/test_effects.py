"""The table of card effects."""

from dataclasses import fields

import pytest

from deepblue.games.deep_blue.effects import EFFECTS, Span, kind_of, plain_text, short_wording
from deepblue.games.deep_blue.engine.pieces import Card


def test_each_field_of_a_card_belongs_to_exactly_one_effect():
    assert sorted(key for effect in EFFECTS for key in effect.keys) == sorted(f.name for f in fields(Card))


@pytest.mark.parametrize(
    ("card", "words"),
    [
        (Card(propellers=1, needs="any", count=8, vp=7), "Sail 1, or 7 VP if 8 gems are drawn"),
        (Card(defends="blue"), "Blocks low oxygen"),
        (Card(cash=1, propellers=1), "Get $1, or sail 1"),
        (Card(needs="green", count=1, vp=6, adds="green"), "6 VP if 1 green gem is drawn"),
        (Card(needs="same", count=3, vp=5), "5 VP if 3 gems of one color are drawn"),
        (Card(), "Has no use in hand"),
    ],
)
def test_a_card_says_what_it_does_in_a_few_words(card, words):
    assert plain_text(short_wording(card)) == words


def test_the_short_wording_says_which_gem_it_is_about():
    assert Span("low oxygen", "gem", "blue") in short_wording(Card(defends="blue"))


def test_kinds_sort_plain_crew_then_scoring_cards_then_defenses():
    plain, scoring, defense = Card(cash=1), Card(cash=1, needs="any", count=1, vp=1), Card(defends="black")
    assert sorted([defense, scoring, plain], key=kind_of) == [plain, scoring, defense]
