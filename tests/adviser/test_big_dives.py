"""Sets whose dives are too big to search whole."""

import re
from pathlib import Path

import pytest
from moments import after, history_of, record, run

from deepblue.adviser.evaluator import IN_THE_LAST_DIVE
from deepblue.adviser.solver import lead_of
from deepblue.adviser.stakes import stakes_of
from deepblue.adviser.tree import MOST_CELLS, MOST_IN_A_ROUGH_SEARCH, Tree

CORAL_SEA = (Path(__file__).parents[2] / "data" / "components" / "coral-sea.toml").read_text(encoding="utf-8")
BAG = "bag = { black = 9, blue = 9, silver = 9, gold = 9, red = 8, green = 8, purple = 8 }"
CARDS = """
[crew.mermaid]
copies = 20
defends = "either"
needs = "same"
count = 3
vp_each = 2

[scenarios.handfuls]
gems_per_draw = 3
"""
HUGE = re.sub(r"(?m)^bag = .*", BAG, re.sub(r"(?m)^(adds|supply) = .*\n", "", CORAL_SEA)) + CARDS
CITY = "face-up: G temple; boats: P1 G O; boats: P2 G O; cleared: O; P1 dive G"
DIVE = f"{CITY}; P1 draw -> gold red silver"
HEADER = {"custom_set": HUGE, "scenario": "handfuls"}


@pytest.mark.parametrize("cards", [4, 20])
def test_the_search_of_a_huge_dive_is_bounded_by_counts(cards):
    state = history_of(after(f"hand: P1{' mermaid' * cards}", DIVE, **HEADER)).state
    tree = Tree(stakes_of(state, state.dive), lead_of(0), IN_THE_LAST_DIVE)
    assert tree.is_rough
    assert 0 < sum(draws.targets.size for draws in tree.draws) <= MOST_IN_A_ROUGH_SEARCH
    assert tree.boards.if_down.size <= MOST_CELLS


def test_advice_hints_and_odds_say_when_they_are_not_exact(tmp_path):
    moment = "hand: P1 mermaid mermaid mermaid; @option hints on; @option odds on; @option open-hands on"
    (path := tmp_path / "game.txt").write_text(record(moment, DIVE, **HEADER))
    assert '"rough": true' in run("advise", path, "--json").out
    assert "not exact" in " ".join(run("advise", path).out.split())
    told = " ".join(run("resume", path, typed="hint\n").out.split())
    assert "not exact" in told
    assert "too big to count" in told


def test_advice_on_a_built_in_set_is_not_rough():
    game = after(CITY, "P1 draw", components="coral-sea")
    assert not any(each["rough"] for each in game.advice())
