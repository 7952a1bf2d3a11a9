"""The effects that cards are made of."""

import pytest
from moments import ada, chests, draws, play, record, refused
from rich.text import Text

from deepblue import ComponentsError, Game
from deepblue.core.files import built_in_set
from deepblue.engine.cards import Card, Span, plain_text
from deepblue.game.components import load_components
from deepblue.screens.card_faces import card_lines


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ({"propellers": 1, "needs": "any", "count": 8, "vp": 7}, "Sail 1, or 7 VP if 8 gems are drawn"),
        ({"defends": "blue"}, "Blocks low oxygen"),
        ({"cash": 1, "propellers": 1}, "Get $1, or sail 1"),
        ({"needs": "green", "count": 1, "vp": 6, "adds": "green"}, "6 VP if 1 green gem is drawn"),
        ({"needs": "same", "count": 3, "vp": 5}, "5 VP if 3 gems of one color are drawn"),
        ({"defends": "either"}, "Blocks either hazard"),
        ({"needs": {"silver": 2, "gold": 1}, "vp": 7}, "7 VP if 2 silver and 1 gold are drawn"),
        ({"needs": "red", "count": 1, "vp": [4, 10, 18]}, "4/10/18 VP if 1/2/3 red gems are drawn"),
        ({"needs": "gold", "count": 2, "vp_each": 3}, "3 VP each if 2+ gold gems are drawn"),
        ({}, "Has no use in hand"),
    ],
)
def test_a_card_says_what_it_does_in_a_few_words(entry, words):
    assert plain_text(Card.read(entry).short()) == words


def test_the_short_wording_says_which_gem_it_is_about():
    assert Span("low oxygen", "gem", "blue") in Card.read({"defends": "blue"}).short()


def with_ace(card):
    return built_in_set("coral-sea").replace("[crew]", f"[crew]\nace = {{ copies = 4, {card} }}")


def diving_with(card, *parts, **header):
    """Return a dive at the sloop (bonus 2) that Ada leads and Ben follows, each with two such cards."""
    hands = "hand: P1 ace ace; hand: P2 ace ace; boats: P1 A D; boats: P2 A D; P1 dive A"
    return Game.from_record(record(hands, *parts, custom_set=with_ace(card), **header))


def test_a_defense_against_either_hazard_works_once_against_each():
    game = diving_with('defends = "either"', draws("gold black black"), "P1 defend ace; P2 surface")
    play(game, draws("blue blue"), "P1 defend ace", draws("blue"))
    assert ada(game)["hand"] == []
    refused(game, "P1 defend ace", "no Ace in hand")
    assert chests(play(game, "P1 surface; P1 stop")) == [2, 0]


def test_a_mixed_need_takes_all_of_its_gems():
    game = diving_with("needs = { silver = 2, gold = 1 }, vp = 7", draws("silver silver silver"))
    refused(game, "P2 score ace", "needs 2 silver gems and 1 gold gem, and the board has 2")
    assert chests(play(game, draws("gold"), "P2 score ace; P1 stop")) == [5 + 2, 5 + 7]


@pytest.mark.parametrize(
    ("card", "problem"),
    [
        ("needs = { gold = 1 }, count = 1, vp = 2", "crew.ace: has a table of needs, which takes one number"),
        ("needs = { gold = 1 }", "crew.ace: takes needs and vp together."),
        ("needs = {}, vp = 2", "crew.ace: takes needs, count and vp together."),
        ("needs = { gold = 0 }, vp = 2", "crew.ace.needs.gold: must be at least 1."),
        ("needs = { pink = 1 }, vp = 2", "crew.ace.needs.pink: must be 'silver', "),
        ('needs = "red", count = 1, vp = [5, 2]', "crew.ace: must list its vp from least to most."),
        ('needs = "red", count = 1, vp = [5, 99]', "crew.ace.vp.1: must be at most 30."),
        ('needs = "red", count = 1, vp = []', "crew.ace.vp: has too few entries"),
        ("needs = { gold = 1 }, vp = [1, 2]", "crew.ace: has a table of needs, which takes one number"),
        ('needs = "red", count = 1, vp = 5, vp_each = 2', "crew.ace: can score in only one way."),
        ('needs = "red", vp_each = 2', "crew.ace: takes needs, count and vp_each together."),
        ("needs = 3, count = 1, vp = 2", "crew.ace.needs: must be 'silver', "),
    ],
)
def test_keys_that_do_not_go_together_are_refused(card, problem):
    with pytest.raises(ComponentsError, match=problem):
        load_components(with_ace(card))


@pytest.mark.parametrize(("more", "vp"), [(0, 4), (1, 10), (2, 18), (4, 18)])
def test_tiers_pay_by_the_board_when_the_dive_stops(more, vp):
    game = diving_with(
        'needs = "silver", count = 2, vp = [4, 10, 18]', draws("silver silver"), "P2 score ace"
    )
    assert chests(play(game, draws("silver " * more), "P1 stop")) == [2 + more + 2, 2 + more + vp]


def test_a_card_stops_growing_when_its_owner_surfaces():
    card = 'defends = "blue", needs = "any", count = 1, vp = [1, 2, 4, 8, 16]'
    game = diving_with(card, draws("blue"), "P1 score ace; P2 score ace", draws("blue"))
    play(game, "P1 defend ace; P2 surface", draws("black silver"), "P1 stop")
    assert chests(game) == [8 + 1 + 2, 2]


@pytest.mark.parametrize(("needs", "vp"), [("silver", 3 * 3), ("same", 3 * 3), ("any", 3 * 5)])
def test_vp_for_each_gem_counts_those_drawn_after_the_card_is_played(needs, vp):
    game = diving_with(f'needs = "{needs}", count = 2, vp_each = 3', draws("silver"))
    refused(game, "P2 score ace", "needs 2")
    play(game, draws("silver"), "P2 score ace", draws("black gold silver"), "P1 stop")
    assert chests(game) == [5 + 2, 5 + vp]


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ("needs = { silver = 2, gold = 1 }, vp = 7", "if 2 ■ + 1 ●"),
        ('needs = "silver", count = 2, vp_each = 2', "each if 2+ ■"),
        ('needs = "gold", count = 1, vp = [4, 10, 18]', "Sail 1 or 4+ VP"),
    ],
)
def test_the_market_finds_room_for_a_long_wording(card, words):
    lines = card_lines(load_components(with_ace(f"propellers = 1, {card}")).cards["ace"], 16, 2)
    assert words in [Text.from_markup(line).plain for line in lines]
