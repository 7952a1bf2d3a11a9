"""Searching records: `deepblue find`."""

import re
import shlex
from collections.abc import Mapping
from pathlib import Path

import pytest
from moments import FIRST_DIVE, draws, history_of, random_game, record, run

from deepblue import Game
from deepblue.records.conditions import Positions

MANUAL = (Path(__file__).parents[2] / "docs" / "testing.md").read_text(encoding="utf-8")
NO_DIVE = record("P1 rest; P2 rest")
BUST = record("boats: P1 D harbor; hand: P1 purser; P1 dive D", draws("gold black gold black"), "P1 surface")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


def find(records, *conditions, options=()):
    for name, text in records.items():
        Path(f"{name}.txt").write_text(text, encoding="utf-8")
    return run("find", ".", *options, *(f"--where={condition}" for condition in conditions))


def first_bust_with_a_red(path):
    moves = [line for line in path.read_text().splitlines() if re.match(r"P\d ", line)]
    reds = 0
    for number, move in enumerate(moves, 1):
        reds = 0 if " dive " in move else reds + (" draw " in move) * move.split().count("red")
        if move.endswith(" surface") and reds:
            return f"{path}:{number}\n"
    return ""


def test_the_manuals_two_commands_find_the_busts_with_a_red_gem_down():
    simulate, search, *_ = (shlex.split(line) for line in re.findall(r"(?m)^deepblue (.* busts\b.*)", MANUAL))
    assert run(*simulate, "--games=6", "--jobs=1").status == 0
    expected = "".join(map(first_bust_with_a_red, sorted(Path("busts").iterdir())))
    assert 0 < expected.count("\n") <= 6
    assert run(*search) == run(*search, "--jobs=2") == (0, expected, "")


def test_it_prints_the_first_position_or_all_as_at_counts_them():
    records = {"bust": BUST, "quiet": NO_DIVE}
    assert find(records, "dive.gems.gold 1") == (0, "bust.txt:2\n", "")
    assert find(records, "dive.gems.gold 1", options=["--all"]).out == "bust.txt:2\nbust.txt:3\n"
    assert Game.load("bust.txt", at=2).view()["dive"]["gems"] == ["gold"]
    assert find(records, "dive.gems has gold", "phase hazard").out == "bust.txt:5\n"
    assert find(records, "dive null").out == "bust.txt:0\nquiet.txt:0\n"


@pytest.mark.parametrize("condition", ["dive.site A", "dive.site != A", "dive.gems lacks red", "P2.vp > 0"])
def test_a_good_condition_that_never_holds_is_no_match(condition):
    assert find({"quiet": NO_DIVE}, condition) == (1, "", "")


@pytest.mark.parametrize(
    ("condition", "named"),
    [
        ("dive.sit A", "dive.sit"),
        ("dive.gems.rde > 1", "Did you mean red?"),
        ("bag.glod 0", "bag.glod"),
        ("sites.A.bonsu 3", "sites.A.bonsu"),
        ("players.*.pv 3", "players.*.pv"),
        ("players.2.vp 0", "players.2.vp"),
        ("P3.vp 0", "P3"),
        ("P1.vp => 3", "'=>'"),
        ("P1.vp > many", "'many'"),
        ("P1.vp has 3", "'has'"),
        ("P1.vp", "A value must follow"),
        ("dive.gems > 2", "'>'"),
        ("dive.gems contains red", "'contains'"),
        ("P1.boats hsa harbor", "'hsa'"),
        ("last_move with stop", "'with stop'"),
        ("last_move has surfce", "Did you mean surface?"),
        ("last_move P1 dive", "not a whole move"),
        ("legal has P1 hire medik", "Did you mean medic?"),
        ("P1.name Adda", "Did you mean Ada?"),
        ('dive.gems ["glod"]', "Did you mean gold?"),
        ("P1.vp null", "does not suit"),
        ("P1.name is Ada", "'is'"),
        ("phase hazrd", "Did you mean hazard?"),
        ("", "Write a condition"),
    ],
)
def test_a_bad_condition_is_named_though_no_position_reaches_it(condition, named):
    status, out, error = find({"quiet": NO_DIVE}, "over true", condition)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert named in error


def test_records_that_a_condition_does_not_suit_are_skipped():
    records = {"blue": BUST, "sea": random_game(1, moves=9, game="deep-sea-diving").record()}
    status, out, error = find(records, "players.*.at != ship")
    assert (status, out) == (0, "sea.txt:1\n")
    assert error.startswith("Skipped 1 record. There is no players.*.at.")
    assert find(records, "moves 3", "to_move != null") == (0, "blue.txt:3\nsea.txt:3\n", "")


def test_a_damaged_record_is_searched_up_to_its_damage_and_reported():
    records = {"damaged": FIRST_DIVE.replace("P2 dive A", "P2 nap"), "empty": "", "good": NO_DIVE}
    status, out, error = find(records, "moves 2", options=["--all"])
    assert (status, out) == (2, "damaged.txt:2\ngood.txt:2\n")
    assert [line.partition(":")[0] for line in error.splitlines()] == ["damaged.txt", "empty.txt"]


def test_check_says_the_same_in_several_processes():
    for number in range(6):
        Path(f"{number}.txt").write_text(f"{FIRST_DIVE if number % 2 else NO_DIVE}\n@expect moves {number}\n")
    assert run("check", ".", "--jobs=2") == (alone := run("check", "."))
    assert re.findall(r"(\d)\.txt", alone.out) == list("01345")


def fits(value, shape):
    if value is None:
        return isinstance(shape, Mapping) or "null" in shape
    if isinstance(shape, Mapping):
        return all(fits(value[key], shape[key]) for key in value)
    if isinstance(shape, list):
        return isinstance(value, list) and all(fits(item, shape[0]) for item in value)
    return value in shape if isinstance(shape, tuple) else type(value) is shape


@pytest.mark.parametrize(
    "options", [{"components": "pearl-bay"}, {"scenario": "random"}, {"game": "deep-sea-diving"}]
)
def test_paths_reach_all_of_a_bots_view_in_every_position(options):
    whole = history_of(random_game(3, moves=300, **options))
    for moves in range(0, len(whole.steps) + 1, 3):
        positions = Positions(history := whole.first_moves(moves), "game.txt")
        assert fits(positions.current, positions.shape)
        view = history.as_json(0)
        assert view["players"][0] == positions.current["players"][0]
        for key in view.keys() - {"players", "legal", "seat"}:
            assert view[key] == positions.current[key]
