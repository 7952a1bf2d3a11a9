"""Crowded lanes and doubled things are still said in words."""

import re

import pytest
from laptop import sit_down
from moments import after, draws, history_of

RICH_CREW = "hand: P1 swimmer goldsmith curator historian veteran; boats: P1 A/gold A/silver"
CITY = "face-up: G temple; boats: P1 G/either harbor; P1 dive G"


def told(*parts, **header):
    """The log's sentences for the last move."""
    history = history_of(after(*parts, **header))
    return history.narrate(history.steps[-1], ())


def test_a_crowded_lane_gives_the_nearest_card_a_whole_row_and_counts_the_rest(tmp_path):
    text = sit_down(
        tmp_path, "@option open-hands on", RICH_CREW, "boats: P2 D D; P1 dive A", draws("gold")
    ).text
    assert "1 of 2 gold 8 VP" in text
    assert "4 more cards" in text
    assert "on two spots" in text
    assert not re.search(r"\d/\d", text)


@pytest.mark.parametrize(
    ("gems", "sentences"),
    [
        ("gold gold", "P1 drew a gold gem. Then came another gold gem."),
        ("black red", "P1 drew a black gem: a warning. Then came a red gem."),
    ],
)
def test_a_draw_of_two_gems_does_not_repeat_itself(gems, sentences):
    assert told("boats: P2 D D", CITY, f"P1 draw -> {gems}") == sentences


def test_the_spot_against_either_hazard_has_one_name():
    moves = ("boats: P2 D D", CITY, "P1 draw -> black black; P1 defend spot either")
    assert told(*moves).startswith("P1 defended with the either-hazard spot.")


def test_two_spots_of_a_color_and_two_copies_of_a_card_are_counted(tmp_path):
    sail = "hand: P1 jeweler jeweler; boats: P1 harbor D; P1 sail 1>B 2>F with jeweler jeweler"
    assert told(sail) == "P1 sailed to B and F with 2 Jewelers."
    laptop = sit_down(tmp_path, sail, "P1 anchor red; P1 anchor red")
    assert "Ada sailed to B and F, taking two red spots." in laptop.press("2").hover("Ada went to B, F").text
