"""Finished games, kept so that any change to the rules or to luck shows as a failure."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from moments import RULE_SETS, SCENARIOS

from deepblue import Game

STORED = sorted((Path(__file__).parents[2] / "data" / "games").glob("*.txt"))


def replay(*arguments, hash_seed):
    command = [sys.executable, "-m", "deepblue", "replay", *arguments]
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    return subprocess.run(command, env=environment, capture_output=True, check=True).stdout


def test_the_stored_games_cover_every_scenario_rule_set_and_player_count():
    views = [Game.load(path).view() for path in STORED]
    assert {view["scenario"] for view in views} == set(SCENARIOS)
    assert {view["rules"] for view in views} == set(RULE_SETS)
    assert {len(view["players"]) for view in views} == {2, 3, 4, 5}


@pytest.mark.parametrize("hash_seed", ["0", "4242"])
def test_every_process_replays_them_to_their_results(hash_seed):
    views = map(json.loads, replay("--json", *STORED, hash_seed=hash_seed).splitlines())
    for path, view in zip(STORED, views, strict=True):
        result = " ".join(str(player["vp"]) for player in view["players"])
        assert view["over"]
        assert path.read_text().endswith(f"\nresult: {result}\n")


@pytest.mark.parametrize("hash_seed", ["1", "77"])
def test_every_process_gets_the_same_luck_from_their_seeds(hash_seed, tmp_path):
    for path in STORED:
        (tmp_path / path.name).write_text(Game.load(path).record(luck=False))
    printed = replay("--record", *(tmp_path / path.name for path in STORED), hash_seed=hash_seed)
    assert printed == b"".join(path.read_bytes() for path in STORED)


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_a_stored_game_is_in_standard_form(path):
    assert Game.load(path).record().encode() == path.read_bytes()
