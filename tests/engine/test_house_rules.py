"""The rules that a rule set can change: how many cities end the game, and the bonus on a bust."""

import pytest
from moments import after, chests, draws, history_of, play, run

from deepblue import ComponentsError
from deepblue.core.files import built_in_set
from deepblue.engine.view import view
from deepblue.game.components import load_components
from deepblue.game.words import describe_choice, narrate


def with_rule(rule):
    return built_in_set("coral-sea").replace("standard = { ", f"standard = {{ {rule}, ")


@pytest.mark.parametrize("cities", [1, 2, 3])
def test_the_game_ends_after_as_many_cities_as_the_rule_set_says(cities):
    game = after(custom_set=with_rule(f"cities = {cities}"))
    while not game.over:
        game.play(game.suggest(level="casual"))
    assert game.view()["cities"] == cities


def test_a_rule_set_cannot_ask_for_more_cities_than_there_are():
    with pytest.raises(ComponentsError, match="too few cities: the standard rules end after 5"):
        load_components(with_rule("cities = 5"))


def diving_for_the_bonus():
    """Return a dive at the sloop, where Ada has 2 VP of gems and 3 from a card, and the bonus is 2."""
    dive = "hand: P2 medic; boats: P1 A D; boats: P2 A D; P1 dive A"
    moves = draws("silver silver"), "P1 score swimmer", draws("blue")
    return after(dive, *moves, custom_set=with_rule("bonus_on_bust = false"))


def test_a_bonus_that_can_be_lost_is_at_risk_until_the_leader_stops():
    game = diving_for_the_bonus()
    said = " ".join(describe_choice(view(history_of(game).state, ()), with_odds=False))
    assert "P1 has 4 VP at risk and 3 safe. P2 has 2 VP at risk and 0 safe." in said
    assert chests(play(game, "P1 stop")) == [2 + 3 + 2, 2]


def test_a_leader_who_surfaces_loses_the_bonus_if_the_rule_set_says_so():
    game = play(diving_for_the_bonus(), draws("blue"), "P1 surface")
    step = history_of(game).steps[-1]
    assert "losing 2 VP of gems and 2 VP for leading" in narrate(step.before, step.events, ())
    assert chests(play(game, "P2 defend medic; P1 stop")) == [3, 2]


def test_the_rules_pages_say_where_the_rule_sets_differ(tmp_path):
    (path := tmp_path / "mine.toml").write_text(with_rule("cities = 2, bonus_on_bust = false"))
    rules = run("rules", "--markdown", "--components", path).out
    assert "at the second (boxed rules: fourth) Sunken City" in rules
    assert "A leader who surfaces loses it (boxed rules: keeps it)." in rules
