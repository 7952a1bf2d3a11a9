"""Turning cards up, and what a seed decides."""

import pytest
from moments import history_of, legal, luck_of, play, refused
from reef import COINS, after, air_of, start

from deepblue import ImpossibleLuck

BOTH = "P1 at ship with air1 air2 air3 knife; P2 at ship with air1 air2 air3 line"


def test_one_card_covers_three_spaces_and_stays_face_up():
    game = after(BOTH, "P1 swim 1 to 1 -> net; P1 solve with knife")
    refused(game, "P2 swim 3 to 3 -> shark", "more than this turns up", ImpossibleLuck)
    assert game.play("P2 swim 3 to 3") == "P2 swim 3 to 3"
    refused(game, "P2 swim 1 to 4", "caught by Old Fish Net")


def test_cards_that_are_swum_over_stay_face_down():
    game = after(COINS, "P1 at 37 with air4 line; P1 swim 4 to 4")
    assert all(map(history_of(game).state.is_face_down, (34, 35, 36)))


@pytest.mark.parametrize("move", ["1 to 36 -> net", "1 to 36 -> crown", "1 to 36 -> seaweed"])
def test_a_spot_turns_up_only_a_danger_card_that_nobody_has_seen(move):
    game = after(COINS, "face-up: 1 net; P1 at 37 with air1")
    refused(game, f"P1 swim {move}", "not a face-down danger card", ImpossibleLuck)


@pytest.mark.parametrize("card", ["coins", "shark"])
def test_a_starfish_turns_up_only_a_treasure_that_nobody_has_seen(card):
    game = after(COINS, "face-up: 21 vase; P1 at 21 with air3")
    refused(game, f"P1 swim 3 to 51 -> {card}", "not a face-down treasure card", ImpossibleLuck)


def test_the_seed_fixes_a_spots_card_whoever_comes_and_whenever():
    for seed in range(5):
        first = after(BOTH, seed=seed).play("P1 swim 1 to 1")
        later = after(COINS, "P1 at 37 with air1 line; P2 at ship with air3", seed=seed)
        play(later, "P1 swim 1 to 38")
        play(later, min(legal(later)))
        assert luck_of(later.play("P2 swim 3 to 3")) == luck_of(first) != []


def test_what_seed_7_deals_never_changes():
    game = start(3, seed=7)
    assert ["".join(map(str, air_of(game, seat))) for seat in ("P1", "P2", "P3")] == [
        "111222222233344",
        "111122233333334",
        "112222222333334",
    ]
    swims = [
        (37, "1 to 36"),
        (37, "1 to 38"),
        (37, "3 to 44"),
        (37, "3 to 31"),
        (21, "3 to 51"),
        (21, "4 to 17"),
    ]
    cards = [
        luck_of(
            after(f"{COINS}; face-up: 21 vase; P1 at {at} with air{swim[0]}", seed=7).play(f"P1 swim {swim}")
        )[0]
        for at, swim in swims
    ]
    assert cards == ["barracuda", "clam", "co2", "jellyfish", "pearls", "cannon"]
    line = after("P1 at 4 with line" + " air2" * 11, seed=7).play("P1 line")
    assert line == "P1 line -> air1 air3 air3 air4"
