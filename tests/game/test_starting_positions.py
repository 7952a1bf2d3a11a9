import pytest
from moments import ada, after, ben, lines, record, refused

from deepblue import Game, ImpossibleLuck, RecordError

POSITION = """
    boats: P1 G/either harbor
    chest: P1 31
    tokens: P1 2
    hand: P1 veteran skipper
    resting: P1 purser medic
    scattered: K green
    added: green purple
    cities: 1
    cleared: A O
    face-up: G temple
"""


def test_header_lines_set_a_position_in_whatever_order_they_come():
    game = after(POSITION)
    view = game.view()
    assert ada(game) == {
        "name": "Ada",
        "vp": 31,
        "tokens": 2,
        "hand": ["skipper", "veteran"],
        "played": [],
        "resting": ["medic", "purser"],
        "boats": ["G/either", "harbor"],
    }
    assert ben(game) == ben(after())
    assert (view["tiles"]["G"], view["cities"], view["scattered"]) == ("temple", 1, {"K": "green"})
    assert view["tiles"].keys().isdisjoint("AO")
    assert (view["deck"], view["bag"]["purple"], "green" in view["bag"]) == (24, 1, False)
    assert after(*reversed(lines(POSITION))).view() == view


def test_a_position_survives_saving():
    game = after(POSITION.lower(), "P1 rest")
    assert set(lines(POSITION)) <= set(game.record().splitlines())
    assert Game.from_record(game.record()).view() == game.view()


def test_starting_cards_that_are_not_resting_stay_in_hand():
    assert ada(after("resting: P1 purser medic"))["hand"] == ["deckhand", "skipper", "swimmer"]


def test_what_a_position_has_used_cannot_turn_up_again():
    game = after("hand: P2 assayer; face-up: H temple; boats: P1 C C")
    refused(game, "hire medic -> assayer", "not a card in the deck", ImpossibleLuck)
    refused(game, "sail 1>G -> temple", "not a face-down tile", ImpossibleLuck)


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ("hand: P1 purser purser", "only one Purser"),
        ("resting: P1 purser; hand: P1 purser", "only one Purser"),
        ("hand: P1 assayer; hand: P2 assayer", "no further Assayer"),
        ("hand: P1 pirate", "pirate"),
        ("hand: P3 medic", "(?i)P3"),
        ("chest: P1 4; chest: P1 5", "already"),
        ("chest: P1 -4", "whole number"),
        ("tokens: P1", "tokens: SEAT NUMBER"),
        ("boats: P1 A", "Write this line as"),
        ("boats: P1 A Z", "no place"),
        ("boats: P1 G A", "face-up"),
        ("boats: P1 A/red A", "red"),
        ("boats: P1 C/gold A", "no tile at C"),
        ("boats: P1 A/gold A/gold", "gold"),
        ("boats: P1 A/gold A; boats: P2 A/gold A", "gold"),
        ("face-up: G sloop", "sloop"),
        ("face-up: A temple", "face up already"),
        ("face-up: G temple; face-up: H temple", "face up already"),
        ("face-up: G temple; cleared: G", "both face up and cleared"),
        ("cleared: P", "no tile at P"),
        ("cleared: G H I J K L", "must include a city"),
        ("cities: 1", "a cleared advanced site"),
        ("cleared: G H I J; cities: 4", "from 0 to 3"),
        ("added: green green green", "too few green"),
        ("added: black", "too few black"),
        ("scattered: A green", "too few green"),
        ("scattered: C gold", "no tile at C"),
    ],
)
def test_a_position_that_the_components_do_not_allow_is_refused_at_its_line(position, reason):
    text = record(position)
    with pytest.raises(RecordError, match=reason) as caught:
        Game.from_record(text)
    assert caught.value.line == len(text.splitlines())
