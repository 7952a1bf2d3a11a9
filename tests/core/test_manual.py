"""`deepblue rules`, and the manual that shares its source."""

from pathlib import Path

import pytest
from laptop import Laptop
from moments import run

from deepblue.core.files import built_in_set
from deepblue.core.games import rules_of
from deepblue.records.sets import Edition
from deepblue.shell.reading import RulesScreen

DOCS = Path(__file__).parents[2] / "docs"


def test_the_manuals_rules_page_is_what_the_program_prints():
    assert run("rules", "--markdown").out == (DOCS / "rules.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("topic", "words"),
    [
        ("hazards", "only a warning"),
        ("dive", "You are the leader"),
        ("Jeweler", "scores 6 VP once a dive has 1 red gem"),
        ("temple", "Its leader gets 5 VP"),
        ("feeding time", "black gives no warning"),
        ("boxed", "A Rest draws 3 cards"),
    ],
)
def test_a_topic_card_tile_or_scenario_can_be_looked_up(topic, words):
    assert words in " ".join(run("rules", *topic.split()).out.split())


TERMS = (
    "starting token, scouting spot, treasure chest, buoy, harbor, Diving Bell, Dive Site Board, rest pile, "
    "advanced tile, starting tiles, supply, crew cards, sea creature, low oxygen, city area, rule set, diver"
)


@pytest.mark.parametrize("term", TERMS.split(", "))
def test_a_term_of_the_rulebook_gets_its_definition_first(term):
    status, out, error = run("rules", *term.split())
    assert (status, error) == (0, "")
    assert " ".join(out.split("\n\n")[1].split()).endswith("(Terms)")


@pytest.mark.parametrize(
    ("words", "found"),
    [("Captain's Log", "Troubled Waters"), ("no change", "(Hiring)"), ("bonus surfacing", "(Rulings)")],
)
def test_other_words_are_searched_for(words, found):
    assert found in run("rules", words).out


def test_the_rules_screen_searches_as_you_type():
    laptop = Laptop(RulesScreen, Edition().reference()).press("/").type("diving bel")
    assert "The marker that the leader puts" in laptop.text
    assert "Nothing in the rules" in laptop.type("[x]").text
    assert "Shuffle your rest pile" in laptop.press("c-u").type("empty pile simply").press("enter").text


def test_an_unknown_topic_suggests_the_nearest():
    status, _, error = run("rules", "scenaros")
    assert status == 2
    assert "Did you mean scenario" in error


def test_the_numbers_come_from_the_components_in_use():
    rules = rules_of("deep-blue")
    components = rules.load_components(built_in_set("coral-sea").replace("red = 10", "red = 17"))
    assert any("| red | 4 | 17 |" in topic.text for topic in rules.words.reference(components))


def test_in_ascii_the_rules_use_the_signs_that_the_board_does():
    assert "* is a starfish" in run("rules", "board", "--game", "deep-sea-diving", "--ascii").out
